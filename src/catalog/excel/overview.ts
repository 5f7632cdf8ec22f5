import * as z from "zod";
import { defineOperation } from "../define.ts";
import { sheet } from "./fields.ts";

const definedName = z.object({ name: z.string(), refers_to: z.string() });

export const overviewOperations = {
  get_overview: defineOperation({
    summary: "Start here: the sheets with their used ranges, headers, tables, charts, pivots and names.",
    details: "headers is the first of the top ten used rows that is about as full as any of them and holds " +
      "text, so a title above it is passed over. It covers up to 50 columns. Empty lists are left out.",
    effect: "read",
    baseline: true,
    needs: ["excel_cells"],
    args: z.object({ sheet: sheet.describe("Only this sheet, by name or number.") }),
    data: z.object({
      active_sheet: z.string(),
      calculation_mode: z.string(),
      sheets: z.array(z.object({
        name: z.string(),
        visibility: z.enum(["visible", "hidden", "very_hidden"]),
        used_range: z.string().nullable(),
        protected: z.literal(true).optional(),
        header_row: z.int().optional(),
        headers: z.array(z.string()).optional(),
        tables: z.array(z.object({ name: z.string(), range: z.string(), columns: z.array(z.string()) }))
          .optional(),
        charts: z.array(z.object({ name: z.string(), type: z.string() })).optional(),
        pivots: z.array(z.string()).optional(),
        names: z.array(definedName).optional(),
      })),
      names: z.array(definedName).optional(),
    }),
    example: {},
  }),
};
