import * as z from "zod";
import { defineOperation } from "../define.ts";
import { imageData } from "../image.ts";
import { address, backup, bareSheet, flag, forceWithoutBackup, label, settings } from "./fields.ts";

const title = z.string().max(255).optional();
const points = z.number().min(20).max(4000).optional();
const fields = z.array(z.string().min(1)).optional();

export const objectOperations = {
  charts: defineOperation({
    summary:
      "List, create, update, delete or see charts. Deleting or changing source backs up the whole file.",
    details:
      "So does changing the type of a combination, or to one without axes. Such a change is restored as a " +
      "copy. A new chart goes to the right of its source unless position " +
      "is given. An empty title removes it. Sizes are in points.",
    effect: "write",
    onlyReads: ({ action }) => action === "list" || action === "image",
    backsUp: ({ action, source }) => action === "delete" || (action === "update" && source !== undefined),
    needs: ["excel_sheets"],
    args: z.object({
      action: z.enum(["list", "create", "update", "delete", "image"]),
      name: label,
      sheet: bareSheet,
      source: address.optional().describe("With its headers."),
      type: z.enum(["column", "bar", "line", "area", "pie", "doughnut", "scatter", "radar"]).optional(),
      stacking: z.enum(["stacked", "percent"]).optional(),
      series_by: z.enum(["columns", "rows"]).optional(),
      title,
      x_title: title,
      y_title: title,
      legend: z.enum(["none", "top", "bottom", "left", "right"]).optional(),
      data_labels: flag,
      position: address.optional().describe("A cell, or a range to cover."),
      width: points,
      height: points,
      force: forceWithoutBackup,
    }),
    rare: ["force"],
    data: imageData.partial().extend({ charts: z.array(settings), backup }),
    example: { action: "create", source: "Sheet1!A1:B9", type: "column", title: "Sales" },
  }),

  tables: defineOperation({
    summary: "List, create or update tables. Converting one to a range backs up the whole file.",
    details:
      "The range's first row holds the headers. To add rows, write them below the table and resize it. " +
      "Removing columns or the total row also goes through a backup, which is restored as a copy.",
    effect: "write",
    onlyReads: ({ action }) => action === "list",
    backsUp: ({ action }) => action === "convert_to_range",
    needs: ["excel_sheets"],
    argumentNeeds: { resize: "excel_reshaping" },
    args: z.object({
      action: z.enum(["list", "create", "update", "convert_to_range"]),
      name: label,
      range: address.optional(),
      sheet: bareSheet,
      new_name: label,
      resize: address.optional(),
      style: label.describe("Such as TableStyleMedium2."),
      total_row: flag,
      banded_rows: flag,
      force: forceWithoutBackup,
    }),
    rare: ["sheet", "force"],
    data: z.object({ tables: z.array(settings), backup }),
    example: { action: "create", range: "Sheet1!A1:C9", name: "Sales" },
  }),

  pivot_tables: defineOperation({
    summary: "List or create pivot tables. Refreshing or deleting one backs up the whole file.",
    details: "Its size is not known beforehand, so nothing may lie below and to the right of destination. " +
      "Filters go above it.",
    effect: "write",
    onlyReads: ({ action }) => action === "list",
    backsUp: ({ action }) => action === "refresh" || action === "delete",
    needs: ["excel_sheets"],
    args: z.object({
      action: z.enum(["list", "create", "refresh", "delete"]),
      name: label,
      sheet: bareSheet,
      source: address.optional(),
      destination: address.optional(),
      rows: fields,
      columns: fields,
      filters: fields,
      values: z.array(z.strictObject({
        field: z.string().min(1),
        summarize: z.enum(["sum", "count", "average", "max", "min"]).optional(),
        number_format: label,
      })).min(1).optional(),
      force: forceWithoutBackup,
    }),
    rare: ["sheet", "force"],
    data: z.object({ pivot_tables: z.array(settings), backup }),
    example: { action: "list" },
  }),
};
