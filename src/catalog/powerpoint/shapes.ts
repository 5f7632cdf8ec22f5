import * as z from "zod";
import { defineOperation } from "../define.ts";
import {
  addedShape,
  changedShapes,
  colour,
  force,
  formatting,
  frame,
  RARE_FORMATTING,
  shapeId,
  slideNumber,
  text,
} from "./fields.ts";

const shapeIds = z.array(shapeId).min(1).optional();

export const shapeOperations = {
  add_text_box: defineOperation({
    summary: "Add a text box. For titles and bullets, prefer the layout's placeholders.",
    effect: "write",
    baseline: true,
    needs: ["powerpoint_shapes"],
    args: z.object({ slide_index: slideNumber, text, ...frame, ...formatting }),
    rare: RARE_FORMATTING,
    data: addedShape,
    example: { slide_index: 1, text: "Draft", x: 40, y: 20, bold: true },
  }),

  format_slide: defineOperation({
    summary: "Format the chosen shapes, or all that can hold text; set the background.",
    details: "A group stands for its members. skipped lists the shapes passed over when none were chosen.",
    effect: "write",
    needs: ["powerpoint_shapes"],
    argumentNeeds: { background: "powerpoint_design" },
    args: z.object({
      slide_index: slideNumber,
      shape_ids: shapeIds,
      ...formatting,
      background: colour,
      force,
    }),
    rare: [...RARE_FORMATTING, "force"],
    data: changedShapes.extend({
      background: z.string().optional(),
      skipped: z.array(z.string()).optional(),
    }),
    example: { slide_index: 1, font_color: "accent1" },
  }),

  shapes: defineOperation({
    summary:
      "Add a shape (with add_text_box's formatting), or change those in shape_ids. update sets text, " +
      "geometry, name, alt_text and z_order.",
    details: "One shape aligns to the slide, several to each other. Leading tabs in text indent.",
    effect: "write",
    needs: ["powerpoint_shapes"],
    argumentNeeds: {
      rotation: "powerpoint_design",
      alt_text: "powerpoint_design",
      z_order: "powerpoint_arrange",
    },
    args: z.object({
      action: z.enum(["add", "update", "align", "distribute", "group", "ungroup", "delete"]),
      slide_index: slideNumber,
      shape_ids: shapeIds,
      shape: z.string().optional().describe(
        "rectangle, round_rectangle, ellipse, right_arrow, chevron, line…",
      ),
      text: text.optional(),
      ...frame,
      rotation: z.number().min(-360).max(360).optional(),
      name: text.min(1).optional(),
      alt_text: text.optional(),
      z_order: z.enum(["front", "forward", "backward", "back"]).optional(),
      edge: z.enum(["left", "center", "right", "top", "middle", "bottom"]).optional().describe("For align."),
      direction: z.enum(["horizontal", "vertical"]).optional().describe("For distribute."),
      ...formatting,
      force,
    }),
    rare: [...Object.keys(formatting), "force"],
    data: changedShapes,
    example: { action: "update", slide_index: 1, shape_ids: ["2"], text: "New title" },
  }),
};
