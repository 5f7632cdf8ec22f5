import { parseA1Range, toCol } from "@borgar/fx";

export const SHEET_ROWS = 1_048_576;
export const SHEET_COLUMNS = 16_384;

/** A rectangle of cells; `top` and `left` count from 0. */
export interface Box {
  top: number;
  left: number;
  rows: number;
  columns: number;
}

/** Splits `'Tom''s plan'!A1` into sheet and rest. People often leave the quotes out, so none are needed. */
export function splitSheet(reference: string): { sheet?: string; rest: string } {
  // A sheet name cannot hold "[", and a table's column name can hold "!".
  const bang = reference.split("[", 1)[0]!.lastIndexOf("!");
  if (bang < 0) return { rest: reference.trim() };
  const prefix = reference.slice(0, bang);
  const quoted = /^\s*'(.*)'\s*$/s.exec(prefix)?.[1];
  return { sheet: quoted?.replaceAll("''", "'") ?? prefix, rest: reference.slice(bang + 1).trim() };
}

/** `B2`, `$A$1:C9`, `A:C` or `2:5`; undefined for anything else. */
export function parseBox(text: string): Box | undefined {
  // The parser would take "A1:" for A1.
  const range = /^[$\w]+(:[$\w]+)?$/.test(text) && parseA1Range(text, false);
  if (!range) return undefined;
  const top = range.top ?? 0;
  const left = range.left ?? 0;
  const rows = (range.bottom ?? SHEET_ROWS - 1) - top + 1;
  const columns = (range.right ?? SHEET_COLUMNS - 1) - left + 1;
  return { top, left, rows, columns };
}

/** The box of an address that Excel or this module made. */
export function boxOf(address: string): Box {
  return parseBox(splitSheet(address).rest)!;
}

export function isUnbounded(box: Box): boolean {
  return box.rows === SHEET_ROWS || box.columns === SHEET_COLUMNS;
}

export function intersect(a: Box, b: Box): Box | undefined {
  const top = Math.max(a.top, b.top);
  const left = Math.max(a.left, b.left);
  const rows = Math.min(a.top + a.rows, b.top + b.rows) - top;
  const columns = Math.min(a.left + a.columns, b.left + b.columns) - left;
  return rows > 0 && columns > 0 ? { top, left, rows, columns } : undefined;
}

export function columnName(column: number): string {
  return toCol(column);
}

export function cellName(row: number, column: number): string {
  return `${toCol(column)}${row + 1}`;
}

export function boxName({ top, left, rows, columns }: Box): string {
  const first = cellName(top, left);
  return rows * columns === 1 ? first : `${first}:${cellName(top + rows - 1, left + columns - 1)}`;
}

export function addressOf(sheet: string, box: Box): string {
  const looksLikeCell = /^([A-Z]{1,3}\d+|R\d*(C\d*)?|C\d*)$/i.test(sheet);
  const bare = /^[\p{L}_][\p{L}\d_.]*$/u.test(sheet) && !looksLikeCell;
  return `${bare ? sheet : `'${sheet.replaceAll("'", "''")}'`}!${boxName(box)}`;
}
