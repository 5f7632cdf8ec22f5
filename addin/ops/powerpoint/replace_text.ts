import type { ArgsOf, DataOf } from "../../../src/catalog/define.ts";
import type { slideOperations } from "../../../src/catalog/powerpoint/slides.ts";
import { type DeckRun, openDeck, slideAt } from "./support/deck.ts";
import { notesOf } from "./support/notes.ts";
import { assertAvailable, assertReachable } from "./support/requests.ts";
import { cellsOf, holdsText, label, shapesOf, withMembers } from "./support/shapes.ts";
import { essence } from "./support/state.ts";
import { normalise, perCharacter, textOf } from "./support/text.ts";
import { editText, type Span, type TextEdit } from "./support/text_snapshot.ts";
import { child, descendants } from "./support/xml.ts";

type Definition = typeof slideOperations.replace_text;

const WORD_CHARACTER = "[\\p{L}\\p{N}\\p{M}_]";
const ENDS_IN_WORD = new RegExp(`${WORD_CHARACTER}$`, "u");

function finder({ find, replace, match_case, whole_word }: ArgsOf<Definition>): (text: string) => Span[] {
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
    ["hlinkClick", "fld"].some((name) => descendants(cell, name)[0]);
}

export async function replaceText(args: ArgsOf<Definition>, run: DeckRun): Promise<DataOf<Definition>> {
  const { slides } = await openDeck(run);
  const search = finder(args);
  const skipped: DataOf<Definition>["skipped"] = [];
  const edits: TextEdit[] = [];
  for (const slide of args.slide_index ? [slideAt(slides, args.slide_index)] : slides) {
    const skip = (place: string, count: number): void => {
      if (count > 0) skipped.push({ slide_index: slide.index + 1, place, count });
    };
    for (const shape of withMembers(shapesOf(slide))) {
      const plan = (before: string, spans: Span[], cell?: TextEdit["cell"]): void => {
        if (spans.length === 0) return;
        assertReachable([shape]);
        if (cell) assertAvailable("powerpoint_tables");
        edits.push({ index: slide.index, shapeId: shape.data.id, cell, before, spans });
      };
      const { text = "", values } = shape.data;
      const spans = search(text);
      const inField = spans[0] ? perCharacter(shape.element, (run) => run.localName === "fld") : [];
      const typed = spans.filter(([start, found]) =>
        holdsText(shape) && !inField.slice(start, start + found.length).includes(true)
      );
      skip(`${holdsText(shape) ? "a field" : "SmartArt"} in ${label(shape)}`, spans.length - typed.length);
      plan(text, typed);
      for (const [r, row] of (values ? cellsOf(shape.element) : []).entries()) {
        for (const [c, cell] of row.entries()) {
          const found = search(textOf(cell));
          if (!found[0] || !isMixed(cell)) plan(textOf(cell), found, [r, c]);
          else skip(`mixed formatting in row ${r + 1}, column ${c + 1} of ${label(shape)}`, found.length);
        }
      }
    }
    skip("notes", search(notesOf(slide)).length);
  }
  const results = await editText(run, slides, edits, args.force);
  return {
    count: edits.reduce((sum, { spans }) => sum + spans.length, 0),
    slides: results.map(({ index }) => index + 1),
    skipped: skipped[0] && skipped,
    undo: results[0]?.undo,
  };
}
