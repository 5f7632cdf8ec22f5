import { hostCodeOf } from "../../../runtime/office_errors.ts";
import { invalid, type Story, type WordRun } from "./story.ts";
import type { Paragraph } from "./structure.ts";

/** Which of Word's paragraphs the selection touches. Word has no paragraph numbers, so they are counted. */
export async function locateSelection(run: WordRun): Promise<[number, number]> {
  const { context } = run;
  const selected = context.document.getSelection().paragraphs.load("items/tableNestingLevel");
  const upToFirst = context.document.body.getRange("Start").expandTo(selected.getFirst().getRange("Whole"))
    .paragraphs
    .load("items/tableNestingLevel");
  await run.flush().catch((error) => {
    if (hostCodeOf(error) !== "ItemNotFound") throw error;
    throw invalid("The selection is outside the main text. Ask the user to click in it.");
  });
  return [upToFirst.items.length - 1, upToFirst.items.length - 1 + selected.items.length];
}

export function selectedIn({ proxies, paragraphs }: Story, [start, end]: [number, number]): Paragraph[] {
  return (proxies.size > 0 ? [...proxies.keys()] : paragraphs).slice(start, end);
}
