import type { DocumentHandle } from "../../client/methods.ts";
import { expect } from "../expect.ts";
import type { Scenario } from "../suite.ts";

export type Book = DocumentHandle<"excel">;
export type Scenarios = Record<string, Scenario<"excel">>;

export const SCRATCH = "Scratch";

/** Fills A1:C4. */
export async function writeSales(book: Book, sheet?: string): Promise<void> {
  const values = [["Item", "Units", "Double"], ["Tea", 3, "=B2*2"], ["Jam", 7, "=B3*2"], ["Tea", 1, "=B4*2"]];
  await book.writeCells({ start_cell: "A1", sheet, values });
}

export async function expectValues(book: Book, range: string, values: unknown[][]): Promise<void> {
  expect(await book.readRange({ range }), { values });
}

export async function undo(book: Book): Promise<void> {
  await book.workbookHistory({ action: "restore" });
}

async function entryIds(book: Book): Promise<string[]> {
  const { entries = [] } = await book.workbookHistory({ action: "list", limit: 1000 }) as {
    entries?: { snapshot_id: string }[];
  };
  return entries.map(({ snapshot_id }) => snapshot_id);
}

/** For writes that only a backup takes back: they happen on a sheet of sales, which goes with its history. */
export function onScratchSheet(work: (book: Book) => Promise<void>): Scenario<"excel"> {
  return async (book) => {
    const earlier = await entryIds(book);
    await book.modifyStructure({ action: "add_sheet", new_name: SCRATCH });
    try {
      await writeSales(book, SCRATCH);
      await work(book);
    } finally {
      await book.modifyStructure({ action: "delete_sheet", sheet: SCRATCH, force: true });
      for (const snapshot_id of (await entryIds(book)).filter((id) => !earlier.includes(id))) {
        await book.workbookHistory({ action: "delete", snapshot_id });
      }
    }
  };
}
