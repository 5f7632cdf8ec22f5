import type { ArgsOf, DataOf } from "../../../src/catalog/define.ts";
import type { slideOperations } from "../../../src/catalog/powerpoint/slides.ts";
import { BridgeError } from "../../../src/protocol/errors.ts";
import { type DeckRun, openDeck, proxyAt, slideAt } from "./support/deck.ts";
import { notesOf } from "./support/notes.ts";
import type { SlidePart } from "./support/parts.ts";
import { assertAvailable, assertReachable, shapeProxy } from "./support/requests.ts";
import {
  cellsOf,
  hasEquation,
  holdsText,
  isCovered,
  label,
  type Shape,
  shapesOf,
  withMembers,
} from "./support/shapes.ts";
import { essence } from "./support/state.ts";
import { normalise, perCharacter, textOf } from "./support/text.ts";
import { editText, type Span, targetsOf, type TextEdit } from "./support/text_snapshot.ts";
import { child, descendants } from "./support/xml.ts";

type Definition = typeof slideOperations.replace_text;
type Skipped = NonNullable<DataOf<Definition>["skipped"]>;
type Search = (text: string) => Span[];

const WORD_CHARACTER = "[\\p{L}\\p{N}\\p{M}_]";
const ENDS_IN_WORD = new RegExp(`${WORD_CHARACTER}$`, "u");

function finder({ find, replace, match_case, whole_word }: ArgsOf<Definition>): Search {
  const literal = normalise(find).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const pattern = new RegExp(
    whole_word ? `${literal}(?!${WORD_CHARACTER})` : literal,
    match_case ? "gu" : "giu",
  );
  const replacement = normalise(replace);
  return (text) =>
    [...text.matchAll(pattern)]
      // Safari 15 has no lookbehind.
      .filter(({ index }) => !whole_word || !ENDS_IN_WORD.test(text.slice(Math.max(0, index - 2), index)))
      .map(({ index, 0: found }) => [index, found, replacement]);
}

/** Office.js sets a cell's text only as a whole, which would flatten these. */
function isMixed(cell: Element): boolean {
  const differ = (name: string, properties: string): boolean =>
    new Set(descendants(cell, name).map((each) => essence(child(each, properties)))).size > 1;
  return differ("r", "rPr") || differ("p", "pPr") ||
    ["hlinkClick", "fld", "oMath"].some((name) => descendants(cell, name)[0]);
}

/** Why Office.js cannot replace each of the matches in a shape's text, if it cannot. */
function obstacles(shape: Shape, spans: Span[]): (string | undefined)[] {
  if (spans.length === 0) return [];
  if (!holdsText(shape)) return spans.map(() => shape.data.type === "line" ? "a line" : "SmartArt");
  // Office counts an equation's characters, in a way that the file does not show.
  if (hasEquation(shape)) return spans.map(() => "text with an equation");
  const inField = perCharacter(shape.element, (run) => run.localName === "fld");
  return spans.map(([start, { length }]) =>
    inField.slice(start, start + length).includes(true) ? "a field" : undefined
  );
}

/** Plans the edits to one slide, each with the shape that it is in. */
function planFor(slide: SlidePart, index: number, search: Search, skipped: Skipped): [Shape, TextEdit][] {
  const planned: [Shape, TextEdit][] = [];
  const skip = (place: string, count: number): void => {
    if (count > 0) skipped.push({ slide_index: index + 1, place, count });
  };
  for (const shape of withMembers(shapesOf(slide))) {
    const plan = (before: string, spans: Span[], cell?: TextEdit["cell"]): void => {
      if (spans.length === 0) return;
      assertReachable([shape]);
      if (cell) assertAvailable("powerpoint_tables");
      planned.push([shape, { index, shapeId: shape.data.id, cell, before, spans }]);
    };
    const { text = "", values } = shape.data;
    const spans = search(text);
    const reasons = obstacles(shape, spans);
    skip(`${reasons.find(Boolean)} in ${label(shape)}`, reasons.filter(Boolean).length);
    plan(text, spans.filter((_, n) => !reasons[n]));
    for (const [r, row] of (values ? cellsOf(shape.element) : []).entries()) {
      for (const [c, cell] of row.entries()) {
        const found = isCovered(cell) ? [] : search(textOf(cell));
        if (!found[0] || !isMixed(cell)) plan(textOf(cell), found, [r, c]);
        else skip(`mixed formatting in row ${r + 1}, column ${c + 1} of ${label(shape)}`, found.length);
      }
    }
  }
  skip("notes", search(notesOf(slide)).length);
  return planned;
}

/**
 * Loads what an edit would type over, and returns the check that it is what the file had there. The user may
 * have typed since, and the same offsets would then hit other words.
 */
function queueCheck(run: DeckRun, shape: Shape, edit: TextEdit): () => void {
  const targets = targetsOf(shapeProxy(proxyAt(run, edit.index), shape), edit);
  for (const { proxy } of targets) proxy.load("text");
  const plain = (text: string): string => normalise(text).replaceAll("\v", "\n");
  return () => {
    if (targets.every(({ proxy, from }) => plain(proxy.text) === plain(from))) return;
    throw new BridgeError(
      "busy",
      `The text of ${label(shape)} on slide ${edit.index + 1} changed while it was being read. Try again.`,
    );
  };
}

export async function replaceText(args: ArgsOf<Definition>, run: DeckRun): Promise<DataOf<Definition>> {
  // It searches slides that it does not change, to which an earlier step may add a match.
  run.dependOnEarlierSteps();
  const search = finder(args);
  const skipped: Skipped = [];
  let planned: [Shape, TextEdit][] = [];
  let checks: (() => void)[] = [];
  const { slides } = await openDeck(run, (parts) => {
    const chosen = args.slide_index && slideAt(parts, args.slide_index);
    planned = parts.flatMap((part, index) =>
      !chosen || part === chosen ? planFor(part, index, search, skipped) : []
    );
    checks = planned.map(([shape, edit]) => queueCheck(run, shape, edit));
  });
  for (const check of checks) check();
  const edits = planned.map(([, edit]) => edit);
  const results = await editText(run, slides, edits, args.force);
  return {
    count: edits.reduce((sum, { spans }) => sum + spans.length, 0),
    slides: results.map(({ index }) => index + 1),
    skipped: skipped[0] && skipped,
    undo: results[0]?.undo,
  };
}
