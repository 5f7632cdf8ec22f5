import { excerpt } from "./excerpt.ts";
import { digest, fingerprint } from "./fingerprint.ts";
import type { Story } from "./story.ts";
import { textOf } from "./structure.ts";

/** A row of units, from `start` up to `end`. */
export type Stretch = [start: number, end: number];

/** Neighbouring units that a write replaces. Units are named by their fingerprints. */
export interface Hunk {
  /** Its first unit's place: before the write while `now` is unset, and after it from then on. */
  at: number;
  /** Its first paragraph's number. */
  paragraph: number;
  was: string[];
  /** The old units as a package, and how many paragraphs that holds. */
  ooxml: string;
  paragraphs: number;
  before: string;
  /** The units on either side; `""` at the story's edge. */
  previous: string;
  next: string;
  now?: string[];
  after?: string;
  /** How many units of the story were the same as the first of `now`. */
  twins?: number;
}

const known = new WeakMap<Story, string[]>();

export function printsOf(story: Story): string[] {
  if (!known.has(story)) {
    known.set(
      story,
      story.units.map(({ elements }) => fingerprint(story.flat, elements)),
    );
  }
  return known.get(story)!;
}

export function paragraphsOf({ units }: Story, [start, end]: Stretch): Story["paragraphs"] {
  return units.slice(start, end).flatMap(({ paragraphs }) => paragraphs);
}

/** How many paragraphs come before a unit. */
export function paragraphsBefore({ units, paragraphs }: Story, unit: number): number {
  return (units[unit]?.paragraphs[0]?.index ?? paragraphs.length + 1) - 1;
}

export function hunkOf(story: Story, [start, end]: Stretch): Hunk {
  const [prints, paragraphs] = [printsOf(story), paragraphsOf(story, [start, end])];
  const elements = story.units.slice(start, end).flatMap(({ elements }) => elements);
  return {
    at: start,
    paragraph: paragraphsBefore(story, start) + 1,
    was: prints.slice(start, end),
    ooxml: start < end ? excerpt(story.flat, elements) : "",
    paragraphs: paragraphs.length,
    before: textOf(paragraphs),
    previous: prints[start - 1] ?? "",
    next: prints[end] ?? "",
  };
}

export function stretchesOf(units: Set<number>): Stretch[] {
  const stretches: Stretch[] = [];
  for (const unit of [...units].sort((a, b) => a - b)) {
    const last = stretches[stretches.length - 1];
    if (last?.[1] === unit) last[1]++;
    else stretches.push([unit, unit + 1]);
  }
  return stretches;
}

/** Each fingerprint's places, in order. */
export function placesOf(prints: string[]): Map<string, number[]> {
  const places = new Map<string, number[]>();
  prints.forEach((print, at) => places.get(print)?.push(at) ?? places.set(print, [at]));
  return places;
}

/** What really changed, in linear time: units that the write did not name are looked for in order. */
export function hunksBetween(before: Story, after: Story, touched: Set<number>): Hunk[] {
  const [old, now] = [printsOf(before), printsOf(after)];
  const places = placesOf(now);
  const existed = new Set(old);
  const passed = new Map<string, number>();
  const hunks: Hunk[] = [];
  let [from, to] = [0, 0];

  function differ(oldEnd: number, newEnd: number): void {
    const resume = [oldEnd + 1, newEnd + 1] as const;
    while (from < oldEnd && to < newEnd && old[from] === now[to]) [from, to] = [from + 1, to + 1];
    while (from < oldEnd && to < newEnd && old[oldEnd - 1] === now[newEnd - 1]) {
      [oldEnd, newEnd] = [oldEnd - 1, newEnd - 1];
    }
    // A paragraph that someone typed in meanwhile is theirs, and a restore leaves it alone.
    const theirs = oldEnd - from === newEnd - to &&
      now.slice(to, newEnd).every((print, nth) => !touched.has(from + nth) && !existed.has(print));
    if (!theirs) {
      hunks.push({
        ...hunkOf(before, [from, oldEnd]),
        at: to,
        paragraph: paragraphsBefore(after, to) + 1,
        now: now.slice(to, newEnd),
        after: textOf(paragraphsOf(after, [to, newEnd])),
        twins: places.get(now[to]!)?.length,
      });
    }
    [from, to] = resume;
  }

  for (const [at, print] of old.entries()) {
    if (old.length === now.length) {
      if (print === now[at]) differ(at, at);
    } else if (!touched.has(at)) {
      const candidates = places.get(print) ?? [];
      let nth = passed.get(print) ?? 0;
      while (candidates[nth]! < to) nth++;
      passed.set(print, nth);
      if (nth < candidates.length) differ(at, candidates[nth]!);
    }
  }
  differ(old.length, now.length);
  return hunks;
}

/** The length and digest of what lies before, between and after some stretches. */
export function gapsAround(prints: string[], stretches: Stretch[]): [number, string][] {
  return [0, ...stretches.map(([, end]) => end)].map((start, at) => {
    const gap = prints.slice(start, stretches[at]?.[0]);
    return [gap.length, digest(gap.join())];
  });
}
