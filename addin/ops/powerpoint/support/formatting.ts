import type { Formatting } from "../../../../src/catalog/powerpoint/fields.ts";
import { supports } from "../../../runtime/capabilities.ts";
import { rgb } from "./colours.ts";
import type { SlidePart } from "./parts.ts";
import { assertAvailable, assign } from "./requests.ts";
import { outlineOf } from "./text.ts";

export function assertLevelsAvailable(text = ""): void {
  if (/^\t/m.test(text)) assertAvailable("powerpoint_design");
}

/** Leading tabs become indent levels. `wasIndented` says that the old text's level must not carry over. */
export function setText(shape: PowerPoint.Shape, text: string, wasIndented = false): void {
  const paragraphs = outlineOf(text);
  const range = shape.textFrame.textRange;
  range.text = paragraphs.map((paragraph) => paragraph.text).join("\n");
  if (wasIndented && supports("powerpoint_design")) range.paragraphFormat.indentLevel = 0;
  let start = 0;
  for (const { text: { length }, level } of paragraphs) {
    if (level > 0 && length > 0) range.getSubstring(start, length).paragraphFormat.indentLevel = level;
    start += length + 1;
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

/** Office's spelling of one of our enumerated values. */
function pascalCase<Value extends string>(name: string | undefined): Value | undefined {
  return name?.replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase()) as Value;
}
