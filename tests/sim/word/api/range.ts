import { RELATIONSHIPS_NAMESPACE } from "../../ooxml/package.ts";
import { invalidArgument, itemNotFound, notImplemented } from "../../protocol/errors.ts";
import { HostObject } from "../../protocol/host_object.ts";
import type { WordFile } from "../model/file.ts";
import { addLink, insertOoxml } from "../model/flat_import.ts";
import { restyleText } from "../model/formatting.ts";
import { deleteSpan } from "../model/removal.ts";
import { builtInStyle } from "../model/styles.ts";
import { partsOf, type Point, type Span, spanOf, textOf } from "../model/text.ts";
import { bracket, enclose, replaceText, typeText } from "../model/typing.ts";
import {
  assign,
  attribute,
  child,
  closest,
  ensure,
  every,
  fromXml,
  make,
  paragraphsIn,
  remove,
  storyOf,
  unwrap,
} from "../model/wml.ts";
import { found } from "./collections.ts";
import { addComment } from "./comment.ts";
import { ContentControl } from "./content_control.ts";
import { Font, ShadingUniversal } from "./font.ts";
import { addNote } from "./note.ts";
import { Paragraph } from "./paragraph.ts";

export class Range extends HostObject {
  constructor(private readonly file: WordFile, readonly span: Span) {
    super();
  }

  get text() {
    return textOf(this.span);
  }

  getReviewedText(version = "Current") {
    if (version !== "Current") throw notImplemented("the original text");
    return textOf(this.span, true);
  }

  get font() {
    return new Font(this.file, () => this.span);
  }

  get shading() {
    return new ShadingUniversal((change) => restyleText(this.file, this.span, change));
  }

  get paragraphs() {
    return found("Paragraph", partsOf(this.span).map(([paragraph]) => new Paragraph(this.file, paragraph)));
  }

  /** `ItemNotFound` if the two have no union (the typings). */
  expandTo({ span: other }: Range) {
    const all = paragraphsIn(storyOf(this.span.start.paragraph));
    if (!all.includes(other.start.paragraph)) itemNotFound();
    const order = (a: Point, b: Point) =>
      all.indexOf(a.paragraph) - all.indexOf(b.paragraph) || a.offset - b.offset;
    const { start } = order(this.span.start, other.start) <= 0 ? this.span : other;
    const { end, mark } = order(this.span.end, other.end) > 0 ? this.span : other;
    // As in VBA, a range that runs into a table takes in the rest of the row (MicrosoftDocs/VBA-Docs#485).
    const row = closest(end.paragraph, "tr");
    if (row && closest(start.paragraph, "tc") !== closest(end.paragraph, "tc")) {
      return new Range(
        this.file,
        spanOf(start.paragraph, start.offset, paragraphsIn(row).at(-1), undefined, true),
      );
    }
    return new Range(this.file, spanOf(start.paragraph, start.offset, end.paragraph, end.offset, mark));
  }

  select() {
    this.file.selection = this.span;
  }

  delete() {
    deleteSpan(this.file, this.span);
  }

  insertText(text: string, location: string) {
    if (location === "Replace") return new Range(this.file, replaceText(this.file, this.span, text));
    if (!["Start", "Before", "End", "After"].includes(location)) throw invalidArgument();
    const atStart = location === "Start" || location === "Before";
    const { paragraph, offset } = atStart ? this.span.start : this.span.end;
    return new Range(this.file, typeText(this.file, paragraph, offset, atStart ? "right" : "left", text));
  }

  insertOoxml(xml: string, location: string) {
    if (location !== "Replace") throw notImplemented(`markup at a range's ${location}`);
    this.delete();
    const { paragraph, offset } = this.span.end;
    insertOoxml(this.file, paragraph, offset, xml);
    return this;
  }

  /** It deletes the links that are there, and "#" starts a place within the address (the typings). */
  set hyperlink(url: string) {
    const { paragraph } = this.span.start;
    const [Target, ...place] = url.split("#");
    const link = make(paragraph, "hyperlink", place.length > 0 ? { anchor: place.join("#") } : {});
    const id = addLink(this.file, this.file.pathOf(paragraph), {
      Type: `${RELATIONSHIPS_NAMESPACE}/hyperlink`,
      Target,
      TargetMode: "External",
    });
    link.setAttributeNS(RELATIONSHIPS_NAMESPACE, "r:id", id);
    const style = builtInStyle(this.file, "Hyperlink");
    for (const run of enclose(this.file, this.span, link)) {
      assign(ensure(run, "rPr", "rStyle"), { val: style });
    }
    every(link, /^hyperlink$/).slice(1).forEach(unwrap);
  }

  /** One of the same name is deleted first (the typings). */
  insertBookmark(name: string) {
    const marks = every(this.file.body, /^bookmark(Start|End)$/);
    const old = attribute(marks.find((mark) => attribute(mark, "w:name") === name), "w:id");
    marks.filter((mark) => attribute(mark, "w:id") === old).forEach(remove);
    const [id, near] = [this.file.newId(), this.span.start.paragraph];
    bracket(
      this.file,
      this.span,
      make(near, "bookmarkStart", { id, name }),
      make(near, "bookmarkEnd", { id }),
    );
  }

  insertComment(text: string) {
    return addComment(this.file, this.span, text);
  }

  insertFootnote(text = "") {
    return addNote(this.file, this.span, "footnote", text);
  }

  insertEndnote(text = "") {
    return addNote(this.file, this.span, "endnote", text);
  }

  insertContentControl(type = "RichText") {
    if (type !== "RichText") throw notImplemented(`adding a ${type} control`);
    const xml = `<w:sdt><w:sdtPr><w:id w:val="${
      1_000_000 + this.file.newId()
    }"/></w:sdtPr><w:sdtContent/></w:sdt>`;
    const control = fromXml(this.span.start.paragraph, xml);
    enclose(this.file, this.span, control, child(control, "sdtContent"));
    return new ContentControl(this.file, control);
  }
}
