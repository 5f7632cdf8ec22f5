import { quote } from "../../../../src/protocol/text.ts";
import { isMarginal } from "./inheritance.ts";
import { notesOf } from "./notes.ts";
import { layoutName, type SlidePart } from "./parts.ts";
import { cellsOf, type Shape, shapesOf, withMembers } from "./shapes.ts";
import { typedTextOf } from "./text.ts";
import { attribute, child, children, RELATIONSHIPS } from "./xml.ts";

/** What PowerPoint rewrites by itself as it checks spelling, fits text, numbers slides and exports them. */
const UNSTABLE_ELEMENTS = ["extLst", "custDataLst", "endParaRPr", "fld"];
const UNSTABLE_ATTRIBUTES = /^(xmlns|dirty|err|lang|altLang|smtClean|fontScale|lnSpcReduction|Ignorable)/;

/** An element's content, without what can change while nobody edits it. "" if that leaves nothing. */
export function essence(element: Element | undefined): string {
  if (!element || UNSTABLE_ELEMENTS.includes(element.localName)) return "";
  if (attribute(element, "action")?.includes("sldjump")) return "";
  let content = Array.from(element.attributes)
    .filter(({ name, namespaceURI }) => !UNSTABLE_ATTRIBUTES.test(name) && namespaceURI !== RELATIONSHIPS)
    .map(({ name, value }) => ` ${name}=${value}`).sort().join("");
  let lastFont = "";
  for (const each of children(element)) {
    if (each.localName !== "r") content += essence(each);
    else {
      // Runs that look alike are one run, however they are split.
      const font = essence(child(each, "rPr"));
      content += (font === lastFont ? "" : `[${lastFont = font}]`) + child(each, "t")?.textContent;
    }
  }
  return content || !/Pr$|Style$/.test(element.localName) ? `<${element.localName}${content}>` : "";
}

export function hash(text: string): string {
  let [low, high] = [0x811c9dc5, 0];
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul(high, 31) + text.charCodeAt(at) | 0;
  }
  return `${low >>> 0}-${high >>> 0}`;
}

export interface SlideState {
  /** Equal for a slide and for its copy. */
  digest: string;
  lines: string[];
}

function textIn({ data, element }: Shape): string[] {
  if (data.type === "table") return cellsOf(element).map((row) => row.map(typedTextOf).join(" | "));
  return [data.type === "smart_art" ? data.text! : typedTextOf(element)];
}

function linesOf(slide: SlidePart, shapes: Shape[]): string[] {
  const texts = shapes.filter(({ data }) => !isMarginal(data.placeholder)).flatMap(textIn);
  return [...texts, notesOf(slide)].join("\n").split("\n").filter(Boolean);
}

/** Text and objects, described, without the formatting that an export or an insertion may write otherwise. */
function contentOf(slide: SlidePart): string[] {
  const shapes = withMembers(shapesOf(slide));
  const objects = shapes.map(({ data }) => data.type).filter((type) =>
    !["placeholder", "text_box"].includes(type)
  );
  const lines = linesOf(slide, shapes).map((line) => line.replace(/\s+/g, " ").trim()).filter(Boolean);
  return [...objects.map((type) => `its ${type}`), ...lines.map((line) => `"${line}"`)];
}

/** What `model` has and `slide` does not, each in a few words. */
export function lacking(slide: SlidePart, model: SlidePart): string[] {
  const present = new Map<string, number>();
  for (const item of contentOf(slide)) present.set(item, (present.get(item) ?? 0) + 1);
  return contentOf(model).filter((item) => {
    const left = present.get(item) ?? 0;
    present.set(item, left - 1);
    return left <= 0;
  }).map((item) => item.startsWith('"') ? `the text ${quote(item.slice(1, -1), 40)}` : item);
}

export function stateOf(slide: SlidePart): SlideState {
  const shapes = withMembers(shapesOf(slide));
  const lines = linesOf(slide, shapes);
  const facts = [
    essence(slide.file.xml(slide.path)),
    layoutName(slide),
    lines,
    shapes.map(({ data }) => data.chart),
  ];
  return { digest: hash(JSON.stringify(facts)), lines };
}
