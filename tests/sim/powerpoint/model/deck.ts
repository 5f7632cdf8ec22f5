import { posix } from "node:path";
import { Package } from "../../ooxml/package.ts";
import {
  addChild,
  attribute,
  child,
  children,
  descendants,
  type Element,
  relationshipId,
} from "../../ooxml/xml.ts";
import { at, build, detach, ensure } from "./markup.ts";
import { Page } from "./page.ts";

/** A page with its entry in the list that holds it. */
export interface Listed {
  /** Source: insert-slides-into-presentation.md. Assumed: the creation id is 0 where there is none. */
  id: string;
  entry: Element;
  page: Page;
}

export function retarget(link: Element, source: string, target: string): void {
  link.setAttribute("Target", posix.relative(posix.dirname(`/${source}`), `/${target}`));
}

/** The slides of a package, and what the user has selected among them. */
export class Deck {
  selection: { slides?: string[]; shapes: string[]; text?: { start: number; length: number } } = {
    shapes: [],
  };
  isOnline = false;
  private cachedSlides?: Listed[];
  private lastNumber: number;

  constructor(readonly contents: Package) {
    this.lastNumber = Math.max(255, ...this.slides.map(({ id }) => parseInt(id)));
  }

  get root(): Element {
    return this.contents.xml(this.contents.mainPart);
  }

  get slides(): Listed[] {
    return this.cachedSlides ??= this.listed(this.contents.mainPart, "sldIdLst");
  }

  get masters(): Listed[] {
    return this.listed(this.contents.mainPart, "sldMasterIdLst");
  }

  layoutsOf(master: Page): Listed[] {
    return this.listed(master.path, "sldLayoutIdLst");
  }

  /** Assumed: a slide's number is never given out twice while the presentation is open. */
  enlist(path: string, index: number): void {
    const { contents } = this;
    const list = ensure(contents.edit(contents.mainPart), "p:sldIdLst");
    const link = contents.relate(contents.mainPart, "slide", path);
    this.position(build(list, `<p:sldId id="${++this.lastNumber}" r:id="${link}"/>`), index);
  }

  /** Assumed: a slide joins the section of the one before it. */
  position(entry: Element, index: number): void {
    this.unlist(entry);
    const list = child(this.root, "sldIdLst")!;
    const others = children(list);
    list.insertBefore(entry, others[index] ?? null);
    const previous = this.inSections(others[index - 1]);
    const section = previous?.parentNode as Element ??
      descendants(child(this.root, "extLst") ?? list, "sldIdLst")[0];
    const next = previous ? children(section)[children(section).indexOf(previous) + 1] : children(section)[0];
    if (section) addChild(section, "sldId", { id: attribute(entry, "id")! }, next);
  }

  /** Assumed: links to a deleted slide go with it. */
  remove(slides: Listed[]): void {
    const { contents } = this;
    for (const { entry } of slides) this.unlist(entry);
    const gone = new Set(slides.map(({ page }) => page.path));
    const designs = this.masters.flatMap((master) => [master, ...this.layoutsOf(master.page)]);
    const sources = [...this.slides, ...designs].map(({ page }) => page.path);
    for (
      const source of [contents.mainPart, ...sources, ...contents.related(contents.mainPart, "viewProps")]
    ) {
      this.cutLinks(source, ({ path }) => gone.has(path));
    }
    contents.dropUnreachable();
  }

  /** A presentation of these slides alone, without tags or comments (OfficeDev/office-js#5989, #6867). */
  export(ids: string[]): Uint8Array {
    const copy = new Deck(new Package(this.contents.save()));
    for (const { page } of copy.slides.filter(({ id }) => ids.includes(id))) {
      copy.cutLinks(page.path, ({ kind }) => kind === "tags" || kind === "comments");
      descendants(page.root, "custDataLst").forEach(detach);
    }
    copy.remove(copy.slides.filter(({ id }) => !ids.includes(id)));
    return copy.contents.save();
  }

  private cutLinks(source: string, picks: (link: { kind: string; path: string }) => boolean): void {
    const ids = this.contents.relationships(source).filter(picks).map(({ id }) => id);
    if (ids.length === 0) return;
    const links = children(this.contents.editRelationships(source)).filter((link) =>
      ids.includes(attribute(link, "Id")!)
    );
    const users = descendants(this.contents.edit(source), "*").filter((each) =>
      ids.includes(relationshipId(each)!)
    );
    [...links, ...users].forEach(detach);
  }

  private inSections(entry: Element | undefined): Element | undefined {
    const extensions = child(this.root, "extLst");
    return extensions &&
      descendants(extensions, "sldId").find((each) => attribute(each, "id") === attribute(entry, "id"));
  }

  private unlist(entry: Element): void {
    this.contents.edit(this.contents.mainPart);
    this.cachedSlides = undefined;
    detach(this.inSections(entry));
    detach(entry);
  }

  private listed(source: string, list: string): Listed[] {
    const paths = new Map(this.contents.relationships(source).map(({ id, path }) => [id, path]));
    return children(child(this.contents.xml(source), list)).map((entry) => {
      const page = new Page(this.contents, paths.get(relationshipId(entry)!)!);
      const extensions = children(at(page.root, "cSld", "extLst"));
      const creation = extensions.map((extension) => child(extension, "creationId")).find(Boolean);
      return { id: `${entry.getAttribute("id")}#${attribute(creation, "val") ?? 0}`, entry, page };
    });
  }
}
