import { BridgeError } from "../../../../src/protocol/errors.ts";
import { listSome } from "../../../../src/protocol/text.ts";
import { supports } from "../../../runtime/capabilities.ts";
import { CHUNK_BYTES } from "../../../runtime/run.ts";
import { awaitOrder, type DeckRun, isOnTheWeb, proxyOf, readBackAt, type Slide } from "./deck.ts";
import { copyOf } from "./extract.ts";
import { masterPath, type SlidePart } from "./parts.ts";
import { lacking } from "./state.ts";

/** Takes `old` away, puts `source` at `index`, or both. */
export interface Replacement {
  index: number;
  old?: Slide;
  source?: SlidePart;
}

type Insertion = Replacement & { source: SlidePart };

export interface Swapped {
  /** The slides that were inserted. */
  copies: Slide[];
  order: string[];
}

async function queueInsertions(run: DeckRun, order: string[], insertions: Insertion[]): Promise<void> {
  let queued = 0;
  // From the end, so that two which follow the same slide keep their order.
  for (const { index, old, source } of [...insertions].reverse()) {
    const { file } = source;
    // The destination's theme adds no second copy of a master, but is the right one only if there is no other.
    const hasOneMaster = file.links(file.main).every(({ kind, path }) =>
      kind !== "slideMaster" || path === masterPath(source)
    );
    const base64 = copyOf(source).file.toBase64();
    run.context.presentation.insertSlidesFromBase64(base64, {
      formatting: hasOneMaster ? "UseDestinationTheme" : "KeepSourceFormatting",
      targetSlideId: old?.id ?? order[index - 1],
    });
    if ((queued += base64.length) < CHUNK_BYTES) continue;
    await run.flush(queued);
    queued = 0;
  }
}

/** Insertion is known to alter slides (OfficeDev/office-js#5553, #6891), and the user may have been typing. */
function assertReplaceable({ old, source }: Insertion, copy: Slide, oldNow: Slide | undefined): void {
  if (old && oldNow && (lacking(old, oldNow).length > 0 || lacking(oldNow, old).length > 0)) {
    throw new BridgeError("busy", `Slide ${old.index + 1} was edited while it was being copied. Try again.`);
  }
  const lost = lacking(copy, source);
  if (lost.length === 0) return;
  const remedy = old ? " Pass force: true to accept that." : "";
  throw new BridgeError(
    "host_operation",
    `PowerPoint inserted the slide without ${listSome(lost, 3)}.${remedy}`,
  );
}

async function insertCopies(
  run: DeckRun,
  order: string[],
  insertions: Insertion[],
  force: boolean | undefined,
): Promise<Slide[]> {
  await queueInsertions(run, order, insertions);
  if (isOnTheWeb()) {
    await awaitOrder(
      run,
      "insert the slide in time",
      (now) => now.length >= order.length + insertions.length,
    );
  }
  const places = insertions.map(({ index, old }, n) => (old ? index + 1 : index) + n);
  const read = await readBackAt(
    run,
    places.flatMap((at, n) => insertions[n]!.old && !force ? [at - 1, at] : at),
  );
  const slideAtPlace = (at: number): Slide | undefined => read.find(({ index }) => index === at);
  const copies = places.map((at) => slideAtPlace(at)!);
  const others = copies[0]!.order.filter((_, at) => !places.includes(at));
  if (others.join() !== order.join()) {
    throw new BridgeError("host_operation", "PowerPoint did not insert the slide where it belongs.");
  }
  if (!force) {
    insertions.forEach((each, n) => assertReplaceable(each, copies[n]!, slideAtPlace(places[n]! - 1)));
  }
  return copies;
}

/** `replacements` are in the deck's order. Old slides go only once their copies have been read back. */
export async function swapSlides(
  run: DeckRun,
  order: string[],
  replacements: Replacement[],
  force: boolean | undefined,
): Promise<Swapped> {
  const { presentation } = run.context;
  const insertions = replacements.filter((each): each is Insertion => each.source !== undefined);
  const selected = insertions.some(({ old }) => old) && supports("powerpoint_selection") &&
    presentation.getSelectedSlides().load("items/id");
  const copies = insertions.length > 0 ? await insertCopies(run, order, insertions, force) : [];
  const doomed = replacements.flatMap(({ old }) => old?.id ?? []);
  if (doomed.length === 0) return { copies, order: copies[0]!.order };

  const shown = selected && selected.items[0]?.id;
  const successor = shown && copies[insertions.findIndex(({ old }) => old?.id === shown)];
  if (successor) presentation.setSelectedSlides([successor.id]);
  for (const id of doomed) proxyOf(run, id).delete();
  const left = await awaitOrder(run, "delete the slide", (now) => !doomed.some((id) => now.includes(id)));
  return {
    copies: copies.map((copy) => ({ ...copy, index: left.indexOf(copy.id), order: left })),
    order: left,
  };
}
