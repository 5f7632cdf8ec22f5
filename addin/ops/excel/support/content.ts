import type { CellValue } from "../../../../src/catalog/excel/fields.ts";
import { inert, quote } from "../../../../src/protocol/text.ts";
import { type DateShift, isDateFormat, serialToIso } from "./dates.ts";

/**
 * Exactly what a cell holds, as it would be typed: `""` for nothing, `'text`, `=formula`, `#N/A`, a number
 * or a boolean. Stored in checkpoints.
 */
export type Content = string | number | boolean;

/** A cell as Excel reports it. */
export interface Reported {
  value: string | number | boolean;
  type: string;
  format: string;
  formula?: string | number | boolean;
}

/** Excel turns much that has a digit into a number or date, and much that starts with a sign into a formula. */
const SAFE_AS_TYPED = /^(?!(?:true|false)\s*$)\p{L}\P{N}*$/iu;

export function isFormula(content: Content | null): content is `=${string}` {
  return typeof content === "string" && content.startsWith("=");
}

export function isText(content: Content | null): content is `'${string}` {
  return typeof content === "string" && content.startsWith("'");
}

export function contentOf({ value, type, formula = value }: Reported): Content {
  // Excel reports text such as =A1 without its apostrophe; a real formula differs from its value.
  // A cell that only shows part of a spill has a value and no formula.
  if (typeof formula !== "string" || formula === "") return formula;
  if (formula.startsWith("=") && formula !== value) return formula;
  return type === "Error" ? formula : `'${formula}`;
}

/** What to hand Excel so that it stores this content. The apostrophe goes where it is not needed, as users see it. */
export function inputOf(content: Content): Content {
  return isText(content) && SAFE_AS_TYPED.test(content.slice(1)) ? content.slice(1) : content;
}

export function valueOf({ value, type, format }: Reported, shift: DateShift): CellValue {
  if (type === "Empty") return null;
  return typeof value === "number" && isDateFormat(format) ? serialToIso(value, shift) ?? value : value;
}

/** Whether Excel stored what was asked, allowing for its fifteen digits and its own spelling of formulas. */
export function arrived(asked: Content, stored: Content): boolean {
  if (isFormula(asked)) return isFormula(stored);
  if (typeof asked === "number" && typeof stored === "number") {
    return Math.abs(asked - stored) <= Math.abs(asked) * 1e-14;
  }
  if (isText(asked) && isText(stored)) {
    return asked.replace(/\r\n?/g, "\n") === stored.replace(/\r\n?/g, "\n");
  }
  return asked === stored;
}

export function showContent(content: Content): string {
  return content === ""
    ? "empty"
    : isText(content)
    ? quote(content.slice(1), 40)
    : inert(String(content).slice(0, 60));
}

/** A number that changes when the cells do. `earlier` is the digest of those that came before them. */
export function digestOf(cells: unknown[][], earlier = 0): number {
  let digest = earlier;
  for (const character of JSON.stringify(cells)) digest = Math.imul(digest, 31) + character.charCodeAt(0) | 0;
  return digest;
}
