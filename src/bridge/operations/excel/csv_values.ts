import type { ImportedValue } from "../../../catalog/excel/files.ts";
import { quote } from "../../../protocol/text.ts";
import { type DateOrder, readDate } from "./csv_dates.ts";
import { type CsvTable, refuse } from "./csv_table.ts";

export interface Conventions {
  decimal?: "." | ",";
  date_order?: DateOrder;
  text_columns?: number[];
  skip_rows?: number;
}

/** Digits that a number would spoil: a leading zero, or more than Excel's fifteen. */
const CODE = /^(0\d+|\d{16,})$/;
const SIGNED = /^(\()?([-−+])?([$€£¥])?\s?([-−])?([\d.,'’\s]*\d(?:e[-+]?\d+)?)\s?([%$€£¥])?(\))?$/i;
const DIGITS = {
  ".": /^(0|[1-9]\d*|[1-9]\d{0,2}(?:[,'’\s]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})?(?:\.(\d+))?(e[-+]?\d+)?$/i,
  ",": /^(0|[1-9]\d*|[1-9]\d{0,2}(?:[.'’\s]\d{3})+)?(?:,(\d+))?(e[-+]?\d+)?$/i,
};

function readNumber(text: string, decimal: "." | ","): ImportedValue | undefined {
  const [, open, sign, prefix, innerSign, digits, suffix, close] =
    SIGNED.exec(text.replace(/^(\d.*)-$/, "-$1")) ?? [];
  const [matched, whole = "", fraction = "", exponent = ""] = digits && DIGITS[decimal].exec(digits) || [];
  const integer = whole.replace(/\D/g, "");
  if (!matched || !open !== !close || integer.length > 15) return undefined;
  // 7e5 is more likely a code, and +4930123456 a phone number.
  if (!fraction && (/^e\d/i.test(exponent) || (sign === "+" && integer.length > 6))) return undefined;
  const negative = open || innerSign || (sign && sign !== "+");
  const shift = Number(exponent.slice(1)) - (suffix === "%" ? 2 : 0);
  const value = Number(`${negative ? "-" : ""}${integer}.${fraction}e${shift}`);
  if (!Number.isFinite(value)) return undefined;
  const places = fraction && `.${"0".repeat(Math.min(fraction.length, 15))}`;
  if (suffix === "%") return [value, `0${places}%`];
  return prefix
    ? [value, `"${prefix}"#,##0${places}`]
    : suffix
    ? [value, `#,##0${places} "${suffix}"`]
    : value;
}

/** One way of writing values that files differ in, and what each column's fields say about it. */
class Convention<Choice extends string> {
  readonly #argument: string;
  readonly #choices: [Choice, Choice];
  readonly #read: (text: string, choice: Choice) => ImportedValue | undefined;
  /** By column, the choices that some field needs. */
  readonly #needed: Set<Choice>[] = [];
  readonly #neededAnywhere = new Set<Choice>();

  constructor(
    argument: string,
    choices: [Choice, Choice],
    read: (text: string, choice: Choice) => ImportedValue | undefined,
  ) {
    this.#argument = argument;
    this.#choices = choices;
    this.#read = read;
  }

  hear(text: string, column: number): void {
    const [only, other] = this.#choices.filter((choice) => this.#read(text, choice) !== undefined);
    if (!only || other) return;
    (this.#needed[column] ??= new Set()).add(only);
    this.#neededAnywhere.add(only);
  }

  /** `usual` stands where the file shows nothing either way. */
  value(
    text: string,
    row: number,
    column: number,
    given?: Choice,
    usual?: Choice,
  ): ImportedValue | undefined {
    if (given) return this.#read(text, given);
    const [one, other] = this.#choices.map((choice) => this.#read(text, choice));
    if (one === undefined || other === undefined || String(one) === String(other)) return one ?? other;
    const needed = this.#needed[column] ?? this.#neededAnywhere;
    const choice = needed.size === 0 ? usual : needed.size === 1 ? [...needed][0] : undefined;
    if (choice) return this.#read(text, choice);
    throw refuse(
      `${quote(text)} in row ${row + 1}, column ${column + 1} can be read in two ways. ` +
        `Pass ${this.#argument} as ${
          this.#choices.map((each) => `"${each}"`).join(" or ")
        }, or list the column in text_columns.`,
    );
  }
}

/** Shows `visit` each row to import as values, and gives their number. Blank rows at the end are left out. */
export function readValues(
  { eachRow, delimiter }: CsvTable,
  given: Conventions,
  visit: (row: ImportedValue[]) => void,
): number {
  const { skip_rows = 0, text_columns = [] } = given;
  const numbers = new Convention<"." | ",">("decimal", [".", ","], readNumber);
  const dates = new Convention<DateOrder>("date_order", ["dmy", "mdy"], readDate);
  const codeColumns = new Set<number>();
  let end = skip_rows;
  eachRow((fields, row) => {
    for (const [column, field] of row < skip_rows ? [] : fields.entries()) {
      if (field !== "") end = row + 1;
      const text = plainForm(field);
      if (CODE.test(text)) codeColumns.add(column);
      else if (mayBeValue(text) && !text_columns.includes(column + 1)) {
        numbers.hear(text, column);
        dates.hear(text, column);
      }
    }
  });

  const valueOf = (field: string, row: number, column: number): ImportedValue | undefined => {
    const text = plainForm(field);
    if (text_columns.includes(column + 1) || (codeColumns.has(column) && /^\d+$/.test(text))) {
      return undefined;
    }
    if (/^(true|false)$/i.test(text)) return text.length === 4;
    if (!mayBeValue(text)) return undefined;
    return numbers.value(text, row, column, given.decimal, delimiter === "," ? "." : undefined) ??
      dates.value(text, row, column, given.date_order);
  };
  eachRow((fields, row) => {
    if (row < skip_rows || row >= end) return;
    visit(fields.map((field, column) => field && (valueOf(field, row, column) ?? `'${field}`)));
  });
  return end - skip_rows;
}

/** Trimmed, and with the full-width digits and signs of East Asian keyboards as plain ones. */
function plainForm(field: string): string {
  return field.trim().replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"));
}

function mayBeValue(text: string): boolean {
  return text.length <= 50 && /\d/.test(text);
}
