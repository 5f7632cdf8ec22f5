import type { Package } from "./package.ts";
import { slideEntries, type SlidePart } from "./parts.ts";
import { child, descendants, linkId, OFFICE_TYPES, remove } from "./xml.ts";

/** Parts that belong to the presentation and not to a slide, or that insertion is not known to carry. */
const LEFT_BEHIND = ["thumbnail", "font", "webextensiontaskpanes", "origin", "vbaProject", "comments"];

/** A plain .pptx of only these slides of a file, with its masters and their notes and media. */
export function extract(whole: Package, slides: SlidePart[]): Package {
  const file = whole.copy();
  file.setContentType(file.main, `${OFFICE_TYPES}.presentationml.presentation.main+xml`);
  const kept = new Set(slides.map(({ path }) => path));
  const presentation = file.edit(file.main);
  for (const name of ["custShowLst", "embeddedFontLst", "modifyVerifier", "extLst"]) {
    remove(child(presentation, name));
  }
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
  const file = extract(slide.file, [slide]);
  // Office can refuse a slide that the presentation already has (OfficeDev/office-js#6105).
  const fresh = (): string => String(2 ** 20 + Math.floor(Math.random() * 2 ** 30));
  slideEntries(file)[0]!.setAttribute("id", fresh());
  descendants(child(file.edit(slide.path), "cSld", "extLst"), "creationId")[0]?.setAttribute("val", fresh());
  return { file, path: slide.path };
}
