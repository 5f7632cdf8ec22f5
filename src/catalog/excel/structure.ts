import * as z from "zod";
import { defineOperation } from "../define.ts";
import {
  address,
  backup,
  bareSheet,
  breakage,
  colorOrNone,
  flag,
  forceWithoutBackup,
  label,
  settings,
} from "./fields.ts";

const margin = z.number().min(0).max(500).optional();
const pages = z.int().min(0).max(32_767).optional();
const printed = z.string().max(255).optional();

function givesOnly(args: object, names: string[]): boolean {
  return Object.keys(args).every((name) => names.includes(name));
}

export const structureOperations = {
  modify_structure: defineOperation({
    summary:
      "Insert or delete rows, columns and sheets. Deleting backs up the whole file: its undo gives a copy.",
    details:
      "A deletion cannot share a batch, and reports the formulas it broke. The other actions are undone " +
      "in place.",
    effect: "write",
    backsUp: ({ action }) => action.startsWith("delete"),
    needs: ["excel_sheets"],
    args: z.object({
      action: z.enum([
        "insert_rows",
        "delete_rows",
        "insert_columns",
        "delete_columns",
        "add_sheet",
        "delete_sheet",
        "rename_sheet",
        "duplicate_sheet",
        "move_sheet",
        "hide_sheet",
        "unhide_sheet",
      ]),
      sheet: bareSheet,
      position: z.union([z.int().min(1), z.string().regex(/^[a-zA-Z]{1,3}$/)]).optional()
        .describe("Row, column (or its letter) or tab, from 1."),
      count: z.int().min(1).optional(),
      new_name: label,
      force: forceWithoutBackup,
    }),
    rare: ["force"],
    data: z.object({
      sheet: z.string(),
      address: z.string().optional(),
      position: z.int().optional(),
      visibility: z.string().optional(),
      ...breakage,
      backup,
    }),
    example: { action: "insert_rows", sheet: "Sheet1", position: 2, count: 3 },
  }),

  view_settings: defineOperation({
    summary: "Read or set how a sheet is shown.",
    details: "With no setting it only reads. Activating a sheet is not a change, and is not undone.",
    effect: "write",
    onlyReads: (args) => givesOnly(args, ["sheet", "activate"]),
    needs: ["excel_sheets"],
    args: z.object({
      sheet: bareSheet,
      gridlines: flag,
      headings: flag,
      freeze_rows: z.int().min(0).max(1000).optional(),
      freeze_columns: z.int().min(0).max(1000).optional(),
      tab_color: colorOrNone,
      visibility: z.enum(["visible", "hidden", "very_hidden"]).optional(),
      standard_width: z.number().positive().max(255).optional().describe("In characters."),
      activate: flag,
    }),
    data: settings,
    example: { sheet: "Sheet1", freeze_rows: 1, gridlines: false },
  }),

  page_setup: defineOperation({
    summary: "Read or set how a sheet prints.",
    details: "With no setting it only reads. Margins are in points. A header or footer is centred text, in " +
      "which {page}, {pages}, {date}, {sheet} and {file} are filled in.",
    effect: "write",
    onlyReads: (args) => givesOnly(args, ["sheet"]),
    needs: ["excel_sheets"],
    args: z.object({
      sheet: bareSheet,
      orientation: z.enum(["portrait", "landscape"]).optional(),
      paper: z.enum(["letter", "legal", "tabloid", "a3", "a4", "a5"]).optional(),
      fit_wide: pages.describe("Pages across; 0 for any."),
      fit_tall: pages,
      scale: z.int().min(10).max(400).optional(),
      print_area: address.optional().describe("A range, or none."),
      title_rows: address.optional().describe("Rows repeated on each page, such as 1:2, or none."),
      margin_top: margin,
      margin_bottom: margin,
      margin_left: margin,
      margin_right: margin,
      center: flag,
      gridlines: flag,
      header: printed,
      footer: printed.describe("Such as Page {page} of {pages}."),
    }),
    data: settings,
    example: { orientation: "landscape", fit_wide: 1, footer: "Page {page} of {pages}" },
  }),
};
