import {
  stringifyA1Ref,
  type Token,
  tokenize,
  tokenTypes,
  translateFormulaToA1,
  translateFormulaToR1C1,
} from "@borgar/fx";
import { type Area, cellAddress } from "../model/area.ts";

/** A function call that a token is inside. */
export interface Call {
  /** In upper case; empty for plain parentheses and array constants. */
  name: string;
  argument: number;
}

export interface PlacedToken extends Token {
  /** Outermost first. A call's own parentheses count as outside it. */
  calls: readonly Call[];
}

export function isOperator(token: Token | undefined, value: string): boolean {
  return token?.type === tokenTypes.OPERATOR && token.value === value;
}

/** A formula's tokens, each knowing which calls it is inside. */
export function placeTokens(text: string): PlacedToken[] {
  let calls: readonly Call[] = [];
  return tokenize(text).map((token, index, tokens) => {
    if (isOperator(token, ")") || isOperator(token, "}")) calls = calls.slice(0, -1);
    const placed = { type: token.type, value: token.value, calls };
    const [previous, call] = [tokens[index - 1], calls.at(-1)];
    if (isOperator(token, "(") || isOperator(token, "{")) {
      calls = [...calls, {
        name: previous?.type === tokenTypes.FUNCTION ? previous.value.toUpperCase() : "",
        argument: 0,
      }];
    } else if (isOperator(token, ",") && call) {
      calls = calls.with(-1, { ...call, argument: call.argument + 1 });
    }
    return placed;
  });
}

/** The index of the last token of the operand that starts at `start`: itself, or its closing parenthesis. */
export function operandEnd(tokens: PlacedToken[], start: number): number {
  const first = tokens[start];
  if (first?.type !== tokenTypes.FUNCTION && !isOperator(first, "(")) return start;
  const end = tokens.findIndex((token, index) =>
    index > start && isOperator(token, ")") && token.calls.length === first?.calls.length
  );
  return end < 0 ? start : end;
}

/** The nearest token before (-1) or after (1) that is not white space. */
export function neighbour(tokens: Token[], index: number, step: 1 | -1): Token | undefined {
  let at = index + step;
  while (tokens[at]?.value.trim() === "") at += step;
  return tokens[at];
}

/** The names that LET and LAMBDA declare, in upper case. */
export function declaredNames(tokens: PlacedToken[]): Set<string> {
  const declarations = tokens.filter(({ type, calls }, index) => {
    const call = calls.at(-1);
    const mayDeclare = call?.name === "LAMBDA" || (call?.name === "LET" && call.argument % 2 === 0);
    return mayDeclare && type === tokenTypes.REF_NAMED && isOperator(neighbour(tokens, index, 1), ",");
  });
  return new Set(declarations.map(({ value }) => value.toUpperCase()));
}

export function joinTokens(tokens: Token[]): string {
  return tokens.map(({ value }) => value).join("");
}

export function rewriteTokens(text: string, rewrite: (token: Token) => string): string {
  return tokenize(text).map((token) => rewrite(token)).join("");
}

/** The formula as it reads once copied from one cell to another. */
export function copyFormula(text: string, from: Area, to: Area): string {
  if (from.top === to.top && from.left === to.left) return text;
  const relative = translateFormulaToR1C1(text, cellAddress(from.top, from.left));
  return translateFormulaToA1(relative, cellAddress(to.top, to.left));
}

/** Splits "'Tom''s plan'!A1". Other workbooks' sheets and sheet ranges keep their brackets and colon. */
export function splitSheetPrefix(reference: string): { sheetName?: string; rest: string } {
  const [, quoted, bare, rest] = /^(?:'((?:[^']|'')+)'|((?:\[\w+\])?[^'"![#]+))!(.*)$/s.exec(reference) ?? [];
  return rest === undefined
    ? { rest: reference }
    : { sheetName: quoted?.replaceAll("''", "'") ?? bare, rest };
}

export function withSheetPrefix(sheetName: string, rest: string): string {
  return stringifyA1Ref({ context: [sheetName], name: rest });
}
