import { RELATIONSHIPS_NAMESPACE } from "../../ooxml/package.ts";
import { child, children, type Element, escapeXml, parseXml } from "../../ooxml/xml.ts";
import { invalidArgument } from "../../protocol/errors.ts";

export const DRAWING = "http://schemas.openxmlformats.org/drawingml/2006";
export const NAMESPACES = `xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main" ` +
  `xmlns:a="${DRAWING}/main" xmlns:r="${RELATIONSHIPS_NAMESPACE}"`;
export const EMU_PER_POINT = 12_700;
export const FILLS = ["noFill", "solidFill", "gradFill", "blipFill", "pattFill", "grpFill"];

/** The schema's order of children, for the elements that are edited. */
const ORDERS: Record<string, string[]> = {
  presentation: ["sldMasterIdLst", "notesMasterIdLst", "handoutMasterIdLst", "sldIdLst"],
  cSld: ["bg", "spTree", "custDataLst"],
  sp: ["nvSpPr", "spPr", "style", "txBody"],
  tc: ["txBody", "tcPr"],
  spPr: ["xfrm", "custGeom", "prstGeom", ...FILLS, "ln"],
  ln: [...FILLS, "prstDash"],
  bodyPr: ["prstTxWarp", "noAutofit", "normAutofit", "spAutoFit"],
  p: ["pPr", "r", "br", "fld", "endParaRPr"],
  pPr: "lnSpc spcBef spcAft buClrTx buClr buSzTx buSzPct buSzPts buFontTx buFont buNone buChar".split(" "),
  rPr: ["ln", ...FILLS, ..."effectLst effectDag highlight uLnTx uLn uFillTx uFill latin".split(" ")],
};
ORDERS.endParaRPr = ORDERS.rPr!;

export function at(parent: Element | undefined, ...path: string[]): Element | undefined {
  return path.reduce(child, parent);
}

export function detach(element: Element | undefined): void {
  element?.parentNode?.removeChild(element);
}

export function build(near: Element, markup: string): Element {
  return near.ownerDocument!.importNode(children(parseXml(`<x ${NAMESPACES}>${markup}</x>`))[0]!, true);
}

/** Adds a child where the schema wants it, in place of those named in `rivals`. */
export function place(parent: Element, markup: string, rivals: string[] = []): Element {
  for (const rival of children(parent)) if (rivals.includes(rival.localName!)) detach(rival);
  const element = build(parent, markup);
  const order = ORDERS[parent.localName!] ?? [element.localName!];
  const earlier = order.slice(0, order.indexOf(element.localName!) + 1);
  parent.insertBefore(
    element,
    children(parent).find(({ localName }) => !earlier.includes(localName!)) ?? null,
  );
  return element;
}

export function ensure(parent: Element, qualifiedName: string): Element {
  return child(parent, qualifiedName.slice(2)) ?? place(parent, `<${qualifiedName}/>`);
}

/** The typings allow named HTML colours too, which nothing here needs. */
export function solidFill(colour: string): string {
  const [, rgb] = /^#?([\da-f]{6})$/i.exec(colour) ?? [];
  if (!rgb) throw invalidArgument();
  return `<a:solidFill><a:srgbClr val="${rgb.toUpperCase()}"/></a:solidFill>`;
}

export function choose<Value>(choices: Record<string, Value>, name: string): Value {
  if (!Object.hasOwn(choices, name)) throw invalidArgument();
  return choices[name]!;
}

export interface Frame {
  left: number;
  top: number;
  width: number;
  height: number;
}

export function frameMarkup({ left, top, width, height }: Frame, offset = "off", extent = "ext"): string {
  const [x, y, cx, cy] = [left, top, width, height].map((points) => Math.round(points * EMU_PER_POINT));
  return `<a:${offset} x="${x}" y="${y}"/><a:${extent} cx="${cx}" cy="${cy}"/>`;
}

export function textBody(text = "", body = "<a:bodyPr/>", prefix = "p"): string {
  const paragraphs = text.split("\n").map((line) =>
    `<a:p>${line && `<a:r><a:t>${escapeXml(line)}</a:t></a:r>`}</a:p>`
  );
  return `<${prefix}:txBody>${body}<a:lstStyle/>${paragraphs.join("")}</${prefix}:txBody>`;
}

/** `role` is the attributes of its `ph` element. */
export function placeholderMarkup(id: number, name: string, role: string, text = "", frame?: Frame): string {
  return `<p:sp><p:nvSpPr><p:cNvPr id="${id}" name="${
    escapeXml(name)
  }"/><p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr>` +
    `<p:nvPr><p:ph ${role}/></p:nvPr></p:nvSpPr><p:spPr>${
      frame ? `<a:xfrm>${frameMarkup(frame)}</a:xfrm>` : ""
    }` +
    `</p:spPr>${textBody(text)}</p:sp>`;
}

export function commonSlideData(shapes = "", name = ""): string {
  return `<p:cSld${
    name && ` name="${name}"`
  }><p:spTree><p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/>` +
    `</p:nvGrpSpPr><p:grpSpPr/>${shapes}</p:spTree></p:cSld>`;
}
