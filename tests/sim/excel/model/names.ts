import { addChild, child } from "../../ooxml/xml.ts";
import { invalidArgument } from "../../protocol/errors.ts";
import { isWellFormed } from "../formula/entry.ts";
import { toStoredForm } from "../formula/stored_form.ts";
import { type Book, type DefinedName, sameName } from "./book.ts";
import { alreadyExists } from "./renaming.ts";
import { drop, ensureChild, setAttributes, tidyList } from "./sections.ts";
import type { Sheet } from "./sheet.ts";

// From ECMA-376's CT_Workbook.
export const WORKBOOK_ORDER =
  ("sheets functionGroups externalReferences definedNames calcPr oleSize customWorkbookViews " +
    "pivotCaches smartTagPr smartTagTypes webPublishing fileRecoveryPr webPublishObjects extLst").split(" ");

export const VALID_NAME = /^(?![A-Z]{1,3}\d+$)[\p{L}_\\][\p{L}\p{N}_.]*$/iu;

export function recalculateUsers(book: Book, name: string): void {
  book.calculator.forgetDependencies();
  const mentions = (text: string) => text.toLowerCase().includes(name.toLowerCase());
  for (const sheet of book.sheets) {
    for (const formula of sheet.formulas) if (mentions(formula.text)) book.calculator.formulaEntered(formula);
  }
}

function storedFormula(formula: string): string {
  const text = formula.replace(/^=/, "");
  if (!isWellFormed(text)) throw invalidArgument();
  return toStoredForm(text);
}

/** Undefined deletes the name. Formulas that use it keep their text. */
export function redefineName(book: Book, { name, element }: DefinedName, formula: string | undefined): void {
  if (formula === undefined) drop(element);
  else element.textContent = storedFormula(formula);
  tidyList(child(book.contents.edit(book.contents.mainPart), "definedNames"));
  book.readNames();
  recalculateUsers(book, name);
}

export function addName(book: Book, name: string, formula: string, scope?: Sheet): DefinedName {
  if (!VALID_NAME.test(name)) throw invalidArgument();
  if (book.findTable(name) || book.names.some((each) => each.scope === scope && sameName(each.name, name))) {
    throw alreadyExists();
  }
  const text = storedFormula(formula);
  const list = ensureChild(book.contents.edit(book.contents.mainPart), "definedNames", WORKBOOK_ORDER);
  const element = addChild(list, "definedName", { name: name.replace(/^Print_(Area|Titles)$/, "_xlnm.$&") });
  setAttributes(element, { localSheetId: scope && book.tabs.indexOf(scope.entry) }).textContent = text;
  book.readNames();
  recalculateUsers(book, name);
  return book.names.at(-1)!;
}
