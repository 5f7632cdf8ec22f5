import * as z from "zod";
import { defineOperation } from "../define.ts";
import { imageSource } from "../image.ts";
import {
  alignment,
  anchor,
  formatting,
  isSafeLink,
  LINK_RULE,
  ordinal,
  place,
  points,
  someText,
  text,
  WORD_LIMITS,
  written,
} from "./fields.ts";

export const cellValues = z.array(
  z.array(z.union([text, z.number(), z.null()])).max(WORD_LIMITS.tableColumns),
)
  .min(1).refine((rows) => rows.some((row) => row.length > 0), "there is no cell");

export const insertOperations = {
  insert_text: defineOperation({
    summary:
      "Add paragraphs, by default at the end. Markdown becomes real headings, lists, tables and links. " +
      "Takes format_range's formatting too.",
    details:
      "Each line of plain text is a paragraph. After a paragraph that is no heading, plain text continues " +
      "its formatting, as pressing Enter does. HTML in Markdown stays text; pictures go through insert_image.",
    effect: "write",
    baseline: true,
    needs: ["word_text"],
    args: z.object({
      text: someText,
      ...place,
      location: z.enum(["start", "end", "replace_selection"]).optional(),
      format: z.enum(["text", "markdown"]).optional(),
      ...formatting,
    }),
    rare: Object.keys(formatting).filter((name) => name !== "style"),
    data: written,
    example: { text: "# Summary\n\nSales rose **12%**.", format: "markdown" },
  }),

  insert_blocks: defineOperation({
    summary: "Add paragraphs, headings, list items and page breaks, each with its own formatting.",
    details: "level is a heading's level or a list item's depth, from 1. Neighbouring items form one list.",
    effect: "write",
    needs: ["word_text"],
    args: z.object({
      blocks: z.array(z.strictObject({
        type: z.enum(["paragraph", "heading", "bullet", "number", "page_break"]).optional(),
        text: text.optional(),
        level: ordinal.max(9).optional(),
        ...formatting,
      })).min(1).max(WORD_LIMITS.blocks),
      ...place,
    }),
    data: written,
    example: { blocks: [{ type: "heading", text: "Risks" }, { type: "bullet", text: "Supply", bold: true }] },
  }),

  insert_table: defineOperation({
    summary: "Add a table from rows of values. The first row is a header unless header is false.",
    effect: "write",
    needs: ["word_text"],
    args: z.object({
      values: cellValues,
      header: z.boolean().optional(),
      style: formatting.style.describe("A table style of the document; default Table Grid."),
      ...place,
    }),
    rare: ["style"],
    data: written.extend({ table: z.int() }),
    example: { values: [["Item", "Cost"], ["Rent", 1200]] },
  }),

  insert_page_break: defineOperation({
    summary: "Add a page break.",
    effect: "write",
    needs: ["word_text"],
    args: z.object(place),
    data: written,
    example: { after_paragraph: 1 },
  }),

  insert_image: defineOperation({
    summary: "Add a picture in its own paragraph. Sizes are points.",
    details:
      "One of width and height keeps its proportions. With neither it is shown at 96 pixels an inch, " +
      "or as large as fits between the margins.",
    effect: "write",
    needs: ["word_text"],
    args: z.object({
      ...imageSource,
      alt_text: text.max(2000).optional(),
      width: points.min(1).optional(),
      height: points.min(1).optional(),
      alignment: alignment.optional(),
      ...place,
    }),
    rare: ["height"],
    data: written.extend({ width: z.number(), height: z.number() }),
    example: { path: "chart.png", alt_text: "Sales by month", width: 300 },
  }),

  insert_hyperlink: defineOperation({
    summary: "Link existing text (find), or add a paragraph holding a link (text). http, https or mailto.",
    effect: "write",
    needs: ["word_text"],
    args: z.object({
      url: z.string().max(2000).refine(isSafeLink, LINK_RULE),
      text: someText.optional(),
      ...anchor,
      ...place,
    }),
    rare: ["occurrence", "location"],
    data: written,
    example: { url: "https://example.com", text: "Our site" },
  }),
};
