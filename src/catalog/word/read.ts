import * as z from "zod";
import { defineOperation } from "../define.ts";
import { matching, ordinal, someText, span, WORD_LIMITS } from "./fields.ts";
import { documentData, renderDocument } from "./document_data.ts";

export const readOperations = {
  get_overview: defineOperation({
    summary: "Start here: the outline with paragraph numbers, counts, and whether changes are tracked.",
    effect: "read",
    baseline: true,
    needs: ["word_text"],
    args: z.object({}),
    data: z.object({
      tracking: z.boolean(),
      counts: z.record(z.string(), z.int()),
      styles: z.array(z.string()),
      outline: z.array(z.object({ index: z.int(), level: z.int(), text: z.string() })),
    }),
    example: {},
  }),

  read_document: defineOperation({
    summary:
      "Read numbered paragraphs, with tracked changes as if accepted: all, from-to, or under a heading.",
    details:
      "Paragraphs in tables are numbered like any other. In a paragraph's text, \\n is a line break and " +
      "\\f a page break. Hidden text and field codes are left out.",
    effect: "read",
    baseline: true,
    needs: ["word_text"],
    args: z.object({
      scope: z.enum(["all", "selection"]).optional(),
      ...span,
      heading: someText.optional(),
      cursor: z.string().regex(/^[1-9]\d{0,8}$/, "pass next from the previous page").optional(),
      max_paragraphs: ordinal.max(WORD_LIMITS.paragraphsPerRead).optional()
        .describe("Page size; default 10,000, or 500 for models."),
    }),
    rare: ["max_paragraphs"],
    modelDefaults: { max_paragraphs: 500 },
    data: documentData,
    render: renderDocument,
    example: { from: 1, to: 20 },
  }),

  find: defineOperation({
    summary: "Find literal text: each match's paragraph and context.",
    details: "A match lies within one paragraph of the main text. offset counts UTF-16 units from 0.",
    effect: "read",
    needs: ["word_text"],
    args: z.object({
      find: someText,
      ...matching,
      ...span,
      max_results: ordinal.max(WORD_LIMITS.matches).optional().describe("Default 100."),
    }),
    rare: ["max_results"],
    data: z.object({
      count: z.int(),
      matches: z.array(
        z.object({ paragraph: z.int(), offset: z.int(), text: z.string(), context: z.string() }),
      ),
    }),
    example: { find: "budget", whole_word: true },
  }),

  get_selection: defineOperation({
    summary: "The selected text and its paragraph numbers.",
    effect: "read",
    needs: ["word_text"],
    args: z.object({}),
    data: z.object({ text: z.string(), from: z.int(), to: z.int() }),
    example: {},
  }),

  save: defineOperation({
    summary: "Save the document to its file.",
    details: "A document that has never been saved is refused, since Word would choose its name and folder.",
    effect: "write",
    alone: true,
    needs: ["word_text"],
    args: z.object({}),
    data: z.object({ saved: z.boolean() }),
    example: {},
  }),
};
