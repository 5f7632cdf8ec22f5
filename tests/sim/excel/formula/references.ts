import { parseA1Range, parseStructRef } from "@borgar/fx";
import { type Area, areaAt, areaOf, boundingArea } from "../model/area.ts";
import type { DefinedName } from "../model/book.ts";
import type { Sheet } from "../model/sheet.ts";
import { copyFormula, splitSheetPrefix } from "./tokens.ts";

/** Cells on a particular sheet. */
export interface Place {
  readonly sheet: Sheet;
  readonly area: Area;
}

/** The cells that an address, defined name or table reference means when written at `origin`. */
export function resolveReference(
  reference: string,
  origin: Place,
  seen: DefinedName[] = [],
): Place | undefined {
  const { book } = origin.sheet;
  const { sheetName, rest } = splitSheetPrefix(reference);
  const sheet = sheetName === undefined ? origin.sheet : book.findSheet(sheetName);
  if (!sheet) return undefined;
  const range = parseA1Range(rest, false);
  if (range) return { sheet, area: areaOf(range) };
  const name = book.findName(rest, sheet);
  if (!name) return resolveTableReference(rest, origin);
  return seen.includes(name)
    ? undefined
    : resolveReference(expandName(name, origin), origin, [...seen, name]);
}

/** A name's formula as seen from `origin`; files store its relative references as seen from A1. */
export function expandName(name: DefinedName, origin: Place): string {
  return copyFormula(name.text, areaAt(0, 0), origin.area);
}

function resolveTableReference(text: string, origin: Place): Place | undefined {
  const { table: name, columns = [], sections = [] } = parseStructRef(text) ?? { table: text };
  const table = name ? origin.sheet.book.findTable(name) : origin.sheet.tableAt(origin.area);
  if (!table) return undefined;

  const { top: row } = origin.area;
  const { body } = table;
  const rowsOf: Record<string, Area | undefined> = {
    "all": table.area,
    "data": body,
    "headers": table.headerRow,
    "totals": table.totalsRow,
    "this row": row >= body.top && row <= body.bottom ? { ...body, top: row, bottom: row } : undefined,
  };
  const parts = (sections.length > 0 ? sections : ["data"]).flatMap((section) => rowsOf[section] ?? []);
  const offsets = columns.map((column) => table.columnIndex(column));
  if (parts.length === 0 || offsets.includes(-1)) return undefined;

  const rows = parts.reduce(boundingArea);
  const area = offsets.length === 0
    ? rows
    : { ...rows, left: rows.left + Math.min(...offsets), right: rows.left + Math.max(...offsets) };
  return { sheet: table.sheet, area };
}
