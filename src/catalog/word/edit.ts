import * as z from "zod";
import { defineOperation } from "../define.ts";
import { color, formatting, matching, ordinal, someText, span, text, WORD_LIMITS } from "./fields.ts";

const counted = z.object({ count: z.int(), tracked: z.boolean() });

export const editOperations = {
  replace_text: defineOperation({
    summary: "Replace every match of literal text, keeping formatting.",
    details:
      "Only the words that differ are rewritten. A match lies within one paragraph of the main text, " +
      "and \\n stands for a line break. Footnote marks, comments and tracked deletions inside a match stay.",
    effect: "write",
    baseline: true,
    needs: ["word_text"],
    args: z.object({ find: someText, replace: text, ...matching, ...span }),
    data: counted,
    example: { find: "colour", replace: "color", whole_word: true },
  }),

  edit_paragraphs: defineOperation({
    summary:
      "Rewrite or delete paragraphs by number. Only the words that differ change, so it suits redlining.",
    details: "Numbers are those before the call. If a paragraph's text is not expected, the call is " +
      "stale_content. Word needs the last paragraph of a cell, section or document, so that one may be emptied " +
      "instead of deleted; emptied lists those.",
    effect: "write",
    needs: ["word_text"],
    args: z.object({
      edits: z.array(z.strictObject({
        paragraph: ordinal,
        expected: z.string().describe("Its whole text now."),
        text: text.optional(),
        delete: z.boolean().optional(),
      })).min(1).max(WORD_LIMITS.blocks),
    }),
    data: counted.extend({ emptied: z.array(z.int()).optional() }),
    example: { edits: [{ paragraph: 2, expected: "Pay in 30 days.", text: "Pay in 45 days." }] },
  }),

  format_range: defineOperation({
    summary: "Format each match of find, or paragraphs from-to. Sizes are points; style is like Heading 1.",
    details:
      "With both, only the matches in those paragraphs; from alone is one paragraph. Style, alignment, " +
      "spacing and indents go to the whole paragraph of a match. A negative first_line_indent hangs.",
    effect: "write",
    needs: ["word_text"],
    argumentNeeds: { shading: "word_shading" },
    args: z.object({
      find: someText.optional(),
      ...matching,
      ...span,
      ...formatting,
      shading: color.optional(),
    }),
    data: counted,
    example: { find: "Total", bold: true },
  }),
};
