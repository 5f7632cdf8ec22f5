import type { ShapeData, SlideData } from "../../../../src/catalog/powerpoint/fields.ts";
import { BridgeError } from "../../../../src/protocol/errors.ts";
import { listSome, quote } from "../../../../src/protocol/text.ts";
import { colourOf } from "./colours.ts";
import type { Slide } from "./deck.ts";
import { chartData, diagramText } from "./graphics.ts";
import { fontSize, lineageOf, roleOf, stylesOf, treeOf } from "./inheritance.ts";
import { notesOf } from "./notes.ts";
import { layoutName, type SlidePart } from "./parts.ts";
import { levelOf, paragraphsOf, textOf } from "./text.ts";
import { attribute, child, children, descendants, EMU_PER_POINT, flag } from "./xml.ts";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Shape {
  data: ShapeData;
  element: Element;
  /** The ids of the groups around it, outermost first. */
  groups: string[];
  members: Shape[];
}

const TYPES: Record<string, string> = {
  sp: "shape",
  pic: "image",
  cxnSp: "line",
  grpSp: "group",
  graphicFrame: "object",
  contentPart: "ink",
};
const GRAPHICS: Record<string, string> = {
  table: "table",
  chart: "chart",
  chartex: "chart",
  diagram: "smart_art",
};
const LINE_PRESETS = /^line$|Connector\d$/;

function boxOf(transform: Element | undefined, offset: string, extent: string): Box {
  const points = (part: string, name: string): number =>
    Number(attribute(child(transform, part), name) ?? 0) / EMU_PER_POINT;
  return {
    x: points(offset, "x"),
    y: points(offset, "y"),
    width: points(extent, "cx"),
    height: points(extent, "cy"),
  };
}

function textData(slide: SlidePart, lineage: Element[]): Partial<ShapeData> {
  const paragraphs = paragraphsOf(lineage[0]);
  const levels = paragraphs.map(levelOf);
  const run = descendants(lineage[0], "r")[0];
  const font = child(run, "rPr");
  return {
    text: textOf(lineage[0]),
    levels: levels.some(Boolean) ? levels : undefined,
    font_size: run && fontSize(run, stylesOf(slide, lineage, run.parentNode as Element)),
    font_name: attribute(child(font, "latin"), "typeface"),
    font_color: colourOf(slide, font),
    bold: flag(font, "b"),
    italic: flag(font, "i"),
  };
}

export function cellsOf(table: Element): Element[][] {
  return descendants(table, "tr").map((row) => children(row, "tc"));
}

/** Whether a cell is hidden in a merged area. */
export function isCovered(cell: Element): boolean {
  return Boolean(flag(cell, "hMerge") || flag(cell, "vMerge"));
}

function typeOf(element: Element, graphic: Element | undefined): string {
  if (element.localName !== "sp") {
    return GRAPHICS[attribute(graphic, "uri")?.split("/").pop()!] ?? TYPES[element.localName]!;
  }
  if (roleOf(element)) return "placeholder";
  if (flag(child(element, "nvSpPr", "cNvSpPr"), "txBox")) return "text_box";
  return LINE_PRESETS.test(attribute(child(element, "spPr", "prstGeom"), "prst") ?? "") ? "line" : "shape";
}

/** `toSlide` turns a box in the parent's coordinates into the slide's. */
function shapesIn(
  slide: SlidePart,
  parent: Element | undefined,
  groups: string[],
  toSlide: (box: Box) => Box,
): Shape[] {
  return children(parent).flatMap((entry) => {
    const element = entry.localName === "AlternateContent" ? children(children(entry)[0])[0] : entry;
    if (!element || !TYPES[element.localName]) return [];
    const identity = descendants(element, "cNvPr")[0];
    const id = attribute(identity, "id") ?? "";
    const lineage = lineageOf(slide, element);
    const properties = child(element, "spPr");
    const transform = lineage
      .map((each) => child(each, "spPr", "xfrm") ?? child(each, "grpSpPr", "xfrm") ?? child(each, "xfrm"))
      .find(Boolean);
    const box = toSlide(boxOf(transform, "off", "ext"));
    const graphic = child(element, "graphic", "graphicData");
    const type = typeOf(element, graphic);

    const inner = boxOf(transform, "chOff", "chExt");
    const [across, down] = [
      inner.width ? box.width / inner.width : 1,
      inner.height ? box.height / inner.height : 1,
    ];
    const members = type !== "group" ? [] : shapesIn(slide, element, [...groups, id], (member) => ({
      x: box.x + (member.x - inner.x) * across,
      y: box.y + (member.y - inner.y) * down,
      width: member.width * across,
      height: member.height * down,
    }));
    const rounded = (value: number): number => Math.round(value * 100) / 100;
    const data: ShapeData = {
      id,
      name: attribute(identity, "name") ?? "",
      type,
      placeholder: roleOf(element),
      x: rounded(box.x),
      y: rounded(box.y),
      width: rounded(box.width),
      height: rounded(box.height),
      rotation: rounded(Number(attribute(transform, "rot")) / 60_000) || undefined,
      hidden: flag(identity, "hidden"),
      alt_text: attribute(identity, "descr"),
      ...element.localName === "sp" && textData(slide, lineage),
      fill_color: colourOf(slide, properties),
      line_color: colourOf(slide, child(properties, "ln")),
    };
    if (type === "group") data.children = members.map((member) => member.data);
    if (type === "table") data.values = cellsOf(element).map((row) => row.map(textOf));
    if (type === "chart") data.chart = chartData(slide, graphic);
    if (type === "smart_art") data.text = diagramText(slide, graphic);
    return { data, element, groups, members };
  });
}

/** The shapes that are in no group, back to front. */
export function shapesOf(slide: SlidePart): Shape[] {
  return shapesIn(slide, treeOf(slide.file.xml(slide.path)), [], (box) => box);
}

export function withMembers(shapes: Shape[]): Shape[] {
  return shapes.flatMap((shape) => [shape, ...withMembers(shape.members)]);
}

export function holdsText({ data }: Shape): boolean {
  return ["placeholder", "text_box", "shape"].includes(data.type);
}

export function hasEquation({ element }: Shape): boolean {
  return descendants(element, "oMath").length > 0;
}

export function isEmptyPlaceholder(shape: Shape): boolean {
  const { data, element } = shape;
  return data.type === "placeholder" && !data.text && !child(element, "spPr", "blipFill") &&
    !hasEquation(shape);
}

export function label({ data }: Shape): string {
  return `${data.id} ${quote(data.name, 40)}`;
}

export function findShapes(slide: Slide, ids: (string | number)[]): Shape[] {
  const all = withMembers(shapesOf(slide));
  return [...new Set(ids.map(String))].map((id) => {
    const found = all.filter(({ data }) => data.id === id);
    if (found.length === 1) return found[0]!;
    throw new BridgeError(
      found.length > 0 ? "ambiguous_target" : "target_not_found",
      `Slide ${slide.index + 1} has ${found.length || "no"} shapes with the id ${quote(id)}. ` +
        `It has: ${listSome(all.map(label), 40) || "none"}.`,
    );
  });
}

export function describeSlide(slide: Slide): SlideData {
  const root = slide.file.xml(slide.path);
  return {
    slide_index: slide.index + 1,
    layout: layoutName(slide),
    hidden: flag(root, "show") === false || undefined,
    background: colourOf(slide, child(root, "cSld", "bg", "bgPr")),
    shapes: shapesOf(slide).map(({ data }) => data),
    notes: notesOf(slide),
  };
}
