import { inert } from "../protocol/text.ts";
import { bold } from "./output.ts";

type Fields = Record<string, unknown>;

function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isScalar(value: unknown): boolean {
  return typeof value !== "object" || value === null;
}

function fitsCell(value: unknown): boolean {
  return isScalar(value) || (Array.isArray(value) && value.every(isScalar));
}

function cell(value: unknown): string {
  return Array.isArray(value) ? value.map(cell).join(", ") : inert(String(value ?? ""));
}

/** Aligned columns, numbers to the right. */
export function table(rows: unknown[][], headings?: string[]): string[] {
  const all = headings ? [headings, ...rows] : rows;
  const texts = all.map((row) => row.map(cell));
  const widths: number[] = [];
  for (const row of texts) {
    row.forEach((text, column) => widths[column] = Math.max(widths[column] ?? 0, text.length));
  }
  return texts.map((row, index) => {
    const padded = row.map((text, column) =>
      typeof all[index]![column] === "number" ? text.padStart(widths[column]!) : text.padEnd(widths[column]!)
    );
    const line = padded.join("  ").trimEnd();
    return headings && index === 0 ? bold(line) : line;
  });
}

function listLines(items: unknown[]): string[] {
  if (items.every((item): item is unknown[] => Array.isArray(item) && item.every(isScalar))) {
    return table(items);
  }
  if (items.every((item): item is Fields => isFields(item) && Object.values(item).every(fitsCell))) {
    const keys = [...new Set(items.flatMap(Object.keys))];
    return table(items.map((item) => keys.map((key) => item[key])), keys);
  }
  return items.flatMap((item) =>
    readable(item ?? "ok").map((line, index) => `${index === 0 ? "-" : " "} ${line}`)
  );
}

/** Any operation's data as lines for a person. Whatever came from a document is made inert. */
export function readable(data: unknown): string[] {
  if (Array.isArray(data)) return data.length === 0 ? [] : listLines(data);
  if (!isFields(data)) return data === null ? [] : [cell(data)];
  return Object.entries(data).flatMap(([key, value]) => {
    if (fitsCell(value)) return cell(value) === "" ? [] : `${bold(`${inert(key)}:`)} ${cell(value)}`;
    return [bold(`${inert(key)}:`), ...readable(value).map((line) => `  ${line}`)];
  });
}
