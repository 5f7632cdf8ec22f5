import { addChild, attribute, child, children, type Element } from "../../ooxml/xml.ts";
import { invalidArgument, notImplemented } from "../../protocol/errors.ts";
import type { Place } from "../formula/references.ts";
import { type Area, boundingArea, cellsAddress, LAST_ROW, mapArea, overlaps } from "./area.ts";
import { hasContent } from "./cell.ts";
import { displayText } from "./display.ts";
import { assertAllowed, writeInputs } from "./editing.ts";
import { drop, section, setAttributes, tidyList } from "./sections.ts";
import type { Sheet } from "./sheet.ts";

// Assumed: Calibri 11 at 96 dpi, where a digit is 7 pixels wide and a column has 5 more as padding.
const POINTS_PER_CHARACTER = 5.25;
const PADDING = 5 / 7;
const DEFAULT_WIDTH = 64 / 7;

const formatOf = (sheet: Sheet, name: string) => attribute(child(sheet.root, "sheetFormatPr"), name);
const defaultWidth = (sheet: Sheet) => Number(formatOf(sheet, "defaultColWidth") ?? DEFAULT_WIDTH);
const standardHeight = (sheet: Sheet) => Number(formatOf(sheet, "defaultRowHeight") ?? 15);
const rounded = (value: number) => Math.round(value * 100) / 100;

/** In characters (the typings). */
export function standardWidth(sheet: Sheet): number {
  return rounded(defaultWidth(sheet) - PADDING);
}

export function setStandardWidth(sheet: Sheet, characters: number): void {
  const defaultColWidth = characters === rounded(DEFAULT_WIDTH - PADDING) ? undefined : characters + PADDING;
  setAttributes(section(sheet, "sheetFormatPr"), {
    defaultRowHeight: standardHeight(sheet),
    defaultColWidth,
  });
}

function spanOf(sheet: Sheet, column: number): Element | undefined {
  return children(child(sheet.root, "cols"))
    .find((span) => Number(attribute(span, "min")) <= column + 1 && column < Number(attribute(span, "max")));
}

/** In points (OfficeDev/office-js#187); 0 if hidden. */
export function columnWidth(sheet: Sheet, column: number): { size: number; standard: boolean } {
  const width = Number(attribute(spanOf(sheet, column), "width") ?? defaultWidth(sheet));
  const hidden = sheet.isColumnHidden(column);
  return {
    size: hidden ? 0 : rounded(width * POINTS_PER_CHARACTER),
    standard: !hidden && width === defaultWidth(sheet),
  };
}

export function rowHeight(sheet: Sheet, row: number): { size: number; standard: boolean } {
  const height = Number(
    /\sht="(.*?)"/.exec(sheet.rows[row]?.otherAttributes ?? "")?.[1] ?? standardHeight(sheet),
  );
  const hidden = sheet.isRowHidden(row);
  return { size: hidden ? 0 : height, standard: !hidden && height === standardHeight(sheet) };
}

/** Undefined is the standard width, and 0 hides. */
export function setColumnWidth(sheet: Sheet, column: number, points: number | undefined): void {
  assertAllowed(sheet, "formatColumns");
  const [list, number] = [section(sheet, "cols"), column + 1];
  const span = spanOf(sheet, column) ??
    addChild(
      list,
      "col",
      { min: number, max: number, width: defaultWidth(sheet) },
      children(list).find((each) => Number(attribute(each, "min")) > number),
    );
  const piece = (bounds: Record<string, number>) => setAttributes(span.cloneNode(true) as Element, bounds);
  if (Number(attribute(span, "min")) < number) list.insertBefore(piece({ max: number - 1 }), span);
  if (Number(attribute(span, "max")) > number) {
    list.insertBefore(piece({ min: number + 1 }), span.nextSibling);
  }
  setAttributes(span, { min: number, max: number, hidden: points === 0 || undefined });
  if (points) setAttributes(span, { width: points / POINTS_PER_CHARACTER, customWidth: true });
  else if (points === undefined && !span.hasAttribute("style")) drop(span);
  else if (points === undefined) setAttributes(span, { width: defaultWidth(sheet), customWidth: undefined });
  tidyList(list);
  sheet.readLayout();
}

export function setRowHeight(sheet: Sheet, index: number, points: number | undefined): void {
  assertAllowed(sheet, "formatRows");
  const row = sheet.ensureRow(index);
  sheet.changed = true;
  row.hidden = points === 0;
  if (row.hidden) return;
  row.otherAttributes = row.otherAttributes.replace(/\s(ht|customHeight)=".*?"/g, "") +
    (points ? ` ht="${points}" customHeight="1"` : "");
}

/** There are no fonts to measure, so each character counts as a digit and a bit. */
export function fitColumn({ sheet, area }: Place, column: number): void {
  let longest = 0;
  sheet.book.calculator.recalculate();
  sheet.forEachCell({ ...area, left: column, right: column }, (_, row) => {
    longest = Math.max(longest, displayText(sheet, row, column).length);
  });
  if (longest > 0) setColumnWidth(sheet, column, Math.min(255, longest * 1.1 + 2) * POINTS_PER_CHARACTER);
}

export function writeMerges(sheet: Sheet, merges: Area[]): void {
  const list = section(sheet, "mergeCells");
  children(list).forEach(drop);
  for (const merge of merges) addChild(list, "mergeCell", { ref: cellsAddress(merge) });
  tidyList(list);
  sheet.readLayout();
}

/** Assumed: as in the grid, merging takes in the merges it touches, and keeps only the first cell's value and formats. */
export function setMerged({ sheet, area: asked }: Place, merged: boolean): void {
  assertAllowed(sheet);
  if (sheet.tables.some((table) => overlaps(table.area, asked))) throw invalidArgument();
  if (asked.bottom === LAST_ROW) throw notImplemented("merging whole columns");
  const area = sheet.merges.filter((merge) => overlaps(merge, asked)).reduce(
    (a, b) => boundingArea(a, b),
    asked,
  );
  const others = sheet.merges.filter((merge) => !overlaps(merge, asked));
  writeMerges(sheet, others);
  if (!merged || !cellsAddress(area).includes(":")) return;
  const isLost = (row: number, column: number) =>
    (row > area.top || column > area.left) && hasContent(sheet.cell(row, column));
  writeInputs(sheet, area, (row, column) => isLost(row, column) ? "" : null);
  mapArea(area, (row, column) => sheet.ensureCell(row, column).style = sheet.styleAt(area.top, area.left));
  writeMerges(sheet, [...others, area]);
}
