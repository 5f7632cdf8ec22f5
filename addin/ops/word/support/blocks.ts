import { BridgeError } from "../../../../src/protocol/errors.ts";
import { controlProxyOf, proxyOf, readStory, type Story, tableProxyOf, type WordRun } from "./story.ts";
import { type Paragraph, sibling } from "./structure.ts";
import { descendants, valueOf } from "./xml.ts";

// Word merges the end of inserted markup into the paragraph that receives it, and platforms differ in what
// they leave over. So markup goes into a spare empty paragraph, and what is left over is found by reading.

function blockProxy(story: Story, paragraph: Paragraph): Word.Paragraph | Word.Table | Word.ContentControl {
  const { block } = paragraph;
  if (block.nodeName === "w:tbl") return tableProxyOf(story, paragraph);
  if (block.nodeName !== "w:sdt") return proxyOf(story, paragraph);
  return controlProxyOf(story, Number(valueOf(block, "w:sdtPr", "w:id")));
}

/** A new paragraph before or after the whole of the block that holds `paragraph`. */
export function spareBeside(story: Story, paragraph: Paragraph, side: "Before" | "After"): Word.Paragraph {
  if (paragraph.block.nodeName !== "w:p" && side === "After" && paragraph.index === story.paragraphs.length) {
    return story.body.insertParagraph("", "End");
  }
  return blockProxy(story, paragraph).insertParagraph("", side);
}

/** Deletes the blocks that hold the paragraphs, locked content controls and all. */
export function deleteBlocks(story: Story, paragraphs: Paragraph[]): void {
  for (const [at, paragraph] of paragraphs.entries()) {
    if (paragraph.block === paragraphs[at - 1]?.block) continue;
    for (const lock of descendants(paragraph.block, /^w:lock$/)) {
      const control = controlProxyOf(story, Number(valueOf(lock.parentNode as Element, "w:id")));
      Object.assign(control, { cannotDelete: false, cannotEdit: false });
    }
    const proxy = blockProxy(story, paragraph);
    if (paragraph.block.nodeName === "w:sdt") proxy.delete(false);
    else (proxy as Word.Paragraph | Word.Table).delete();
  }
}

/** Where blocks were put: the number of paragraphs before them, once all is tidy, and in them. */
export interface Site {
  before: number;
  paragraphs: number;
}

/** Whether Word needs one of a row of empty paragraphs, to end its container or to keep two tables apart. */
function needsOne(empty: Paragraph[]): boolean {
  const previous = sibling(empty[0]!.element, "previousSibling")?.nodeName;
  const next = sibling(empty[empty.length - 1]!.element, "nextSibling")?.nodeName;
  return next ? previous === "w:tbl" && next === "w:tbl" : previous === undefined || previous === "w:tbl";
}

/**
 * Reads the story back, and deletes the empty paragraphs after each site that make it longer than `total`.
 * `finish` queues what has to follow that.
 */
export async function tidy(
  run: WordRun,
  { margin }: Story,
  sites: Site[],
  total: number,
  finish?: (story: Story) => void,
): Promise<Story> {
  const story = await readStory(run, margin);
  const filled = sites.filter(({ paragraphs }) => paragraphs > 0).length;
  const each = (story.paragraphs.length - total - (sites.length - filled)) / (filled || 1);
  let shift = 0;
  const leftOver = sites.map(({ before, paragraphs }) => {
    const first = before + paragraphs + shift;
    const count = paragraphs > 0 ? each : 1;
    shift += count;
    return story.paragraphs.slice(first, first + count);
  });
  if (each < 0 || each % 1 !== 0 || leftOver.flat().some(({ pieces }) => pieces.length > 0)) {
    throw new BridgeError("host_operation", "Word did not insert the content as it was given.");
  }
  const spare = leftOver.flatMap((empty) => empty.length > 0 && needsOne(empty) ? empty.slice(0, -1) : empty);
  if (spare.length === 0 && !finish) return story;
  for (const paragraph of spare) proxyOf(story, paragraph).delete();
  finish?.(story);
  return readStory(run, margin);
}
