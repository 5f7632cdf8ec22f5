import { attribute, child, children, type Element, escapeXml, isTrue } from "../../ooxml/xml.ts";
import { invalidArgument, notImplemented } from "../../protocol/errors.ts";
import { HostObject } from "../../protocol/host_object.ts";
import { choose, ensure, FILLS, place, solidFill, textBody } from "../model/markup.ts";
import type { Page } from "../model/page.ts";
import { isolate, piecesOf, replaceText, textIn } from "../model/text.ts";

const ALIGNMENTS: Record<string, string> = { Left: "l", Center: "ctr", Right: "r", Justify: "just" };

/** The text of a shape or a table cell. */
export class Story {
  constructor(private readonly page: Page, private readonly owner: Element) {}

  get text(): string {
    return textIn(child(this.owner, "txBody"));
  }

  edit(): Element {
    this.page.touch();
    const prefix = this.owner.localName === "tc" ? "a" : "p";
    return child(this.owner, "txBody") ?? place(this.owner, textBody("", undefined, prefix));
  }
}

class ShapeFont extends HostObject {
  constructor(private readonly edit: () => Element[]) {
    super();
  }

  get bold(): boolean | null {
    const values = new Set(this.edit().map((font) => isTrue(attribute(font, "b"))));
    return values.size === 1 ? [...values][0]! : null;
  }

  set bold(value: boolean) {
    this.setAll("b", Number(value));
  }

  set italic(value: boolean) {
    this.setAll("i", Number(value));
  }

  set underline(style: string) {
    this.setAll("u", choose({ None: "none", Single: "sng", Double: "dbl" }, style));
  }

  set size(points: number) {
    if (!(points >= 1 && points <= 4000)) throw invalidArgument();
    this.setAll("sz", Math.round(points * 100));
  }

  set color(colour: string) {
    for (const font of this.edit()) place(font, solidFill(colour), FILLS);
  }

  set name(name: string) {
    for (const font of this.edit()) place(font, `<a:latin typeface="${escapeXml(name)}"/>`, ["latin"]);
  }

  private setAll(name: string, value: string | number): void {
    for (const font of this.edit()) font.setAttribute(name, String(value));
  }
}

class BulletFormat extends HostObject {
  constructor(private readonly edit: () => Element[]) {
    super();
  }

  set visible(visible: boolean) {
    for (const properties of this.edit()) {
      place(properties, visible ? '<a:buChar char="•"/>' : "<a:buNone/>", [
        "buNone",
        "buChar",
        "buAutoNum",
        "buBlip",
      ]);
    }
  }
}

class ParagraphFormat extends HostObject {
  constructor(private readonly edit: () => Element[]) {
    super();
  }

  get bulletFormat(): BulletFormat {
    return new BulletFormat(this.edit);
  }

  get horizontalAlignment(): string {
    const own = attribute(this.edit()[0], "algn");
    const name = Object.keys(ALIGNMENTS).find((each) => ALIGNMENTS[each] === own);
    if (!name) throw notImplemented("reading an inherited alignment");
    return name;
  }

  set horizontalAlignment(name: string) {
    const value = choose(ALIGNMENTS, name);
    for (const properties of this.edit()) properties.setAttribute("algn", value);
  }

  /** Assumed: levels count from 0, as in the file. */
  get indentLevel(): number {
    return Number(attribute(this.edit()[0], "lvl") ?? 0);
  }

  set indentLevel(level: number) {
    if (!(Number.isInteger(level) && level >= 0 && level <= 8)) throw invalidArgument();
    for (const properties of this.edit()) properties.setAttribute("lvl", String(level));
  }
}

export type SelectText = (range: { start: number; length: number }) => void;

export class TextRange extends HostObject {
  /** With no length it is the whole text, however that changes. */
  constructor(
    private readonly story: Story,
    private readonly select?: SelectText,
    readonly start = 0,
    private readonly fixedLength?: number,
  ) {
    super();
  }

  get length(): number {
    return this.fixedLength ?? this.story.text.length;
  }

  get text(): string {
    return this.story.text.slice(this.start, this.end);
  }

  set text(text: string) {
    replaceText(this.story.edit(), this.start, this.end, text);
  }

  get font(): ShapeFont {
    return new ShapeFont(() =>
      isolate(this.story.edit(), this.start, this.end + (this.fixedLength === undefined ? 1 : 0))
        .map(({ element, paragraph }) => ensure(element, element === paragraph ? "a:endParaRPr" : "a:rPr"))
    );
  }

  get paragraphFormat(): ParagraphFormat {
    return new ParagraphFormat(() => {
      const body = this.story.edit();
      const last = Math.max(this.start, this.end - 1);
      const touched = piecesOf(body).filter(({ start, text }) =>
        start <= last && start + text.length > this.start
      );
      const paragraphs = this.fixedLength === undefined
        ? children(body, "p")
        : touched.map(({ paragraph }) => paragraph);
      return paragraphs.map((paragraph) => ensure(paragraph, "a:pPr"));
    });
  }

  getSubstring(start: number, length = this.length - start): TextRange {
    if (start < 0 || length < 0 || start + length > this.length) throw invalidArgument();
    return new TextRange(this.story, this.select, this.start + start, length);
  }

  setSelected(): void {
    this.select?.({ start: this.start, length: this.length });
  }

  private get end(): number {
    return this.start + this.length;
  }
}

export class TextFrame extends HostObject {
  constructor(private readonly story: Story, private readonly select: SelectText) {
    super();
  }

  get textRange(): TextRange {
    return new TextRange(this.story, this.select);
  }

  get hasText(): boolean {
    return this.story.text !== "";
  }

  set verticalAlignment(name: string) {
    this.properties.setAttribute("anchor", choose({ Top: "t", Middle: "ctr", Bottom: "b" }, name));
  }

  set wordWrap(wraps: boolean) {
    this.properties.setAttribute("wrap", wraps ? "square" : "none");
  }

  /** Only the setting is stored: nothing here lays out text. */
  set autoSizeSetting(name: string) {
    const settings = {
      AutoSizeNone: "noAutofit",
      AutoSizeTextToFitShape: "normAutofit",
      AutoSizeShapeToFitText: "spAutoFit",
    };
    place(this.properties, `<a:${choose(settings, name)}/>`, Object.values(settings));
  }

  private get properties(): Element {
    return ensure(this.story.edit(), "a:bodyPr");
  }
}
