import { attribute, child, children, type Element } from "../../ooxml/xml.ts";
import type { Area } from "./area.ts";
import { columnWidth, rowHeight } from "./layout.ts";
import { addXml, drop } from "./sections.ts";
import type { Sheet } from "./sheet.ts";

export const DRAWING_NAMESPACE = "http://schemas.openxmlformats.org/drawingml/2006/spreadsheetDrawing";
const EMU_PER_POINT = 12_700;

/** In points, from the sheet's corner. */
export type Bounds = Record<"left" | "top" | "width" | "height", number>;

type Axis = "col" | "row";

const sizeOf = (sheet: Sheet, axis: Axis, line: number) =>
  (axis === "col" ? columnWidth : rowHeight)(sheet, line).size;

function startOf(sheet: Sheet, axis: Axis, line: number): number {
  let points = 0;
  for (let before = 0; before < line; before++) points += sizeOf(sheet, axis, before);
  return points;
}

function lineAt(sheet: Sheet, axis: Axis, points: number): [line: number, offset: number] {
  let line = 0;
  while (points + 1e-6 >= sizeOf(sheet, axis, line)) points -= sizeOf(sheet, axis, line++);
  return [line, Math.max(0, points)];
}

export function boundsOfCells(sheet: Sheet, area: Area): Bounds {
  const [left, top] = [startOf(sheet, "col", area.left), startOf(sheet, "row", area.top)];
  return {
    left,
    top,
    width: startOf(sheet, "col", area.right + 1) - left,
    height: startOf(sheet, "row", area.bottom + 1) - top,
  };
}

export function cellsUnder(sheet: Sheet, { left, top, width, height }: Bounds): Area {
  const at = (axis: Axis, points: number) => lineAt(sheet, axis, points)[0];
  return {
    left: at("col", left),
    top: at("row", top),
    right: at("col", left + width),
    bottom: at("row", top + height),
  };
}

export function readAnchor(sheet: Sheet, anchor: Element): Bounds {
  const emu = (element: string, name: string) =>
    Number(attribute(child(anchor, element), name)) / EMU_PER_POINT;
  const corner = (name: string, axis: Axis) => {
    const number = (part: string) => Number(child(child(anchor, name), part)?.textContent);
    return startOf(sheet, axis, number(axis)) + number(`${axis}Off`) / EMU_PER_POINT;
  };
  const [left, top] = child(anchor, "pos")
    ? [emu("pos", "x"), emu("pos", "y")]
    : [corner("from", "col"), corner("from", "row")];
  const [width, height] = child(anchor, "to")
    ? [corner("to", "col") - left, corner("to", "row") - top]
    : [emu("ext", "cx"), emu("ext", "cy")];
  const rounded = (points: number) => Math.round(points * 100) / 100;
  return { left: rounded(left), top: rounded(top), width: rounded(width), height: rounded(height) };
}

/** Ties a drawing's frame to the cells under its corners, as Excel does. */
export function anchorFrame(sheet: Sheet, frame: Element, { left, top, width, height }: Bounds): void {
  const part = (axis: Axis, points: number) => {
    const [line, offset] = lineAt(sheet, axis, points);
    return `<${axis}>${line}</${axis}><${axis}Off>${Math.round(offset * EMU_PER_POINT)}</${axis}Off>`;
  };
  const old = frame.parentNode as Element;
  const anchor = addXml(
    old.parentNode as Element,
    `<twoCellAnchor xmlns="${DRAWING_NAMESPACE}"><from>${part("col", left)}${part("row", top)}</from>` +
      `<to>${part("col", left + width)}${part("row", top + height)}</to><clientData/></twoCellAnchor>`,
    old,
  );
  anchor.insertBefore(frame, children(anchor).at(-1)!);
  drop(old);
}
