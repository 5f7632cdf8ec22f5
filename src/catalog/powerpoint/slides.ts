import * as z from "zod";
import { defineOperation } from "../define.ts";
import { force, slideData, slideNumber, text, undo } from "./fields.ts";

const layout = z.string().min(1).optional();

export const slideOperations = {
  add_slide: defineOperation({
    summary: "Add a slide in one of the deck's layouts, filling its placeholders.",
    details: "The default layout has a title, and as many text placeholders as there are bodies. " +
      "Placeholders left empty stay, for add_image, add_chart and tables to take.",
    effect: "write",
    baseline: true,
    needs: ["powerpoint_shapes"],
    args: z.object({
      layout,
      title: text.optional(),
      body: text.optional().describe("Or subtitle. A line per bullet, without markers; leading tabs indent."),
      second_body: text.optional(),
      notes: text.optional(),
      position: slideNumber.optional().describe("Default: last."),
    }),
    data: slideData,
    example: { title: "Results", body: "Revenue grew\nCosts fell" },
  }),

  slides: defineOperation({
    summary: "Delete, move or duplicate a slide, or apply a layout to it.",
    effect: "write",
    needs: ["powerpoint_shapes"],
    argumentNeeds: { layout: "powerpoint_arrange" },
    args: z.object({
      action: z.enum(["delete", "move", "duplicate", "apply_layout"]),
      slide_index: slideNumber,
      position: slideNumber.optional().describe("The number that the slide or its copy gets."),
      layout,
      force,
    }),
    rare: ["force"],
    data: z.object({
      slide_count: z.int(),
      slide_index: z.int().optional(),
      layout: z.string().optional(),
      undo,
    }),
    example: { action: "duplicate", slide_index: 1 },
  }),

  notes: defineOperation({
    summary: "Read a slide's speaker notes, or replace them with text.",
    effect: "write",
    onlyReads: (args) => args.text === undefined,
    needs: ["powerpoint_shapes"],
    args: z.object({ slide_index: slideNumber, text: text.optional(), force }),
    rare: ["force"],
    data: z.object({ slide_index: z.int(), notes: z.string() }),
    example: { slide_index: 1, text: "Pause for questions." },
  }),

  replace_text: defineOperation({
    summary: "Replace literal text in shapes, groups and tables, keeping its formatting.",
    details:
      "skipped lists the matches left alone: in notes, SmartArt, fields, text with equations, cells of mixed formatting.",
    effect: "write",
    needs: ["powerpoint_shapes"],
    args: z.object({
      find: text.min(1).max(10_000),
      replace: text,
      match_case: z.boolean().optional(),
      whole_word: z.boolean().optional(),
      slide_index: slideNumber.optional().describe("Default: all."),
      force,
    }),
    rare: ["force"],
    data: z.object({
      count: z.int(),
      slides: z.array(z.int()),
      undo,
      skipped: z.array(z.object({ slide_index: z.int(), place: z.string(), count: z.int() })).optional(),
    }),
    example: { find: "2030", replace: "2031" },
  }),
};
