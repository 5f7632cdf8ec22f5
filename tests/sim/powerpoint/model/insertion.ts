import { Buffer } from "node:buffer";
import { Package } from "../../ooxml/package.ts";
import { addChild, attribute, children } from "../../ooxml/xml.ts";
import { HostError, invalidArgument, notImplemented } from "../../protocol/errors.ts";
import { Deck, retarget } from "./deck.ts";
import { place } from "./markup.ts";
import type { Page } from "./page.ts";

export interface InsertOptions {
  formatting?: string;
  sourceSlideIds?: string[];
  targetSlideId?: string;
}

/** Source: insert-slides-into-presentation.md, which allows either half of an id alone. */
function indexOf(deck: Deck, wanted: string): number {
  const [number, creation] = wanted.split("#");
  const index = deck.slides.findIndex(({ id }) =>
    creation !== undefined && (!number || id.startsWith(`${number}#`)) &&
    (!creation || id.endsWith(`#${creation}`))
  );
  if (index < 0) throw new HostError("SlideNotFound", "The slide was not found.");
  return index;
}

/** Assumed: a layout is matched by name, and a master that the deck already has is not added again. */
function matchingLayout(deck: Deck, slide: Page, neighbour: Page | undefined, formatting?: string): Page {
  const layout = slide.parent!;
  const master = formatting === "UseDestinationTheme"
    ? neighbour?.parent?.parent ?? deck.masters[0]!.page
    : deck.masters.find(({ page }) => page.name === layout.parent!.name)?.page;
  const match = master && deck.layoutsOf(master).find(({ page }) => page.name === layout.name);
  if (!match) throw notImplemented("inserting a slide whose master or layout the presentation lacks");
  return match.page;
}

/** Copies a part and all that it leads to. `copied` has the parts that are in the destination already. */
function copyPart(from: Package, to: Package, path: string, copied: Map<string, string>): string {
  if (copied.has(path)) return copied.get(path)!;
  const copy = to.put(path, from.take(path));
  copied.set(path, copy);
  const targets = new Map(from.relationships(path).map((link) => [link.id, link]));
  for (const link of children(from.editRelationships(path))) {
    const attributes = Object.fromEntries([...link.attributes].map(({ name, value }) => [name, value]));
    const added = addChild(to.editRelationships(copy), "Relationship", attributes);
    const target = targets.get(attribute(link, "Id")!);
    // PowerPoint writes a link to a bookmark as an internal relationship that leads to no part.
    if (!target || target.kind === "hyperlink") continue;
    if (target.kind === "comments" || target.kind === "slide" && !copied.has(target.path)) {
      throw notImplemented("inserting a slide with comments or links to other slides");
    }
    retarget(added, copy, copyPart(from, to, target.path, copied));
  }
  return copy;
}

function open(base64: string): Deck {
  try {
    return new Deck(new Package(Buffer.from(base64, "base64")));
  } catch {
    throw invalidArgument();
  }
}

/** Refuses what cannot be inserted, and returns the insertion itself. */
export function planInsertion(deck: Deck, base64: string, options: InsertOptions): () => void {
  const source = open(base64);
  const [from, to] = [source.contents, deck.contents];
  const chosen = options.sourceSlideIds?.map((id) => indexOf(source, id));
  const slides = source.slides.filter((_, index) => chosen?.includes(index) ?? true);
  // Source: OfficeDev/office-js#6105.
  if (slides.some(({ id }) => deck.slides.some((existing) => existing.id === id))) throw invalidArgument();
  let index = options.targetSlideId === undefined ? 0 : indexOf(deck, options.targetSlideId) + 1;
  const neighbour = deck.slides[Math.max(index - 1, 0)]?.page;
  const layouts = slides.map(({ page }) => matchingLayout(deck, page, neighbour, options.formatting));
  const notesPages = slides.flatMap(({ page }) => from.related(page.path, "notesSlide"));
  if (notesPages.some((path) => from.related(path, "notesMaster").length === 0)) {
    throw notImplemented("inserting a notes page that has no notes master");
  }
  return () => {
    for (const [n, { page }] of slides.entries()) {
      const copied = new Map([[page.parent!.path, layouts[n]!.path]]);
      const [theirs] = from.related(from.mainPart, "notesMaster");
      const [ours] = to.related(to.mainPart, "notesMaster");
      if (theirs && ours) copied.set(theirs, ours);
      deck.enlist(copyPart(from, to, page.path, copied), index++);
      if (ours || !theirs || !copied.has(theirs)) continue;
      const link = to.relate(to.mainPart, "notesMaster", copied.get(theirs)!);
      place(deck.root, `<p:notesMasterIdLst><p:notesMasterId r:id="${link}"/></p:notesMasterIdLst>`);
    }
  };
}
