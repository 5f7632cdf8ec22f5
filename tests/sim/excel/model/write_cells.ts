import { isSavedAsArray } from "../calc/arrays.ts";
import { toStoredForm } from "../formula/stored_form.ts";
import { cellAddress, cellsAddress } from "./area.ts";
import { type Cell, CellError, type Formula, isAnchor } from "./cell.ts";
import { dynamicArrayMetadata } from "./metadata.ts";
import type { Sheet } from "./sheet.ts";
import { encodeText } from "./strings.ts";

/** The content of a sheet's `sheetData` element. New text is inline, which leaves shared strings alone. */
export function writeCells(sheet: Sheet): string {
  const xml: string[] = [];
  sheet.rows.forEach((row, index) => {
    const cells: string[] = [];
    row.cells.forEach((cell, column) => cells.push(cellXml(cell, index, column)));
    const attributes = row.otherAttributes + (row.hidden ? ' hidden="1"' : "");
    const content = cells.join("");
    if (content || attributes) xml.push(`<row r="${index + 1}"${attributes}>${content}</row>`);
  });
  return xml.join("");
}

function cellXml(cell: Cell, row: number, column: number): string {
  let { attributes, content } = cell.verbatim ?? valueXml(cell);
  if (cell.formula && isAnchor(cell.formula, row, column)) {
    const { sheet, kind, area } = cell.formula;
    const isArray = isSavedAsArray(cell.formula);
    if (isArray && kind === "dynamic") attributes += ` cm="${dynamicArrayMetadata(sheet.book.contents)}"`;
    content = `<f${isArray ? ` t="array" ref="${cellsAddress(area)}"` : ""}>${
      formulaText(cell.formula)
    }</f>${content}`;
  }
  if (cell.style !== 0) attributes = ` s="${cell.style}"${attributes}`;
  return attributes || content ? `<c r="${cellAddress(row, column)}"${attributes}>${content}</c>` : "";
}

function formulaText({ stored, text, sheet, area }: Formula): string {
  return encodeText(stored ?? toStoredForm(text, sheet.tableAt(area)?.name));
}

function valueXml({ value, formula, sharedString }: Cell): { attributes: string; content: string } {
  const typed = (type: string, text: string | number) => ({
    attributes: ` t="${type}"`,
    content: `<v>${text}</v>`,
  });
  if (value === null) return { attributes: "", content: "" };
  if (typeof value === "number") return { attributes: "", content: `<v>${value}</v>` };
  if (typeof value === "boolean") return typed("b", Number(value));
  if (value instanceof CellError) return typed("e", value.code);
  if (formula) return typed("str", encodeText(value));
  if (sharedString !== undefined) return typed("s", sharedString);
  return {
    attributes: ' t="inlineStr"',
    content: `<is><t xml:space="preserve">${encodeText(value)}</t></is>`,
  };
}
