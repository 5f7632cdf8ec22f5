import { addChild, attribute, child, children, type Element, parseXml } from "../../ooxml/xml.ts";
import { RELATIONSHIPS_NAMESPACE } from "../../ooxml/package.ts";
import { type Area, cellsAddress, intersection, parseArea } from "./area.ts";
import type { Sheet } from "./sheet.ts";

// The order of ECMA-376's CT_Worksheet, which Excel insists on.
const SHEET_ORDER =
  ("sheetPr dimension sheetViews sheetFormatPr cols sheetData sheetCalcPr sheetProtection " +
    "protectedRanges scenarios autoFilter sortState dataConsolidate customSheetViews mergeCells phoneticPr " +
    "conditionalFormatting dataValidations hyperlinks printOptions pageMargins pageSetup headerFooter rowBreaks " +
    "colBreaks customProperties cellWatches ignoredErrors smartTags drawing legacyDrawing legacyDrawingHF picture " +
    "oleObjects controls webPublishItems tableParts extLst").split(" ");

/** Adds a child where `order` puts it. */
export function addInOrder(
  parent: Element,
  name: string,
  order: string[],
  attributes: Record<string, string | number> = {},
): Element {
  const later = order.slice(order.indexOf(name) + 1);
  return addChild(
    parent,
    name,
    attributes,
    children(parent).find(({ localName }) => later.includes(localName!)),
  );
}

export function ensureChild(parent: Element, name: string, order: string[] = []): Element {
  return child(parent, name) ?? addInOrder(parent, name, order);
}

export function addSection(sheet: Sheet, name: string): Element {
  sheet.changed = true;
  return addInOrder(sheet.root, name, SHEET_ORDER);
}

/** One of a sheet's top-level elements, for changing. */
export function section(sheet: Sheet, name: string): Element {
  sheet.changed = true;
  return child(sheet.root, name) ?? addSection(sheet, name);
}

export function drop(element: Element | undefined): void {
  element?.parentNode?.removeChild(element);
}

/** An empty list is invalid, and a `count` has to be right. */
export function tidyList(list: Element | undefined): void {
  if (list?.hasAttribute("count")) list.setAttribute("count", String(children(list).length));
  if (children(list).length === 0) drop(list);
}

export function setAttributes(
  element: Element,
  attributes: Record<string, string | number | boolean | undefined>,
): Element {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, String(typeof value === "boolean" ? Number(value) : value));
  }
  return element;
}

export function linkTo(element: Element, relationship: string): void {
  element.setAttributeNS(RELATIONSHIPS_NAMESPACE, "r:id", relationship);
}

/** Adds XML that declares its own namespaces. */
export function addXml(parent: Element, xml: string, before?: Element): Element {
  return parent.insertBefore(
    parent.ownerDocument!.importNode(parseXml(xml), true),
    before ?? null,
  ) as Element;
}

export function areasOf(element: Element): Area[] {
  return (attribute(element, "sqref") ?? "").split(" ").filter(Boolean).map(parseArea);
}

/** An element left with no cells goes. */
export function setAreas(element: Element, areas: Area[]): void {
  if (areas.length === 0) drop(element);
  else element.setAttribute("sqref", areas.map(cellsAddress).join(" "));
}

export function without(area: Area, hole: Area): Area[] {
  const shared = intersection(area, hole);
  if (!shared) return [area];
  return [
    { ...area, bottom: shared.top - 1 },
    { ...shared, left: area.left, right: shared.left - 1 },
    { ...shared, left: shared.right + 1, right: area.right },
    { ...area, top: shared.bottom + 1 },
  ].filter(({ top, left, bottom, right }) => top <= bottom && left <= right);
}
