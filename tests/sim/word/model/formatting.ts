import { serializeXml } from "../../ooxml/xml.ts";
import { USER, type WordFile } from "./file.ts";
import { partsOf, runsBetween, type Span } from "./text.ts";
import {
  attribute,
  child,
  children,
  closest,
  copy,
  type Element,
  ensure,
  find,
  place,
  remove,
} from "./wml.ts";

function plain(properties: Element): Element {
  const kept = copy(properties);
  for (const each of children(kept)) {
    if (/^(rPr|sectPr|ins|del|\w+Change)$/.test(each.localName!)) remove(each);
  }
  return kept;
}

/** Records what formatting was, unless an earlier record has. */
export function notePropertyChange(file: WordFile, properties: Element, was: Element): void {
  const name = `${properties.localName}Change`;
  if (child(properties, name) || serializeXml(plain(properties)) === serializeXml(plain(was))) return;
  place(properties, file.revision(properties, name)).appendChild(plain(was));
}

export type Restyle = (properties: Element) => unknown;

function restyle(file: WordFile, properties: Element, inserted: Element | undefined, change: Restyle): void {
  const was = copy(properties);
  change(file.edit(properties));
  if (file.tracking && attribute(inserted, "w:author") !== USER) notePropertyChange(file, properties, was);
}

export function restyleParagraph(file: WordFile, paragraph: Element, change: Restyle): void {
  restyle(file, ensure(paragraph, "pPr"), find(paragraph, "pPr", "rPr", "ins"), change);
}

export function restyleText(file: WordFile, span: Span, change: Restyle): void {
  for (const [paragraph, from, to] of partsOf(span)) {
    for (const run of runsBetween(paragraph, from, to)) {
      restyle(file, ensure(run, "rPr"), closest(run, "ins"), change);
    }
    if (paragraph === span.end.paragraph && !span.mark) continue;
    restyle(file, ensure(paragraph, "pPr", "rPr"), find(paragraph, "pPr", "rPr", "ins"), change);
  }
}
