import { parse, parseA1Range, stringifyA1Ref, type Token, tokenize, tokenTypes } from "@borgar/fx";
import type { Area } from "../model/area.ts";
import type { Sheet } from "../model/sheet.ts";
import { isExcelFunction } from "./functions.ts";
import { fromStoredForm } from "./stored_form.ts";
import { rewriteTokens, splitSheetPrefix, withSheetPrefix } from "./tokens.ts";

// Excel's limit for a formula. Assumed: a longer one fails like a malformed one.
const MAX_FORMULA_LENGTH = 8192;

/** Whether the text after an equals sign has English formula syntax. Argument counts are not checked. */
export function isWellFormed(text: string): boolean {
  if (text.length >= MAX_FORMULA_LENGTH) return false;
  try {
    // What is left of a reference to deleted cells is valid, but not to this parser.
    parse(tokenize(`=${text.replace(/(?:'[^']+'|[\p{L}\d_.]+)!#REF!/gu, "#REF!")}`));
    return true;
  } catch {
    return false;
  }
}

/** Respells a formula as Excel does on entry. Assumed: an unknown name keeps its letter case. */
export function normalizeFormula(text: string, sheet: Sheet, area: Area): string {
  return rewriteTokens(
    fromStoredForm(text, sheet.tableAt(area)?.name),
    (token) => normalizeToken(token, sheet),
  );
}

function normalizeToken({ type, value }: Token, sheet: Sheet): string {
  const { book } = sheet;
  switch (type) {
    case tokenTypes.BOOLEAN:
    case tokenTypes.ERROR:
      return value.toUpperCase();
    case tokenTypes.FUNCTION:
      return isExcelFunction(value.toUpperCase()) ? value.toUpperCase() : value;
    case tokenTypes.REF_NAMED:
      return (book.findName(value, sheet) ?? book.findTable(value))?.name ?? value;
    case tokenTypes.REF_RANGE:
    case tokenTypes.REF_BEAM: {
      const { sheetName, rest } = splitSheetPrefix(value);
      // Corners are put in order, but `A1:A1` stays a range.
      const range = parseA1Range(rest);
      const ordered = range && stringifyA1Ref({ range });
      const cells = ordered?.length === rest.length ? ordered : rest.toUpperCase();
      const target = sheetName === undefined ? undefined : book.findSheet(sheetName);
      return target ? withSheetPrefix(target.name, cells) : value.slice(0, -rest.length) + cells;
    }
    default:
      return value;
  }
}
