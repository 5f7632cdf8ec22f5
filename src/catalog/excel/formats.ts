import * as z from "zod";
import { defineOperation } from "../define.ts";
import {
  address,
  backup,
  bareSheet,
  color,
  colorOrNone,
  flag,
  forceWithoutBackup,
  label,
  settings,
} from "./fields.ts";

const line = z.enum(["none", "thin", "medium", "thick", "dashed", "dotted", "double"]).optional();
export const operand = z.union([z.number(), z.string().min(1).max(255)]).optional();
export const comparison = z.enum([">", ">=", "<", "<=", "=", "<>", "between", "not_between"]);

export const formatOperations = {
  format_cells: defineOperation({
    summary: "Format ranges. Colours are #RRGGBB, sizes in points.",
    details: "Whole columns and rows are cut to the used range, except for their width or height. Other " +
      "arguments override style. Merging is refused if it would drop a value.",
    effect: "write",
    needs: ["excel_sheets"],
    argumentNeeds: { merge: "excel_reshaping" },
    args: z.object({
      range: address.describe("Areas may be joined by commas."),
      sheet: bareSheet,
      style: z.enum(["header", "total_row", "input", "title", "note"]).optional(),
      bold: flag,
      italic: flag,
      underline: flag,
      strikethrough: flag,
      font_name: label,
      font_size: z.number().min(1).max(409).optional(),
      font_color: color.optional(),
      fill_color: colorOrNone,
      number_format: label.describe(
        "A code, or general, integer, number, percent, currency, date, time, text.",
      ),
      horizontal_alignment: z.enum(["general", "left", "center", "right", "justify"]).optional(),
      vertical_alignment: z.enum(["top", "center", "bottom"]).optional(),
      wrap_text: flag,
      indent: z.int().min(0).max(250).optional(),
      borders: line,
      border_top: line.describe("Each area's outer edge, as are the other three."),
      border_bottom: line,
      border_left: line,
      border_right: line,
      border_color: color.optional(),
      column_width: z.number().min(0).max(1300).optional(),
      row_height: z.number().min(0).max(409).optional(),
      autofit: z.enum(["columns", "rows", "both"]).optional(),
      merge: flag,
    }),
    rare: ["sheet"],
    data: z.object({
      addresses: z.array(z.string()),
      /** Excel's names for the properties that now differ. */
      changed: z.array(z.string()),
      note: z.string().optional(),
    }),
    example: { range: "Sheet1!A1:C1,A9:C9", bold: true, fill_color: "#DDEBF7" },
  }),

  conditional_format: defineOperation({
    summary: "List, add or clear conditional formats.",
    details:
      "formula takes formula; cell_value takes operator, value and, between two, value2; text_ rules take " +
      "value; top and bottom take value (default 10) and percent; preset takes preset, such as duplicate_values, " +
      "blanks, errors, above_average or last_week. These need a format. data_bar takes one of colors, " +
      "color_scale two or three, and icon_set takes icons, such as three_arrows. A new rule comes first. " +
      "Clearing goes through a whole-file backup where Excel will not tell the rules.",
    effect: "write",
    onlyReads: ({ action }) => action === "list",
    needs: ["excel_sheets"],
    args: z.object({
      action: z.enum(["list", "add", "clear"]),
      range: address.optional(),
      sheet: bareSheet,
      type: z.enum([
        "formula",
        "cell_value",
        "text_contains",
        "text_excludes",
        "text_begins",
        "text_ends",
        "top",
        "bottom",
        "preset",
        "data_bar",
        "color_scale",
        "icon_set",
      ]).optional(),
      formula: z.string().startsWith("=").optional(),
      operator: comparison.optional(),
      value: operand,
      value2: operand,
      percent: flag,
      preset: label.describe("Such as duplicate_values."),
      colors: z.array(color).min(1).max(3).optional(),
      icons: label.describe("Such as three_arrows."),
      fill_color: color.optional(),
      font_color: color.optional(),
      bold: flag,
      italic: flag,
      stop_if_true: flag,
      force: forceWithoutBackup,
    }),
    rare: ["sheet", "force"],
    data: z.object({ sheet: z.string(), rules: z.array(settings), note: z.string().optional(), backup }),
    example: {
      action: "add",
      range: "B2:B9",
      type: "cell_value",
      operator: "<",
      value: 0,
      font_color: "#C00000",
    },
  }),
};
