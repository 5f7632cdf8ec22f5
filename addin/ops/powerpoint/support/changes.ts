import { BridgeError } from "../../../../src/protocol/errors.ts";
import { LIMITS, MEGABYTE } from "../../../../src/protocol/limits.ts";
import { backUp } from "../../../runtime/backup.ts";
import { type DeckRun, describePlaces, readBack, type Slide } from "./deck.ts";
import { copyOf, extract } from "./extract.ts";
import { assertNothingLost, lossesOf } from "./losses.ts";
import type { SlidePart } from "./parts.ts";
import { type SlideState, stateOf } from "./state.ts";
import { type Replacement, type Swapped, swapSlides } from "./swap.ts";

/** What one write does to one slide. With no `before` it adds it. */
export interface Change {
  index: number;
  before?: SlideState & { id: string };
  /** Known once the write has been read back. */
  after?: SlideState & { id: string };
  /** The text of the slide that the write inserts, by which that is known if the pane is lost. */
  inserts?: string[];
  deletes?: true;
}

export interface SlidesSnapshot {
  kind: "slides";
  order: string[];
  changes: Change[];
  /** A presentation of the slides as they were. */
  base64?: string;
}

/** Leaves room in a frame for the rest of the snapshot. */
const MOST_BACKUP_CHARACTERS = LIMITS.messageBytes - 4 * MEGABYTE;

function recordOf(slide: Slide): SlideState & { id: string } {
  return { ...stateOf(slide), id: slide.id };
}

/** Undefined if the slides are too large for a snapshot. */
function packed(slides: Slide[]): string | undefined {
  const base64 = slides.length > 0 ? extract(slides[0]!.file, slides).toBase64() : "";
  return base64.length <= MOST_BACKUP_CHARACTERS ? base64 : undefined;
}

function tooLarge(): BridgeError {
  return new BridgeError(
    "too_large",
    "A checkpoint holds 21 MB of slides. Pass force: true to do without undo.",
  );
}

/** `base64` has the slides that the changes have as `before`. */
async function checkpointSlides(
  run: DeckRun,
  order: string[],
  changes: Change[],
  base64?: string,
): Promise<SlidesSnapshot> {
  const snapshot: SlidesSnapshot = { kind: "slides", order, changes, base64 };
  await run.checkpoint([snapshot]);
  return snapshot;
}

/** Notes what the write left, so that a restore can tell later edits from it. */
function settle(run: DeckRun, snapshot: SlidesSnapshot, results: Slide[]): void {
  snapshot.changes.filter(({ deletes }) => !deletes).forEach((change, n) =>
    change.after = recordOf(results[n]!)
  );
  run.amend(snapshot);
}

export interface EditedSlide extends Slide {
  /** Said when a restore would not put the slide back in place. */
  undo?: string;
}

/**
 * Changes slides of the whole file in place, by the requests that `queue` makes, and reads them back. A restore
 * puts copies in their places. Where that would lose something the file is backed up instead, unless forced.
 */
export async function editSlides(
  run: DeckRun,
  slides: Slide[],
  force: boolean | undefined,
  queue: () => void,
): Promise<EditedSlide[]> {
  const base64 = packed(slides);
  const needsBackup = !force && (!base64 || lossesOf(slides).length > 0);
  if (needsBackup && run.amongSteps) {
    assertNothingLost(slides, "Unless it is called by itself, undoing this step");
    throw tooLarge();
  }
  const changes = slides.map((slide) => ({ index: slide.index, before: recordOf(slide) }));
  const snapshot = needsBackup ? undefined : await checkpointSlides(run, slides[0]!.order, changes, base64);
  const undo = snapshot
    ? undefined
    : await backUp(run, `changing ${describePlaces(slides.map(({ index }) => index))}`);
  queue();
  const results = await readBack(run, slides.map(({ id }) => id));
  if (snapshot) settle(run, snapshot, results);
  return results.map((slide) => ({ ...slide, undo }));
}

/** `swapSlides` as a write of its own, in the deck's order. */
export async function replaceSlides(
  run: DeckRun,
  order: string[],
  replacements: Replacement[],
  force: boolean | undefined,
): Promise<Swapped> {
  const olds = replacements.flatMap(({ old }) => old ?? []);
  const subject = replacements[0]!.source
    ? "This puts a copy in the slide's place, which"
    : "Deleting the slide";
  if (!force) assertNothingLost(olds, subject);
  const changes = replacements.map(({ index, old, source }): Change => ({
    index,
    before: old && recordOf(old),
    ...source ? { inserts: stateOf(source).lines } : { deletes: true },
  }));
  const base64 = packed(olds);
  if (base64 === undefined && !force) throw tooLarge();
  const snapshot = await checkpointSlides(run, order, changes, base64);
  const swapped = await swapSlides(run, order, replacements, force);
  settle(run, snapshot, swapped.copies);
  return swapped;
}

/** For what Office.js has no call: edits the XML of a copy, and puts that in the slide's place. */
export async function rewriteSlide(
  run: DeckRun,
  slide: Slide,
  force: boolean | undefined,
  edit: (copy: SlidePart) => void,
): Promise<Slide> {
  const source = copyOf(slide);
  edit(source);
  return (await replaceSlides(run, slide.order, [{ index: slide.index, old: slide, source }], force))
    .copies[0]!;
}
