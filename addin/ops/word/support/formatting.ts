import {
  fontFormat,
  type Formatting,
  HIGHLIGHTS,
  paragraphFormat,
} from "../../../../src/catalog/word/fields.ts";
import type { Style } from "./styles.ts";
import { setting, w } from "./xml.ts";

// The same formatting in its two forms: through Word's objects for what exists, as markup for what is new.

export function defined<Values extends object>(values: Values): Partial<Values> {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as Partial<
    Values
  >;
}

export const formatsFont = (format: object): boolean =>
  Object.keys(fontFormat).some((name) => name in format);
export const formatsParagraph = (format: object): boolean =>
  Object.keys(paragraphFormat).some((name) => name in format);

export function formatFont({ font }: Word.Range | Word.Paragraph, format: Formatting): void {
  const { bold, italic, underline, size, color, highlight } = format;
  Object.assign(
    font,
    defined({
      bold,
      italic,
      underline: underline === undefined ? undefined : underline ? "Single" : "None",
      strikeThrough: format.strikethrough,
      size,
      name: format.font,
      color,
      highlightColor: highlight && HIGHLIGHTS[highlight],
    }),
  );
}

export function formatParagraph(paragraph: Word.Paragraph, format: Formatting, style?: Style): void {
  Object.assign(
    paragraph,
    defined({
      // First, since a style can reset the rest.
      ...style?.builtIn ? { styleBuiltIn: style.builtIn } : { style: style?.name },
      alignment: format.alignment &&
        { left: "Left", center: "Centered", right: "Right", justify: "Justified" }[format.alignment],
      spaceBefore: format.space_before,
      spaceAfter: format.space_after,
      lineSpacing: format.line_spacing && format.line_spacing * 12,
      leftIndent: format.left_indent,
      rightIndent: format.right_indent,
      firstLineIndent: format.first_line_indent,
    }),
  );
}

function twips(points: number | undefined): number | undefined {
  return points && Math.round(points * 20);
}

function optional(name: string, attributes: Record<string, string | number | undefined>): string {
  return Object.keys(defined(attributes)).length > 0 ? w(name, attributes) : "";
}

/** In the order that the schema wants. Right-to-left scripts have their own bold, italic and size. */
export function fontMarkup(
  { font, bold, italic, underline, strikethrough, color, size, highlight }: Formatting,
): string {
  return optional("rFonts", { ascii: font, hAnsi: font, cs: font }) + setting("b", bold) +
    setting("bCs", bold) +
    setting("i", italic) + setting("iCs", italic) + setting("strike", strikethrough) +
    setting("color", color?.slice(1).toUpperCase()) +
    setting("sz", size && size * 2) + setting("szCs", size && size * 2) + setting("highlight", highlight) +
    setting("u", underline === undefined ? undefined : underline ? "single" : "none");
}

export function paragraphMarkup(format: Formatting): string {
  const { alignment, line_spacing: lines, first_line_indent: first } = format;
  return optional("spacing", {
    before: twips(format.space_before),
    after: twips(format.space_after),
    line: twips(lines && lines * 12),
    lineRule: lines && "auto",
  }) + optional("ind", {
    left: twips(format.left_indent),
    right: twips(format.right_indent),
    [first! < 0 ? "hanging" : "firstLine"]: twips(first && Math.abs(first)),
  }) + setting("jc", alignment === "justify" ? "both" : alignment);
}
