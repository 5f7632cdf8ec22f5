import { isReference, tokenTypes } from "@borgar/fx";
import { isExcelFunction, TAKES_ARRAYS } from "../formula/functions.ts";
import { expandName, type Place, resolveReference } from "../formula/references.ts";
import {
  type Call,
  declaredNames,
  isOperator,
  neighbour,
  type PlacedToken,
  placeTokens,
  splitSheetPrefix,
} from "../formula/tokens.ts";
import {
  type Area,
  areaAt,
  cellsAddress,
  height,
  intersection,
  LAST_ROW,
  size,
  width,
} from "../model/area.ts";
import type { DefinedName } from "../model/book.ts";
import { type Formula, isAnchor } from "../model/cell.ts";
import { shiftDatesTo1904 } from "./dates_1904.ts";
import { engineHasFunction } from "./ironcalc.ts";

/** A formula in terms that IronCalc knows: plain addresses, and dates of the 1900 system. */
export interface Translation {
  text: string;
  precedents: Place[];
  /** It makes references while it runs, so any cell may be a precedent. */
  readsAnything: boolean;
  /** It applies an operator to a range, which Excel only does cell by cell in an array formula. */
  operatesOnRanges: boolean;
  /** What the simulator lacks to calculate it. */
  obstacle?: string;
}

/** The engine is given input cells as bare values, so it cannot answer questions about the cells themselves. */
const INSPECTS_WORKBOOK = new Set(["CELL", "FORMULATEXT", "INFO", "ISFORMULA", "SHEET", "SHEETS"]);
const MAKES_REFERENCES = new Set(["INDIRECT", "OFFSET"]);
/** The engine would search all million rows of a whole column, so these get only the rows in use. */
const SEARCHES = new Set(["LOOKUP", "MATCH", "VLOOKUP", "XLOOKUP", "XMATCH"]);
/** Arguments where Excel answers for each element of an array, and IronCalc gives one wrong answer. */
const TAKES_ONE_VALUE: Record<string, (argument: number) => boolean> = {
  AVERAGEIF: (argument) => argument === 1,
  AVERAGEIFS: (argument) => argument > 0 && argument % 2 === 0,
  COUNTIF: (argument) => argument === 1,
  COUNTIFS: (argument) => argument % 2 === 1,
  HLOOKUP: (argument) => argument !== 1,
  LOOKUP: (argument) => argument === 0,
  MATCH: (argument) => argument === 0,
  MAXIFS: (argument) => argument > 0 && argument % 2 === 0,
  MINIFS: (argument) => argument > 0 && argument % 2 === 0,
  SUMIF: (argument) => argument === 1,
  SUMIFS: (argument) => argument > 0 && argument % 2 === 0,
  VLOOKUP: (argument) => argument !== 1,
  XLOOKUP: (argument) => argument === 0,
  XMATCH: (argument) => argument === 0,
};

const VALUE_OPERATOR = /^([-+*/^&%=]|[<>]=?|<>)$/;

export function translate(formula: Formula): Translation {
  return new Translator(formula).translation;
}

class Translator {
  readonly translation: Translation = {
    text: "",
    precedents: [],
    readsAnything: false,
    operatesOnRanges: false,
  };

  constructor(private readonly formula: Formula) {
    const { translation } = this;
    translation.text = this.expression(formula.text, []);
    if (formula.sheet.book.dateOffset) Object.assign(translation, shiftDatesTo1904(translation.text));
    if (formula.kind === "plain" && translation.operatesOnRanges) {
      translation.obstacle = "implicit intersection inside a function";
    }
  }

  /** `expanding` lists the defined names that the text came from. */
  private expression(text: string, expanding: DefinedName[]): string {
    const tokens = placeTokens(text);
    const variables = declaredNames(tokens);
    return tokens.map((token, index) => {
      const { type, value } = token;
      if (type === tokenTypes.NEWLINE) return " ";
      if (variables.has(value.toUpperCase())) return value;
      if (type === tokenTypes.FUNCTION) return this.callee(value, expanding);
      if (isReference(token)) return this.reference(tokens, index, expanding);
      if (isOperator(token, "{")) this.checkArrayArgument(token.calls);
      if (isOperator(token, ":")) this.translation.readsAnything = true;
      // The reference beside these has already accounted for them.
      const isSheetOfDeletedCells = isOperator(token, "!") || isOperator(tokens[index + 1], "!");
      return isOperator(token, "#") || isSheetOfDeletedCells ? "" : value;
    }).join("");
  }

  private callee(written: string, expanding: DefinedName[]): string {
    const { sheet } = this.formula;
    const name = written.toUpperCase();
    if (!isExcelFunction(name)) {
      const lambda = sheet.book.findName(written, sheet);
      return lambda ? this.expand(lambda, expanding) : written;
    }
    // With no network it gives #VALUE!, as VALUE does for an address.
    if (name === "WEBSERVICE") return "VALUE";
    if (MAKES_REFERENCES.has(name)) this.translation.readsAnything = true;
    if (INSPECTS_WORKBOOK.has(name) || !engineHasFunction(name)) {
      this.translation.obstacle = `the function ${name}`;
    }
    return name;
  }

  private reference(tokens: PlacedToken[], index: number, expanding: DefinedName[]): string {
    const { formula, translation } = this;
    const { type, value, calls } = tokens[index]!;
    const written = resolveReference(value, formula);
    if (!written) return this.unresolved(type, value, expanding);
    translation.precedents.push(written);

    const place = isOperator(tokens[index + 1], "#") ? spillAt(written) : written;
    if (!place) return "#REF!";
    if (place !== written) translation.precedents.push(place);
    if (size(place.area) > 1) this.checkArrayArgument(calls);
    if (/\.:|:\./.test(value)) translation.obstacle = "trimmed references";
    if (calls.at(-1)?.name === "SUBTOTAL" && skipsCells(place)) {
      translation.obstacle = "SUBTOTAL over hidden rows or other subtotals";
    }
    // IronCalc answers #VALUE! here, where Excel spills.
    if (calls.at(-1)?.name === "XLOOKUP" && height(place.area) > 1 && width(place.area) > 1) {
      translation.obstacle = "XLOOKUP with several results";
    }

    const isOutsideCalls = expanding.length === 0 && calls.every(({ name }) => name === "");
    let area: Area | undefined = place.area;
    if (formula.kind === "plain" && isOutsideCalls) area = inLineWith(area, formula.area);
    else if (height(area) > LAST_ROW && SEARCHES.has(calls.at(-1)?.name ?? "")) {
      area = {
        ...area,
        bottom: Math.min(LAST_ROW, Math.max(...formula.sheet.book.sheets.map(({ rows }) => rows.length))),
      };
    }
    if (!area) return "#VALUE!";
    if (size(area) > 1 && isOperand(tokens, index)) translation.operatesOnRanges = true;

    // The engine parses a column of formulas once if they differ only in their relative rows.
    const isAsWritten = type === tokenTypes.REF_RANGE && area === written.area;
    const isInOwnRow = area.top === formula.area.top && area.bottom === area.top;
    const cells = isInOwnRow ? cellsAddress(area) : absolute(cellsAddress(area));
    return engineAddress(place.sheet.name, isAsWritten ? splitSheetPrefix(value).rest : cells);
  }

  private checkArrayArgument(calls: readonly Call[]): void {
    const call = calls.findLast(({ name }) => name !== "");
    if (call && TAKES_ONE_VALUE[call.name]?.(call.argument)) {
      this.translation.obstacle = `${call.name} for several values at once`;
    }
  }

  private unresolved(type: string, reference: string, expanding: DefinedName[]): string {
    const { sheet } = this.formula;
    const { sheetName, rest } = splitSheetPrefix(reference);
    if (/[[:]/.test(sheetName ?? "")) this.translation.obstacle = "references across sheets or workbooks";
    if (type !== tokenTypes.REF_NAMED) return "#REF!";
    const name = sheet.book.findName(rest, sheet.book.findSheet(sheetName ?? "") ?? sheet);
    return name ? `(${this.expand(name, expanding)})` : "#NAME?";
  }

  private expand(name: DefinedName, expanding: DefinedName[]): string {
    if (!expanding.includes(name)) {
      return this.expression(expandName(name, this.formula), [...expanding, name]);
    }
    this.translation.obstacle = "names that refer to themselves";
    return "";
  }
}

export function engineAddress(sheetName: string, cells: string): string {
  return `'${sheetName.replaceAll("'", "''")}'!${cells}`;
}

function absolute(cells: string): string {
  return cells.replace(/[A-Z]+|\d+/g, "$$$&");
}

/** Whether the token is worked on by an operator, outside the functions that always took arrays. */
function isOperand(tokens: PlacedToken[], index: number): boolean {
  const beside = [neighbour(tokens, index, -1), neighbour(tokens, index, 1)];
  return beside.some((token) => token?.type === tokenTypes.OPERATOR && VALUE_OPERATOR.test(token.value)) &&
    !tokens[index]?.calls.some(({ name }) => TAKES_ARRAYS.has(name));
}

/** Implicit intersection: the one cell of `area` that shares the row or column of `cell`. */
function inLineWith(area: Area, cell: Area): Area | undefined {
  if (size(area) === 1) return area;
  const row = area.top === area.bottom ? area.top : cell.top;
  const column = area.left === area.right ? area.left : cell.left;
  return intersection(area, areaAt(row, column));
}

function spillAt({ sheet, area: { top, left } }: Place): Place | undefined {
  const formula = sheet.cell(top, left)?.formula;
  return formula && isAnchor(formula, top, left) ? formula : undefined;
}

function skipsCells({ sheet, area }: Place): boolean {
  let skips = false;
  sheet.forEachCell(area, ({ formula }, row) => {
    skips ||= sheet.isRowHidden(row) || (formula?.text.includes("SUBTOTAL(") ?? false);
  });
  return skips;
}
