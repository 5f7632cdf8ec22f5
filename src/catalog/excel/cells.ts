import * as z from "zod";
import { LIMITS } from "../../protocol/limits.ts";
import { defineOperation } from "../define.ts";
import { address, allowOverwrite, cellValue, literal, sheet, writeGuards, writeReport } from "./fields.ts";
import { rangeData, renderRange } from "./range_data.ts";

const rareGuards = Object.keys(writeGuards);

export const cellOperations = {
  get_cell: defineOperation({
    summary: "Read one cell's value.",
    effect: "read",
    needs: ["excel_cells"],
    args: z.object({ sheet, cell: address.describe("Such as B2.") }),
    data: cellValue,
    example: { sheet: 1, cell: "A1" },
  }),

  set_cell: defineOperation({
    summary: "Set one cell, replacing what is there. Values as in write_cells.",
    effect: "write",
    needs: ["excel_cells"],
    args: z.object({
      sheet,
      cell: address.describe("Such as B2."),
      value: cellValue,
      literal,
      ...writeGuards,
    }),
    rare: ["literal", ...rareGuards],
    data: z.void(),
    example: { sheet: 1, cell: "A1", value: 100 },
  }),

  read_range: defineOperation({
    summary:
      "Read a range's values: dates as ISO 8601, errors as #DIV/0!. detailed adds formulas and formats.",
    details: "A bounded range comes back in its own shape, with null for empty cells. Whole columns, whole " +
      "rows and a bare sheet name are cut to the used range. A time or duration with no date is a fraction of " +
      "a day. literal_cells lists text that would turn into a formula or date if written back without literal.",
    effect: "read",
    baseline: true,
    needs: ["excel_cells"],
    args: z.object({
      range: address.describe("Sheet1!A1:C9, A:C, a name, Table1, Table1[Column] or a sheet."),
      sheet,
      mode: z.enum(["compact", "csv", "detailed"]).optional(),
      cursor: z.string().min(1).max(200).optional().describe("next from the previous page."),
      max_cells: z.int().min(1).max(LIMITS.cellsPerRead).optional()
        .describe("Page size, in whole rows; default 200,000, or 2,000 for models."),
    }),
    rare: ["sheet", "max_cells"],
    modelDefaults: { max_cells: LIMITS.cellsPerReadForModels },
    data: rangeData,
    render: renderRange,
    example: { range: "Sheet1!A1:C10" },
  }),

  write_cells: defineOperation({
    summary:
      "Write rows of values. A string starting with = is a formula (English syntax), an ISO date is a " +
      "date, any other string stays text. null empties a cell.",
    details: "A short row leaves the cells after it alone. A date keeps a cell's date format, or gets " +
      "yyyy-mm-dd. Excel has no time zones: a trailing Z is dropped and any other offset is refused. The " +
      "report is read back from Excel, and lists formula errors in the cells written.",
    effect: "write",
    baseline: true,
    needs: ["excel_cells"],
    args: z.object({
      start_cell: address.describe("Top left, such as Sheet1!A1."),
      values: z.array(z.array(cellValue)).min(1),
      sheet,
      allow_overwrite: allowOverwrite,
      literal,
      ...writeGuards,
    }),
    rare: ["sheet", ...rareGuards],
    data: writeReport,
    example: {
      start_cell: "Sheet1!A1",
      values: [["Item", "Cost"], ["Rent", 1200], ["Total", "=SUM(B2:B2)"]],
    },
  }),

  fill_formula: defineOperation({
    summary: "Fill a range with a formula written for its top left cell; relative references adjust.",
    effect: "write",
    baseline: true,
    needs: ["excel_cells"],
    args: z.object({
      range: address.describe("Such as Sheet1!C2:C99."),
      formula: z.string().startsWith("=", "a formula starts with =").min(2),
      sheet,
      allow_overwrite: allowOverwrite,
      ...writeGuards,
    }),
    rare: ["sheet", ...rareGuards],
    data: writeReport,
    example: { range: "Sheet1!C2:C10", formula: "=A2*B2" },
  }),
};
