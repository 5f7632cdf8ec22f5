import { parseA1Range, type RangeA1, stringifyA1Ref, toCol } from "@borgar/fx";

export const LAST_ROW = 1_048_575;
export const LAST_COLUMN = 16_383;

/** A rectangle of cells; zero-based and inclusive. */
export interface Area {
  readonly top: number;
  readonly left: number;
  readonly bottom: number;
  readonly right: number;
}

export const WHOLE_SHEET: Area = { top: 0, left: 0, bottom: LAST_ROW, right: LAST_COLUMN };

export function areaAt(top: number, left: number, rows = 1, columns = 1): Area {
  return { top, left, bottom: top + rows - 1, right: left + columns - 1 };
}

export function areaOf({ top, left, bottom, right }: RangeA1): Area {
  return { top: top ?? 0, left: left ?? 0, bottom: bottom ?? LAST_ROW, right: right ?? LAST_COLUMN };
}

/** For addresses that have to be valid, such as those in a file. */
export function parseArea(address: string | undefined): Area {
  const range = parseA1Range(address ?? "");
  if (!range) throw new Error(`"${address}" is not a cell range`);
  return areaOf(range);
}

export function height(area: Area): number {
  return area.bottom - area.top + 1;
}

export function width(area: Area): number {
  return area.right - area.left + 1;
}

export function size(area: Area): number {
  return height(area) * width(area);
}

export function isOnGrid(area: Area): boolean {
  const { top, left, bottom, right } = area;
  return [top, left, bottom, right].every(Number.isInteger) && top <= bottom && left <= right &&
    encloses(WHOLE_SHEET, area);
}

/** Whole rows or whole columns. */
export function isUnbounded(area: Area): boolean {
  return height(area) > LAST_ROW || width(area) > LAST_COLUMN;
}

export function contains(area: Area, row: number, column: number): boolean {
  return row >= area.top && row <= area.bottom && column >= area.left && column <= area.right;
}

export function encloses(outer: Area, inner: Area): boolean {
  return contains(outer, inner.top, inner.left) && contains(outer, inner.bottom, inner.right);
}

export function overlaps(a: Area, b: Area): boolean {
  return a.top <= b.bottom && b.top <= a.bottom && a.left <= b.right && b.left <= a.right;
}

export function intersection(a: Area, b: Area): Area | undefined {
  if (!overlaps(a, b)) return undefined;
  return {
    top: Math.max(a.top, b.top),
    left: Math.max(a.left, b.left),
    bottom: Math.min(a.bottom, b.bottom),
    right: Math.min(a.right, b.right),
  };
}

export function boundingArea(a: Area, b: Area): Area {
  return {
    top: Math.min(a.top, b.top),
    left: Math.min(a.left, b.left),
    bottom: Math.max(a.bottom, b.bottom),
    right: Math.max(a.right, b.right),
  };
}

export function mapArea<T>(area: Area, visit: (row: number, column: number) => T): T[][] {
  const rows: T[][] = [];
  for (let row = area.top; row <= area.bottom; row++) {
    const cells: T[] = [];
    for (let column = area.left; column <= area.right; column++) cells.push(visit(row, column));
    rows.push(cells);
  }
  return rows;
}

export function cellAddress(row: number, column: number): string {
  return `${toCol(column)}${row + 1}`;
}

/** Always in cells, as files want it: "A1" or "A1:B2". */
export function cellsAddress(area: Area): string {
  const start = cellAddress(area.top, area.left);
  return size(area) === 1 ? start : `${start}:${cellAddress(area.bottom, area.right)}`;
}

/** As Excel shows it: "'My sheet'!A1:B2", "Data!A:C". */
export function sheetAddress(sheetName: string, area: Area): string {
  const prefix = stringifyA1Ref({ context: [sheetName], name: "" });
  if (width(area) > LAST_COLUMN) return `${prefix}${area.top + 1}:${area.bottom + 1}`;
  if (height(area) > LAST_ROW) return `${prefix}${toCol(area.left)}:${toCol(area.right)}`;
  return prefix + cellsAddress(area);
}
