// @ts-types="@types/papaparse"
import Papa from "papaparse";
import type { ArgsOf } from "../../../src/catalog/define.ts";
import { addressOf } from "../../../src/catalog/excel/address.ts";
import type { fileOperations, ImportedValue } from "../../../src/catalog/excel/files.ts";
import { CHUNK_BYTES, type Executors } from "../../runtime/run.ts";
import { isText, valueOf } from "./support/content.ts";
import { cutToUsed, locate, locateCell } from "./support/locate.ts";
import { readBands } from "./support/read_cells.ts";
import { type ExcelRun, findSheet } from "./support/sheets.ts";
import { changeFor, writeRows } from "./support/write_values.ts";

type Args<Name extends keyof typeof fileOperations> = ArgsOf<typeof fileOperations[Name]>;

/** Fields that a spreadsheet would run as a formula. A plain number is not one. */
const STARTS_FORMULA = /^(?!-[\d.,]+%?$)[=+\-@\t\r]/;

export const fileExecutors: Executors<typeof fileOperations, Excel.RequestContext> = {
  async import_csv({ start_cell, sheet, ...options }: Args<"import_csv">, run: ExcelRun) {
    const rows = run.attachments.flat() as ImportedValue[][];
    return writeRows(run, await locateCell(run, start_cell, sheet), rows, options, (value, now, sheet) => {
      if (Array.isArray(value)) return { content: value[0], format: value[1] };
      return changeFor(isText(value) ? value.slice(1) : value, now, sheet, { literal: isText(value) });
    });
  },

  async export_csv({ range, sheet: given, delimiter, formatted }: Args<"export_csv">, run: ExcelRun) {
    const place = await locate(run, range, given);
    const { found, box } = await cutToUsed(run, place, true);
    // The sheet is found first, as nothing may be sent on a guess.
    const sheet = found ?? await findSheet(run, place.sheet);
    if (!box) return { address: addressOf(sheet.name, place.box), rows: 0 };
    for await (
      const band of readBands(
        sheet.proxy,
        (bytes) => run.flush(bytes),
        box,
        formatted ? ["text"] : [],
      )
    ) {
      const rows = formatted
        ? band.range.text
        : band.cells.map((row) => row.map((cell) => valueOf(cell, sheet.dateShift)));
      const csv = Papa.unparse(rows as unknown[][], { delimiter, escapeFormulae: STARTS_FORMULA });
      const bytes = new TextEncoder().encode(`${csv}\r\n`);
      for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
        run.sendFileChunk(bytes.subarray(at, at + CHUNK_BYTES));
      }
      run.progress(band.box.top + band.box.rows - box.top, box.rows);
    }
    return { address: addressOf(sheet.name, box), rows: box.rows };
  },

  async save(_: unknown, run: ExcelRun) {
    const { workbook } = run.context;
    workbook.save("Save");
    workbook.load("name");
    await run.flush();
    return { name: workbook.name };
  },
};
