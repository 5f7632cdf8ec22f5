import { tokenize, tokenTypes } from "@borgar/fx";
import type { Caller } from "../../host/application.ts";
import { HostError, notImplemented } from "../../protocol/errors.ts";
import { HostObject, NamedCollection } from "../../protocol/host_object.ts";
import { resolveReference } from "../formula/references.ts";
import { isOperator, splitSheetPrefix } from "../formula/tokens.ts";
import { areaAt } from "../model/area.ts";
import type { Book, DefinedName } from "../model/book.ts";
import { attribute, type Element } from "../../ooxml/xml.ts";
import { addName, redefineName } from "../model/names.ts";
import type { Sheet } from "../model/sheet.ts";
import { Range, typeOf } from "./range.ts";

const MAY_RETURN_REFERENCE = /^(OFFSET|INDIRECT|INDEX)\(/i;

class NamedItem extends HostObject {
  constructor(
    private readonly caller: Caller,
    private readonly book: Book,
    private readonly definition: DefinedName,
  ) {
    super();
  }

  get _Id(): string {
    return this.name;
  }

  get name(): string {
    return this.definition.name;
  }

  get formula(): string {
    return `=${this.definition.text}`;
  }

  set formula(formula: string) {
    redefineName(this.book, this.definition, formula);
  }

  get comment(): string {
    return attribute(this.definition.element, "comment") ?? "";
  }

  set comment(comment: string) {
    this.edit().setAttribute("comment", comment);
  }

  delete(): void {
    redefineName(this.book, this.definition, undefined);
  }

  private edit(): Element {
    this.book.contents.edit(this.book.contents.mainPart);
    return this.definition.element;
  }

  get visible(): boolean {
    return !this.definition.hidden;
  }

  set visible(visible: boolean) {
    this.edit().setAttribute("hidden", String(Number(!visible)));
    this.book.readNames();
  }

  get scope(): string {
    return this.definition.scope ? "Worksheet" : "Workbook";
  }

  get type(): string {
    if (this.place || this.isComputedRange) return "Range";
    // Assumed: a reference into another workbook, which is closed, is an error.
    if (splitSheetPrefix(this.definition.text).sheetName?.startsWith("[")) return "Error";
    const [value = null, ...more] = this.book.calculator.calculate(this.definition.text, this.home).flat();
    if (more.length > 0) return "Array";
    return Number.isInteger(value) ? "Integer" : typeOf(value);
  }

  getRangeOrNullObject(): Range | null {
    const { place } = this;
    if (!place && this.isComputedRange) {
      throw notImplemented(`the range of a name defined as ${this.formula}`);
    }
    return place ? new Range(this.caller, place.sheet, place.area) : null;
  }

  /** The typings say that this throws for anything but a range. Assumed: the code. */
  getRange(): Range {
    const range = this.getRangeOrNullObject();
    if (!range) {
      throw new HostError("InvalidOperation", "This operation is not permitted for the current object.");
    }
    return range;
  }

  private get home(): Sheet {
    return this.definition.scope ?? this.book.activeSheet;
  }

  private get place() {
    return resolveReference(this.definition.text, { sheet: this.home, area: areaAt(0, 0) });
  }

  /** Several areas, as print titles have, or a function that returns a reference. */
  private get isComputedRange(): boolean {
    const tokens = tokenize(this.definition.text);
    const isUnion = tokens.length > 1 &&
      tokens.every((token) => isOperator(token, ",") || token.type.startsWith(tokenTypes.REF_RANGE));
    return isUnion || MAY_RETURN_REFERENCE.test(this.definition.text);
  }
}

/** A workbook's collection has only the names of the whole workbook (the typings). */
export class NamedItemCollection extends NamedCollection<NamedItem> {
  constructor(private readonly caller: Caller, private readonly book: Book, private readonly sheet?: Sheet) {
    super();
  }

  add(name: string, reference: string): NamedItem {
    if (typeof reference !== "string") throw notImplemented("naming a Range object");
    return new NamedItem(this.caller, this.book, addName(this.book, name, reference, this.sheet));
  }

  get items(): NamedItem[] {
    const { caller, book, sheet } = this;
    return book.names.filter(({ scope }) => scope === sheet).map((name) => new NamedItem(caller, book, name));
  }
}
