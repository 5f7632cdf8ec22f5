import assert from "node:assert/strict";
import { readFormat } from "../sim/excel/model/cell_format.ts";
import { withWorkbook } from "../support/office.ts";
import { contentsOf, openSaved } from "./saved_workbook.ts";

export const SALES = [
  ["Region", "Item", "Units", "Price", "Total"],
  ["North", "Tea", 3, 2.5, "=C2*D2"],
  ["South", "Tea", 1, 2.5, "=C3*D3"],
  ["North", "Jam", 7, 4, "=C4*D4"],
  ["East", "Jam", 2, 4, "=C5*D5"],
];

export const PLAN = {
  sheets: [
    { name: "Sales", rows: SALES },
    {
      name: "Tom's plan",
      rows: [["Revenue", "=SUM(Sales!E2:E5)"], ["Tax", "=B1*Rate"], ["Rate", 0.2], ["Jam", "=Sales!E4"]],
    },
    "Empty",
  ],
  names: { Rate: "='Tom''s plan'!$B$3" },
};

/** A workbook whose formats and layout are read from its saved file, not through the operations under test. */
export async function withSales(plan = PLAN, opening = {}, setup = {}) {
  const book = await withWorkbook(plan, opening, setup);
  const saved = () => openSaved(book.document.bytes())[0];
  const state = () => contentsOf(book.document.bytes());

  return {
    ...book,
    saved,
    state,
    formatOf(sheet: string, row: number, column: number) {
      const file = saved();
      return readFormat(file, file.findSheet(sheet)!.styleAt(row, column)).format;
    },
    sheetXml(name: string) {
      const file = saved();
      return file.contents.text(file.findSheet(name)!.path);
    },
    /** Makes a write, lets `check` see its effect, and shows that restoring takes all of it back. */
    async reversibly(op: string, args: object, check: (data) => unknown = () => {}) {
      const before = state();
      await check(await book.excel(op, args));
      assert.notDeepEqual(state(), before, `${op} ${JSON.stringify(args)} had no effect`);
      assert.equal((await book.undo()).copies, undefined);
      assert.deepEqual(state(), before);
    },
    /** Makes a write that goes through a backup, and shows that restoring gives the file as it was. */
    async withBackup(op: string, args: object) {
      const before = book.document.bytes();
      const data = await book.excel(op, args);
      assert.match(data.backup, /backed up/);
      const path = `${book.bridge.folder}/${crypto.randomUUID()}.xlsx`;
      const { copies, note } = await book.undo({ path });
      assert.deepEqual([copies, Deno.readFileSync(path)], [[path], before]);
      assert.match(note, /cannot load a backup in place/);
      return data;
    },
  };
}

export function assertHas(actual, expected): void {
  assert.deepEqual(Object.fromEntries(Object.keys(expected).map((key) => [key, actual[key]])), expected);
}
