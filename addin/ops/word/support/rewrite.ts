import { BridgeError } from "../../../../src/protocol/errors.ts";
import { deleteTogether } from "./blocks.ts";
import { change } from "./change.ts";
import { oneKindOfBreak } from "./matches.ts";
import { invalid } from "./refusals.ts";
import { proxyOf, readStory, type Story, type WordRun } from "./story.ts";
import { type Paragraph, sibling } from "./structure.ts";
import { assertEdited, prepareEdits, type TextEdit, typed } from "./text_edits.ts";
import { child } from "./xml.ts";

export interface Rewriting {
  /** In document order. */
  edits: TextEdit[];
  deletions?: Paragraph[];
  /** New paragraphs after old ones. */
  additions?: Map<Paragraph, string[]>;
}

/** Whether Word lets a paragraph's mark go, given the others that are going. */
function canGo({ element }: Paragraph, going: Set<Element>, tracking: boolean): boolean {
  if (child(element, "w:pPr", "w:sectPr")) return false;
  const next = sibling(element, "nextSibling");
  if (next && next.nodeName !== "w:tbl") return true;
  let previous = sibling(element, "previousSibling");
  while (previous && going.has(previous)) previous = sibling(previous, "previousSibling");
  // Two tables with nothing between them become one.
  return next ? previous?.nodeName !== "w:tbl" : !tracking && previous?.nodeName === "w:p";
}

/** Paragraphs that must go in one go or not at all, because a field runs through them. */
function wholeFields({ paragraphs }: Story, deletions: Paragraph[], emptied: Set<Paragraph>): Paragraph[][] {
  const going = new Set(deletions);
  const rows: Paragraph[][] = [];
  for (const paragraph of deletions) {
    if (rows[rows.length - 1]?.includes(paragraph)) continue;
    const [previous, next] = [paragraphs[paragraph.index - 2], paragraphs[paragraph.index]];
    const field = paragraph.fields.find((each) =>
      Boolean(previous?.fields.includes(each)) !== Boolean(next?.fields.includes(each))
    );
    if (!field) continue;
    const row = paragraphs.filter(({ fields }) => fields.includes(field));
    if (row.some((each) => !going.has(each) || emptied.has(each))) {
      throw invalid(
        `Paragraphs ${row[0]!.index} to ${
          row[row.length - 1]!.index
        } are one field, such as a table of contents, ` +
          `and Word cannot delete paragraph ${paragraph.index} without all of them.`,
      );
    }
    rows.push(row);
  }
  return rows;
}

/** Changes words and whole paragraphs through Word's own editing, which it can track. */
export async function rewrite(
  run: WordRun,
  story: Story,
  { edits, deletions = [], additions = new Map() }: Rewriting,
): Promise<{ after: Story; emptied: Paragraph[] }> {
  const touched = [...edits.map(({ paragraph }) => paragraph), ...deletions, ...additions.keys()];
  if (touched.length === 0) return { after: story, emptied: [] };
  const going = new Set(deletions.map(({ element }) => element));
  const emptied = new Set(deletions.filter((paragraph) => !canGo(paragraph, going, story.tracking)));
  const fields = wholeFields(story, deletions, emptied);
  const inFields = new Set(fields.flat());
  const queueEdits = await prepareEdits(run, story, edits);
  const after = await change(run, story, touched, async () => {
    for (const [paragraph, lines] of additions) {
      lines.reduce(
        (last: Word.Paragraph, line: string) => last.insertParagraph(typed(line), "After"),
        proxyOf(story, paragraph),
      );
    }
    queueEdits();
    for (const row of fields) deleteTogether(story, row);
    for (const paragraph of deletions.filter((each) => !inFields.has(each))) {
      const proxy = proxyOf(story, paragraph);
      if (emptied.has(paragraph) || !sibling(paragraph.element, "nextSibling")) proxy.clear();
      if (!emptied.has(paragraph)) proxy.delete();
    }
    const now = await readStory(run);
    const removed = new Set(deletions.filter((paragraph) => !emptied.has(paragraph)));
    const standing = now.paragraphs.filter(({ deleted }) => !deleted);
    const places = new Map<Paragraph, Paragraph | undefined>();
    let at = 0;
    for (const paragraph of story.paragraphs) {
      if (paragraph.deleted || removed.has(paragraph)) continue;
      places.set(paragraph, standing[at]);
      at += 1 + (additions.get(paragraph)?.length ?? 0);
    }
    if (now.paragraphs.length === story.paragraphs.length && deletions.length + additions.size === 0) {
      assertEdited(edits, ({ index }) => now.paragraphs[index - 1]);
    } else if (at === standing.length) assertEdited(edits, (paragraph) => places.get(paragraph));
    else throw new BridgeError("host_operation", "Word did not add or delete the paragraphs as asked.");
    return now;
  });
  return { after, emptied: [...emptied] };
}

export function linesOf(text: string): string[] {
  return text.split(/\r\n?|\n/).map(oneKindOfBreak);
}
