import { parseStructRef, stringifyStructRef, type Token, tokenTypes } from "@borgar/fx";
import { descendants, type Element } from "../../ooxml/xml.ts";
import { HostError, invalidArgument } from "../../protocol/errors.ts";
import { rewriteTokens, splitSheetPrefix, withSheetPrefix } from "../formula/tokens.ts";
import type { Area } from "./area.ts";
import { type Book, sameName } from "./book.ts";
import type { Formula } from "./cell.ts";
import { chartsOf } from "./charts.ts";
import { displayText } from "./display.ts";
import type { Sheet } from "./sheet.ts";
import type { TablePart } from "./table.ts";

const VALID_SHEET_NAME = /^(?!')[^\\/?*:[\]]{1,31}(?<!')$/;

/** Elements of any part whose text is a formula. */
const FORMULA_ELEMENTS = [
  "calculatedColumnFormula",
  "definedName",
  "f",
  "formula",
  "formula1",
  "formula2",
  "totalsRowFormula",
];

export function alreadyExists(): HostError {
  return new HostError("ItemAlreadyExists", "A resource with the same name or identifier already exists.");
}

export function checkSheetName(book: Book, name: string, owner?: Sheet): void {
  if (!VALID_SHEET_NAME.test(name)) throw invalidArgument();
  if ((book.findSheet(name) ?? owner) !== owner) throw alreadyExists();
}

export function renameSheet(sheet: Sheet, name: string): void {
  const { book, name: oldName } = sheet;
  checkSheetName(book, name, sheet);
  rewriteFormulas(book, ({ value }) => {
    const { sheetName, rest } = splitSheetPrefix(value);
    return sheetName !== undefined && sameName(sheetName, oldName) ? withSheetPrefix(name, rest) : value;
  });
  book.contents.edit(book.contents.mainPart);
  sheet.entry.setAttribute("name", name);
}

/** A table's header cells are its column names, so Excel keeps them text, filled and distinct. */
export function adoptHeaders(table: TablePart, { top, left, right }: Area): void {
  const { sheet } = table;
  const [first, last] = [left - table.area.left, right - table.area.left];
  const names = table.columns.map(({ name }, index) => index < first || index > last ? name : "");
  sheet.book.calculator.recalculate();
  for (let index = first; index <= last; index++) {
    const column = table.area.left + index;
    const wanted = displayText(sheet, top, column);
    let name = wanted || "Column1";
    for (let suffix = 2; names.some((taken) => sameName(taken, name)); suffix++) {
      name = (wanted || "Column") + suffix;
    }
    names[index] = name;
    const { formula, value } = sheet.ensureCell(top, column);
    if (formula) sheet.formulas.delete(formula);
    if (formula || value !== name) sheet.put(top, column, { value: name });
  }
  if (names.some((name, index) => name !== table.columns[index]?.name)) renameColumns(table, names);
}

function renameColumns(table: TablePart, names: string[]): void {
  rewriteFormulas(table.sheet.book, ({ type, value }, { cell }) => {
    const enclosingTable = cell?.sheet.tableAt(cell.area);
    const reference = type === tokenTypes.REF_STRUCT ? parseStructRef(value) : undefined;
    if (!reference || !sameName(reference.table || enclosingTable?.name || "", table.name)) return value;
    const columns = reference.columns?.map((column) => names[table.columnIndex(column)] ?? column);
    return stringifyStructRef({ ...reference, columns }, { thisRow: /#This Row/i.test(value) });
  });
  names.forEach((name, index) => table.setColumnName(index, name));
}

/** `cell` is the formula that the token is in, and `home` the sheet that a bare address means. */
export type Rewrite = (token: Token, where: { cell?: Formula; home?: Sheet }) => string;

export function rewriteFormulas(book: Book, rewrite: Rewrite): void {
  function rewritePart(root: Element, home?: Sheet): boolean {
    let changed = false;
    for (const element of FORMULA_ELEMENTS.flatMap((name) => descendants(root, name))) {
      const before = element.textContent ?? "";
      // Newer validations wrap their formula in a further element, which the list also finds.
      const after = element.firstChild?.nodeType === element.TEXT_NODE
        ? rewriteTokens(before, (token) => rewrite(token, { home }))
        : before;
      if (after !== before) element.textContent = after;
      changed ||= after !== before;
    }
    return changed;
  }

  for (const sheet of book.sheets) {
    if (rewritePart(sheet.root, sheet)) sheet.changed = true;
    for (const formula of sheet.formulas) {
      const text = rewriteTokens(formula.text, (token) => rewrite(token, { cell: formula, home: sheet }));
      if (text === formula.text) continue;
      formula.text = text;
      formula.stored = undefined;
      sheet.changed = true;
    }
  }
  const paths = [...book.tables, ...book.sheets.flatMap(chartsOf)].map(({ path }) => path);
  for (const path of [book.contents.mainPart, ...paths]) {
    if (rewritePart(book.contents.xml(path))) book.contents.edit(path);
  }
}
