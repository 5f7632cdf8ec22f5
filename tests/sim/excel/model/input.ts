import { getFormatFromId, parseValue } from "numfmt";
import { invalidArgument } from "../../protocol/errors.ts";
import { isWellFormed } from "../formula/entry.ts";
import { CellError, type Value } from "./cell.ts";
import { showsDate } from "./dates.ts";

export type Input = string | number | boolean;

/** What Excel makes of an input. */
export interface Entry {
  value: Value;
  /** Without the equals sign. */
  formula?: string;
  /** The format that Excel gives the cell if it has none. */
  numberFormat?: string;
  /** Entered with a leading apostrophe. */
  quoted?: boolean;
}

// Excel's limit for a cell. Assumed: longer text is InvalidArgument.
const MAX_TEXT_LENGTH = 32_767;
const SIGNIFICANT_DIGITS = 15;

const ERROR_LITERAL = /^#(NULL!|DIV\/0!|VALUE!|REF!|NAME\?|NUM!|N\/A)$/i;
const MAY_BE_A_VALUE = /\d|^\s*(true|false)\s*$/i;

/** Strings are parsed as if typed into en-US Excel (OfficeDev/office-js#1559). */
export function interpret(input: Input, cellFormat: string, dateOffset: number): Entry {
  if (input === "") return { value: null };
  if (typeof input === "string") {
    // Reads omit the apostrophe (OfficeDev/office-js#6687).
    const quoted = input.startsWith("'");
    if (input.length - Number(quoted) > MAX_TEXT_LENGTH) throw invalidArgument();
    if (quoted) return { value: input.slice(1), quoted };
  }
  // Assumed: a cell formatted as text takes numbers, booleans and formulas as text too.
  if (cellFormat === "@") return { value: typeof input === "string" ? input : String(input).toUpperCase() };
  if (typeof input !== "string") return { value: input };
  if (ERROR_LITERAL.test(input)) return { value: new CellError(input.toUpperCase()) };
  return parseConstant(input, dateOffset) ?? parseFormula(input) ?? { value: input };
}

// numfmt follows Excel's own parser: "0042", "7e5", "12%", "June 2031" and "2031-04-03" all become numbers.
function parseConstant(text: string, dateOffset: number): Entry | undefined {
  const parsed = MAY_BE_A_VALUE.test(text) ? parseValue(text) : undefined;
  if (!parsed) return undefined;
  const { value, formatId } = parsed;
  if (typeof value === "boolean") return { value };
  const numberFormat = formatId ? getFormatFromId(formatId) : undefined;
  if (numberFormat && showsDate(numberFormat)) {
    return value >= dateOffset ? { value: value - dateOffset, numberFormat } : undefined;
  }
  return { value: numberFormat?.includes(":") ? value : keepSignificantDigits(value), numberFormat };
}

// Source: `Range.values` in the typings. Assumed: after + or -, what is no formula stays text.
function parseFormula(text: string): Entry | undefined {
  if (text.length < 2 || !"=+-".includes(text.charAt(0))) return undefined;
  const formula = text.replace(/^=/, "");
  if (isWellFormed(formula)) return { value: null, formula };
  if (text.startsWith("=")) throw invalidArgument();
  return undefined;
}

/** Excel zeroes the digits after the fifteenth, which is what ruins long identifiers. */
function keepSignificantDigits(value: number): number {
  const [digits = "", exponent] = value.toExponential().split("e");
  return Number(`${digits.slice(0, SIGNIFICANT_DIGITS + (value < 0 ? 2 : 1))}e${exponent}`);
}
