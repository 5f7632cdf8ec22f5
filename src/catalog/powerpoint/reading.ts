import * as z from "zod";
import { defineOperation } from "../define.ts";
import { imageData } from "../image.ts";
import { slideData, slideNumber } from "./fields.ts";

export const readingOperations = {
  get_overview: defineOperation({
    summary: "Start here: the slides' titles, the slide size and the layouts. All lengths are in points.",
    effect: "read",
    baseline: true,
    needs: ["powerpoint_shapes"],
    args: z.object({}),
    data: z.object({
      slide_width: z.number(),
      slide_height: z.number(),
      slides: z.array(
        z.object({ index: z.int(), title: z.string(), layout: z.string(), shape_count: z.int() }),
      ),
      layouts: z.array(z.object({ name: z.string(), placeholders: z.array(z.string()) })),
    }),
    example: {},
  }),

  read_slide: defineOperation({
    summary:
      "A slide's shapes, back to front, with ids, geometry, text, tables and chart data; and its notes.",
    details: "Font fields describe a shape's first run. All but font_size are left out where inherited.",
    effect: "read",
    baseline: true,
    needs: ["powerpoint_shapes"],
    args: z.object({ slide_index: slideNumber }),
    data: slideData,
    example: { slide_index: 1 },
  }),

  get_selection: defineOperation({
    summary: "The slides, shapes and text that the user has selected.",
    effect: "read",
    needs: ["powerpoint_selection"],
    args: z.object({}),
    data: z.object({
      slides: z.array(z.int()),
      shapes: z.array(z.object({ id: z.string(), name: z.string() })),
      text: z.string().optional(),
    }),
    example: {},
  }),

  render_slide: defineOperation({
    summary: "See a slide as a picture.",
    effect: "read",
    needs: ["powerpoint_render"],
    args: z.object({
      slide_index: slideNumber,
      width: z.int().min(16).max(4096).default(960).describe("Pixels."),
    }),
    data: imageData.extend({ slide_index: z.int() }),
    example: { slide_index: 1 },
  }),

  check_layout: defineOperation({
    summary: "Find shapes off the slide or overlapping, empty placeholders and text likely to overflow.",
    details: "Checks every slide unless one is given. Overflow is estimated from average character widths.",
    effect: "read",
    needs: ["powerpoint_shapes"],
    args: z.object({ slide_index: slideNumber.optional() }),
    data: z.object({
      slides_checked: z.int(),
      issues: z.array(z.object({
        slide_index: z.int(),
        kind: z.enum(["off_slide", "overlap", "empty_placeholder", "text_overflow"]),
        shape_ids: z.array(z.string()),
        message: z.string(),
      })),
    }),
    example: {},
  }),
};
