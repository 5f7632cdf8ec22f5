import { attribute, isTrue } from "../../ooxml/xml.ts";
import { HostError } from "../../protocol/errors.ts";
import { normalizeFormula } from "../formula/entry.ts";
import { type Area, areaAt, contains, height, intersection, mapArea, overlaps, size } from "./area.ts";
import { type Formula, isAnchor } from "./cell.ts";
import { type Entry, type Input, interpret } from "./input.ts";
import { adoptHeaders } from "./renaming.ts";
import type { Sheet } from "./sheet.ts";
import { GENERAL } from "./styles.ts";

/** What to write at a position on the sheet; null leaves the cell alone. */
export type Source<T> = (row: number, column: number) => T | null;

interface Write<T> {
  row: number;
  column: number;
  item: T;
}

/** Writes values or formulas with Excel's rules. Assumed: a write that is refused changes nothing. */
export function writeInputs(sheet: Sheet, area: Area, source: Source<Input>): void {
  const { styles, dateOffset, calculator } = sheet.book;
  const merges = sheet.merges.filter((merge) => overlaps(merge, area));
  // A merged area takes a value only in its first cell, without saying so (sbroenne/mcp-server-excel#831).
  const isCovered = (row: number, column: number) =>
    merges.some((merge) => contains(merge, row, column) && (row !== merge.top || column !== merge.left));

  const writes = plan(sheet, area, source).filter(({ row, column }) => !isCovered(row, column));
  if (sheet.protection && writes.some(({ row, column }) => styles.isLocked(sheet.styleAt(row, column)))) {
    throw accessDenied();
  }
  refusePartialArrays(sheet, writes);
  const entries = writes.map(({ row, column, item }) =>
    interpret(item, styles.numberFormat(sheet.styleAt(row, column)), dateOffset)
  );

  writes.forEach(({ row, column }, index) => enter(sheet, row, column, entries[index]!));
  calculator.cellsChanged(sheet, area);
  for (const table of sheet.tables) {
    const headers = table.headerRow && intersection(table.headerRow, area);
    if (headers) adoptHeaders(table, headers);
  }
}

/** `action` is an attribute of the protection, which says what is forbidden and defaults to forbidding. */
export function assertAllowed(sheet: Sheet, action = "anything"): void {
  if (sheet.protection && isTrue(attribute(sheet.protection, action) ?? "1")) throw accessDenied();
}

export function writeNumberFormats(sheet: Sheet, area: Area, source: Source<string>): void {
  assertAllowed(sheet, "formatCells");
  for (const { row, column, item } of plan(sheet, area, source)) setNumberFormat(sheet, row, column, item);
}

export function setNumberFormat(sheet: Sheet, row: number, column: number, code: string): void {
  const cell = sheet.ensureCell(row, column);
  cell.style = sheet.book.styles.withNumberFormat(cell.style, code);
  sheet.changed = true;
}

/** Puts an entry in a cell, without the checks that come before. */
export function enter(sheet: Sheet, row: number, column: number, entry: Entry): void {
  const { styles, calculator } = sheet.book;
  const previous = sheet.cell(row, column)?.formula;
  if (previous?.kind === "dynamic" && !isAnchor(previous, row, column)) {
    // A value in a spill blocks it; clearing a spilled cell does nothing.
    if (entry.value === null && entry.formula === undefined) return;
    calculator.formulaEntered(previous);
  } else if (previous) removeFormula(previous);

  if (entry.formula === undefined) sheet.put(row, column, { value: entry.value });
  else addFormula(sheet, areaAt(row, column), entry.formula, "dynamic");
  const cell = sheet.ensureCell(row, column);
  cell.style = styles.withQuotePrefix(cell.style, entry.quoted ?? false);
  if (entry.numberFormat && styles.numberFormat(cell.style) === GENERAL) {
    setNumberFormat(sheet, row, column, entry.numberFormat);
  }
}

export function addFormula(sheet: Sheet, area: Area, text: string, kind: Formula["kind"]): void {
  const formula: Formula = { sheet, area, kind, text: normalizeFormula(text, sheet, area) };
  mapArea(area, (row, column) => sheet.put(row, column, { value: null, formula }));
  sheet.formulas.add(formula);
  sheet.book.calculator.formulaEntered(formula);
}

function removeFormula(formula: Formula): void {
  const { sheet, area } = formula;
  sheet.formulas.delete(formula);
  sheet.forEachCell(area, (cell, row, column) => {
    if (cell.formula === formula) sheet.put(row, column, { value: null });
  });
  sheet.book.hasStaleCalcChain = true;
  if (size(area) > 1) sheet.book.calculator.cellsChanged(sheet, area);
}

function plan<T>(sheet: Sheet, area: Area, source: Source<T>): Array<Write<T>> {
  // Across filtered rows Excel skips the hidden ones and gives every visible row the first row's values
  // (OfficeDev/office-js#224, xlwings/xlwings#747). A single row is written as asked, even a hidden one.
  const filtered = height(area) > 1 ? sheet.filteredRows(area) : new Set();
  const writes: Array<Write<T>> = [];
  for (let row = area.top; row <= area.bottom; row++) {
    if (filtered.has(row)) continue;
    for (let column = area.left; column <= area.right; column++) {
      const item = source(filtered.size > 0 ? area.top : row, column);
      if (item !== null) writes.push({ row, column, item });
    }
  }
  return writes;
}

// Assumed: the code. The message is the one Excel shows.
function refusePartialArrays(sheet: Sheet, writes: Array<Write<Input>>): void {
  const written = new Map<Formula, number>();
  for (const { row, column } of writes) {
    const formula = sheet.cell(row, column)?.formula;
    if (formula?.kind === "legacyArray") written.set(formula, (written.get(formula) ?? 0) + 1);
  }
  for (const [{ area }, cells] of written) {
    if (cells < size(area)) throw new HostError("InvalidOperation", "You can't change part of an array.");
  }
}

// Assumed: that protection gives this code, which application-specific-api-error-handling.md lists.
function accessDenied(): HostError {
  return new HostError("AccessDenied", "You cannot perform the requested operation.");
}
