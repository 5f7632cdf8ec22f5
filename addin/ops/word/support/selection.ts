import { hostCodeOf } from "../../../runtime/office_errors.ts";
import { invalid } from "./refusals.ts";
import type { Story, WordRun } from "./story.ts";
import type { Paragraph } from "./structure.ts";

export interface Selection {
  range: Word.Range;
  /** Its paragraphs among Word's, from 0 and up to `end`. */
  start: number;
  end: number;
}

/** Word has no paragraph numbers, so the paragraphs up to the selection are counted. */
export async function locateSelection(run: WordRun): Promise<Selection> {
  const { context } = run;
  const range = context.document.getSelection();
  const selected = range.paragraphs.load("items/text");
  const upToFirst = context.document.body.getRange("Start").expandTo(selected.getFirst().getRange("Whole"))
    .paragraphs
    .load("items/text");
  await run.flush().catch((error) => {
    if (hostCodeOf(error) !== "ItemNotFound") throw error;
    throw invalid("The selection is outside the main text. Ask the user to click in it.");
  });
  let start = upToFirst.items.length - 1;
  // A range that ends inside a table can take in the rest of the row.
  while (start > 0 && upToFirst.items[start]!.text !== selected.items[0]!.text) start--;
  return { range, start, end: start + selected.items.length };
}

export function selectedIn({ proxies, paragraphs }: Story, { start, end }: Selection): Paragraph[] {
  return (proxies.size > 0 ? [...proxies.keys()] : paragraphs).slice(start, end);
}
