// Files spell formulas differently from how Excel shows them: `_xlfn.XLOOKUP`, `_xlpm.x` for a LET variable,
// `_xlfn.ANCHORARRAY(A1)` for `A1#`, `_xlfn.SINGLE(x)` for `@x`, `Sales[[#This Row],[Net]]` for `[@Net]`.

import { parseStructRef, stringifyStructRef, tokenTypes } from "@borgar/fx";
import { storedFunctionName } from "./functions.ts";
import { declaredNames, isOperator, joinTokens, operandEnd, placeTokens } from "./tokens.ts";

const FILE_PREFIXES = /^(_xl(fn|ws|pm|udf)\.)+/i;

/** `enclosingTable` is the table that the formula's cell is in. */
export function fromStoredForm(stored: string, enclosingTable?: string): string {
  if (!/_xl|\[/i.test(stored)) return stored;
  const tokens = placeTokens(stored);
  tokens.forEach((token, index) => {
    if (token.type === tokenTypes.REF_STRUCT) token.value = shownTableReference(token.value, enclosingTable);
    if (token.type !== tokenTypes.FUNCTION && token.type !== tokenTypes.REF_NAMED) return;
    const name = token.value = token.value.replace(FILE_PREFIXES, "");
    if (token.type !== tokenTypes.FUNCTION || (name !== "ANCHORARRAY" && name !== "SINGLE")) return;
    const end = operandEnd(tokens, index);
    token.value = name === "SINGLE" ? "@" : "";
    if (operandEnd(tokens, index + 2) !== end - 1) return;
    tokens[index + 1]!.value = "";
    tokens[end]!.value = name === "SINGLE" ? "" : "#";
  });
  return joinTokens(tokens);
}

export function toStoredForm(text: string, enclosingTable?: string): string {
  const tokens = placeTokens(text);
  const variables = declaredNames(tokens);
  const stored = tokens.map(({ type, value }) => {
    if (type === tokenTypes.REF_STRUCT) return storedTableReference(value, enclosingTable);
    if (type !== tokenTypes.FUNCTION && type !== tokenTypes.REF_NAMED) return value;
    if (variables.has(value.toUpperCase())) return `_xlpm.${value}`;
    return type === tokenTypes.FUNCTION ? storedFunctionName(value) : value;
  });
  tokens.forEach((token, index) => {
    if (isOperator(token, "#")) stored.splice(index - 1, 2, `_xlfn.ANCHORARRAY(${stored[index - 1]})`, "");
    if (isOperator(token, "@")) {
      stored[index] = "_xlfn.SINGLE(";
      stored[operandEnd(tokens, index + 1)] += ")";
    }
  });
  return stored.join("");
}

function shownTableReference(text: string, enclosingTable: string | undefined): string {
  const reference = parseStructRef(text);
  if (!reference) return text;
  const { table = "", columns = [], sections = [] } = reference;
  if (columns.length === 0) return sections.length === 0 ? table : text;
  const isOwn = table === enclosingTable && sections.every((section) => section === "this row");
  return stringifyStructRef({ ...reference, table: isOwn ? "" : table });
}

function storedTableReference(text: string, enclosingTable: string | undefined): string {
  const reference = parseStructRef(text);
  if (!reference) return text;
  return stringifyStructRef({ ...reference, table: reference.table || enclosingTable }, { thisRow: true });
}
