import * as z from "zod";

/** Characters that a presentation's XML cannot hold. */
const UNWRITABLE = /[^\P{Cc}\t\n\r\v]|[\p{Cs}\ufffe\uffff]/u;

export const text = z.string().max(100_000)
  .refine((value) => !UNWRITABLE.test(value), "remove its control characters");
export const slideNumber = z.int().min(1);
export const shapeId = z.union([z.string(), z.int()]);
export const force = z.boolean().optional();

/** PowerPoint's largest slide is 56 inches. */
const MOST_POINTS = 4032;
const offset = z.number().min(-MOST_POINTS).max(MOST_POINTS).optional();
const extent = z.number().min(0).max(MOST_POINTS).optional();

export const frame = { x: offset, y: offset, width: extent, height: extent };

const COLOUR = "#[0-9a-fA-F]{6}|accent[1-6]|(dark|light)[12]";
const COLOUR_HINT = "use #RRGGBB, accent1 to accent6, dark1, dark2, light1 or light2";
export const colour = z.string().regex(new RegExp(`^(${COLOUR})$`), COLOUR_HINT).optional();
const colourOrNone = z.string().regex(new RegExp(`^(${COLOUR}|none)$`), `${COLOUR_HINT}, or none`).optional();

export const textFormatting = {
  font_name: text.min(1).optional(),
  font_size: z.number().min(1).max(4000).optional(),
  font_color: colour.describe("#RRGGBB, accent1-6, dark1-2 or light1-2."),
  bold: z.boolean().optional(),
  italic: z.boolean().optional(),
  underline: z.boolean().optional(),
  alignment: z.enum(["left", "center", "right", "justify"]).optional(),
  vertical_alignment: z.enum(["top", "middle", "bottom"]).optional(),
  bullets: z.boolean().optional(),
  wrap: z.boolean().optional(),
  autofit: z.enum(["none", "shrink_text", "resize_shape"]).optional(),
};

export const formatting = {
  ...textFormatting,
  fill_color: colourOrNone.describe("A colour, or none."),
  fill_transparency: z.number().min(0).max(1).optional(),
  line_color: colourOrNone,
  line_width: z.number().min(0).max(1584).optional(),
  line_dash: z.enum(["solid", "dash", "round_dot", "dash_dot"]).optional(),
};

export type Formatting = z.output<z.ZodObject<typeof formatting>>;

export const RARE_FORMATTING = ["underline", "wrap", "fill_transparency", "line_dash"];

const optionalText = z.string().optional();

const loneShape = z.object({
  id: z.string(),
  name: z.string(),
  type: z.string(),
  placeholder: optionalText,
  x: z.number(),
  y: z.number(),
  width: z.number(),
  height: z.number(),
  rotation: z.number().optional(),
  hidden: z.boolean().optional(),
  alt_text: optionalText,
  text: optionalText,
  /** Each paragraph's indent level from 0, if any is indented. */
  levels: z.array(z.int()).optional(),
  font_size: z.number().optional(),
  font_name: optionalText,
  font_color: optionalText,
  bold: z.boolean().optional(),
  italic: z.boolean().optional(),
  fill_color: optionalText,
  line_color: optionalText,
  values: z.array(z.array(z.string())).optional(),
  chart: z.object({
    type: z.string(),
    categories: z.array(z.string()),
    series: z.array(z.object({ name: z.string(), values: z.array(z.number().nullable()) })),
  }).optional(),
});

export type ShapeData = z.output<typeof loneShape> & { children?: ShapeData[] };

// Members are described loosely, since a schema that refers to itself cannot be embedded in the OpenAPI document.
const member = z.looseObject({ id: z.string() }) as unknown as z.ZodType<ShapeData>;

const shapeData = loneShape.extend({
  children: z.array(member).optional().describe("A group's members, each with these same fields."),
});

/** Said when a restore would give a copy of the file instead of undoing in place. */
export const undo = optionalText;

/** The shapes that a write made or changed, as read back. */
export const changedShapes = z.object({ slide_index: z.int(), shapes: z.array(shapeData), undo });
export const addedShape = shapeData.extend({ slide_index: z.int(), undo });

export const slideData = z.object({
  slide_index: z.int(),
  layout: z.string(),
  hidden: z.boolean().optional(),
  background: optionalText,
  shapes: z.array(shapeData),
  notes: z.string(),
});

export type SlideData = z.output<typeof slideData>;
