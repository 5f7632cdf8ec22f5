import type { ShapeData } from "../../../../src/catalog/powerpoint/fields.ts";
import type { Reversal } from "../../../runtime/run.ts";
import { editSlides } from "./changes.ts";
import { type DeckRun, describePlaces, openDeck, proxyOf, readBack, type Slide } from "./deck.ts";
import { shapeProxy } from "./requests.ts";
import { changedSince, showSlide } from "./restoring.ts";
import { findShapes, type Shape, shapesOf, withMembers } from "./shapes.ts";
import { essence, hash } from "./state.ts";

/** An added shape is taken back by deleting it, which leaves the slide and the links to it alone. */
export interface ShapeSnapshot {
  kind: "added_shape";
  order: string[];
  index: number;
  earlierShapes: string[];
  text: string;
  /** Known once the write has been read back. */
  added?: { id: string; digest: string };
}

function digestOf({ element }: Shape): string {
  return hash(essence(element));
}

/** `add` queues the requests, and returns the new shape. */
export async function addShape(
  run: DeckRun,
  slide: Slide,
  text: string,
  add: (shapes: PowerPoint.ShapeCollection) => PowerPoint.Shape,
): Promise<ShapeData> {
  const { order, index, id } = slide;
  const earlierShapes = withMembers(shapesOf(slide)).map(({ data }) => data.id);
  const snapshot: ShapeSnapshot = { kind: "added_shape", order, index, earlierShapes, text };
  await run.checkpoint([snapshot]);
  const proxy = add(proxyOf(run, id).shapes).load("id");
  const [result] = await readBack(run, [id]);
  const shape = findShapes(result!, [proxy.id])[0]!;
  snapshot.added = { id: shape.data.id, digest: digestOf(shape) };
  snapshot.text = shape.data.text ?? text;
  run.amend(snapshot);
  return shape.data;
}

export const shapeReversal: Reversal<ShapeSnapshot, PowerPoint.RequestContext> = {
  overlaps: (a, b) => a.index === b.index,
  describe: (snapshots) => `a shape on ${describePlaces(snapshots.map(({ index }) => index))}`,
  compare: ({ index, text }) => [{ place: `Slide ${index + 1}`, before: "", after: text || "A shape" }],
  reveal: ({ order, index }, run) => showSlide(run, order[index], index),

  async restore({ order, index, earlierShapes, text, added }, run, force) {
    const { slides } = await openDeck(run);
    const isOurs = ({ data }: Shape): boolean =>
      added ? data.id === added.id : !earlierShapes.includes(data.id) && !data.placeholder &&
        data.type !== "image" && text.includes(data.text?.split("\n")[0] ?? "");
    const shapeOn = (slide: Slide): Shape | undefined => withMembers(shapesOf(slide)).find(isOurs);
    const isUntouched = (shape?: Shape): boolean => shape !== undefined && digestOf(shape) === added?.digest;
    // A later write or restore may have put a copy in the slide's place.
    const copies = slides.filter(({ id }) => !order.includes(id));
    const inPlace = slides.length === order.length ? copies.find((copy) => copy.index === index) : undefined;
    const slide = slides.find(({ id }) => id === order[index]) ??
      [inPlace, ...copies].find((copy) => copy && isUntouched(shapeOn(copy))) ?? inPlace;
    const shape = slide && shapeOn(slide);
    if (added && !force && (!slide || shape && !isUntouched(shape))) throw changedSince(`Slide ${index + 1}`);
    if (shape) await editSlides(run, [slide], true, () => shapeProxy(proxyOf(run, slide.id), shape).delete());
  },
};
