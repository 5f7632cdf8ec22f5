import { escapeXml } from "../../../../src/catalog/powerpoint/markup.ts";
import type { Box } from "./shapes.ts";
import type { Paragraph } from "./text.ts";
import { attribute, descendants, EMU_PER_POINT } from "./xml.ts";

export function frameMarkup(box: Box): string {
  const [x, y, cx, cy] = [box.x, box.y, box.width, box.height].map((points) =>
    Math.round(points * EMU_PER_POINT)
  );
  return `<a:off x="${x}" y="${y}"/><a:ext cx="${cx}" cy="${cy}"/>`;
}

export function unusedId(part: Element): number {
  return descendants(part, "cNvPr").reduce((most, each) => Math.max(most, Number(attribute(each, "id"))), 1) +
    1;
}

function paragraphMarkup(line: string, level: number): string {
  const run = (piece: string): string => piece && `<a:r><a:t>${escapeXml(piece)}</a:t></a:r>`;
  return `<a:p>${level > 0 ? `<a:pPr lvl="${level}"/>` : ""}${
    line.split("\v").map(run).join("<a:br/>")
  }</a:p>`;
}

export function textMarkup(paragraphs: Paragraph[]): string {
  const markup = paragraphs.map(({ text, level }) => paragraphMarkup(text, level));
  return `<p:txBody><a:bodyPr/><a:lstStyle/>${markup.join("")}</p:txBody>`;
}

/** `role` is the attributes of its `ph` element. Without a frame it has that of its layout or master. */
export function placeholderMarkup(id: number, name: string, role: string, body = "", frame?: Box): string {
  return `<p:sp><p:nvSpPr><p:cNvPr id="${id}" name="${escapeXml(name)}"/>` +
    `<p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr><p:nvPr><p:ph ${role}/></p:nvPr></p:nvSpPr>` +
    `<p:spPr>${frame ? rectangleMarkup(frame) : ""}</p:spPr>${body}</p:sp>`;
}

export function rectangleMarkup(box: Box): string {
  return `<a:xfrm>${frameMarkup(box)}</a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom>`;
}

export function treeMarkup(shapes: string): string {
  return '<p:spTree><p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>' +
    `${shapes}</p:spTree>`;
}
