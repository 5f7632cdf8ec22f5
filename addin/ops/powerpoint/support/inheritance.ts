import { layoutPath, masterPath, type SlidePart } from "./parts.ts";
import { levelOf } from "./text.ts";
import { attribute, child, children } from "./xml.ts";

const ROLES: Record<string, string> = {
  ctrTitle: "title",
  subTitle: "subtitle",
  obj: "content",
  pic: "picture",
  clipArt: "online_picture",
  tbl: "table",
  dgm: "smart_art",
  dt: "date",
  ftr: "footer",
  hdr: "header",
  sldNum: "slide_number",
};

/** Placeholders that the presentation fills, not its author. */
export function isMarginal(role: string | undefined): boolean {
  return ["date", "footer", "header", "slide_number"].includes(role!);
}

export function placeholderOf(shape: Element | undefined): Element | undefined {
  return child(children(shape)[0], "nvPr", "ph");
}

export function roleOf(shape: Element | undefined): string | undefined {
  const placeholder = placeholderOf(shape);
  const type = placeholder && (attribute(placeholder, "type") ?? "obj");
  return type && (ROLES[type] ?? type);
}

export function treeOf(part: Element | undefined): Element | undefined {
  return child(part, "cSld", "spTree");
}

/** The shape, then the layout's and the master's placeholders that it takes the rest from. */
export function lineageOf(slide: SlidePart, shape: Element): Element[] {
  const role = roleOf(shape);
  if (!role) return [shape];
  const shapesIn = (path?: string): Element[] => children(treeOf(slide.file.xml(path))).filter(roleOf);
  const number = (each: Element): string => attribute(placeholderOf(each), "idx") ?? "0";
  const inLayout = shapesIn(layoutPath(slide));
  const masterRole = role === "title" || isMarginal(role) ? role : "body";
  return [
    shape,
    inLayout.find((each) => number(each) === number(shape)) ?? inLayout.find((each) => roleOf(each) === role),
    shapesIn(masterPath(slide)).find((each) => roleOf(each) === masterRole),
  ].filter((each) => each !== undefined);
}

/** The paragraph properties that apply to a paragraph, nearest first. */
export function stylesOf(slide: SlidePart, lineage: Element[], paragraph: Element): (Element | undefined)[] {
  const { file } = slide;
  const role = roleOf(lineage[0]);
  const base = role && !isMarginal(role)
    ? child(file.xml(masterPath(slide)), "txStyles", role === "title" ? "titleStyle" : "bodyStyle")
    : child(file.xml(file.main), "defaultTextStyle");
  const lists = [...lineage.map((shape) => child(shape, "txBody", "lstStyle")), base];
  return [child(paragraph, "pPr"), ...lists.map((list) => child(list, `lvl${levelOf(paragraph) + 1}pPr`))];
}

/** The first value that any of the elements has for an attribute, at the end of `path`. */
export function inherited(
  elements: (Element | undefined)[],
  name: string,
  ...path: string[]
): string | undefined {
  return elements.map((element) => attribute(child(element, ...path), name)).find(Boolean);
}

export function fontSize(run: Element | undefined, styles: (Element | undefined)[]): number {
  return Number(attribute(child(run, "rPr"), "sz") ?? inherited(styles, "sz", "defRPr") ?? 1800) / 100;
}
