import { BridgeError } from "../../../../src/protocol/errors.ts";
import { count, listSome } from "../../../../src/protocol/text.ts";
import { supports } from "../../../runtime/capabilities.ts";
import { fileSlices } from "../../../runtime/document_file.ts";
import type { Run } from "../../../runtime/run.ts";
import { fromBase64, Package } from "./package.ts";
import { attribute, child, children, EMU_PER_POINT, linkId } from "./xml.ts";

export type DeckRun = Run<PowerPoint.RequestContext>;

/** A slide's XML, in the whole file or in a package of its own. */
export interface SlidePart {
  file: Package;
  path: string;
}

/** A slide of the open presentation, as it was when read. */
export interface Slide extends SlidePart {
  id: string;
  /** From 0. */
  index: number;
  /** The ids of all the slides. */
  order: string[];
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

export function slideSize(file: Package): { width: number; height: number } {
  const size = child(file.xml(file.main), "sldSz");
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

export function slideAt<Item>(slides: Item[], number: number): Item {
  const slide = slides[number - 1];
  if (slide !== undefined) return slide;
  const existing = slides.length > 1 ? `slides 1 to ${slides.length}` : count(slides.length, "slide");
  throw new BridgeError("target_not_found", `There is no slide ${number}. The presentation has ${existing}.`);
}

export function describePlaces(indexes: number[]): string {
  const numbers = [...new Set(indexes)].map((index) => String(index + 1));
  return `${numbers.length > 1 ? "slides" : "slide"} ${listSome(numbers, 10)}`;
}

export function assertPosition(position: number, last: number): void {
  if (position <= last) return;
  throw new BridgeError("target_not_found", `There is no position ${position}. Give one from 1 to ${last}.`);
}

export function proxyOf(run: DeckRun, id: string): PowerPoint.Slide {
  return run.context.presentation.slides.getItem(id);
}

/** The slides' ids, once what is queued has run. */
export async function readOrder(run: DeckRun): Promise<string[]> {
  const slides = run.context.presentation.slides.load("items/id");
  await run.flush();
  return slides.items.map(({ id }) => id);
}

async function readFile(run: DeckRun): Promise<Package> {
  const slices: Uint8Array[] = [];
  for await (const slice of fileSlices(run, "native")) slices.push(slice);
  return Package.open(new Uint8Array(await new Blob(slices as BlobPart[]).arrayBuffer()));
}

function slidesIn(file: Package, order: string[]): Slide[] {
  // Office's id for a slide starts with the one in the file (insert-slides-into-presentation.md).
  if (slideEntries(file).map((entry) => attribute(entry, "id")).join() !== order.map(parseFloat).join()) {
    throw new BridgeError("busy", "The slides changed while they were being read. Try again.");
  }
  return slideParts(file).map((part, index) => ({ ...part, id: order[index]!, index, order }));
}

/** Executors that share a context all read before any of them writes, so they can share the file. */
const files = new WeakMap<object, Package>();

/** Every slide, from the whole file. For use before the checkpoint. */
export async function openDeck(run: DeckRun): Promise<{ file: Package; slides: Slide[]; order: string[] }> {
  const order = await readOrder(run);
  const file = files.get(run.context) ?? await readFile(run);
  files.set(run.context, file);
  return { file, order, slides: slidesIn(file, order) };
}

/** Some slides, given in the deck's order, as they are once what is queued has run. */
export async function readBack(run: DeckRun, ids: string[]): Promise<Slide[]> {
  const exported = ids.length === 1
    ? supports("powerpoint_slide_export") && proxyOf(run, ids[0]!).exportAsBase64()
    : supports("powerpoint_deck_outline") && run.context.presentation.slides.exportAsBase64Presentation(ids);
  const order = await readOrder(run);
  if (!exported) return slidesIn(await readFile(run), order).filter(({ id }) => ids.includes(id));
  return partsIn(exported.value).map((part, n) => ({
    ...part,
    id: ids[n]!,
    index: order.indexOf(ids[n]!),
    order,
  }));
}

/** One slide, by the cheapest route. An export lacks tags and links to other slides, so it is no backup. */
export async function peekSlide(run: DeckRun, number: number): Promise<Slide> {
  if (!supports("powerpoint_slide_export")) return await openSlide(run, number);
  return (await readBack(run, [slideAt(await readOrder(run), number)]))[0]!;
}

export async function openSlide(run: DeckRun, number: number): Promise<Slide> {
  return slideAt((await openDeck(run)).slides, number);
}
