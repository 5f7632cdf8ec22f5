import { isFunction, isReference, stringifyTokens, type Token, tokenize, tokenTypes } from "@borgar/fx";
import { translateTokensToA1, translateTokensToR1C1 } from "@borgar/fx";
import { BridgeError } from "../../../../src/protocol/errors.ts";
import { quote } from "../../../../src/protocol/text.ts";

const LONGEST_FORMULA = 8192;

/** Functions that fetch from, send to or run something outside the workbook. */
const OUTSIDE_FUNCTIONS = new Set(
  ("WEBSERVICE IMAGE RTD DDE CALL REGISTER REGISTER.ID EXEC SQL.REQUEST STOCKHISTORY TRANSLATE DETECTLANGUAGE " +
    "COPILOT PY IMPORTTEXT IMPORTCSV").split(" "),
);

/** `[Book]Sheet!A1`, `'[Book]Sheet'!A1` or `Book.xlsx!Name`. */
const OTHER_WORKBOOK = /^(?:'[^!]*\[|\[[^\]]*\][^[\]]*!|'?[^![]*\.(?:xl[a-z]{1,2}|csv|ods)'?!)/i;

/** Most formulas hold none of these, and need no tokenizing. */
const WORTH_A_LOOK = new RegExp(
  `[;|[\\\\]|'.*/|\\.(xl|csv|ods)|\\b(_xl\\w+\\.)?(${[...OUTSIDE_FUNCTIONS].join("|")})\\b`,
  "is",
);

/** A quoted prefix, after whatever else can hold an apostrophe: a string, or a table's column. */
const QUOTED_PREFIX = /"[^"]*"|\[(?:'.|[^[\]'])*\]|'(?:[^']|'')*'!/gs;

/** The tokenizer breaks up `'C:\Q1\[Book]Sheet'!A1`, so stand-ins take paths' places until they are unmasked. */
export function maskPaths(formula: string): [masked: string, unmask: (text: string) => string] {
  const paths: string[] = [];
  const masked = formula.replace(
    QUOTED_PREFIX,
    (found) => found[0] === "'" && /[\\/]/.test(found) ? `'[path ${paths.push(found) - 1}]sheet'!` : found,
  );
  const unmask = (text: string): string =>
    text.replace(/'\[path (\d+)\]sheet'!/g, (found, index) => paths[index] ?? found);
  return [masked, unmask];
}

function reachOf(token: Token, next: Token | undefined): string | undefined {
  const name = token.value.toUpperCase().replace(/^(_XL\w+\.)+/, "");
  // A function can also be passed by name, as in MAP(A1:A9, WEBSERVICE).
  const isBareName = token.type === tokenTypes.REF_NAMED && /^(WEBSERVICE|IMAGE)$/.test(name);
  if ((isFunction(token) || isBareName) && OUTSIDE_FUNCTIONS.has(name)) return name;
  // The tokenizer splits `[1]!Name`, a name in another workbook, after the bracket.
  if (token.value.endsWith("]") && next?.value.startsWith("!")) return "a link to another workbook";
  // It gives up on a quoted prefix that no sheet could be named, such as a path with a drive or a URL.
  if (token.type === tokenTypes.UNKNOWN && token.value.startsWith("'")) return "a link to another workbook";
  if (token.type === tokenTypes.UNKNOWN && token.value.includes("|")) return "a DDE link";
  const isPrefixed = isReference(token) || token.type === tokenTypes.CONTEXT ||
    token.type === tokenTypes.CONTEXT_QUOTE;
  return isPrefixed && OTHER_WORKBOOK.test(token.value) ? "a link to another workbook" : undefined;
}

export function assertFormulaAllowed(formula: string, allowExternal: boolean | undefined): void {
  if (formula.length > LONGEST_FORMULA) {
    throw new BridgeError("invalid_argument", `A formula may have at most ${LONGEST_FORMULA} characters.`);
  }
  if (!WORTH_A_LOOK.test(formula)) return;
  let inArray = false;
  const tokens = tokenize(maskPaths(formula)[0]);
  for (const [index, token] of tokens.entries()) {
    if (token.value === "{" || token.value === "}") inArray = token.value === "{";
    if (token.value === ";" && !inArray) {
      throw new BridgeError(
        "invalid_argument",
        `${quote(formula)} has ";" between arguments. Formulas use English syntax: English function names, ` +
          "commas between arguments and a decimal point.",
      );
    }
    const reach = allowExternal ? undefined : reachOf(token, tokens[index + 1]);
    if (reach) {
      const message = `${
        quote(formula)
      } reaches outside the workbook (${reach}). Pass allow_external if that is meant.`;
      throw new BridgeError("invalid_argument", message);
    }
  }
}

/** The formula as Excel would copy it from `origin` to any other cell. */
export function copier(formula: string, origin: string): (cell: string) => string {
  const [masked, unmask] = maskPaths(formula);
  const relative = translateTokensToR1C1(tokenize(masked), origin);
  return (cell) => unmask(stringifyTokens(translateTokensToA1(relative, cell, { wrapEdges: false })));
}
