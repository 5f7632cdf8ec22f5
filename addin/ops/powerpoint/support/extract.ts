import { BridgeError } from "../../../../src/protocol/errors.ts";
import { listSome } from "../../../../src/protocol/text.ts";
import { type Slide, slideEntries, type SlidePart, slideParts } from "./deck.ts";
import type { Package } from "./package.ts";
import { child, descendants, linkId, remove } from "./xml.ts";

/** Parts that belong to the presentation and not to a slide, or that insertion is not known to carry. */
const LEFT_BEHIND = ["thumbnail", "font", "webextensiontaskpanes", "comments"];

/** A package of only these slides of one file, with their masters, notes and media. */
export function extract(slides: SlidePart[]): Package {
  const file = slides[0]!.file.copy();
  const kept = new Set(slides.map(({ path }) => path));
  const presentation = file.edit(file.main);
  for (const name of ["custShowLst", "extLst"]) remove(child(presentation, name));
  file.prune(
    ({ kind, path }) => kind === "slide" ? !kept.has(path) : LEFT_BEHIND.includes(kind),
    (source, ids) => {
      for (const element of descendants(file.edit(source), "*")) {
        if (!ids.has(linkId(element)!)) continue;
        const parent = element.parentNode as Element;
        remove(parent.localName === "ext" ? parent : element);
      }
    },
  );
  return file;
}

/** A slide in a package of its own, to edit and insert. */
export function copyOf(slide: SlidePart): SlidePart {
  const file = extract([slide]);
  // Office can refuse a slide that the presentation already has (OfficeDev/office-js#6105).
  const fresh = (): string => String(2 ** 20 + Math.floor(Math.random() * 2 ** 30));
  slideEntries(file)[0]!.setAttribute("id", fresh());
  descendants(child(file.edit(slide.path), "cSld", "extLst"), "creationId")[0]?.setAttribute("val", fresh());
  return { file, path: slide.path };
}

/** What a copy of each slide would lack and, if the copy is to replace it, what would no longer lead to it. */
export function lossesOf(slides: Slide[], replacing = true): string[] {
  const { file } = slides[0]!;
  const parts = slideParts(file);
  const numbers = new Map(parts.map(({ path }, index) => [path, index + 1]));
  const chosen = new Set(slides.map(({ path }) => path));
  const designs = file.links(file.main).filter(({ kind }) => kind === "slideMaster")
    .flatMap(({ path }) => [{ path }, ...file.links(path).filter(({ kind }) => kind === "slideLayout")]);
  const losses = [...parts, ...designs].flatMap(({ path: source }) =>
    file.links(source).flatMap(({ kind, path }) => {
      const from = numbers.has(source) ? `slide ${numbers.get(source)}` : "a layout";
      if (kind === "comments" && chosen.has(source)) return `the comments on ${from}`;
      const isCut = kind === "slide" && path !== source &&
        (chosen.has(source) || replacing && chosen.has(path));
      return isCut ? `the link from ${from} to slide ${numbers.get(path)}` : [];
    })
  );
  for (const entry of replacing ? descendants(child(file.xml(file.main), "custShowLst"), "sld") : []) {
    const path = file.related(file.main, linkId(entry))!;
    if (chosen.has(path)) losses.push(`slide ${numbers.get(path)}'s place in a custom show`);
  }
  return [...new Set(losses)];
}

/** `subject` completes "… would lose". The slides come from the whole file. */
export function assertNothingLost(slides: Slide[], subject: string, replacing = true): void {
  const losses = slides.length > 0 ? lossesOf(slides, replacing) : [];
  if (losses.length === 0) return;
  throw new BridgeError(
    "would_overwrite",
    `${subject} would lose ${listSome(losses, 8)}. Pass force: true to accept that.`,
  );
}
