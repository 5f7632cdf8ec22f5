import * as z from "zod";
import { defineOperation } from "../define.ts";
import { imageData } from "../image.ts";
import { address, bareSheet, cellValue, flag } from "./fields.ts";

const cell = z.object({ address: z.string(), value: cellValue.optional(), formula: z.string().optional() });
const note = z.string().optional();

export const analysisOperations = {
  search_workbook: defineOperation({
    summary: "Find text in cells, in any letter case, on every sheet or one.",
    details: "Dates match as ISO 8601. Regular expressions are JavaScript's, without look-around or " +
      "back-references, and run in linear time.",
    effect: "read",
    needs: ["excel_cells"],
    args: z.object({
      query: z.string().min(1).max(1000),
      search_formulas: flag,
      use_regex: flag,
      sheet: bareSheet,
      offset: z.int().min(0).optional(),
      max_results: z.int().min(1).max(1000).optional().describe("Default 50."),
      context_rows: z.int().min(0).max(10).optional().describe("Rows around each match."),
    }),
    data: z.object({
      matches: z.array(cell.extend({
        context: z.object({ address: z.string(), values: z.array(z.array(cellValue)) }).optional(),
      })),
      total: z.int(),
      next_offset: z.int().optional(),
    }),
    example: { query: "total" },
  }),

  trace_dependencies: defineOperation({
    summary: "What feeds a cell (precedents, the default) or what it feeds, across sheets.",
    details:
      "Each link is listed once, nearest first; via is the entry it was reached from. A range is one " +
      "entry, and the formulas in it are followed. It stops at 500 entries.",
    effect: "read",
    needs: ["excel_cells"],
    args: z.object({
      cell: address,
      sheet: bareSheet,
      direction: z.enum(["precedents", "dependents"]).optional(),
      depth: z.int().min(1).max(20).optional().describe("Default 2."),
    }),
    rare: ["sheet"],
    data: cell.extend({ links: z.array(cell.extend({ level: z.int(), via: z.string() })), note }),
    example: { cell: "Sheet1!C2", depth: 3 },
  }),

  explain_formula: defineOperation({
    summary: "A cell's formula with its inputs' labels and values.",
    details: "A label is the nearest text to the left and above. A range shows its first ten values.",
    effect: "read",
    needs: ["excel_cells"],
    args: z.object({ cell: address, sheet: bareSheet }),
    rare: ["sheet"],
    data: cell.extend({
      label: note,
      inputs: z.array(
        cell.extend({ reference: z.string(), label: note, values: z.array(cellValue).optional() }),
      ),
      note,
    }),
    example: { cell: "Sheet1!C2" },
  }),

  audit: defineOperation({
    summary:
      "Find error cells, formulas that break a pattern, constants among formulas and numbers stored as text.",
    details: "A cell breaks a pattern when the formulas on both sides of it, or the three before it, are " +
      "copies of each other and it is not. A total that sums the run is not reported.",
    effect: "read",
    needs: ["excel_cells"],
    args: z.object({
      sheet: bareSheet,
      max_results: z.int().min(1).max(5000).optional().describe("Default 100."),
    }),
    rare: ["max_results"],
    data: z.object({
      findings: z.array(cell.extend({
        kind: z.enum(["error", "inconsistent_formula", "constant_among_formulas", "number_as_text"]),
        expected: note,
      })),
      counts: z.record(z.string(), z.int()),
    }),
    example: {},
  }),

  render_range: defineOperation({
    summary: "See a range as a picture.",
    details: "At most 10,000 cells. Excel on the web leaves out charts and shapes.",
    effect: "read",
    needs: ["excel_cells"],
    args: z.object({ range: address, sheet: bareSheet }),
    rare: ["sheet"],
    data: imageData.extend({ address: z.string() }),
    example: { range: "Sheet1!A1:H20" },
  }),

  get_selection: defineOperation({
    summary: "The ranges that the user has selected.",
    effect: "read",
    needs: ["excel_sheets"],
    args: z.object({}),
    data: z.object({ sheet: z.string(), ranges: z.array(z.string()) }),
    example: {},
  }),
};
