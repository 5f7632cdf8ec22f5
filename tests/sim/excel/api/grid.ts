import { invalidArgument } from "../../protocol/errors.ts";
import { type Area, height, isUnbounded, mapArea, size, width } from "../model/area.ts";
import type { Source } from "../model/editing.ts";
import type { Input } from "../model/input.ts";

// Source: resource-limits-and-performance-optimization.md, which allows either null or an error above it.
const MAX_CELLS_READ = 5_000_000;

/** Whole rows and columns read as null (excel-add-ins-ranges-unbounded.md). */
export function readGrid<T>(area: Area, read: (row: number, column: number) => T): T[][] | null {
  return isUnbounded(area) || size(area) > MAX_CELLS_READ ? null : mapArea(area, read);
}

/** True or false if all agree, otherwise null (excel-add-ins-blank-null-values.md). */
export function agreement(matching: number, total: number): boolean | null {
  return matching === total ? true : matching === 0 ? false : null;
}

/** The one value that an assignment gives every cell, if it is a bare value or (assumed) a 1×1 array. */
export function soleInput(assigned: unknown): Input | undefined {
  const isSingle = (list: unknown): list is [unknown] => Array.isArray(list) && list.length === 1;
  const value = isSingle(assigned) && isSingle(assigned[0]) ? assigned[0][0] : assigned;
  return isInput(value) ? value : undefined;
}

/** Checks what was assigned to a range's `values`, `formulas` or `numberFormat`. */
export function gridSource(area: Area, assigned: unknown): Source<Input> {
  // Whole rows and columns cannot be written (excel-add-ins-ranges-unbounded.md). Assumed: the code.
  if (isUnbounded(area)) throw invalidArgument();
  const sole = soleInput(assigned);
  if (sole !== undefined) return () => sole;
  // Null is only valid inside an array, where it skips the cell (excel-add-ins-blank-null-values.md).
  if (!Array.isArray(assigned) || !assigned.every(Array.isArray)) throw invalidArgument();
  for (const row of assigned) checkShape(area, assigned.length, row.length);
  checkShape(area, assigned.length, width(area));
  if (!assigned.every((row) => row.every((item) => item === null || isInput(item)))) throw invalidArgument();
  return (row, column) => assigned[row - area.top]?.[column - area.left];
}

// The message is quoted in OfficeDev/office-js#226.
export function checkShape(area: Area, rows: number, columns: number): void {
  if (rows === height(area) && columns === width(area)) return;
  throw invalidArgument(
    "The number of rows or columns in the input array doesn't match the size or dimensions of the range.",
  );
}

function isInput(value: unknown): value is Input {
  return typeof value === "string" || typeof value === "number" || typeof value === "boolean";
}
