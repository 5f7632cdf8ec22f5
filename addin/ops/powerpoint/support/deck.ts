import { BridgeError } from "../../../../src/protocol/errors.ts";
import { count, listSome } from "../../../../src/protocol/text.ts";
import { supports } from "../../../runtime/capabilities.ts";
import { fileSlices } from "../../../runtime/document_file.ts";
import type { Run } from "../../../runtime/run.ts";
import { Package } from "./package.ts";
import { partsIn, slideEntries, type SlidePart, slideParts } from "./parts.ts";
import { attribute } from "./xml.ts";

export type DeckRun = Run<PowerPoint.RequestContext>;

/** A slide of the open presentation, as it was when read. */
export interface Slide extends SlidePart {
  id: string;
  /** From 0. */
  index: number;
  /** The ids of all the slides. */
  order: string[];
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

export function proxyAt(run: DeckRun, index: number): PowerPoint.Slide {
  return run.context.presentation.slides.getItemAt(index);
}

export function isOnTheWeb(): boolean {
  return Office.context.platform === Office.PlatformType.OfficeOnline;
}

/** The slides' ids, once what is queued has run. */
export async function readOrder(run: DeckRun): Promise<string[]> {
  const slides = run.context.presentation.slides.load("items/id");
  await run.flush();
  return slides.items.map(({ id }) => id);
}

/** The web can list the slides as they were for seconds after it has accepted a change to them. */
const WEB_WAITS_MS = [50, 250, 500, 1000, 2000, 4000, 8000];

/** The slides' ids, once they show what is queued. `change` completes "PowerPoint did not …". */
export async function awaitOrder(
  run: DeckRun,
  change: string,
  isDone: (order: string[]) => boolean,
): Promise<string[]> {
  const waits = isOnTheWeb() ? [...WEB_WAITS_MS] : [];
  for (;;) {
    const order = await readOrder(run);
    if (isDone(order)) return order;
    if (waits.length === 0) throw new BridgeError("host_operation", `PowerPoint did not ${change}.`);
    await new Promise((resolve) => setTimeout(resolve, waits.shift()));
  }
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

export interface Deck {
  file: Package;
  slides: Slide[];
  order: string[];
}

/** Executors that share a context all read before any of them writes, so they can share the file. */
const files = new WeakMap<object, Package>();

/**
 * Every slide, from the whole file. For use before the checkpoint. The file can take many seconds, so the
 * order is read after it, in a round trip that `alongside` may share.
 */
export async function openDeck(run: DeckRun, alongside?: (parts: SlidePart[]) => void): Promise<Deck> {
  const file = files.get(run.context) ?? await readFile(run);
  files.set(run.context, file);
  alongside?.(slideParts(file));
  const order = await readOrder(run);
  return { file, order, slides: slidesIn(file, order) };
}

/** Each export by itself repeats the master, which more slides than this should share. */
const MOST_SINGLE_EXPORTS = 2;

function queueExports<Key>(
  run: DeckRun,
  keys: Key[],
  proxyFor: (run: DeckRun, key: Key) => PowerPoint.Slide,
): OfficeExtension.ClientResult<string>[] | undefined {
  const proxies = (): PowerPoint.Slide[] => keys.map((key) => proxyFor(run, key));
  if (keys.length <= MOST_SINGLE_EXPORTS && supports("powerpoint_slide_export")) {
    return proxies().map((proxy) => proxy.exportAsBase64());
  }
  if (supports("powerpoint_joint_export")) {
    return [run.context.presentation.slides.exportAsBase64Presentation(proxies())];
  }
}

async function collect(
  run: DeckRun,
  exports: OfficeExtension.ClientResult<string>[] | undefined,
  order: string[],
  indexes: number[],
): Promise<Slide[]> {
  const all = exports ? [] : slidesIn(await readFile(run), order);
  const parts = exports?.flatMap(({ value }) => partsIn(value)) ??
    indexes.flatMap((index) => all[index] ?? []);
  if (parts.length !== indexes.length) {
    throw new BridgeError("host_operation", "PowerPoint left out a slide.");
  }
  return indexes.map((index, n) => ({ ...parts[n]!, id: order[index]!, index, order }));
}

/** Some slides, given in the deck's order, as they are once what is queued has run. */
export async function readBack(run: DeckRun, ids: string[]): Promise<Slide[]> {
  const exports = queueExports(run, ids, proxyOf);
  const order = await readOrder(run);
  return await collect(run, exports, order, ids.map((id) => order.indexOf(id)));
}

/** `readBack` by places, for slides whose ids are not known yet. */
export async function readBackAt(run: DeckRun, indexes: number[]): Promise<Slide[]> {
  const exports = queueExports(run, indexes, proxyAt);
  return await collect(run, exports, await readOrder(run), indexes);
}

/**
 * One slide, by the cheapest route. An export is no backup: it lacks links to other slides, tags
 * (OfficeDev/office-js#5989) and comments (#6867).
 */
export async function peekSlide(run: DeckRun, number: number): Promise<Slide> {
  if (!supports("powerpoint_slide_export")) return await openSlide(run, number);
  return (await readBack(run, [slideAt(await readOrder(run), number)]))[0]!;
}

export async function openSlide(run: DeckRun, number: number): Promise<Slide> {
  return slideAt((await openDeck(run)).slides, number);
}
