import { type Box, boxOf, intersect } from "../../../../src/catalog/excel/address.ts";
import { isReplyTooLarge } from "../../../runtime/office_errors.ts";
import { CHUNK_BYTES } from "../../../runtime/run.ts";
import type { Reported } from "./content.ts";
import { type DateShift, UNIX_EPOCH } from "./dates.ts";
import { bandsOf } from "./gather.ts";
import { BYTES_PER_CELL, readBands, reportedCells, VALUE_PROPERTIES } from "./read_cells.ts";
import { type ExcelRun, pickSheet, rangeOf } from "./sheets.ts";

export interface Area {
  sheet: Excel.Worksheet;
  box: Box;
}

export interface Survey {
  /** The used range of each sheet asked for that has one. */
  used: Area[];
  dateShift: DateShift;
}

/** Two round trips, however many sheets there are. `meanwhile` may add to the second. */
export async function survey(
  run: ExcelRun,
  only?: string | number,
  meanwhile?: (sheets: Excel.Worksheet[]) => void,
): Promise<Survey> {
  const { worksheets, functions } = run.context.workbook;
  worksheets.load("items/id,items/name");
  const date = functions.date(1970, 1, 1).load("value");
  await run.flush();
  const sheets = only === undefined ? worksheets.items : [pickSheet(worksheets.items, only)];
  const ranges = sheets.map((sheet) => sheet.getUsedRangeOrNullObject(true).load("address"));
  meanwhile?.(sheets);
  await run.flush();
  return {
    used: sheets.flatMap((sheet, index) =>
      ranges[index]!.isNullObject ? [] : { sheet, box: boxOf(ranges[index]!.address) }
    ),
    dateShift: UNIX_EPOCH - date.value,
  };
}

/** The part of an area that is in use, as a list of none or one. */
export function inUse<Part extends Area>({ used }: Survey, area: Part): Part[] {
  const whole = used.find(({ sheet }) => sheet === area.sheet);
  const box = whole && intersect(whole.box, area.box);
  return box ? [{ ...area, box }] : [];
}

/** Shows `visit` the areas' cells in order, a band at a time. Small areas share their round trips. */
export async function scan<Part extends Area>(
  run: ExcelRun,
  areas: Part[],
  visit: (cells: Reported[][], band: Box, area: Part) => void | Promise<void>,
): Promise<void> {
  const bands = areas.flatMap((area) => bandsOf(area.box, BYTES_PER_CELL).map((box) => ({ area, box })));
  for (let done = 0; done < bands.length;) {
    const first = done;
    let bytes = 0;
    for (; done < bands.length && bytes < CHUNK_BYTES; done++) {
      bytes += bands[done]!.box.rows * bands[done]!.box.columns * BYTES_PER_CELL + 500;
    }
    const group = bands.slice(first, done);
    const ranges = group.map(({ area, box }) =>
      rangeOf(area.sheet, box).load([...VALUE_PROPERTIES, "formulas"])
    );
    const fitted = await run.flush(bytes).then(
      () => true,
      (error) => isReplyTooLarge(error) ? false : Promise.reject(error),
    );
    for (const [index, { area, box }] of group.entries()) {
      if (fitted) await visit(reportedCells(ranges[index]!, true), box, area);
      else {
        for await (const band of readBands(area.sheet, (size) => run.flush(size), box, ["formulas"])) {
          await visit(band.cells, band.box, area);
        }
      }
    }
    run.progress(done, bands.length);
  }
}

export function eachCell(
  cells: Reported[][],
  { top, left }: Box,
  visit: (cell: Reported, row: number, column: number) => void,
): void {
  cells.forEach((row, r) => row.forEach((cell, c) => visit(cell, top + r, left + c)));
}
