import { BridgeError } from "../../../../src/protocol/errors.ts";
import { quote } from "../../../../src/protocol/text.ts";
import { releaseAtEnd } from "../../../runtime/word_context.ts";
import { changeOnce } from "./change.ts";
import { oneKindOfBreak, type Passage } from "./matches.ts";
import type { Piece } from "./paragraph.ts";
import { proxyOf, type Story, type WordRun } from "./story.ts";
import type { Paragraph } from "./structure.ts";

/** Word searches for 255 characters at most, and escaping can double a text. */
const LONGEST_SEARCH = 120;
const CODES: Record<string, string> = {
  "^": "^",
  "\t": "t",
  "\n": "l",
  "\f": "m",
  "\x1e": "~",
  "\x1f": "-",
  "\xa0": "s",
};

/** Word's search may see hidden text, stop at it or pass over it, depending on the platform and the view. */
const READINGS: ((piece: Piece) => string)[] = [
  ({ text }) => text,
  ({ text, hidden }) => hidden ? "\0" : text,
  ({ text, hidden }) => hidden ? "" : text,
];

/** One reading of a paragraph. */
class Reading {
  readonly #starts = new Map<Piece, number>();
  readonly #hits = new Map<string, Map<number, number>>();
  #text = "";

  constructor({ pieces }: Paragraph, show: (piece: Piece) => string) {
    for (const piece of pieces) {
      this.#starts.set(piece, this.#text.length);
      this.#text += show(piece);
    }
  }

  /** How many times a search finds `text`, and which of those is at `offset` in the piece. */
  search(text: string, piece: Piece, offset: number): { total: number; nth?: number } {
    let hits = this.#hits.get(text);
    if (!hits) {
      this.#hits.set(text, hits = new Map());
      for (let at = this.#text.indexOf(text); at >= 0; at = this.#text.indexOf(text, at + text.length)) {
        hits.set(at, hits.size);
      }
    }
    return { total: hits.size, nth: hits.get(this.#starts.get(piece)! + offset) };
  }
}

/** The visible pieces that a passage has a part of. */
export function piecesOf({ paragraph: { pieces }, start, end }: Passage): Piece[] {
  return pieces.filter((piece) =>
    !piece.hidden && piece.start < end && start < piece.start + piece.text.length
  );
}

/**
 * Word's ranges for passages, each as a row of short ranges that hold nothing but visible text. Word has no
 * ranges by offset, so each is the nth result of a search in its paragraph. One round trip at most.
 */
export async function rangesOf(run: WordRun, story: Story, passages: Passage[]): Promise<Word.Range[][]> {
  const readings = new Map<Paragraph, Reading[]>();
  const searches = new Map<string, () => Word.Range[]>();
  const collections: Word.RangeCollection[] = [];

  function search(paragraph: Paragraph, text: string): () => Word.Range[] {
    const key = `${paragraph.index} ${text}`;
    if (!searches.has(key)) {
      const escaped = [...text].map((character) => CODES[character] ? `^${CODES[character]}` : character)
        .join("");
      const results = proxyOf(story, paragraph).search(escaped, { matchCase: true }).load("items/text");
      collections.push(results);
      let exact: Word.Range[] | undefined;
      // Word also finds curly quotes for straight ones and the like, and may give All Caps text in capitals.
      const isExact = (range: Word.Range): boolean =>
        [text, text.toUpperCase()].includes(oneKindOfBreak(range.text));
      searches.set(key, () => exact ??= results.items.filter(isExact));
    }
    return searches.get(key)!;
  }

  function plan(passage: Passage, piece: Piece): (() => Word.Range)[] {
    const { paragraph } = passage;
    if (!readings.has(paragraph)) {
      readings.set(
        paragraph,
        READINGS.map((show) => new Reading(paragraph, show)),
      );
    }
    const steps: (() => Word.Range)[] = [];
    const end = Math.min(passage.end - piece.start, piece.text.length);
    for (let offset = Math.max(passage.start - piece.start, 0); offset < end;) {
      const places = (text: string) =>
        readings.get(paragraph)!.map((each) => each.search(text, piece, offset));
      let text = piece.text.slice(offset, Math.min(end, offset + LONGEST_SEARCH)).replace(
        /[\ud800-\udbff]$/,
        "",
      );
      // An overlapping match further left would hide this one, which cannot happen to one character.
      if (places(text).some(({ nth }) => nth === undefined)) text = [...text][0]!;
      const [expected, results] = [places(text), search(paragraph, text)];
      steps.push(() => {
        const [nth, ...others] = new Set(
          expected.filter(({ total }) => total === results().length).map(({ nth }) => nth),
        );
        if (nth !== undefined && others.length === 0) return results()[nth]!;
        throw new BridgeError(
          "stale_content",
          `Word's search does not find ${
            quote(text)
          } where paragraph ${paragraph.index} has it. Read it again.`,
        );
      });
      offset += text.length;
    }
    return steps;
  }

  const plans = passages.map((passage) => piecesOf(passage).flatMap((piece) => plan(passage, piece)));
  if (searches.size > 0) await run.flush();
  for (const results of collections) releaseAtEnd(run.context, [results, ...results.items]);
  return plans.map((steps) => steps.map((step) => step()));
}

/** A write to one range over the whole of a passage. */
export async function changePassage(
  run: WordRun,
  story: Story,
  passage: Passage,
  queue: (range: Word.Range) => unknown,
): Promise<Story> {
  const { paragraph, start, end } = passage;
  const proxy = proxyOf(story, paragraph);
  const [first, ...rest] = end - start === paragraph.text.length
    ? []
    : (await rangesOf(run, story, [passage]))[0]!;
  const last = rest.pop();
  return changeOnce(
    run,
    story,
    [paragraph],
    () => queue(!first ? proxy.getRange("Content") : last ? first.expandTo(last) : first),
  );
}
