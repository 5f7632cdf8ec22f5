import { isReference, tokenTypes } from "@borgar/fx";
import { isExcelFunction, TAKES_ARRAYS } from "../formula/functions.ts";
import { expandName, type Place, resolveReference } from "../formula/references.ts";
import {
  declaredNames,
  isOperator,
  neighbour,
  type PlacedToken,
  placeTokens,
  splitSheetPrefix,
} from "../formula/tokens.ts";
import { cellsAddress, size } from "../model/area.ts";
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
      translation.obstacle = "implicit intersection";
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
    if (MAKES_REFERENCES.has(name)) this.translation.readsAnything = true;
    if (INSPECTS_WORKBOOK.has(name) || !engineHasFunction(name)) {
      this.translation.obstacle = `the function ${name}`;
    }
    return name;
  }

  private reference(tokens: PlacedToken[], index: number, expanding: DefinedName[]): string {
    const { formula, translation } = this;
    const { type, value, calls } = tokens[index]!;
    let place = resolveReference(value, formula);
    if (!place) return this.unresolved(type, value, expanding);
    translation.precedents.push(place);

    if (isOperator(tokens[index + 1], "#")) place = spillAt(place);
    if (!place) return "#REF!";
    if (/\.:|:\./.test(value)) translation.obstacle = "trimmed references";
    if (calls.at(-1)?.name === "SUBTOTAL" && skipsCells(place)) {
      translation.obstacle = "SUBTOTAL over hidden rows or other subtotals";
    }
    const beside = [neighbour(tokens, index, -1), neighbour(tokens, index, 1)];
    const isOperand = beside.some((token) =>
      token?.type === tokenTypes.OPERATOR && VALUE_OPERATOR.test(token.value)
    );
    if (isOperand && size(place.area) > 1 && !calls.some(({ name }) => TAKES_ARRAYS.has(name))) {
      translation.operatesOnRanges = true;
    }
    // Keeping dollar signs lets the engine share one parsed formula down a column.
    const { rest } = splitSheetPrefix(value);
    const isAddress = type === tokenTypes.REF_RANGE && !isOperator(tokens[index + 1], "#");
    const isOneRow = place.area.top === place.area.bottom && place.area.top === formula.area.top;
    const cells = isAddress ? rest : isOneRow ? cellsAddress(place.area) : absolute(cellsAddress(place.area));
    return engineAddress(place.sheet.name, cells);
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
