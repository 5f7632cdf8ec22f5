import * as z from "zod";
import { listSome } from "../../protocol/text.ts";
import { addressOf, boxOf, cellName, columnName, splitSheet } from "./address.ts";
import { type CellValue, cellValue } from "./fields.ts";

export const rangeData = z.object({
  address: z.string(),
  values: z.array(z.array(cellValue)),
  formulas: z.array(z.array(z.string().nullable())).optional(),
  number_formats: z.array(z.array(z.string())).optional(),
  text: z.array(z.array(z.string())).optional(),
  csv: z.string().optional(),
  literal_cells: z.array(z.string()).optional(),
  next: z.string().optional(),
});

export type RangeData = z.infer<typeof rangeData>;

/** Room for the lines around the rows. */
const FRAME_CHARACTERS = 600;
const NEEDS_QUOTES = /^$|^[\s"]|\s$|[|{}\p{Cc}]|^(true|false)$/iu;

function showValue(value: CellValue, literal: boolean): string {
  if (typeof value !== "string") return value === null ? "" : String(value);
  const ambiguous = literal || NEEDS_QUOTES.test(value) || !Number.isNaN(Number(value));
  return ambiguous ? JSON.stringify(value) : value;
}

function showDetails(data: RangeData, row: number, column: number): string {
  const format = data.number_formats?.[row]?.[column] ?? "General";
  const details = [data.formulas?.[row]?.[column], format !== "General" && `format ${format}`].filter(
    Boolean,
  );
  return details.length > 0 ? ` {${details.join("; ").replaceAll("\n", " ")}}` : "";
}

/** A grid with column letters and row numbers. Empty rows are left out; text that reads as anything else is quoted. */
export function renderRange(data: RangeData, budget: number): string {
  if (data.values.length === 0) return `${data.address} is empty`;
  const more = data.next === undefined ? [] : [`More rows: repeat with cursor ${JSON.stringify(data.next)}`];
  if (data.csv !== undefined && data.csv.length + FRAME_CHARACTERS <= budget) {
    return [data.address, data.csv, ...more].join("\n");
  }

  const box = boxOf(data.address);
  const literals = new Set(data.literal_cells);
  const letters = Array.from({ length: box.columns }, (_, column) => columnName(box.left + column));
  const lines = [data.address, `|${letters.length <= 200 ? letters.join("|") : `${letters[0]}|… in order`}`];
  let room = budget - FRAME_CHARACTERS - lines.join("\n").length;
  for (const [row, values] of data.values.entries()) {
    const cells = values.map((value, column) =>
      showValue(value, literals.has(cellName(box.top + row, box.left + column))) +
      showDetails(data, row, column)
    );
    while (cells.at(-1) === "") cells.pop();
    if (cells.length === 0) continue;
    const line = `${box.top + row + 1}|${cells.join("|")}`;
    room -= line.length + 1;
    if (room < 0) {
      const rest = addressOf(splitSheet(data.address).sheet!, {
        ...box,
        top: box.top + row,
        rows: box.rows - row,
      });
      lines.push(
        `Cut here: read ${rest} for the rest${lines.length === 2 ? ", fewer columns at a time" : ""}`,
      );
      break;
    }
    lines.push(line);
  }
  if (literals.size > 0) {
    lines.push(`Text that needs literal to be written back: ${listSome([...literals], 10)}`);
  }
  return [...lines, ...more].join("\n");
}
