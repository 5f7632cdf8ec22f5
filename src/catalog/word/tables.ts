import * as z from "zod";
import { defineOperation } from "../define.ts";
import { color, ordinal, points } from "./fields.ts";
import { cellValues } from "./insert.ts";

export const tableOperations = {
  tables: defineOperation({
    summary: "Read or change a table. set_cells writes values from row, column; add_ inserts before row or " +
      "column, or at the end; merge runs to to_row, to_column.",
    details:
      "Tables are numbered in document order, nested ones included; read without table gives them all. " +
      "A column is a cell's place in its row. In set_cells, null leaves a cell alone and each line is a " +
      "paragraph. format shades the cells from row, column to to_row, to_column, or else the row, column or " +
      "table. Columns can be added, deleted and sized only where no cells are merged.",
    effect: "write",
    onlyReads: ({ action }) => action === "read",
    needs: ["word_text"],
    args: z.object({
      action: z.enum([
        "read",
        "set_cells",
        "add_rows",
        "delete_rows",
        "add_columns",
        "delete_columns",
        "merge",
        "format",
        "delete",
      ]).default("read"),
      table: ordinal.optional(),
      row: ordinal.optional(),
      column: ordinal.optional(),
      count: ordinal.max(1000).optional(),
      values: cellValues.optional(),
      to_row: ordinal.optional(),
      to_column: ordinal.optional(),
      borders: z.enum(["all", "outside", "none"]).optional(),
      border_color: color.optional(),
      border_width: z.number().min(0.25).max(6).optional(),
      widths: z.array(points.min(1)).min(1).optional().describe("Points, per column."),
      shading: color.optional(),
    }),
    rare: ["border_color", "border_width"],
    data: z.object({
      tables: z.array(
        z.object({ table: z.int(), from: z.int(), to: z.int(), values: z.array(z.array(z.string())) }),
      ),
    }),
    example: { action: "set_cells", table: 1, row: 2, column: 2, values: [["1,250"]] },
  }),
};
