import type * as z from "zod";
import type { slideData } from "../../../../src/catalog/powerpoint/fields.ts";
import { layoutName, type Slide, type SlidePart } from "./deck.ts";
import { isMarginal } from "./inheritance.ts";
import { notesOf } from "./notes.ts";
import { colourOf, shapesOf, withMembers } from "./shapes.ts";
import { attribute, child, children, flag, RELATIONSHIPS } from "./xml.ts";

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

export function stateOf(slide: SlidePart): SlideState {
  const shapes = withMembers(shapesOf(slide)).map(({ data }) => data);
  const lines = shapes.filter(({ placeholder }) => !isMarginal(placeholder))
    .flatMap(({ text, values }) => text ?? values?.map((row) => row.join(" | ")) ?? [])
    .concat(notesOf(slide)).join("\n").split("\n").filter(Boolean);
  const facts = [
    essence(slide.file.xml(slide.path)),
    layoutName(slide),
    lines,
    shapes.map(({ chart }) => chart),
  ];
  return { digest: hash(JSON.stringify(facts)), lines };
}

export function describeSlide(slide: Slide): z.output<typeof slideData> {
  const root = slide.file.xml(slide.path);
  return {
    slide_index: slide.index + 1,
    layout: layoutName(slide),
    hidden: flag(root, "show") === false || undefined,
    background: colourOf(child(root, "cSld", "bg", "bgPr")),
    shapes: shapesOf(slide).map(({ data }) => data),
    notes: notesOf(slide),
  };
}
