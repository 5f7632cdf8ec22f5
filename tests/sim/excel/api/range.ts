import { isValidFormat } from "numfmt";
import type { Caller } from "../../host/application.ts";
import { invalidArgument, itemNotFound, notImplemented } from "../../protocol/errors.ts";
import { HostObject } from "../../protocol/host_object.ts";
import { isSavedAsArray, isSpilling } from "../calc/arrays.ts";
import { copyFormula } from "../formula/tokens.ts";
import {
  type Area,
  areaAt,
  boundingArea,
  contains,
  height,
  intersection,
  isOnGrid,
  LAST_COLUMN,
  LAST_ROW,
  mapArea,
  sheetAddress,
  size,
  width,
} from "../model/area.ts";
import { CellError, type Formula, isAnchor, type Value } from "../model/cell.ts";
import { displayText, valueAt } from "../model/display.ts";
import { assertAllowed, writeInputs, writeNumberFormats } from "../model/editing.ts";
import type { Input } from "../model/input.ts";
import type { Sheet } from "../model/sheet.ts";
import { GENERAL } from "../model/styles.ts";
import { setMerged } from "../model/layout.ts";
import { pictureOf } from "../model/picture.ts";
import { removeDuplicates, sortRows } from "../model/rearranging.ts";
import { moveCells, shiftLines } from "../model/shifting.ts";
import { ConditionalFormatCollection } from "./conditional_format.ts";
import { DataValidation } from "./data_validation.ts";
import { hostObject } from "./host_object.ts";
import {
  getCellProperties,
  lineProperties,
  type Options,
  RangeFormat,
  setCellProperties,
} from "./range_format.ts";
import { agreement, checkShape, gridSource, readGrid, soleInput } from "./grid.ts";
import { RangeAreas } from "./range_areas.ts";
import { Worksheet } from "./worksheet.ts";

// Source for both: the typings.
const MAX_CELL_COUNT = 2 ** 31 - 1;
const MAX_MERGED_AREAS = 512;

export class Range extends HostObject {
  constructor(private readonly caller: Caller, readonly sheet: Sheet, readonly area: Area) {
    super();
    if (!isOnGrid(area)) throw invalidArgument();
  }

  get worksheet(): Worksheet {
    return new Worksheet(this.caller, this.sheet);
  }

  get address(): string {
    return sheetAddress(this.sheet.name, this.area);
  }

  get rowIndex(): number {
    return this.area.top;
  }

  get columnIndex(): number {
    return this.area.left;
  }

  get rowCount(): number {
    return height(this.area);
  }

  get columnCount(): number {
    return width(this.area);
  }

  get cellCount(): number {
    return size(this.area) > MAX_CELL_COUNT ? -1 : size(this.area);
  }

  get values(): unknown {
    return this.read((row, column) => asInput(valueAt(this.sheet, row, column)));
  }

  set values(assigned: unknown) {
    const source = gridSource(this.area, assigned);
    const sole = soleInput(assigned);
    // Assumed: one formula given to many cells is filled across them, as Ctrl+Enter does.
    const fill = (row: number, column: number) => copyFormula(String(sole), this.area, areaAt(row, column));
    writeInputs(this.sheet, this.area, String(sole).startsWith("=") ? fill : source);
  }

  get formulas(): unknown {
    return this.read((row, column) => {
      const { formula, value = null } = this.sheet.cell(row, column) ?? {};
      if (!formula) return asInput(value);
      // Assumed: a spilled cell has no formula, while each cell of a legacy array shows it, without braces.
      return formula.kind === "dynamic" && !isAnchor(formula, row, column) ? "" : `=${formula.text}`;
    });
  }

  set formulas(assigned: unknown) {
    this.values = assigned;
  }

  get numberFormat(): unknown {
    const { sheet } = this;
    return readGrid(this.area, (row, column) => sheet.book.styles.numberFormat(sheet.styleAt(row, column)));
  }

  set numberFormat(assigned: unknown) {
    const source = gridSource(this.area, assigned);
    writeNumberFormats(this.sheet, this.area, (row, column) => {
      const code = source(row, column);
      if (code === null) return null;
      // An empty string resets the format (excel-add-ins-blank-null-values.md).
      if (/^(general)?$/i.test(String(code))) return GENERAL;
      if (!isValidFormat(String(code))) throw invalidArgument();
      return String(code);
    });
  }

  get valueTypes(): string[][] | null {
    return this.read((row, column) => typeOf(valueAt(this.sheet, row, column)));
  }

  /** A picture or data type in a cell is the error #VALUE! to every other property (`basicValue` in the typings). */
  get valuesAsJson(): unknown {
    return this.read((row, column) => {
      const value = valueAt(this.sheet, row, column);
      const isRich = this.sheet.cell(row, column)?.verbatim?.attributes.includes(" vm=");
      return {
        type: isRich ? "Entity" : typeOf(value),
        basicType: typeOf(value),
        basicValue: asInput(value),
      };
    });
  }

  get text(): string[][] | null {
    return this.read((row, column) => displayText(this.sheet, row, column));
  }

  get rowHidden(): boolean | null {
    const { top, bottom } = this.area;
    return agreement(
      this.sheet.rows.slice(top, bottom + 1).filter((row) => row.hidden).length,
      this.rowCount,
    );
  }

  get columnHidden(): boolean | null {
    const columns = Array.from({ length: this.columnCount }, (_, offset) => this.area.left + offset);
    return agreement(columns.filter((column) => this.sheet.isColumnHidden(column)).length, columns.length);
  }

  get savedAsArray(): boolean | null {
    return this.allFilledBy(isSavedAsArray);
  }

  get hasSpill(): boolean | null {
    return this.allFilledBy(isSpilling);
  }

  getCell(row: number, column: number): Range {
    return this.at(areaAt(this.area.top + row, this.area.left + column));
  }

  getRow(row: number): Range {
    if (row < 0 || row >= this.rowCount) throw invalidArgument();
    return this.at(areaAt(this.area.top + row, this.area.left, 1, this.columnCount));
  }

  getResizedRange(deltaRows: number, deltaColumns: number): Range {
    return this.getAbsoluteResizedRange(this.rowCount + deltaRows, this.columnCount + deltaColumns);
  }

  getAbsoluteResizedRange(rows: number, columns: number): Range {
    return this.at(areaAt(this.area.top, this.area.left, rows, columns));
  }

  getBoundingRect(other: Range | string): Range {
    return this.at(boundingArea(this.area, this.areaOnThisSheet(other)));
  }

  getIntersectionOrNullObject(other: Range | string): Range | null {
    const shared = intersection(this.area, this.areaOnThisSheet(other));
    return shared ? this.at(shared) : null;
  }

  getUsedRangeOrNullObject(valuesOnly = false): Range | null {
    this.sheet.book.calculator.recalculate();
    const used = this.sheet.usedArea(this.area, valuesOnly);
    return used ? this.at(used) : null;
  }

  getUsedRange(valuesOnly = false): Range {
    return this.getUsedRangeOrNullObject(valuesOnly) ?? itemNotFound();
  }

  /** Finds only merges whose top-left cell is in the range (OfficeDev/office-js#3611). */
  getMergedAreasOrNullObject(): RangeAreas | null {
    const merges = this.sheet.merges.filter(({ top, left }) => contains(this.area, top, left));
    // Assumed: the code.
    if (merges.length > MAX_MERGED_AREAS) throw invalidArgument("The range has too many merged areas.");
    return merges.length > 0 ? new RangeAreas(merges.map((merge) => this.at(merge))) : null;
  }

  get isEntireRow(): boolean {
    return this.columnCount > LAST_COLUMN;
  }

  get isEntireColumn(): boolean {
    return this.rowCount > LAST_ROW;
  }

  get format(): RangeFormat {
    return new RangeFormat(this);
  }

  set style(name: string) {
    setCellProperties(this, mapArea(this.area, () => ({ style: name })));
  }

  get conditionalFormats(): ConditionalFormatCollection {
    return new ConditionalFormatCollection([this]);
  }

  get dataValidation(): DataValidation {
    return new DataValidation(this);
  }

  get sort(): HostObject {
    return hostObject("RangeSort", { apply: sortRows.bind(null, this) });
  }

  getCellProperties(options: Options): unknown {
    return getCellProperties(this, options);
  }

  setCellProperties(cells: Options[][]): void {
    setCellProperties(this, cells);
  }

  getColumnProperties(options: Options): unknown {
    return lineProperties(this, "columns", options);
  }

  getRowProperties(options: Options): unknown {
    return lineProperties(this, "rows", options);
  }

  getSpecialCellsOrNullObject(cellType: string, valueType: string): RangeAreas | null {
    // Assumed: as in VBA, not on a protected sheet.
    assertAllowed(this.sheet);
    if (cellType !== "Formulas" || valueType !== "Errors") throw notImplemented("those special cells");
    this.sheet.book.calculator.recalculate();
    const found: Range[] = [];
    this.sheet.forEachCell(this.area, ({ formula, value }, row, column) => {
      if (formula && value instanceof CellError) found.push(this.at(areaAt(row, column)));
    });
    return found.length > 0 ? new RangeAreas(found) : null;
  }

  getImage(): string {
    return pictureOf(this);
  }

  insert(shift: string): Range {
    shiftLines(this, shift === "Down" ? "rows" : "columns", 1);
    return this;
  }

  delete(shift: string): void {
    shiftLines(this, shift === "Up" ? "rows" : "columns", -1);
  }

  moveTo(destination: Range): void {
    moveCells(this, destination);
  }

  removeDuplicates(columns: number[], includesHeader: boolean): HostObject {
    return hostObject("RemoveDuplicatesResult", removeDuplicates(this, columns, includesHeader));
  }

  merge(across = false): void {
    if (across) throw notImplemented("merging across");
    setMerged(this, true);
  }

  unmerge(): void {
    setMerged(this, false);
  }

  select(): void {
    this.worksheet.activate();
    this.sheet.selection = this.area;
    this.caller.notifySelectionChanged();
  }

  /** office.js calls this before it splits a write of over 1,500 cells into blocks of rows. */
  _ValidateArraySize(rows: number, columns: number): void {
    checkShape(this.area, rows, columns);
  }

  at(area: Area): Range {
    return new Range(this.caller, this.sheet, area);
  }

  private areaOnThisSheet(other: Range | string): Area {
    const range = typeof other === "string" ? this.worksheet.getRange(other) : other;
    if (range?.sheet !== this.sheet) throw invalidArgument();
    return range.area;
  }

  private read<T>(readCell: (row: number, column: number) => T): T[][] | null {
    this.sheet.book.calculator.recalculate();
    return readGrid(this.area, readCell);
  }

  private allFilledBy(matches: (formula: Formula) => boolean): boolean | null {
    this.sheet.book.calculator.recalculate();
    let matching = 0;
    this.sheet.forEachCell(
      this.area,
      ({ formula }) => matching += Number(formula !== undefined && matches(formula)),
    );
    return agreement(matching, size(this.area));
  }
}

/** Blanks read as "" and errors as their text (excel-add-ins-blank-null-values.md, the typings). */
function asInput(value: Value): Input {
  return value instanceof CellError ? value.code : value ?? "";
}

/** Assumed: whole numbers are "Double" too. */
export function typeOf(value: Value): string {
  if (value === null) return "Empty";
  if (value instanceof CellError) return "Error";
  return typeof value === "number" ? "Double" : typeof value === "string" ? "String" : "Boolean";
}
