import { tokenize, tokenTypes } from "@borgar/fx";
import { RETURNS_ARRAY } from "../formula/functions.ts";
import { size } from "../model/area.ts";
import { CellError, type Formula } from "../model/cell.ts";
import { translate } from "./translate.ts";

export const SPILL_ERROR = "#SPILL!";

export function isSpilling({ kind, area }: Formula): boolean {
  return kind === "dynamic" && size(area) > 1;
}

export function isBlocked({ kind, sheet, area }: Formula): boolean {
  const value = sheet.cell(area.top, area.left)?.value;
  return kind === "dynamic" && value instanceof CellError && value.code === SPILL_ERROR;
}

/**
 * Excel saves a formula as an array if older versions would otherwise calculate it differently. Assumed: those
 * are the ones that spill, call an array function or apply an operator to a range.
 */
export function isSavedAsArray(formula: Formula): boolean {
  if (formula.kind !== "dynamic") return formula.kind === "legacyArray";
  if (formula.stored !== undefined || isSpilling(formula) || isBlocked(formula)) return true;
  return tokenize(formula.text).some(({ type, value }) =>
    type === tokenTypes.FUNCTION && RETURNS_ARRAY.has(value)
  ) ||
    translate(formula).operatesOnRanges;
}
