import { fromCol } from "@borgar/fx";
import { parseValue } from "numfmt";
import { isTrue } from "../../ooxml/xml.ts";
import { fromStoredForm } from "../formula/stored_form.ts";
import { copyFormula } from "../formula/tokens.ts";
import { type Area, areaAt, mapArea, parseArea } from "./area.ts";
import { type Cell, CellError, type Formula, type Value } from "./cell.ts";
import type { Sheet } from "./sheet.ts";
import { decodeText, elementPattern, plainText } from "./strings.ts";

const ROW = elementPattern("row", "g");
const CELL = elementPattern("c", "g");
const FORMULA = elementPattern("f");
const VALUE = elementPattern("v");
const TEXT_RUN = elementPattern("r");
const ATTRIBUTE = /([\w:]+)=["']([^"']*)/g;

type Attributes = Record<string, string | undefined>;

/** Fills a sheet from the content of its `sheetData` element. */
export function readCells(sheet: Sheet, xml: string, sharedStrings: string[]): void {
  const sharedFormulas = new Map<string | undefined, { stored: string; origin: Area }>();
  const arrays: Formula[] = [];

  function readFormula(here: Area, text: string, { t, si, ref }: Attributes, isDynamic: boolean): Formula {
    let stored = decodeText(text);
    if (t === "shared" && stored) sharedFormulas.set(si, { stored, origin: here });
    const shared = t === "shared" && !stored ? sharedFormulas.get(si) : undefined;
    if (shared) stored = copyFormula(shared.stored, shared.origin, here);
    const kind = t !== "array" ? "plain" : isDynamic ? "dynamic" : "legacyArray";
    const area = t === "array" ? parseArea(ref) : here;
    return { sheet, area, kind, stored, text: fromStoredForm(stored, sheet.tableAt(here)?.name) };
  }

  function readCell(row: number, column: number, attributes: Attributes, content: string): Cell {
    const { t: type, s: style = 0, cm: metadata, vm: richValue } = attributes;
    const text = VALUE.exec(content)?.[2];
    const cell: Cell = { value: null, style: Number(style) };
    if (type === "s" && text) cell.value = sharedStrings[cell.sharedString = Number(text)] ?? "";
    else if (type === "inlineStr") cell.value = plainText(content);
    else if (type === "str" && VALUE.test(content)) cell.value = decodeText(text ?? "");
    else if (text) cell.value = parseStoredValue(type, text, sheet.book.dateOffset);

    const formula = FORMULA.exec(content);
    const details = parseAttributes(formula?.[1]);
    if (formula && details.t !== "dataTable") {
      cell.formula = readFormula(areaAt(row, column), formula[2] ?? "", details, metadata !== undefined);
      sheet.formulas.add(cell.formula);
      if (details.t === "array") arrays.push(cell.formula);
      if (cell.value === null) sheet.book.calculator.formulaEntered(cell.formula);
    } else if (formula || richValue || (type === "inlineStr" && TEXT_RUN.test(content))) {
      cell.verbatim = {
        attributes: (type ? ` t="${type}"` : "") + (richValue ? ` vm="${richValue}"` : ""),
        content,
      };
    }
    return cell;
  }

  let rowIndex = -1;
  for (const [, rowAttributes = "", cells = ""] of xml.matchAll(ROW)) {
    const { r, hidden, s, customFormat } = parseAttributes(rowAttributes);
    rowIndex = r ? Number(r) - 1 : rowIndex + 1;
    const row = sheet.rows[rowIndex] = {
      cells: [] as Cell[],
      hidden: isTrue(hidden),
      style: isTrue(customFormat) ? Number(s ?? 0) : undefined,
      otherAttributes: rowAttributes.replace(/\s(r|spans|hidden)=["'][^"']*["']/g, ""),
    };
    let column = -1;
    for (const [, cellAttributes, content = ""] of cells.matchAll(CELL)) {
      const attributes = parseAttributes(cellAttributes);
      column = attributes.r ? fromCol(attributes.r.replace(/\d+/, "")) : column + 1;
      row.cells[column] = readCell(rowIndex, column, attributes, content);
    }
  }

  for (const formula of arrays) {
    mapArea(formula.area, (row, column) => sheet.ensureCell(row, column).formula = formula);
  }
}

function parseAttributes(xml = ""): Attributes {
  const attributes: Attributes = {};
  for (let match; (match = ATTRIBUTE.exec(xml));) attributes[match[1]!] = match[2];
  return attributes;
}

function parseStoredValue(type: string | undefined, text: string, dateOffset: number): Value {
  if (type === "b") return isTrue(text);
  if (type === "e") return new CellError(text);
  if (type !== "d") return Number(text);
  const serial = Number(parseValue(text.replace("T", " ").replace("Z", ""))?.value);
  return serial >= 1 ? serial - dateOffset : serial;
}
