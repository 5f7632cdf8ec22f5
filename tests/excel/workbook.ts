import assert from "node:assert/strict";
import { Package } from "../sim/ooxml/package.ts";
import { child, children, serializeXml } from "../sim/ooxml/xml.ts";
import { Book } from "../sim/excel/model/book.ts";
import { readFormat } from "../sim/excel/model/cell_format.ts";
import { columnWidth, rowHeight } from "../sim/excel/model/layout.ts";
import { withWorkbook } from "../support/office.ts";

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
  const saved = async () => new Book(new Package(await book.document.bytes()));
  const lines = (count: number) => [...Array(count).keys()];

  async function state() {
    const file = await saved();
    const sheets = [];
    for (const sheet of file.sheets) {
      const { name } = sheet;
      sheets.push({
        cells: await book.everything(`'${name.replaceAll("'", "''")}'!A1:L14`),
        formats: lines(14).map((r) =>
          lines(12).map((c) => JSON.stringify(readFormat(file, sheet.styleAt(r, c))))
        ),
        sizes: [lines(12).map((c) => columnWidth(sheet, c)), lines(14).map((r) => rowHeight(sheet, r))],
        merges: sheet.merges,
        filter: children(sheet.root, "autoFilter").map(serializeXml),
        view: await book.excel("view_settings", { sheet: name }),
        page: await book.excel("page_setup", { sheet: name }),
        rules: await book.excel("conditional_format", { action: "list", sheet: name }),
        validations: children(child(sheet.root, "dataValidations")).map((
          each,
        ) => [each.getAttribute("sqref"), each.textContent]).sort(),
      });
    }
    const listed = ["charts", "tables", "pivot_tables", "named_ranges"].map((op) =>
      book.excel(op, { action: "list" })
    );
    return {
      sheets,
      objects: await Promise.all(listed),
      comments: await book.excel("comments", { action: "read" }),
    };
  }

  return {
    ...book,
    saved,
    state,
    async formatOf(sheet: string, row: number, column: number) {
      const file = await saved();
      return readFormat(file, file.findSheet(sheet)!.styleAt(row, column)).format;
    },
    async sheetXml(name: string) {
      const file = await saved();
      return file.contents.text(file.findSheet(name)!.path);
    },
    /** Makes a write, lets `check` see its effect, and shows that restoring takes all of it back. */
    async reversibly(op: string, args: object, check: (data) => unknown = () => {}) {
      const before = await state();
      await check(await book.excel(op, args));
      assert.notDeepEqual(await state(), before, `${op} ${JSON.stringify(args)} had no effect`);
      assert.equal((await book.undo()).copies, undefined);
      assert.deepEqual(await state(), before);
    },
    /** Makes a write that goes through a backup, and shows that restoring gives the file as it was. */
    async withBackup(op: string, args: object) {
      const before = await book.document.bytes();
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
