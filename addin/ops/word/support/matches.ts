import { type Anchor, type Matching, WORD_LIMITS } from "../../../../src/catalog/word/fields.ts";
import { BridgeError } from "../../../../src/protocol/errors.ts";
import { listSome, quote } from "../../../../src/protocol/text.ts";
import type { Extent } from "./paragraph.ts";
import { invalid, notFound, numbered } from "./refusals.ts";
import type { Story } from "./story.ts";
import type { Paragraph } from "./structure.ts";

export interface Passage extends Extent {
  paragraph: Paragraph;
}

export function oneKindOfBreak(text: string): string {
  return text.replace(/\r\n?|\v/g, "\n");
}

/** Text as Word gives it, without the characters that stand for notes and comments. */
export function readable(text: string): string {
  // deno-lint-ignore no-control-regex
  return oneKindOfBreak(text).replace(/[\x02\x05]/g, "");
}

/** Keeps every character's length, so that offsets hold. */
function fold(text: string): string {
  return text.replace(/[A-Z]|[^\0-\x7f]/gu, (character) => {
    const folded = character.toUpperCase().toLowerCase();
    return folded.length === character.length ? folded : character;
  });
}

const ENDS_IN_WORD = /[\p{L}\p{M}\p{N}_]$/u;
const STARTS_IN_WORD = /^[\p{L}\p{M}\p{N}_]/u;

function splitsWord(text: string, at: number): boolean {
  return ENDS_IN_WORD.test(text.slice(Math.max(0, at - 2), at)) &&
    STARTS_IN_WORD.test(text.slice(at, at + 2));
}

/** The one matcher: literal, of any length, on the text that a reader sees. Word's own search is none of these. */
export function* matchesIn(
  paragraphs: Paragraph[],
  find: string,
  { match_case, whole_word }: Matching,
): Generator<Passage> {
  const comparable = match_case ? String : fold;
  const needle = comparable(oneKindOfBreak(find));
  for (const paragraph of paragraphs.filter(({ deleted }) => !deleted)) {
    const text = comparable(paragraph.text);
    for (let start = text.indexOf(needle); start >= 0;) {
      const end = start + needle.length;
      const fits = !whole_word || !(splitsWord(text, start) || splitsWord(text, end));
      if (fits) yield { paragraph, start, end };
      start = text.indexOf(needle, fits ? end : start + 1);
    }
  }
}

export function matchesToChange(paragraphs: Paragraph[], find: string, matching: Matching): Passage[] {
  const matches: Passage[] = [];
  for (const match of matchesIn(paragraphs, find, matching)) {
    if (matches.push(match) <= WORD_LIMITS.matches) continue;
    throw new BridgeError(
      "too_large",
      `${quote(find)} has over ${WORD_LIMITS.matches} matches. Narrow it with from and to.`,
    );
  }
  return matches;
}

export function wholeOf(paragraph: Paragraph): Passage {
  return { paragraph, start: 0, end: paragraph.text.length };
}

export function passageAt(story: Story, { paragraph: number, find, occurrence }: Anchor): Passage {
  const paragraph = number === undefined ? undefined : numbered(story.paragraphs, number, "paragraph");
  if (find === undefined) {
    if (paragraph && occurrence === undefined) return wholeOf(paragraph);
    throw invalid("Say where, with find, a paragraph or both. occurrence goes with find.");
  }
  const matches = matchesToChange(paragraph ? [paragraph] : story.paragraphs, find, { match_case: true });
  if (matches.length === 0) {
    throw notFound(`${quote(find)} is not there, in that letter case. Look with find.`);
  }
  if (matches.length === 1 || occurrence) return numbered(matches, occurrence ?? 1, "occurrence");
  const places = listSome(matches.map(({ paragraph }) => String(paragraph.index)));
  throw new BridgeError(
    "ambiguous_target",
    `${quote(find)} is in paragraphs ${places}. Choose with paragraph or occurrence.`,
  );
}
