import type { Box } from "../../../../src/catalog/excel/address.ts";
import { isReplyTooLarge } from "../../../runtime/office_errors.ts";
import { CHUNK_BYTES } from "../../../runtime/run.ts";
import type { Reported } from "./content.ts";
import { type ExcelRun, rangeOf } from "./sheets.ts";

/** About what the four properties of a short cell take in a reply. */
export const BYTES_PER_CELL = 50;
export const CELLS_PER_CHUNK = CHUNK_BYTES / BYTES_PER_CELL;

export const VALUE_PROPERTIES = ["values", "valueTypes", "numberFormat"];

/** Rows of cells with their properties loaded. */
export interface Band {
  box: Box;
  range: Excel.Range;
  cells: Reported[][];
}

export function reportedCells(range: Excel.Range, withFormulas: boolean): Reported[][] {
  const { values, valueTypes, numberFormat } = range;
  const formulas = withFormulas ? range.formulas : undefined;
  return values.map((row, r) =>
    row.map((value, c) => ({
      value,
      type: valueTypes[r]![c]!,
      format: numberFormat[r]![c],
      formula: formulas?.[r]?.[c],
    }))
  );
}

/** Reads a box from the top, in bands as large as Office will send. */
export async function* readBands(
  sheet: Excel.Worksheet,
  flush: ExcelRun["flush"],
  box: Box,
  properties: string[],
): AsyncGenerator<Band> {
  let rowsAtOnce = Math.max(1, Math.floor(CELLS_PER_CHUNK / box.columns));
  for (let done = 0; done < box.rows;) {
    const band = { ...box, top: box.top + done, rows: Math.min(rowsAtOnce, box.rows - done) };
    const range = rangeOf(sheet, band).load([...VALUE_PROPERTIES, ...properties]);
    try {
      await flush(band.rows * band.columns * BYTES_PER_CELL);
    } catch (error) {
      if (!isReplyTooLarge(error) || band.rows === 1) throw error;
      // How long the cells' text is cannot be known beforehand.
      rowsAtOnce = Math.ceil(band.rows / 4);
      continue;
    }
    done += band.rows;
    yield { box: band, range, cells: reportedCells(range, properties.includes("formulas")) };
  }
}
