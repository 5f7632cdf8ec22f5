import { diffArrays } from "diff";
import { BridgeError } from "../../../../src/protocol/errors.ts";
import { supports } from "../../../runtime/capabilities.ts";
import { releaseAtEnd } from "../../../runtime/word_context.ts";
import { oneKindOfBreak, type Passage } from "./matches.ts";
import { piecesOf, rangesOf } from "./ranges.ts";
import { unsupported } from "./refusals.ts";
import { proxyOf, type Story, type WordRun } from "./story.ts";
import type { Paragraph } from "./structure.ts";

export interface TextEdit extends Passage {
  text: string;
}

/** Past this many differing words, what lies between the first and last is replaced whole, in linear time. */
const MOST_DIFFERENCES = 400;

function words(text: string): string[] {
  return text.match(/[\p{L}\p{M}\p{N}]+|[^]\p{M}*/gu) ?? [];
}

interface Difference {
  value: string[];
  added?: boolean;
  removed?: boolean;
}

function differences(old: string[], now: string[]): Difference[] {
  let [head, tail] = [0, 0];
  const shorter = Math.min(old.length, now.length);
  while (head < shorter && old[head] === now[head]) head++;
  while (head + tail < shorter && old[old.length - 1 - tail] === now[now.length - 1 - tail]) tail++;
  const [gone, come] = [old.slice(head, old.length - tail), now.slice(head, now.length - tail)];
  return [
    { value: old.slice(0, head) },
    ...diffArrays(gone, come, { maxEditLength: MOST_DIFFERENCES }) ??
      [{ value: gone, removed: true }, { value: come, added: true }],
    { value: old.slice(old.length - tail) },
  ];
}

/** Words are matched first, or the many spaces would outweigh them. Between those, spaces pair old words with new. */
function* wordDifferences(old: string[], now: string[]): Generator<Difference> {
  const placesOfWords = (all: string[]): number[] => all.flatMap((each, at) => each.trim() ? [at] : []);
  const [oldPlaces, newPlaces] = [placesOfWords(old), placesOfWords(now)];
  let [oldWord, newWord, oldAt, newAt] = [0, 0, 0, 0];
  for (
    const { value, added, removed } of differences(
      oldPlaces.map((at) => old[at]!),
      newPlaces.map((at) => now[at]!),
    )
  ) {
    for (const _ of value) {
      const [oldEnd, newEnd] = [
        added ? -1 : oldPlaces[oldWord++]! + 1,
        removed ? -1 : newPlaces[newWord++]! + 1,
      ];
      if (added || removed) continue;
      yield* differences(old.slice(oldAt, oldEnd), now.slice(newAt, newEnd));
      [oldAt, newAt] = [oldEnd, newEnd];
    }
  }
  yield* differences(old.slice(oldAt), now.slice(newAt));
}

/** The fewest whole words that turn a passage into `text`, grouped as a person would mark them. */
export function wordEdits({ paragraph, start, end }: Passage, text: string): TextEdit[] {
  const edits: TextEdit[] = [];
  let at = start;
  for (
    const { value, added, removed } of wordDifferences(
      words(paragraph.text.slice(start, end)),
      words(oneKindOfBreak(text)),
    )
  ) {
    const changed = value.join("");
    const next = added ? at : at + changed.length;
    if (added || removed) {
      const last = edits[edits.length - 1];
      const gap = last && paragraph.text.slice(last.end, at);
      // Neighbouring words are one change, unless that would spread one's formatting over the other.
      if (last && (gap === "" || gap === " " && piecesOf({ ...last, end: next }).length === 1)) {
        Object.assign(last, { end: next, text: last.text + gap + (added ? changed : "") });
      } else edits.push({ paragraph, start: at, end: next, text: added ? changed : "" });
    }
    at = next;
  }
  return edits;
}

/** An insertion holds on to a neighbouring character, which therefore must not be another edit's. */
function joinInsertions(edits: TextEdit[]): TextEdit[] {
  const joined: TextEdit[] = [];
  for (const edit of edits) {
    const last = joined[joined.length - 1];
    const touches = last?.paragraph === edit.paragraph && last.end === edit.start;
    if (touches && (edit.start === edit.end || last.start === last.end)) {
      Object.assign(last, { end: edit.end, text: last.text + edit.text });
    } else joined.push({ ...edit });
  }
  return joined;
}

/** The character that an insertion goes next to, or none for the paragraph's own edge. */
function holdOf({ paragraph, start }: TextEdit): Passage {
  const { text, pieces } = paragraph;
  const before = {
    paragraph,
    start: start - ([...text.slice(Math.max(0, start - 2), start)].pop()?.length ?? 0),
    end: start,
  };
  const after = { paragraph, start, end: start + ([...text.slice(start, start + 2)][0]?.length ?? 0) };
  const [left, right] = [piecesOf(before)[0], piecesOf(after)[0]];
  if (start > 0 && !left!.enclosed) return before;
  if (start < text.length && !right!.enclosed) return after;
  // A paragraph that is all one content control takes its text inside.
  const atEdge = (start === 0 || start === text.length) && pieces.some(({ enclosed }) => !enclosed);
  return atEdge || text === "" ? { paragraph, start, end: start } : start > 0 ? before : after;
}

/** Word's own form of a line break. */
export function typed(text: string): string {
  return oneKindOfBreak(text).replace(/\n/g, "\v");
}

/** Finds the places of edits, which are in document order. The result queues the edits themselves. */
export async function prepareEdits(run: WordRun, story: Story, given: TextEdit[]): Promise<() => void> {
  const edits = joinInsertions(given);
  // Word drops a bookmark with the last of its text, which would break every cross-reference to it.
  const bookmarks = edits.map(({ paragraph, start, end, text }) =>
    story.tracking || text === ""
      ? []
      : paragraph.bookmarks.filter((each) => start <= each.start && each.start < each.end && each.end <= end)
  );
  if (bookmarks.flat().length > 0 && !supports("word_bookmarks")) throw unsupported("word_bookmarks");
  const holds = edits.map((edit) => edit.start < edit.end ? edit : holdOf(edit));
  const proxies = edits.map(({ paragraph }) => proxyOf(story, paragraph));
  const ranges = await rangesOf(run, story, holds);
  return () => {
    for (const [at, { start, end, text }] of [...edits.entries()].reverse()) {
      const [first, ...rest] = ranges[at]!;
      if (!first) proxies[at]!.insertText(typed(text), start === 0 ? "Start" : "End");
      else if (start === end) first.insertText(typed(text), holds[at]!.start < start ? "End" : "Start");
      else if (text === "") [first, ...rest].reverse().forEach((range) => range.delete());
      else {
        // A redline shows the new words after all the old ones; otherwise they take the first one's formatting.
        const keeper = story.tracking ? rest[rest.length - 1] ?? first : first;
        for (const range of [first, ...rest].reverse()) if (range !== keeper) range.delete();
        const inserted = keeper.insertText(typed(text), "Replace");
        releaseAtEnd(run.context, [inserted]);
        for (const { name } of bookmarks[at]!) inserted.insertBookmark(name);
      }
    }
  };
}

/** Throws, and so rolls the write back, unless each edited paragraph reads as it should and has lost nothing. */
export function assertEdited(edits: TextEdit[], now: (paragraph: Paragraph) => Paragraph | undefined): void {
  const wanted = new Map<Paragraph, { text: string; at: number; keepsLinks: boolean }>();
  for (const edit of edits) {
    const { text, at, keepsLinks } = wanted.get(edit.paragraph) ?? { text: "", at: 0, keepsLinks: true };
    wanted.set(edit.paragraph, {
      text: text + edit.paragraph.text.slice(at, edit.start) + edit.text,
      at: edit.end,
      keepsLinks: keepsLinks && edit.text !== "" && piecesOf(edit).length <= 1,
    });
  }
  for (const [paragraph, { text, at, keepsLinks }] of wanted) {
    const { index, objects, links } = paragraph;
    const written = now(paragraph);
    if (written?.text !== text + paragraph.text.slice(at)) {
      throw new BridgeError("host_operation", `Word did not write paragraph ${index} as asked.`);
    }
    if (written.objects.length < objects.length || keepsLinks && written.links.length < links.length) {
      throw new BridgeError(
        "host_operation",
        `Word dropped a comment, note, picture or link with the old words of paragraph ${index}. Keep a part of them.`,
      );
    }
  }
}
