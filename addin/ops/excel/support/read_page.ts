import {
  addressOf,
  type Box,
  boxName,
  boxOf,
  cellName,
  intersect,
  isUnbounded,
} from "../../../../src/catalog/excel/address.ts";
import type { RangeData } from "../../../../src/catalog/excel/range_data.ts";
import { BridgeError } from "../../../../src/protocol/errors.ts";
import { contentOf, isFormula, type Reported, valueOf } from "./content.ts";
import { parseIso } from "./dates.ts";
import type { Place } from "./locate.ts";
import { readBands } from "./read_cells.ts";
import { type ExcelRun, readFromSheet, type Sheet, type SheetReader } from "./sheets.ts";

export interface PageRequest {
  cursor?: string;
  cells: number;
  detailed: boolean;
}

interface Page {
  /** Everything that was asked for; undefined if whole columns or rows hold nothing. */
  whole?: Box;
  top: number;
  cells: Reported[][];
  text: string[][];
}

/** A page also ends at this much text, so that the reply fits a frame whatever the characters are. */
const PAGE_CHARACTERS = 4_000_000;

/** The cursor holds the sheet, so a later page stays on it even if the user changes sheets. */
function parseCursor(cursor: string): { row: number; sheetId: string } {
  const [, row, sheetId] = /^(\d+)@(.+)$/.exec(cursor) ?? [];
  if (row && sheetId) return { row: Number(row) - 1, sheetId };
  throw new BridgeError("invalid_argument", "cursor is not one that read_range gave. Pass next as it is.");
}

function pageReader(
  run: ExcelRun,
  box: Box,
  startRow: number | undefined,
  request: PageRequest,
): SheetReader<Page> {
  return async (sheet, flush) => {
    let whole: Box | undefined = box;
    if (isUnbounded(box)) {
      const used = sheet.getUsedRangeOrNullObject(true).load("address");
      await flush();
      whole = used.isNullObject ? undefined : intersect(box, boxOf(used.address));
    }
    const page: Page = { whole, top: startRow ?? whole?.top ?? 0, cells: [], text: [] };
    if (!whole) return page;
    const rowsLeft = whole.top + whole.rows - page.top;
    if (page.top < whole.top || rowsLeft < 1) {
      throw new BridgeError(
        "invalid_argument",
        `cursor lies outside ${boxName(whole)}. Read again without it.`,
      );
    }
    const rows = Math.min(rowsLeft, Math.max(1, Math.floor(request.cells / whole.columns)));
    const properties = request.detailed ? ["formulas", "text"] : [];
    let room = request.detailed ? PAGE_CHARACTERS / 2 : PAGE_CHARACTERS;
    for await (
      const { cells, range } of readBands(sheet, flush, { ...whole, top: page.top, rows }, properties)
    ) {
      for (const [r, row] of cells.entries()) {
        page.cells.push(row);
        if (request.detailed) page.text.push(range.text[r]!);
        for (const { value, formula } of row) {
          room -= (typeof value === "string" ? value.length : 0) +
            (typeof formula === "string" ? formula.length : 0);
        }
        if (room < 0) return page;
      }
      run.progress(page.cells.length, rows);
    }
    return page;
  };
}

function literalCells({ whole, top, cells }: Page): string[] {
  return cells.flatMap((row, r) =>
    row.flatMap(({ value }, c) =>
      typeof value === "string" && (value.startsWith("=") || parseIso(value))
        ? cellName(top + r, whole!.left + c)
        : []
    )
  );
}

function dataOf(sheet: Sheet, page: Page, detailed: boolean): RangeData {
  const { whole, top, cells } = page;
  const literals = literalCells(page);
  const end = top + cells.length;
  return {
    address: addressOf(sheet.name, { ...whole!, top, rows: cells.length }),
    values: cells.map((row) => row.map((cell) => valueOf(cell, sheet.dateShift))),
    ...(detailed && {
      formulas: cells.map((row) => row.map(contentOf).map((content) => isFormula(content) ? content : null)),
      number_formats: cells.map((row) => row.map(({ format }) => format)),
      text: page.text,
    }),
    ...(literals.length > 0 && { literal_cells: literals }),
    ...(end < whole!.top + whole!.rows && { next: `${end + 1}@${sheet.id}` }),
  };
}

export async function readPage(run: ExcelRun, place: Place, request: PageRequest): Promise<RangeData> {
  const cursor = request.cursor === undefined ? undefined : parseCursor(request.cursor);
  const choice = place.sheet ?? (cursor && { id: cursor.sheetId });
  const [sheet, page] = await readFromSheet(run, choice, pageReader(run, place.box, cursor?.row, request));
  if (cursor && cursor.sheetId !== sheet.id) {
    throw new BridgeError("invalid_argument", "cursor belongs to another sheet. Read again without it.");
  }
  if (page.whole) return dataOf(sheet, page, request.detailed);
  const empty = { address: addressOf(sheet.name, place.box), values: [] };
  return request.detailed ? { ...empty, formulas: [], number_formats: [], text: [] } : empty;
}
