import { BridgeError } from "../../../../src/protocol/errors.ts";
import type { Reversal } from "../../../runtime/run.ts";
import { type EditedSlide, editSlides } from "./changes.ts";
import { type DeckRun, describePlaces, openDeck, proxyOf, readBack, type Slide } from "./deck.ts";
import { shapeProxy } from "./requests.ts";
import { changedSince, showSlide } from "./restoring.ts";
import { cellsOf, label, type Shape, shapesOf, withMembers } from "./shapes.ts";
import { essence } from "./state.ts";
import { perCharacter, textOf } from "./text.ts";
import { child } from "./xml.ts";

/** Where a piece of a text starts, what it says, and what takes its place. */
export type Span = [start: number, from: string, to: string];

interface TextPlace {
  index: number;
  shapeId: string;
  cell?: [row: number, column: number];
}

export interface TextEdit extends TextPlace {
  before: string;
  /** In reading order. */
  spans: Span[];
}

/** Text that is taken back by typing the old words again, which leaves the slides and their links alone. */
export interface TextSnapshot {
  kind: "slide_text";
  order: string[];
  edits: TextEdit[];
}

function applied(text: string, spans: Span[]): string {
  const ends = [0, ...spans.map(([start, from]) => start + from.length)];
  return ends.map((end, n) => text.slice(end, spans[n]?.[0]) + (spans[n]?.[2] ?? "")).join("");
}

function inverted(spans: Span[]): Span[] {
  let shift = 0;
  return spans.map(([start, from, to]) => {
    const inverse: Span = [start + shift, to, from];
    shift += to.length - from.length;
    return inverse;
  });
}

const shapeMaps = new WeakMap<Slide, Map<string, Shape>>();

/** The shape, and its own or its cell's element. */
function locate(slide: Slide | undefined, { shapeId, cell }: TextPlace): { shape?: Shape; holder?: Element } {
  if (!slide) return {};
  if (!shapeMaps.has(slide)) {
    shapeMaps.set(slide, new Map(withMembers(shapesOf(slide)).map((shape) => [shape.data.id, shape])));
  }
  const shape = shapeMaps.get(slide)!.get(shapeId);
  return { shape, holder: shape && cell ? cellsOf(shape.element)[cell[0]]?.[cell[1]] : shape?.element };
}

/** Whether typing the old words over the new ones gives back their formatting too. */
function isRetypable(slide: Slide, edit: TextEdit): boolean {
  const fonts = perCharacter(locate(slide, edit).holder, (run) => essence(child(run, "rPr")));
  return edit.spans.every(([start, from, to]) =>
    from && to && !/[\n\v]/.test(from + to) && new Set(fonts.slice(start, start + from.length)).size === 1
  );
}

interface Target {
  proxy: { text: string; load(property: string): unknown };
  from: string;
  to: string;
}

/** What an edit types over, from the end so that the earlier offsets hold. */
export function targetsOf(shape: PowerPoint.Shape, { cell, before, spans }: TextEdit): Target[] {
  if (cell) {
    return [{
      proxy: shape.getTable().getCellOrNullObject(...cell),
      from: before,
      to: applied(before, spans),
    }];
  }
  const range = shape.textFrame.textRange;
  return [...spans].reverse()
    .map(([start, from, to]) => ({
      proxy: from === before ? range : range.getSubstring(start, from.length),
      from,
      to,
    }));
}

/** `slides` are all of the whole file's. Returns those that changed. */
export async function editText(
  run: DeckRun,
  slides: Slide[],
  edits: TextEdit[],
  force?: boolean,
): Promise<EditedSlide[]> {
  const indexes = new Set(edits.map(({ index }) => index));
  const changed = slides.filter(({ index }) => indexes.has(index));
  if (!changed[0]) return [];
  const queue = (): void => {
    for (const edit of edits) {
      const slide = slides[edit.index]!;
      const shape = shapeProxy(proxyOf(run, slide.id), locate(slide, edit).shape!);
      for (const { proxy, to } of targetsOf(shape, edit)) proxy.text = to;
    }
  };
  let results: EditedSlide[];
  if (edits.every((edit) => isRetypable(slides[edit.index]!, edit))) {
    const snapshot: TextSnapshot = { kind: "slide_text", order: changed[0].order, edits };
    await run.checkpoint([snapshot]);
    queue();
    results = await readBack(run, changed.map(({ id }) => id));
  } else results = await editSlides(run, changed, force, queue);

  const resultAt = new Map(changed.map(({ index }, n) => [index, results[n]]));
  for (const edit of edits) {
    if (textOf(locate(resultAt.get(edit.index), edit).holder) === applied(edit.before, edit.spans)) continue;
    const subject = `${label(locate(slides[edit.index], edit).shape!)} on slide ${edit.index + 1}`;
    throw new BridgeError("host_operation", `${subject} did not take the text.`);
  }
  return results;
}

/** What turns `text` back, if it is what the edit left or had got to when it stopped. */
function undoing({ before, spans }: TextEdit, text: string): Span[] | undefined {
  if (text === before) return [];
  let growth = text.length - before.length;
  for (const [, from, to] of spans) growth -= to.length - from.length;
  for (const [skipped, [, from, to]] of spans.entries()) {
    if (growth === 0 && text === applied(before, spans.slice(skipped))) return inverted(spans.slice(skipped));
    growth += to.length - from.length;
  }
}

export const textReversal: Reversal<TextSnapshot, PowerPoint.RequestContext> = {
  // Any text that one replacement writes may be what the next one looks for.
  overlaps: () => true,
  describe: (snapshots) =>
    `text on ${describePlaces(snapshots.flatMap(({ edits }) => edits.map(({ index }) => index)))}`,
  compare: ({ edits }) =>
    edits.map(({ index, before, spans }) => ({
      place: `Slide ${index + 1}`,
      before,
      after: applied(before, spans),
    })),
  reveal: ({ order, edits: [first] }, run) => showSlide(run, order[first!.index], first!.index),

  async restore({ order, edits }, run, force) {
    const { slides } = await openDeck(run);
    const byId = new Map(slides.map((slide) => [slide.id, slide]));
    // A later write or restore may have put a copy in a slide's place.
    const copies = slides.filter(({ id }) => !order.includes(id));
    const inverses = edits.flatMap((edit): TextEdit | [] => {
      const inPlace = slides.length === order.length
        ? copies.find(({ index }) => index === edit.index)
        : undefined;
      const alike = (): Slide[] =>
        copies.filter((copy) => undoing(edit, textOf(locate(copy, edit).holder))?.[0]);
      const slide = byId.get(order[edit.index]!) ?? inPlace ??
        (alike().length === 1 ? alike()[0] : undefined);
      const { holder } = locate(slide, edit);
      const text = textOf(holder);
      const spans = holder && undoing(edit, text);
      if (!spans && !force) throw changedSince(`Slide ${edit.index + 1}`);
      if (!holder || spans?.length === 0) return [];
      return { ...edit, index: slide!.index, before: text, spans: spans ?? [[0, text, edit.before]] };
    });
    await editText(run, slides, inverses, true);
  },
};
