import { Package, PACKAGE_ROOT, RELATIONSHIPS_NAMESPACE } from "../ooxml/package.ts";
import { escapeXml } from "../ooxml/xml.ts";
import { isWellFormed } from "./formula/entry.ts";
import { toStoredForm } from "./formula/stored_form.ts";
import { type Area, areaAt, cellsAddress, mapArea, parseArea } from "./model/area.ts";
import { Book } from "./model/book.ts";
import { addFormula, enter, setNumberFormat } from "./model/editing.ts";
import type { Sheet } from "./model/sheet.ts";
import { SPREADSHEET_NAMESPACE } from "./model/styles.ts";

type Plain = number | string | boolean | null;

/** A string starting with "=" is a formula; any other is text, whatever it looks like. */
export type CellSpec = Plain | { text: string } | { value: Plain; format: string };

export interface SheetSpec {
  name: string;
  /** From A1. */
  rows?: CellSpec[][];
  hidden?: boolean;
  merges?: string[];
  /** Rows, counted from 1, that a filter hides. */
  filteredRows?: number[];
  protected?: boolean;
  /** Each range includes a header row, whose cells name the columns. */
  tables?: Array<{ name: string; range: string }>;
  /** Legacy (Ctrl+Shift+Enter) arrays. */
  arrayFormulas?: Array<{ range: string; formula: string }>;
}

export interface WorkbookSpec {
  sheets?: Array<string | SheetSpec>;
  /** Formulas by name. A key such as "Data!Rate" belongs to that sheet. */
  names?: Record<string, string>;
  date1904?: boolean;
}

const WORKBOOK = "xl/workbook.xml";
const NAMESPACES = `xmlns="${SPREADSHEET_NAMESPACE}" xmlns:r="${RELATIONSHIPS_NAMESPACE}"`;

/** An .xlsx made from nothing, with its formulas calculated. */
export function blankWorkbook(
  { sheets = ["Sheet1"], names = {}, date1904 = false }: WorkbookSpec = {},
): Uint8Array {
  const specs = sheets.map((sheet) => typeof sheet === "string" ? { name: sheet } : sheet);
  const contents = Package.empty();
  const tableIds = { last: 0 };
  const entries = specs.map((spec: SheetSpec, index) => {
    const path = `xl/worksheets/sheet${index + 1}.xml`;
    const xml = sheetXml(contents, path, spec, tableIds);
    const id = contents.add({
      path,
      source: WORKBOOK,
      kind: "worksheet",
      contentType: "spreadsheetml.worksheet",
      xml,
    });
    const state = spec.hidden ? ' state="hidden"' : "";
    return `<sheet name="${escapeXml(spec.name)}" sheetId="${index + 1}"${state} r:id="${id}"/>`;
  });
  const activeTab = Math.max(0, specs.findIndex((spec: SheetSpec) => !spec.hidden));
  contents.add({
    path: WORKBOOK,
    source: PACKAGE_ROOT,
    kind: "officeDocument",
    contentType: "spreadsheetml.sheet.main",
    xml: `<workbook ${NAMESPACES}><workbookPr date1904="${Number(date1904)}"/>` +
      `<bookViews><workbookView activeTab="${activeTab}"/></bookViews>${list("sheets", entries)}` +
      `${
        list("definedNames", Object.entries(names).map(([key, formula]) => nameXml(key, formula, specs)))
      }</workbook>`,
  });

  const book = new Book(contents);
  book.sheets.forEach((sheet, index) => fill(sheet, specs[index]!));
  return book.save();
}

function list(name: string, items: string[]): string {
  return items.length > 0 ? `<${name}>${items.join("")}</${name}>` : "";
}

function nameXml(key: string, formula: string, sheets: SheetSpec[]): string {
  const scope = sheets.findIndex(({ name }) => key.startsWith(`${name}!`));
  const attributes = `name="${key.slice(key.lastIndexOf("!") + 1)}"${
    scope < 0 ? "" : ` localSheetId="${scope}"`
  }`;
  return `<definedName ${attributes}>${escapeXml(toStoredForm(formula.replace(/^=/, "")))}</definedName>`;
}

function sheetXml(contents: Package, path: string, spec: SheetSpec, tableIds: { last: number }): string {
  const { rows = [], filteredRows = [], merges = [], tables = [] } = spec;
  const hasFilteredRows = ({ top, bottom }: Area) =>
    filteredRows.some((row) => row > top + 1 && row <= bottom + 1);
  const filteredTable = tables.find(({ range }) => hasFilteredRows(parseArea(range)));
  const tableParts = tables.map((table) => {
    const id = ++tableIds.last;
    const area = parseArea(table.range);
    const columns = headerNames(spec, area)
      .map((name, index) => `<tableColumn id="${index + 1}" name="${escapeXml(name)}"/>`);
    const xml = `<table ${NAMESPACES} id="${id}" name="${table.name}" displayName="${table.name}" ` +
      `ref="${cellsAddress(area)}">${filterXml(spec, area, table === filteredTable)}${
        list("tableColumns", columns)
      }</table>`;
    const part = { path: `xl/tables/table${id}.xml`, source: path, kind: "table", xml };
    return `<tablePart r:id="${contents.add({ ...part, contentType: "spreadsheetml.table" })}"/>`;
  });
  const data = areaAt(0, 0, filteredRows.reduce((a, b) => Math.max(a, b), rows.length), rows[0]?.length || 1);
  const hiddenRows = filteredRows.toSorted((a, b) => a - b).map((row) => `<row r="${row}" hidden="1"/>`);
  return `<worksheet ${NAMESPACES}><dimension ref="A1"/><sheetData>${hiddenRows.join("")}</sheetData>` +
    (spec.protected ? '<sheetProtection sheet="1" objects="1" scenarios="1"/>' : "") +
    (filteredRows.length > 0 && !filteredTable ? filterXml(spec, data, true) : "") +
    list("mergeCells", merges.map((merge) => `<mergeCell ref="${merge}"/>`)) +
    `${list("tableParts", tableParts)}</worksheet>`;
}

/** An active filter lets through the first column's values in the rows that stay visible. */
function filterXml({ rows = [], filteredRows = [] }: SheetSpec, area: Area, isActive: boolean): string {
  if (!isActive) return `<autoFilter ref="${cellsAddress(area)}"/>`;
  const hidden = new Set(filteredRows);
  const visible = rows.filter((_, row) => row > area.top && row <= area.bottom && !hidden.has(row + 1));
  const values = new Set(visible.map((cells) => `<filter val="${escapeXml(textOf(cells[area.left]))}"/>`));
  return `<autoFilter ref="${cellsAddress(area)}"><filterColumn colId="0">` +
    `<filters>${[...values].join("")}</filters></filterColumn></autoFilter>`;
}

function headerNames({ rows = [] }: SheetSpec, table: Area): string[] {
  const name = (row: number, column: number) =>
    textOf(rows[row]?.[column]) || `Column${column - table.left + 1}`;
  return mapArea({ ...table, bottom: table.top }, name).flat();
}

function textOf(cell: CellSpec = null): string {
  if (cell === null || typeof cell !== "object") return String(cell ?? "");
  return "text" in cell ? cell.text : textOf(cell.value);
}

function fill(sheet: Sheet, { rows = [], arrayFormulas = [] }: SheetSpec): void {
  rows.forEach((cells, row) => cells.forEach((cell, column) => fillCell(sheet, row, column, cell)));
  for (const { area, columns } of sheet.tables) {
    columns.forEach(({ name }, offset) => enter(sheet, area.top, area.left + offset, { value: name }));
  }
  for (const { range, formula } of arrayFormulas) {
    addFormula(sheet, parseArea(range), checked(formula), "legacyArray");
  }
}

function fillCell(sheet: Sheet, row: number, column: number, cell: CellSpec): void {
  if (cell === null || cell === "") return;
  if (typeof cell !== "object") {
    const isFormula = typeof cell === "string" && cell.startsWith("=");
    enter(sheet, row, column, isFormula ? { value: null, formula: checked(cell) } : { value: cell });
  } else if ("text" in cell) enter(sheet, row, column, { value: cell.text });
  else {
    fillCell(sheet, row, column, cell.value);
    setNumberFormat(sheet, row, column, cell.format);
  }
}

function checked(formula: string): string {
  const text = formula.replace(/^=/, "");
  if (!isWellFormed(text)) throw new Error(`${formula} is not a valid formula.`);
  return text;
}
