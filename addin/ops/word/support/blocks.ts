import { BridgeError } from "../../../../src/protocol/errors.ts";
import { controlProxyOf } from "./controls.ts";
import { proxyOf, readStory, type Story, tableProxyOf, type WordRun } from "./story.ts";
import { type Paragraph, sibling, type Table } from "./structure.ts";
import { ancestors, descendants } from "./xml.ts";

// Word merges the end of inserted markup into the paragraph that receives it, and platforms differ in what
// they leave over. So markup goes into a spare empty paragraph, and what is left over is found by reading.

function outermostTable({ tables }: Story, { cell }: Paragraph): Table {
  let at = cell!.table - 1;
  while (tables[at]!.depth > 1) at--;
  return tables[at]!;
}

/** A new paragraph before or after the whole of the block that starts or ends with `paragraph`. */
export function spareBeside(story: Story, paragraph: Paragraph, side: "Before" | "After"): Word.Paragraph {
  const { block, index } = paragraph;
  if (block.nodeName === "w:p") return proxyOf(story, paragraph).insertParagraph("", side);
  const next = side === "After" ? story.paragraphs[index] : undefined;
  if (side === "After" && !next) {
    // On a Mac, what this returns can be the paragraph before the new one.
    story.body.insertParagraph("", "End");
    return story.body.paragraphs.getLast();
  }
  if (block.nodeName === "w:tbl") {
    return tableProxyOf(story, outermostTable(story, paragraph)).insertParagraph("", side);
  }
  // Word has no object for some controls, such as those around a table of contents or a page number.
  if (!next) return story.body.insertParagraph("", "Start");
  if (next.block.nodeName !== "w:sdt") return spareBeside(story, next, "Before");
  return controlProxyOf(story, block).insertParagraph("", side);
}

/** Deletes neighbouring paragraphs in one go, since Word does not delete a part of a field or control. */
export function deleteTogether(story: Story, paragraphs: Paragraph[]): void {
  const [first, last] = [paragraphs[0], paragraphs[paragraphs.length - 1]!];
  if (!first) return;
  if (first === last && first.element === first.block) return proxyOf(story, first).delete();
  proxyOf(story, first).getRange("Whole").expandTo(proxyOf(story, last).getRange("Whole")).delete();
}

/** Deletes whole units, locked content controls and all. */
export function deleteBlocks(story: Story, paragraphs: Paragraph[]): void {
  for (const unit of new Set(paragraphs.map(({ unit }) => story.units[unit]!))) {
    for (const lock of unit.elements.flatMap((element) => descendants(element, /^w:lock$/))) {
      if (ancestors(lock, "w:txbxContent").length > 0) continue;
      const control = controlProxyOf(story, ancestors(lock, "w:sdt")[0]!);
      Object.assign(control, { cannotDelete: false, cannotEdit: false });
    }
    const inTables = unit.paragraphs.filter(({ cell }) => cell);
    for (const table of new Set(inTables.map((each) => outermostTable(story, each)))) {
      tableProxyOf(story, table).delete();
    }
    deleteTogether(story, unit.paragraphs.filter(({ cell }) => !cell));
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

/** The empty paragraphs after each site that make the story longer than `total`. */
export function leftOverAt(story: Story, sites: Site[], total: number): Paragraph[][] {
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
  return leftOver;
}

/** Reads the story back and deletes what is left over. `finish` queues what has to follow that. */
export async function tidy(
  run: WordRun,
  { margin }: Story,
  sites: Site[],
  total: number,
  finish?: (story: Story) => void,
): Promise<Story> {
  const story = await readStory(run, margin);
  const spare = leftOverAt(story, sites, total).flatMap((empty) =>
    empty.length > 0 && needsOne(empty) ? empty.slice(0, -1) : empty
  );
  if (spare.length === 0 && !finish) return story;
  for (const paragraph of spare) proxyOf(story, paragraph).delete();
  finish?.(story);
  return readStory(run, margin);
}
