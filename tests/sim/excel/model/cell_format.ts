import { addChild, attribute, child, children, type Element, isTrue, serializeXml } from "../../ooxml/xml.ts";
import { invalidArgument, notImplemented } from "../../protocol/errors.ts";
import { capitalized, keyOf, uncapitalized } from "../api/host_object.ts";
import type { Book } from "./book.ts";
import { readColor, storedColor } from "./colors.ts";
import { addInOrder, drop, ensureChild, setAttributes } from "./sections.ts";

// deno-lint-ignore no-explicit-any -- Office's nested property records, as they come off the wire.
export type Properties = Record<string, any>;

const FONT_ORDER = "b i strike condense extend outline shadow u vertAlign sz color name family charset scheme"
  .split(" ");
const BORDER_ORDER = ["left", "right", "top", "bottom", "diagonal"];
const FLAGS: Record<string, string> = { bold: "b", italic: "i", strikethrough: "strike" };
const UNDERLINES = {
  None: "none",
  Single: "single",
  Double: "double",
  SingleAccountant: "singleAccounting",
  DoubleAccountant: "doubleAccounting",
};
const LINES: Record<string, string> = {
  hair: "Continuous Hairline",
  thin: "Continuous Thin",
  medium: "Continuous Medium",
  thick: "Continuous Thick",
  dashed: "Dash Thin",
  mediumDashed: "Dash Medium",
  dotted: "Dot Thin",
  double: "Double Thick",
  dashDot: "DashDot Thin",
  mediumDashDot: "DashDot Medium",
  dashDotDot: "DashDotDot Thin",
  mediumDashDotDot: "DashDotDot Medium",
  slantDashDot: "SlantDashDot Medium",
};
const ALIGNMENT: Record<string, string> = {
  horizontalAlignment: "horizontal",
  verticalAlignment: "vertical",
  wrapText: "wrapText",
  indentLevel: "indent",
  textOrientation: "textRotation",
  shrinkToFit: "shrinkToFit",
};

const valueOf = (parent: Element | undefined, name: string) => attribute(child(parent, name), "val");

/** Null for what the font does not mention, which only a conditional format leaves open. */
export function readFont(book: Book, font: Element | undefined): Properties {
  const flag = (name: string) => child(font, name) ? isTrue(valueOf(font, name) ?? "1") : null;
  return {
    ...Object.fromEntries(Object.entries(FLAGS).map(([key, name]) => [key, flag(name)])),
    underline: child(font, "u") ? keyOf(UNDERLINES, valueOf(font, "u") ?? "single") : null,
    color: readColor(book, child(font, "color")) ?? null,
    name: valueOf(font, "name"),
    size: Number(valueOf(font, "sz")),
  };
}

export function changeFont(font: Element, changes: Properties): void {
  for (const [key, value] of Object.entries(changes)) {
    if (key === "subscript" || key === "superscript") {
      drop(child(font, "vertAlign"));
      if (value) addInOrder(font, "vertAlign", FONT_ORDER, { val: key });
      continue;
    }
    const name = FLAGS[key] ?? { underline: "u", size: "sz", name: "name", color: "color" }[key];
    if (!name) throw notImplemented(`a font's ${key}`);
    if (key === "size" && !(value >= 1 && value <= 409)) throw invalidArgument();
    drop(child(font, name));
    if (key === "name") drop(child(font, "scheme"));
    const val = key === "underline" ? UNDERLINES[value as "None"] : key in FLAGS ? Number(value) : value;
    addInOrder(font, name, FONT_ORDER, key === "color" ? storedColor(value) : { val });
  }
}

/** A missing border reads as black (OfficeDev/office-js#2349). */
export function readBorder(book: Book, edge: Element | undefined): Properties {
  const [style, weight] = (LINES[attribute(edge, "style") ?? ""] ?? "None Thin").split(" ");
  return { style, weight, color: readColor(book, child(edge, "color")) ?? "#000000" };
}

/** Giving a colour draws the border, even along with the style None (OfficeDev/office-js#2349). */
function changeBorders(border: Element, edges: Properties): void {
  for (const [side, { style = "Continuous", weight = "Thin", color }] of Object.entries(edges)) {
    if (!BORDER_ORDER.includes(side)) throw notImplemented(`the border ${side}`);
    drop(child(border, side));
    const edge = addInOrder(border, side, BORDER_ORDER);
    if (style === "None" && !color) continue;
    const line = style === "None" ? "thin" : keyOf(LINES, `${style} ${weight}`);
    if (!line) throw notImplemented(`a ${weight} ${style} border`);
    edge.setAttribute("style", line);
    if (color) addChild(edge, "color", storedColor(color));
  }
}

/** No fill reads as white, with no pattern and no tint (OfficeDev/office-js#4900, #6218). */
function readFill(book: Book, fill: Element | undefined): Properties {
  const pattern = child(fill, "patternFill");
  const type = pattern ? attribute(pattern, "patternType") ?? "none" : "gradient";
  if (type !== "none" && type !== "solid") throw notImplemented("patterned and gradient fills");
  const color = type === "solid" && readColor(book, child(pattern, "fgColor")) || "#FFFFFF";
  return { color, pattern: null, patternColor: "", tintAndShade: type === "none" ? null : 0 };
}

function changeFill(fill: Element, { color, pattern = "Solid" }: Properties): void {
  if (pattern !== "None" && pattern !== "Solid") throw notImplemented("patterned fills");
  children(fill).forEach(drop);
  const element = addChild(fill, "patternFill", { patternType: pattern.toLowerCase() });
  if (pattern === "Solid") addChild(element, "fgColor", storedColor(color));
}

const listOf = (book: Book, name: string) => children(child(book.contents.xml(book.styles.path), name));
const partOf = (book: Book, xf: Element, part: string) =>
  listOf(book, `${part}s`)[Number(attribute(xf, `${part}Id`) ?? 0)];

/** Built-in styles go by their names in the `BuiltInStyle` enum (the typings). */
function styleName(style: Element): string {
  const name = attribute(style, "name") ?? "";
  return style.hasAttribute("builtinId") ? name.replaceAll(" ", "") : name;
}

/** A cell format as `CellProperties`. Assumed: a cell reports its own borders, not its neighbours'. */
export function readFormat(book: Book, style: number): Properties {
  const xf = book.styles.format(style).element;
  const font = readFont(book, partOf(book, xf, "font"));
  const script = valueOf(partOf(book, xf, "font"), "vertAlign");
  const aligned = (name: string) => attribute(child(xf, "alignment"), name);
  const rotation = Number(aligned("textRotation") ?? 0);
  const named = listOf(book, "cellStyles").find((each) =>
    attribute(each, "xfId") === (attribute(xf, "xfId") ?? "0")
  );
  return {
    style: named ? styleName(named) : "Normal",
    format: {
      font: {
        ...font,
        ...Object.fromEntries(Object.keys(FLAGS).map((key) => [key, font[key] ?? false])),
        underline: font.underline ?? "None",
        color: font.color ?? "#000000",
        subscript: script === "subscript",
        superscript: script === "superscript",
      },
      get fill() {
        return readFill(book, partOf(book, xf, "fill"));
      },
      borders: Object.fromEntries(
        BORDER_ORDER.slice(0, 4).map((
          side,
        ) => [side, readBorder(book, child(partOf(book, xf, "border"), side))]),
      ),
      horizontalAlignment: capitalized(aligned("horizontal") ?? "general").replace(
        "Continuous",
        "AcrossSelection",
      ),
      verticalAlignment: capitalized(aligned("vertical") ?? "bottom"),
      wrapText: isTrue(aligned("wrapText")),
      shrinkToFit: isTrue(aligned("shrinkToFit")),
      indentLevel: Number(aligned("indent") ?? 0),
      textOrientation: rotation === 255 ? 180 : rotation > 90 ? 90 - rotation : rotation,
      protection: {
        locked: book.styles.isLocked(style),
        formulaHidden: isTrue(attribute(child(xf, "protection"), "hidden")),
      },
    },
  };
}

/** The index of an equal entry in one of the style sheet's lists, which gains it if need be. */
export function intern(list: Element, entry: Element): number {
  const xml = serializeXml(entry);
  const index = children(list).findIndex((each) => serializeXml(each) === xml);
  if (index >= 0) return index;
  list.appendChild(entry);
  list.setAttribute("count", String(children(list).length));
  return children(list).length - 1;
}

function applyNamedStyle(book: Book, xf: Element, name: string): void {
  const id = attribute(listOf(book, "cellStyles").find((each) => styleName(each) === name), "xfId");
  if (id === undefined) throw notImplemented("styles that the workbook does not hold yet");
  const base = listOf(book, "cellStyleXfs")[Number(id)]!;
  children(xf).forEach(drop);
  for (const element of children(base)) xf.appendChild(element.cloneNode(true));
  for (const part of ["numFmtId", "fontId", "fillId", "borderId"]) {
    xf.setAttribute(part, attribute(base, part) ?? "0");
  }
  xf.setAttribute("xfId", id);
}

/** The cell format that results from setting `SettableCellProperties`. */
export function changedFormat(
  book: Book,
  style: number,
  { style: name, format = {}, ...others }: Properties,
): number {
  if (Object.keys(others).length > 0) throw notImplemented(`setting a cell's ${Object.keys(others)}`);
  if (name === undefined && Object.keys(format).length === 0) return style;
  return book.styles.derive(style, JSON.stringify([name, format]), (xf) => {
    if (name !== undefined) applyNamedStyle(book, xf, name);
    for (const [key, value] of Object.entries<Properties[string]>(format)) {
      const change = { font: changeFont, fill: changeFill, borders: changeBorders }[key];
      if (change) {
        const part = key.replace(/s$/, "");
        const entry = partOf(book, xf, part)!.cloneNode(true) as Element;
        change(entry, value);
        const id = intern(child(book.contents.edit(book.styles.path), `${part}s`)!, entry);
        setAttributes(xf, { [`${part}Id`]: id, [`apply${capitalized(part)}`]: true });
      } else if (key === "protection") {
        for (const [name, on] of Object.entries<boolean>(value)) {
          setAttributes(ensureChild(xf, "protection"), { [name === "locked" ? name : "hidden"]: on });
        }
        xf.setAttribute("applyProtection", "1");
      } else if (key in ALIGNMENT) {
        const alignment = ensureChild(xf, "alignment", ["alignment", "protection"]);
        const stored = typeof value === "string"
          ? uncapitalized(value).replace("AcrossSelection", "Continuous")
          : key !== "textOrientation"
          ? value
          : value === 180
          ? 255
          : value < 0
          ? 90 - value
          : value;
        setAttributes(alignment, { [ALIGNMENT[key]!]: stored });
        // Assumed: as in the grid, an indent turns general alignment into left.
        const isGeneral = (attribute(alignment, "horizontal") ?? "general") === "general";
        if (key === "indentLevel" && value > 0 && isGeneral) alignment.setAttribute("horizontal", "left");
        xf.setAttribute("applyAlignment", "1");
      } else throw notImplemented(`setting a cell's ${key}`);
    }
  });
}
