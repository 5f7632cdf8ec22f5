import type { CapabilityName } from "../../../../src/catalog/capabilities.ts";
import type { Formatting } from "../../../../src/catalog/powerpoint/fields.ts";
import { BridgeError } from "../../../../src/protocol/errors.ts";
import { supports, whyUnavailable } from "../../../runtime/capabilities.ts";
import { type DeckRun, proxyOf, type Slide, type SlidePart, themeOf } from "./deck.ts";
import type { Box, Shape } from "./shapes.ts";
import { normalise } from "./text.ts";
import { attribute, child, children } from "./xml.ts";

const DEEPEST_LEVEL = 8;

/** For what depends on an argument's value or on the slide, which the catalog cannot declare. */
export function assertAvailable(capability: CapabilityName): void {
  if (!supports(capability)) throw new BridgeError("unsupported", whyUnavailable(capability));
}

/** Refuses arguments that the action would ignore, or lacks. */
export function assertArguments(
  action: string,
  given: object,
  required: string[],
  optional: string[] = [],
): void {
  const names = Object.keys(given);
  const missing = required.find((name) => !names.includes(name));
  const extra = names.find((name) => !required.includes(name) && !optional.includes(name));
  if (!missing && !extra) return;
  throw new BridgeError(
    "invalid_argument",
    `${action} ${missing ? `needs ${missing}` : `takes no ${extra}`}.`,
  );
}

export function assertReachable(shapes: Shape[]): void {
  if (shapes.some(({ groups }) => groups.length > 0)) assertAvailable("powerpoint_arrange");
}

export function shapeProxy(run: DeckRun, slide: Slide, { groups, data }: Shape): PowerPoint.Shape {
  return groups.reduce<Pick<PowerPoint.ShapeCollection, "getItem">>(
    (shapes, id) => shapes.getItem(id).group.shapes,
    proxyOf(run, slide.id).shapes,
  ).getItem(data.id);
}

/** Sets the properties that have a value. */
export function assign<Target extends object>(target: Target, values: Partial<Target>): void {
  for (const [name, value] of Object.entries(values)) {
    if (value !== undefined) Reflect.set(target, name, value);
  }
}

export function toOffice({ x, y, width, height }: Partial<Box>): PowerPoint.ShapeAddOptions {
  return { left: x, top: y, width, height };
}

/** Office's spelling of one of our enumerated values. */
export function pascalCase<Value extends string>(name: string | undefined): Value | undefined {
  return name?.replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase()) as Value;
}

export function snakeCase(name: string): string {
  return name.replace(/\B[A-Z]/g, "_$&").toLowerCase();
}

/** Office.js takes colours only as RGB, so a theme's colour is looked up. */
export function rgb(slide: SlidePart, colour: string | undefined): string | undefined {
  if (colour === undefined || colour.startsWith("#")) return colour;
  const name = colour.replace("dark", "dk").replace("light", "lt");
  const [value] = children(child(themeOf(slide), "themeElements", "clrScheme", name));
  return `#${attribute(value, "lastClr") ?? attribute(value, "val")}`;
}

export function assertLevelsAvailable(...texts: (string | undefined)[]): void {
  if (texts.some((text) => /^\t/m.test(text ?? ""))) assertAvailable("powerpoint_design");
}

/** Leading tabs become indent levels. `wasIndented` says that the old text's level must not carry over. */
export function setText(shape: PowerPoint.Shape, text: string, wasIndented = false): void {
  const lines = normalise(text).split("\n");
  const bare = lines.map((line) => line.replace(/^\t+/, ""));
  const range = shape.textFrame.textRange;
  range.text = bare.join("\n");
  if (wasIndented && supports("powerpoint_design")) range.paragraphFormat.indentLevel = 0;
  let start = 0;
  for (const [n, line] of bare.entries()) {
    const level = Math.min(lines[n]!.length - line.length, DEEPEST_LEVEL);
    if (level > 0 && line) range.getSubstring(start, line.length).paragraphFormat.indentLevel = level;
    start += line.length + 1;
  }
}

const AUTOFIT = {
  none: "AutoSizeNone",
  shrink_text: "AutoSizeTextToFitShape",
  resize_shape: "AutoSizeShapeToFitText",
} as const;

export function formatText(slide: SlidePart, { textFrame }: PowerPoint.Shape, format: Formatting): void {
  const { font, paragraphFormat } = textFrame.textRange;
  assign(font, {
    name: format.font_name,
    size: format.font_size,
    color: rgb(slide, format.font_color),
    bold: format.bold,
    italic: format.italic,
    underline: format.underline === undefined ? undefined : format.underline ? "Single" : "None",
  });
  assign(paragraphFormat, { horizontalAlignment: pascalCase<"Left">(format.alignment) });
  assign(paragraphFormat.bulletFormat, { visible: format.bullets });
  assign(textFrame, {
    verticalAlignment: pascalCase<"Top">(format.vertical_alignment),
    wordWrap: format.wrap,
    autoSizeSetting: format.autofit && AUTOFIT[format.autofit],
  });
}

export function formatOutline(slide: SlidePart, shape: PowerPoint.Shape, format: Formatting): void {
  const { fill_color, fill_transparency, line_color, line_width, line_dash } = format;
  if (fill_color === "none") shape.fill.clear();
  else if (fill_color) shape.fill.setSolidColor(rgb(slide, fill_color)!);
  if (fill_transparency !== undefined) shape.fill.transparency = fill_transparency;
  if (line_color === "none") shape.lineFormat.visible = false;
  else if ((line_color ?? line_width ?? line_dash) !== undefined) {
    const dashStyle = pascalCase<"Solid">(line_dash);
    assign(shape.lineFormat, { visible: true, color: rgb(slide, line_color), weight: line_width, dashStyle });
  }
}
