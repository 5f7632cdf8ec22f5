import * as z from "zod";
import { defineOperation } from "../define.ts";
import { imageSource } from "../image.ts";
import { addedShape, force, frame, shapeId, slideNumber, text } from "./fields.ts";

/** PowerPoint's limit on a table's rows, and on its columns. */
export const MOST_TABLE_LINES = 75;

export const CHART_TYPES = [
  "column",
  "stacked_column",
  "bar",
  "stacked_bar",
  "line",
  "area",
  "pie",
  "doughnut",
  "scatter",
] as const;

const PLACEMENT = "Without x or y it takes the place of the first empty content placeholder, " +
  "or else the space below the title.";

const placed = { slide_index: slideNumber, ...frame, alt_text: text.optional(), force };

/** What the bridge asks of the pane for `add_chart`. */
export type ChartRequest = z.output<z.ZodObject<typeof placed>> & {
  chartXml: string;
  workbookBase64: string;
};

export const contentOperations = {
  add_image: defineOperation({
    summary: "Add a picture, by default fitted into an empty placeholder.",
    details: `${PLACEMENT} It keeps its proportions unless both width and height are given.`,
    effect: "write",
    needs: ["powerpoint_shapes"],
    args: z.object({ ...placed, ...imageSource }),
    rare: ["force"],
    data: addedShape,
    example: { slide_index: 1, path: "logo.png", alt_text: "Logo" },
  }),

  add_chart: defineOperation({
    summary: "Add a native, editable chart in the theme's colours, by default in an empty placeholder.",
    details: `${PLACEMENT} A scatter chart's categories are its x values.`,
    effect: "write",
    runsIn: "both",
    needs: ["powerpoint_shapes"],
    args: z.object({
      ...placed,
      type: z.enum(CHART_TYPES),
      categories: z.array(z.union([text, z.number()])).min(1).max(4000),
      series: z.array(z.object({ name: text, values: z.array(z.number().nullable()) })).min(1).max(255),
      title: text.optional(),
      number_format: text.min(1).optional(),
      data_labels: z.boolean().optional(),
      legend: z.boolean().optional(),
    }),
    rare: ["force", "legend"],
    data: addedShape,
    example: {
      slide_index: 1,
      type: "column",
      categories: ["Q1", "Q2"],
      series: [{ name: "Sales", values: [4, 7] }],
    },
  }),

  tables: defineOperation({
    summary: "Add a table (by default in an empty placeholder), set cells from row and column, or add or " +
      "delete count rows or columns there.",
    details: `${PLACEMENT} In set_cells, null leaves a cell alone. read_slide gives a table's values.`,
    effect: "write",
    needs: ["powerpoint_tables"],
    argumentNeeds: { count: "powerpoint_table_structure", font_size: "powerpoint_table_structure" },
    args: z.object({
      action: z.enum(["add", "set_cells", "add_rows", "delete_rows", "add_columns", "delete_columns"]),
      slide_index: slideNumber,
      shape_id: shapeId.optional(),
      values: z.array(z.array(z.union([text, z.number(), z.null()])).min(1).max(MOST_TABLE_LINES))
        .min(1).max(MOST_TABLE_LINES).optional(),
      row: z.int().min(1).optional(),
      column: z.int().min(1).optional(),
      count: z.int().min(1).max(MOST_TABLE_LINES).optional(),
      ...frame,
      font_size: z.number().min(1).max(4000).optional(),
      force,
    }),
    rare: ["force"],
    data: addedShape,
    example: { action: "add", slide_index: 1, values: [["Region", "Sales"], ["North", 120]] },
  }),
};
