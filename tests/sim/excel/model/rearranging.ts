import { invalidArgument, notImplemented } from "../../protocol/errors.ts";
import type { Place } from "../formula/references.ts";
import { copyFormula } from "../formula/tokens.ts";
import { areaAt, mapArea, overlaps, size, width } from "./area.ts";
import { CellError, type Value } from "./cell.ts";
import { displayText, valueAt } from "./display.ts";
import { assertAllowed, enter } from "./editing.ts";

function bodyOf({ sheet, area }: Place, hasHeaders: boolean, keys: number[]): [Place, number[]] {
  assertAllowed(sheet);
  sheet.book.calculator.recalculate();
  if (keys.length === 0 || keys.some((key) => key < 0 || key >= width(area))) throw invalidArgument();
  const body = { ...area, top: area.top + Number(hasHeaders) };
  const rows = mapArea({ ...body, right: body.left }, (row) => row).flat();
  const fixtures = [
    ...sheet.merges,
    ...[...sheet.formulas].map(({ area }) => area).filter((each) => size(each) > 1),
  ];
  if (rows.some((row) => sheet.isRowHidden(row)) || fixtures.some((each) => overlaps(each, body))) {
    throw notImplemented("rearranging hidden rows, merges or arrays");
  }
  return [{ sheet, area: body }, rows];
}

/** Rows take their formats along, and their formulas change as if copied. Rows beyond `order` are left blank. */
function reorder({ sheet, area }: Place, order: number[]): void {
  const old = mapArea(area, (row, column) => ({ ...sheet.ensureCell(row, column) }));
  mapArea(area, (row, column) => {
    const from = order[row - area.top];
    if (from === row) return;
    const { value = null, formula, style = 0 } = old[from! - area.top]?.[column - area.left] ?? {};
    const text = formula && copyFormula(formula.text, areaAt(from!, column), areaAt(row, column));
    enter(sheet, row, column, { value, formula: text });
    sheet.ensureCell(row, column).style = style;
  });
  sheet.book.calculator.cellsChanged(sheet, area);
}

/** Assumed, as in the grid: numbers, text, logical values, errors; blanks come last either way. */
function compare(a: Value, b: Value, sign: number): number {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  const rank = (value: Value) => ["number", "string", "boolean", "object"].indexOf(typeof value);
  if (rank(a) !== rank(b) || a instanceof CellError) return sign * (rank(a) - rank(b));
  return sign *
    (typeof a === "string"
      ? a.localeCompare(b as string, "en", { sensitivity: "accent" })
      : Number(a) - Number(b));
}

export function sortRows(
  place: Place,
  fields: { key: number; ascending?: boolean }[],
  matchCase = false,
  hasHeaders = false,
): void {
  if (matchCase) throw notImplemented("sorting by letter case");
  const [body, rows] = bodyOf(place, hasHeaders, fields.map(({ key }) => key));
  const at = (row: number, key: number) => valueAt(place.sheet, row, place.area.left + key);
  reorder(
    body,
    rows.sort((a, b) =>
      fields.reduce(
        (order, { key, ascending = true }) => order || compare(at(a, key), at(b, key), ascending ? 1 : -1),
        0,
      )
    ),
  );
}

/** Assumed: as in the grid, rows are compared by the text they show, in any letter case. */
export function removeDuplicates(place: Place, columns: number[], hasHeaders: boolean) {
  if (place.sheet.tableAt(place.area)) throw notImplemented("removing duplicates from a table");
  const [body, rows] = bodyOf(place, hasHeaders, columns);
  const keyOf = (row: number) =>
    JSON.stringify(columns.map((key) => displayText(place.sheet, row, place.area.left + key).toLowerCase()));
  const kept = [...Map.groupBy(rows, keyOf).values()].map(([first]) => first!);
  reorder(body, kept);
  return { removed: rows.length - kept.length, uniqueRemaining: kept.length };
}
