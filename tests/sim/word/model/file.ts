import type { Package } from "../../ooxml/package.ts";
import { notImplemented } from "../../protocol/errors.ts";
import type { Span } from "./text.ts";
import {
  attribute,
  child,
  children,
  type Element,
  ensure,
  every,
  isOn,
  make,
  NAMESPACES,
  remove,
} from "./wml.ts";

export const USER = "Sim User";

const NOTE_SEPARATORS = (kind: string) =>
  ["separator", "continuationSeparator"].map((type, at) =>
    `<w:${kind} w:type="${type}" w:id="${at - 1}"><w:p><w:r><w:${type}/></w:r></w:p></w:${kind}>`
  ).join("");

/** An open document: its package, and what Word holds beside it. */
export class WordFile {
  readonly body: Element;
  readonly main: string;
  selection?: Span;
  saved = true;
  /** Goes up with every change. */
  version = 0;
  /** What has been typed into controls that are bound to data, by their bindings. */
  readonly boundValues = new Map<string, string>();
  private readonly paths = new Map<unknown, string>();
  private readonly sides = new Map<string, Element>();
  private lastId?: number;

  constructor(readonly contents: Package) {
    this.main = contents.mainPart;
    this.body = child(this.part(this.main), "body")!;
    if (this.body.prefix !== "w") throw notImplemented("documents whose markup has another prefix than w");
  }

  part(path: string): Element {
    const root = this.contents.xml(path);
    this.paths.set(root.ownerDocument, path);
    return root;
  }

  pathOf(element: Element): string {
    return this.paths.get(element.ownerDocument)!;
  }

  /** Says that the element's part is being changed. */
  edit(element: Element): Element {
    this.contents.edit(this.pathOf(element));
    this.saved = false;
    this.version++;
    return element;
  }

  /** The root of the styles, comments or another part beside the main one. */
  side(kind: string): Element | undefined {
    if (!this.sides.has(kind)) {
      const [path] = this.contents.related(this.main, kind);
      if (path) this.sides.set(kind, this.part(path));
    }
    return this.sides.get(kind);
  }

  editSide(kind: string): Element {
    if (!this.side(kind)) {
      const root = kind === "commentsExtended" ? "w15:commentsEx" : `w:${kind}`;
      const content = kind.endsWith("notes") ? NOTE_SEPARATORS(kind.slice(0, -1)) : "";
      const id = this.addPart(`word/${kind}.xml`, kind, `<${root} ${NAMESPACES}>${content}</${root}>`);
      if (kind === "commentsExtended") {
        children(this.contents.editRelationships(this.main)).find((link) => attribute(link, "Id") === id)!
          .setAttribute("Type", "http://schemas.microsoft.com/office/2011/relationships/commentsExtended");
      }
    }
    return this.edit(this.side(kind)!);
  }

  addPart(path: string, kind: string, xml: string): string {
    return this.contents.add({ path, contentType: `wordprocessingml.${kind}`, source: this.main, kind, xml });
  }

  /** A footnote, endnote or comment. */
  remark(kind: string, id: string | undefined): Element | undefined {
    return children(this.side(`${kind}s`)).find((each) => attribute(each, "w:id") === id);
  }

  /** Unused by any annotation. */
  newId(): number {
    this.lastId ??= [
      this.body,
      ...["comments", "footnotes", "endnotes"].flatMap((kind) => this.side(kind) ?? []),
    ]
      .flatMap((root) => every(root, /./)).reduce(
        (most, each) => Math.max(most, Number(attribute(each, "w:id") ?? 0)),
        0,
      );
    return ++this.lastId;
  }

  setting(name: string): boolean {
    return isOn(child(this.side("settings"), name));
  }

  set(name: string, on: boolean): void {
    if (on === this.setting(name)) return;
    remove(child(this.editSide("settings"), name));
    if (on) ensure(this.editSide("settings"), name);
  }

  get tracking(): boolean {
    return this.setting("trackRevisions");
  }

  revision(near: Element, name: string): Element {
    return make(near, name, { id: this.newId(), author: USER, date: now() });
  }
}

export function now(): string {
  return new Date().toISOString().replace(/:\d\d\.\d+/, ":00");
}
