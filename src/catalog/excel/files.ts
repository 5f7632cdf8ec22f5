import * as z from "zod";
import { defineOperation } from "../define.ts";
import { address, bareSheet, flag, writeGuards, writeReport } from "./fields.ts";

/** A field of a CSV file: `'text`, `""` for nothing, an ISO date, a number, a boolean, or a number and its format. */
export type ImportedValue = string | number | boolean | [value: number, format: string];

const path = z.string().min(1);
const delimiter = z.string().regex(/^[^"\r\n]$/, "a delimiter is one character").optional();

export const fileOperations = {
  import_csv: defineOperation({
    summary:
      "Load a CSV file into cells. Encoding, separator, numbers and dates are worked out; codes stay text.",
    details:
      "Every line keeps its place, titles and blank lines included. Nothing becomes a formula. A column " +
      "with a leading zero or over 15 digits stays text. Where a date or number could be read two ways, the " +
      "call fails and names the argument that settles it.",
    effect: "write",
    runsIn: "both",
    needs: ["excel_cells"],
    args: z.object({
      path,
      start_cell: address,
      sheet: bareSheet,
      allow_overwrite: flag,
      delimiter,
      encoding: z.string().min(1).optional().describe("Such as windows-1252."),
      decimal: z.enum([".", ","]).optional(),
      date_order: z.enum(["dmy", "mdy", "ymd"]).optional(),
      skip_rows: z.int().min(0).optional(),
      text_columns: z.array(z.int().min(1)).optional().describe("Columns, from 1, to keep as text."),
      force: writeGuards.force,
    }),
    rare: ["sheet", "force"],
    data: writeReport.extend({ rows: z.int(), delimiter: z.string(), encoding: z.string() }),
    example: { path: "sales.csv", start_cell: "Sheet1!A1" },
  }),

  export_csv: defineOperation({
    summary: "Save a range or sheet as a UTF-8 CSV file.",
    details: "Dates are ISO 8601. Text that a spreadsheet would run as a formula gets a leading apostrophe.",
    effect: "outside",
    runsIn: "both",
    needs: ["excel_cells"],
    args: z.object({
      path,
      range: address,
      sheet: bareSheet,
      overwrite: flag,
      delimiter,
      formatted: flag.describe("Write cells as they are shown."),
      bom: flag.describe("Start with a byte-order mark, which Excel needs to open UTF-8."),
    }),
    rare: ["sheet", "delimiter", "formatted", "bom"],
    data: z.object({ path: z.string(), bytes: z.int(), address: z.string(), rows: z.int() }),
    example: { path: "out.csv", range: "Sheet1!A1:C9" },
  }),

  save: defineOperation({
    summary: "Save the workbook to its own file.",
    details: "One that has never been saved goes to Excel's default place. Saving clears Excel's own undo.",
    effect: "write",
    alone: true,
    needs: ["excel_editing"],
    args: z.object({}),
    data: z.object({ name: z.string() }),
    example: {},
  }),
};
