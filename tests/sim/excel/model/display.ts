import { format } from "numfmt";
import { notImplemented } from "../../protocol/errors.ts";
import { cellAddress } from "./area.ts";
import { CellError, type Value } from "./cell.ts";
import { showsDate } from "./dates.ts";
import type { Sheet } from "./sheet.ts";

/** The cell's value. Call `Calculator.recalculate` first. */
export function valueAt(sheet: Sheet, row: number, column: number): Value {
  const cell = sheet.cell(row, column);
  if (cell?.formula?.uncalculable) {
    throw notImplemented(
      `${cell.formula.uncalculable}, which ${sheet.name}!${cellAddress(row, column)} needs`,
    );
  }
  return cell?.value ?? null;
}

/** What the cell shows, whatever its width (`Range.text` in the typings). */
export function displayText(sheet: Sheet, row: number, column: number): string {
  const value = valueAt(sheet, row, column);
  if (value === null) return "";
  if (value instanceof CellError) return value.code;
  const { styles, dateOffset } = sheet.book;
  const code = styles.numberFormat(sheet.styleAt(row, column));
  const shown = dateOffset && typeof value === "number" && showsDate(code) ? value + dateOffset : value;
  return format(code, shown, { throws: false, nbsp: false });
}
