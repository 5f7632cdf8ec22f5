import type { ArgsOf, DataOf } from "../../../src/catalog/define.ts";
import type { slideOperations } from "../../../src/catalog/powerpoint/slides.ts";
import { BridgeError } from "../../../src/protocol/errors.ts";
import { editSlides } from "./support/changes.ts";
import { type DeckRun, openDeck, type Slide, slideAt } from "./support/deck.ts";
import { notesOf } from "./support/notes.ts";
import { assertAvailable, assertReachable, shapeProxy } from "./support/requests.ts";
import { cellsOf, holdsText, label, type Shape, shapesOf, withMembers } from "./support/shapes.ts";
import { essence } from "./support/state.ts";
import { normalise, paragraphsOf, runText, textOf } from "./support/text.ts";
import { child, children, descendants } from "./support/xml.ts";

type Definition = typeof slideOperations.replace_text;

interface Edit {
  shape: Shape;
  cell?: [number, number];
  matches: RegExpExecArray[];
  expected: string;
}

const WORD_CHARACTER = "[\\p{L}\\p{N}\\p{M}_]";
const ENDS_IN_WORD = new RegExp(`${WORD_CHARACTER}$`, "u");

function finder({ find, match_case, whole_word }: ArgsOf<Definition>): (text: string) => RegExpExecArray[] {
  const literal = normalise(find).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const pattern = new RegExp(
    whole_word ? `${literal}(?!${WORD_CHARACTER})` : literal,
    match_case ? "gu" : "giu",
  );
  // Safari 15 has no lookbehind.
  return (text) =>
    [...text.matchAll(pattern)].filter(({ index }) =>
      !whole_word || !ENDS_IN_WORD.test(text.slice(Math.max(0, index - 2), index))
    );
}

/** A mask of the text, with "f" for each character that a field such as the date supplies. */
function fieldMask(shape: Element): string {
  const mask = (run: Element): string => (run.localName === "fld" ? "f" : " ").repeat(runText(run).length);
  return paragraphsOf(shape).map((paragraph) => children(paragraph).map(mask).join("")).join(" ");
}

/** Office.js sets a cell's text only as a whole, which would flatten these. */
function isMixed(cell: Element): boolean {
  const differ = (name: string, properties: string): boolean =>
    new Set(descendants(cell, name).map((each) => essence(child(each, properties)))).size > 1;
  return differ("r", "rPr") || differ("p", "pPr") || descendants(cell, "hlinkClick").length > 0;
}

export async function replaceText(args: ArgsOf<Definition>, run: DeckRun): Promise<DataOf<Definition>> {
  const { slides } = await openDeck(run);
  const [search, replacement] = [finder(args), normalise(args.replace)];
  const skipped: DataOf<Definition>["skipped"] = [];
  const edits = new Map<Slide, Edit[]>();
  for (const slide of args.slide_index ? [slideAt(slides, args.slide_index)] : slides) {
    const skip = (place: string, count: number): void => {
      if (count > 0) skipped.push({ slide_index: slide.index + 1, place, count });
    };
    const plan = (shape: Shape, text: string, matches: RegExpExecArray[], cell?: Edit["cell"]): void => {
      if (matches.length === 0) return;
      assertReachable([shape]);
      if (cell) assertAvailable("powerpoint_tables");
      const ends = [0, ...matches.map((match) => match.index + match[0].length)];
      const expected = ends.map((end, n) => text.slice(end, matches[n]?.index)).join(replacement);
      edits.set(slide, [...edits.get(slide) ?? [], { shape, cell, matches, expected }]);
    };
    for (const shape of withMembers(shapesOf(slide))) {
      const { text = "", type } = shape.data;
      const matches = search(text);
      const mask = fieldMask(shape.element);
      const typed = matches.filter(({ 0: found, index }) =>
        holdsText(shape) && !mask.slice(index, index + found.length).includes("f")
      );
      skip(`${holdsText(shape) ? "a field" : "SmartArt"} in ${label(shape)}`, matches.length - typed.length);
      plan(shape, text, typed);
      if (type !== "table") continue;
      cellsOf(shape.element).forEach((row, r) =>
        row.forEach((cell, c) => {
          const found = search(textOf(cell));
          if (found.length === 0 || !isMixed(cell)) return plan(shape, textOf(cell), found, [r, c]);
          skip(`mixed formatting in row ${r + 1}, column ${c + 1} of ${label(shape)}`, found.length);
        })
      );
    }
    skip("notes", search(notesOf(slide)).length);
  }

  const changed = [...edits.keys()];
  const results = changed.length === 0 ? [] : await editSlides(run, changed, args.force, () => {
    for (const [slide, list] of edits) {
      for (const { shape, cell, matches, expected } of list) {
        const proxy = shapeProxy(run, slide, shape);
        if (cell) proxy.getTable().getCellOrNullObject(...cell).text = expected;
        // From the end, so that the earlier offsets hold.
        for (const match of cell ? [] : [...matches].reverse()) {
          proxy.textFrame.textRange.getSubstring(match.index, match[0].length).text = replacement;
        }
      }
    }
  });
  let count = 0;
  for (const [n, result] of results.entries()) {
    const shapes = new Map(withMembers(shapesOf(result)).map(({ data }) => [data.id, data]));
    for (const { shape, cell, matches, expected } of edits.get(changed[n]!)!) {
      const data = shapes.get(shape.data.id);
      if ((cell ? data?.values?.[cell[0]]?.[cell[1]] : data?.text) !== expected) {
        throw new BridgeError(
          "host_operation",
          `${label(shape)} on slide ${result.index + 1} did not take the text.`,
        );
      }
      count += matches.length;
    }
  }
  return { count, slides: results.map(({ index }) => index + 1), skipped: skipped[0] && skipped };
}
