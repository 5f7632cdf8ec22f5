import {
  addressOf,
  type Box,
  cellName,
  SHEET_COLUMNS,
  SHEET_ROWS,
} from "../../../../src/catalog/excel/address.ts";
import type { CellValue, WriteReport } from "../../../../src/catalog/excel/fields.ts";
import { BridgeError } from "../../../../src/protocol/errors.ts";
import { LIMITS } from "../../../../src/protocol/limits.ts";
import { count, listSome, quote } from "../../../../src/protocol/text.ts";
import { contentOf, isFormula, type Reported, showContent, valueOf } from "./content.ts";
import { isDateFormat, isoToSerial, parseIso } from "./dates.ts";
import { type CellEdit, type Change, editCells } from "./edit_cells.ts";
import { assertFormulaAllowed } from "./formulas.ts";
import type { Place } from "./locate.ts";
import { CELLS_PER_CHUNK } from "./read_cells.ts";
import type { ExcelRun, Sheet } from "./sheets.ts";

export interface WriteOptions {
  allow_overwrite?: boolean;
  literal?: boolean;
  allow_external?: boolean;
  force?: boolean;
}

const LONGEST_TEXT = 32_767;
const MOST_LISTED = 20;

export function assertWritable(box: Box, cells = box.rows * box.columns): void {
  if (box.top + box.rows > SHEET_ROWS || box.left + box.columns > SHEET_COLUMNS) {
    throw new BridgeError(
      "invalid_argument",
      "The values run past the edge of the sheet. Start nearer to A1.",
    );
  }
  if (cells > LIMITS.cellsPerWrite) {
    const message =
      `That is ${cells} cells, and one call writes at most ${LIMITS.cellsPerWrite}. Write it in parts.`;
    throw new BridgeError("too_large", message);
  }
}

/** Boxes around the rows, cut so that one long row does not widen a great many short ones. */
function areasOf({ top, left }: Box, rows: unknown[][]): Box[] {
  const areas: Box[] = [];
  for (const [r, { length }] of rows.entries()) {
    const last = areas.at(-1);
    const columns = Math.max(last?.columns ?? 0, length);
    if (last && (top + r - last.top + 1) * columns <= CELLS_PER_CHUNK) {
      if (length > 0) Object.assign(last, { rows: top + r - last.top + 1, columns });
    } else if (length > 0) areas.push({ top: top + r, left, rows: 1, columns: length });
  }
  return areas;
}

export function changeFor(
  value: CellValue,
  now: Reported,
  sheet: Sheet,
  { literal, allow_external }: WriteOptions,
): Change {
  if (typeof value !== "string" || value === "") return { content: value ?? "" };
  if (!literal && value.startsWith("=")) {
    assertFormulaAllowed(value, allow_external);
    return { content: value };
  }
  const date = literal ? undefined : parseIso(value);
  if (date) {
    const format = isDateFormat(now.format)
      ? now.format
      : date.hasTime
      ? "yyyy-mm-dd hh:mm:ss"
      : "yyyy-mm-dd";
    return { content: isoToSerial(date, sheet.dateShift), format };
  }
  if (value.length <= LONGEST_TEXT) return { content: `'${value}` };
  throw new BridgeError(
    "invalid_argument",
    `${quote(value, 20)} is longer than the ${LONGEST_TEXT} characters a cell holds.`,
  );
}

/** Writes rows of callers' values from a place's top left cell, under the value rules, and reports the result. */
export function writeValues(
  run: ExcelRun,
  place: Place,
  rows: CellValue[][],
  options: WriteOptions,
): Promise<WriteReport> {
  return writeRows(run, place, rows, options, (value, now, sheet) => changeFor(value, now, sheet, options));
}

/** Writes rows of anything that `interpret` turns into cells, guarding against overwriting. */
export async function writeRows<Value>(
  run: ExcelRun,
  place: Place,
  rows: Value[][],
  options: WriteOptions & Pick<CellEdit, "alongside">,
  interpret: (value: Value, now: Reported, sheet: Sheet) => Change,
): Promise<WriteReport> {
  const { top, left } = place.box;
  const box = {
    top,
    left,
    rows: rows.length,
    columns: rows.reduce((most, { length }) => Math.max(most, length), 0),
  };
  const cells = rows.reduce((sum, { length }) => sum + length, 0);
  if (cells === 0) throw new BridgeError("invalid_argument", "values holds no cells.");
  assertWritable(box, cells);

  const report: Omit<WriteReport, "address"> = {
    cells_written: cells,
    cells_overwritten: 0,
    error_count: 0,
    errors: [],
  };
  const occupied: string[] = [];
  const results: [string, CellValue][] = [];
  const sheet = await editCells(run, {
    sheet: place.sheet,
    areas: areasOf(box, rows),
    force: options.force,
    alongside: options.alongside,
    change(row, column, now, sheet) {
      const value = rows[row - top]![column - left];
      if (value === undefined) return undefined;
      if (now.type !== "Empty" && ++report.cells_overwritten <= 10) {
        const shown = isFormula(contentOf(now))
          ? showContent(contentOf(now))
          : JSON.stringify(valueOf(now, sheet.dateShift));
        occupied.push(`${cellName(row, column)} = ${shown.slice(0, 60)}`);
      }
      return interpret(value, now, sheet);
    },
    approve({ name }) {
      if (options.allow_overwrite || occupied.length === 0) return;
      throw new BridgeError(
        "would_overwrite",
        `${addressOf(name, box)} has ${count(report.cells_overwritten, "cell")} in use: ` +
          `${listSome(occupied, 10, report.cells_overwritten)}. Write elsewhere, or pass allow_overwrite.`,
      );
    },
    written(row, column, cell, { dateShift }) {
      const formula = contentOf(cell);
      if (!isFormula(formula)) return;
      if (cell.type !== "Error") {
        if (results.length < MOST_LISTED) results.push([cellName(row, column), valueOf(cell, dateShift)]);
      } else if (++report.error_count <= MOST_LISTED) {
        report.errors.push({ cell: cellName(row, column), error: String(cell.value), formula });
      }
    },
  });
  if (results.length > 0) report.results = Object.fromEntries(results);
  if (report.errors.some(({ error }) => error === "#NAME?")) {
    report.note = "#NAME? means an unknown function or name. Formulas use English syntax and function names.";
  }
  return { address: addressOf(sheet.name, box), ...report };
}
