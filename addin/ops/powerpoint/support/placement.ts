import { pageSize, type SlidePart } from "./parts.ts";
import { type Box, isEmptyPlaceholder, type Shape, shapesOf } from "./shapes.ts";

const MARGIN = 36;
const GAP = 12;

export function isPlaced({ x, y }: Partial<Box>): boolean {
  return (x ?? y) !== undefined;
}

/** Where new content goes, and the empty placeholder that it takes the place of. */
export function placeFor(slide: SlidePart, role: string, given: Partial<Box>): { box: Box; taken?: Shape } {
  const shapes = shapesOf(slide);
  const empty = isPlaced(given) ? [] : shapes.filter(isEmptyPlaceholder);
  const taken = empty.find(({ data }) => data.placeholder === role) ??
    empty.find(({ data }) => data.placeholder === "content");
  const size = pageSize(slide.file);
  const title = shapes.find(({ data }) => data.placeholder === "title")?.data;
  const belowTitle = title ? title.y + title.height + GAP : Infinity;
  const x = given.x ?? taken?.data.x ?? MARGIN;
  const y = given.y ?? taken?.data.y ?? (belowTitle < size.height / 2 ? belowTitle : MARGIN);
  const width = given.width ?? taken?.data.width ?? Math.max(size.width - MARGIN - x, MARGIN);
  const height = given.height ?? taken?.data.height ?? Math.max(size.height - MARGIN - y, MARGIN);
  return { box: { x, y, width, height }, taken };
}
