import { invalidArgument, itemNotFound } from "../../protocol/errors.ts";
import { HostObject } from "../../protocol/host_object.ts";
import type { WordFile } from "../model/file.ts";
import { insertOoxml } from "../model/flat_import.ts";
import { restyleParagraph } from "../model/formatting.ts";
import { labelsOf } from "../model/numbering.ts";
import { deleteParagraph, deleteSpan } from "../model/removal.ts";
import { builtInStyle, styleNamed } from "../model/styles.ts";
import { lengthOf, search, spanOf, textOf } from "../model/text.ts";
import { addParagraph, replaceText, typeText } from "../model/typing.ts";
import {
  assign,
  attribute,
  closest,
  type Element,
  ensure,
  every,
  paragraphsIn,
  storyOf,
} from "../model/wml.ts";
import { found } from "./collections.ts";
import { commentsIn } from "./comment.ts";
import { Font, oneOf, ShadingUniversal } from "./font.ts";
import { notesIn } from "./note.ts";
import { Range } from "./range.ts";
import { parentCell, parentTable } from "./table.ts";

export class SearchOptions extends HostObject {
  matchCase = false;
}

class ListItem extends HostObject {
  constructor(private readonly label: () => string) {
    super();
  }

  get listString() {
    return this.label();
  }
}

/** Updating one needs Word's page layout, so it has no members. */
class Field extends HostObject {}

export function insertBeside(file: WordFile, block: Element, text: string, location: string): Paragraph {
  return new Paragraph(
    file,
    addParagraph(file, block, oneOf({ Before: "Before", After: "After" } as const, location), text),
  );
}

export function searchIn(
  file: WordFile,
  paragraphs: Element[],
  text: string,
  options?: SearchOptions,
) {
  const spans = paragraphs.flatMap((paragraph) => search(paragraph, text, options?.matchCase ?? false));
  return found("Range", spans.map((span) => new Range(file, span)));
}

export class Paragraph extends HostObject {
  constructor(private readonly file: WordFile, private readonly held: Element) {
    super();
  }

  private get element(): Element {
    return storyOf(this.held) === this.held ? itemNotFound() : this.held;
  }

  private get whole() {
    return spanOf(this.element, 0, this.element, lengthOf(this.element), true);
  }

  get text() {
    const at = (offset: number) => ({ paragraph: this.element, offset, isStart: false });
    return textOf({ start: at(0), end: at(Infinity) });
  }

  get tableNestingLevel() {
    let level = 0;
    for (let table = closest(this.element, "tbl"); table; table = closest(table, "tbl")) level++;
    return level;
  }

  get parentTable() {
    return parentTable(this.file, this.element);
  }

  get parentTableCell() {
    return parentCell(this.file, this.element);
  }

  get listItemOrNullObject() {
    const label = labelsOf(this.file).get(this.element);
    return label ? new ListItem(label) : null;
  }

  get font() {
    return new Font(this.file, () => this.whole);
  }

  get shading() {
    return new ShadingUniversal((change) => restyleParagraph(this.file, this.element, change));
  }

  get fields() {
    const starts = every(this.element, /^fld(Char|Simple)$/).filter((mark) =>
      (attribute(mark, "w:fldCharType") ?? "begin") === "begin"
    );
    return found("Field", starts.map(() => new Field()));
  }

  get footnotes() {
    return notesIn(this.file, this.element, "footnote");
  }

  get endnotes() {
    return notesIn(this.file, this.element, "endnote");
  }

  getComments() {
    return commentsIn(this.file, this.element);
  }

  getNext() {
    const all = paragraphsIn(storyOf(this.element));
    return new Paragraph(this.file, all[all.indexOf(this.element) + 1] ?? itemNotFound());
  }

  getRange(location = "Whole") {
    const [length, { element }] = [lengthOf(this.element), this];
    const [from, to] = oneOf({
      Whole: [0, length],
      Content: [0, length],
      Start: [0, 0],
      End: [length, length],
    }, location);
    return new Range(this.file, spanOf(element, from, element, to, location === "Whole"));
  }

  search(text: string, options?: SearchOptions) {
    return searchIn(this.file, [this.element], text, options);
  }

  select() {
    this.getRange().select();
  }

  insertText(text: string, location: string) {
    if (location === "Replace") {
      return new Range(this.file, replaceText(this.file, spanOf(this.element), text));
    }
    const offset = oneOf({ Start: 0, End: lengthOf(this.element) }, location);
    return new Range(this.file, typeText(this.file, this.element, offset, "paragraph", text));
  }

  insertParagraph(text: string, location: string) {
    return insertBeside(this.file, this.element, text, location);
  }

  insertOoxml(xml: string, location: string) {
    if (!["Start", "End", "Replace"].includes(location)) throw invalidArgument();
    if (location === "Replace") this.clear();
    insertOoxml(this.file, this.element, location === "Start" ? 0 : lengthOf(this.element), xml);
    return this.getRange("Content");
  }

  clear() {
    deleteSpan(this.file, spanOf(this.element));
  }

  delete() {
    deleteParagraph(this.file, this.element);
  }

  private put(name: string, values: Record<string, string | number>, ...overridden: string[]) {
    restyleParagraph(this.file, this.element, (properties) => {
      for (const old of overridden) ensure(properties, name).removeAttribute(`w:${old}`);
      assign(ensure(properties, name), values);
    });
  }

  set style(name: string) {
    this.put("pStyle", { val: styleNamed(this.file, name) });
  }

  set styleBuiltIn(name: string) {
    this.put("pStyle", { val: builtInStyle(this.file, name) });
  }

  set alignment(side: string) {
    this.put("jc", {
      val: oneOf({ Left: "left", Centered: "center", Right: "right", Justified: "both" }, side),
    });
  }

  set spaceBefore(points: number) {
    this.put("spacing", { before: twips(points) }, "beforeAutospacing");
  }

  set spaceAfter(points: number) {
    this.put("spacing", { after: twips(points) }, "afterAutospacing");
  }

  /** Word's dialog shows this divided by 12 (the typings). */
  set lineSpacing(points: number) {
    this.put("spacing", { line: twips(points), lineRule: "auto" });
  }

  set leftIndent(points: number) {
    this.put("ind", { left: twips(points) });
  }

  set rightIndent(points: number) {
    this.put("ind", { right: twips(points) });
  }

  set firstLineIndent(points: number) {
    this.put(
      "ind",
      { [points < 0 ? "hanging" : "firstLine"]: twips(Math.abs(points)) },
      "hanging",
      "firstLine",
    );
  }
}

export function twips(points: number): number {
  return Math.round(points * 20);
}
