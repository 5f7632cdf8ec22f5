import { fromBase64, Package } from "./package.ts";
import { attribute, child, children, EMU_PER_POINT, linkId } from "./xml.ts";

/** A slide's XML, in the whole file or in a package of its own. */
export interface SlidePart {
  file: Package;
  path: string;
}

export function slideEntries(file: Package): Element[] {
  return children(child(file.xml(file.main), "sldIdLst"));
}

export function slideParts(file: Package): SlidePart[] {
  const paths = new Map(file.links(file.main).map(({ id, path }) => [id, path]));
  return slideEntries(file).map((entry) => ({ file, path: paths.get(linkId(entry)!)! }));
}

export function partsIn(base64: string): SlidePart[] {
  return slideParts(Package.open(fromBase64(base64)));
}

/** Of the slides, or of the notes pages. */
export function pageSize(
  file: Package,
  kind: "sldSz" | "notesSz" = "sldSz",
): { width: number; height: number } {
  const size = child(file.xml(file.main), kind);
  const points = (name: string): number => Number(attribute(size, name)) / EMU_PER_POINT;
  return { width: points("cx"), height: points("cy") };
}

export function layoutPath({ file, path }: SlidePart): string | undefined {
  return file.related(path, "slideLayout");
}

export function masterPath(slide: SlidePart): string | undefined {
  return slide.file.related(layoutPath(slide), "slideMaster");
}

export function themeOf(slide: SlidePart): Element | undefined {
  return slide.file.xml(slide.file.related(masterPath(slide), "theme"));
}

export function layoutName(slide: SlidePart): string {
  return attribute(child(slide.file.xml(layoutPath(slide)), "cSld"), "name") ?? "";
}
