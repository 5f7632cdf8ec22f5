import { BridgeError } from "../../../../src/protocol/errors.ts";
import type { Reversal } from "../../../runtime/run.ts";
import { type Change, replaceSlides, type SlidesSnapshot } from "./changes.ts";
import { describePlaces, openDeck, type Slide } from "./deck.ts";
import { partsIn } from "./parts.ts";
import { changedSince, showSlide } from "./restoring.ts";
import { stateOf } from "./state.ts";
import type { Replacement } from "./swap.ts";

/**
 * The slides that now stand for a change's slide: one as a rule, and two if the pane was lost between
 * inserting and deleting. A copy has a new id, so it is looked for among the `newcomers`.
 */
function successorsOf(
  change: Change,
  { order, changes }: SlidesSnapshot,
  slides: Slide[],
  newcomers: Slide[],
): Slide[] {
  const { index, before, after, inserts, deletes } = change;
  const found = slides.filter(({ id }) => id === (after ?? before)?.id);
  if (!after && inserts) {
    const isNear = ({ index: at }: Slide): boolean => changes.length > 1 || at === index || at === index + 1;
    const hasOnlyTheText = (slide: Slide): boolean =>
      stateOf(slide).lines.every((line) => inserts.includes(line));
    const candidates = newcomers.filter(hasOnlyTheText);
    const whole = candidates.filter((slide) =>
      inserts.length > 0 && stateOf(slide).lines.length === inserts.length
    );
    const landed = whole.find(isNear) ?? whole[0] ?? candidates.find(isNear);
    return landed ? [...found, landed] : found;
  }
  if (found.length > 0 || deletes) return found;
  const growth = slides.length - order.length;
  const inPlace = growth === (before ? 0 : 1) ? newcomers.filter((slide) => slide.index === index) : [];
  const isAlike = (slide: Slide): boolean => stateOf(slide).digest === after?.digest;
  if (inPlace.some(isAlike)) return inPlace;
  const alike = before || growth > 0 ? newcomers.filter(isAlike) : [];
  return alike.length === 1 ? alike : inPlace;
}

export const slidesReversal: Reversal<SlidesSnapshot, PowerPoint.RequestContext> = {
  overlaps: (a, b) =>
    [...a.changes, ...b.changes].some(({ inserts, deletes }) => inserts || deletes) ||
    a.changes.some(({ index }) => b.changes.some((other) => other.index === index)),

  describe: (snapshots) =>
    describePlaces(snapshots.flatMap(({ changes }) => changes.map(({ index }) => index))),

  *compare({ changes }) {
    for (const { index, before, after } of changes) {
      const [was, is] = [before?.lines ?? [], after?.lines ?? []];
      const only = (lines: string[], others: string[]): string =>
        lines.filter((line) => !others.includes(line)).join("\n");
      const difference = { place: `Slide ${index + 1}`, before: only(was, is), after: only(is, was) };
      if (difference.before || difference.after) yield difference;
    }
  },

  reveal: ({ changes: [first] }, run) => showSlide(run, first!.after?.id, first!.index),

  async restore(snapshot, run, force) {
    const { slides, order } = await openDeck(run);
    const originals = snapshot.base64 ? partsIn(snapshot.base64) : [];
    const known = new Set(snapshot.order);
    let newcomers = slides.filter(({ id }) => !known.has(id));
    const replacements: Replacement[] = [];
    for (const change of snapshot.changes) {
      const { index, before, after } = change;
      const original = before && originals.shift();
      const found = successorsOf(change, snapshot, slides, newcomers);
      newcomers = newcomers.filter((slide) => !found.includes(slide));
      // A slide that was to be deleted or replaced and is still there has only the user's changes, if any.
      const intact = found.find((slide) =>
        (change.inserts || change.deletes) && slide.id === before?.id ||
        stateOf(slide).digest === before?.digest
      );
      const unwanted = found.filter((slide) => slide !== intact);
      const isEdited = unwanted.some((slide) => stateOf(slide).digest !== after?.digest) ||
        (before && !found[0]);
      if (after && isEdited && !force) throw changedSince(`Slide ${(found[0]?.index ?? index) + 1}`);
      if (before && !intact) {
        if (!original) throw new BridgeError("too_large", `Slide ${index + 1} was too large to keep.`);
        const old = unwanted.shift();
        // A deleted slide goes back behind the one that it followed, if that is still there.
        const place = order.indexOf(snapshot.order[index - 1]!) + 1 || Math.min(index, order.length);
        replacements.push({ index: old?.index ?? place, old, source: original });
      }
      replacements.push(...unwanted.map((old) => ({ index: old.index, old })));
    }
    if (replacements.length === 0) return;
    replacements.sort((a, b) => a.index - b.index || Number(Boolean(a.old)) - Number(Boolean(b.old)));
    await replaceSlides(run, order, replacements, force);
  },
};
