import * as z from "zod";
import { defineOperation } from "../define.ts";
import {
  address,
  backup,
  bareSheet,
  breakage,
  flag,
  forceWithoutBackup,
  label,
  settings,
  writeGuards,
} from "./fields.ts";
import { comparison, operand } from "./formats.ts";

const column = z.union([z.string().min(1), z.int().min(1)]);
const message = z.string().max(225).optional();

export const rangeOperations = {
  edit_range: defineOperation({
    summary: "Clear, copy, move, sort, filter or remove duplicates. A move's undo gives a copy of the file.",
    details:
      "A column is a header, a letter, or a number within the range. filter takes one column, with values " +
      "or a condition. Sorting or removing duplicates also goes through a whole-file backup if the range has " +
      "over 50,000 cells, links or comments, or its sheet has notes, as does removing duplicates from a table.",
    effect: "write",
    backsUp: ({ action }) => action === "move",
    needs: ["excel_editing"],
    args: z.object({
      action: z.enum(["clear", "copy", "move", "sort", "filter", "clear_filter", "remove_duplicates"]),
      range: address,
      sheet: bareSheet,
      what: z.enum(["all", "contents", "values", "formats"]).optional()
        .describe("Default: clear contents, copy all."),
      destination: address.optional(),
      columns: z.array(column).min(1).max(64).optional().describe("Headers or letters."),
      descending: z.array(z.boolean()).optional().describe("One per column."),
      has_headers: flag.describe("Default true."),
      values: z.array(z.string()).min(1).optional().describe("Texts a filter keeps."),
      condition: label.describe("Such as >100."),
      allow_overwrite: flag,
      force: writeGuards.force,
    }),
    rare: ["sheet", "force"],
    data: z.object({
      address: z.string(),
      cells_changed: z.int().optional(),
      error_count: z.int().optional(),
      ...breakage,
      rows_removed: z.int().optional(),
      filters: z.array(settings).optional(),
      backup,
    }),
    example: { action: "copy", range: "Sheet1!A1:C9", destination: "E1" },
  }),

  data_validation: defineOperation({
    summary: "Get, set or clear what a range accepts, such as a drop-down list.",
    details:
      "list takes values, or value with a formula such as =Lists!$A$1:$A$9. custom takes a formula as " +
      "value. The others take operator, value and, between two, value2. Replacing rules that differ within " +
      "the range goes through a whole-file backup.",
    effect: "write",
    onlyReads: ({ action }) => action === "get",
    needs: ["excel_sheets"],
    args: z.object({
      action: z.enum(["get", "set", "clear"]),
      range: address,
      sheet: bareSheet,
      type: z.enum(["list", "whole_number", "decimal", "date", "text_length", "custom"]).optional(),
      values: z.array(z.string().min(1)).min(1).optional(),
      operator: comparison.optional(),
      value: operand,
      value2: operand,
      allow_blank: flag,
      prompt: message,
      error_message: message,
      force: forceWithoutBackup,
    }),
    rare: ["sheet", "force"],
    data: settings,
    example: { action: "set", range: "D2:D99", type: "list", values: ["Open", "Closed"] },
  }),

  named_ranges: defineOperation({
    summary: "List, set or delete defined names.",
    effect: "write",
    onlyReads: ({ action }) => action === "list",
    needs: ["excel_cells"],
    args: z.object({
      action: z.enum(["list", "set", "delete"]),
      name: label,
      refers_to: z.string().min(1).optional().describe("A range, or =formula."),
      scope: bareSheet.describe("A sheet; default: the workbook."),
      comment: z.string().max(255).optional(),
      allow_external: writeGuards.allow_external,
    }),
    rare: ["scope", "comment", "allow_external"],
    data: z.object({ names: z.array(settings) }),
    example: { action: "set", name: "TaxRate", refers_to: "Sheet1!B1" },
  }),

  comments: defineOperation({
    summary: "Threaded comments. Deleting backs up the whole file: its undo gives a copy.",
    details: "They are written under the user's name. Old-style notes are not included.",
    effect: "write",
    onlyReads: ({ action }) => action === "read",
    backsUp: ({ action }) => action === "delete",
    needs: ["excel_editing"],
    args: z.object({
      action: z.enum(["read", "add", "update", "reply", "delete", "resolve", "reopen"]),
      range: address.optional().describe("One cell; read takes any range, or none for all."),
      sheet: bareSheet,
      text: z.string().min(1).max(10_000).optional(),
      force: forceWithoutBackup,
    }),
    rare: ["sheet", "force"],
    data: z.object({ comments: z.array(settings), backup }),
    example: { action: "add", range: "Sheet1!B2", text: "Is this net of tax?" },
  }),
};
