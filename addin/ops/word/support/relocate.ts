import { digest } from "./fingerprint.ts";
import { type Hunk, placesOf, type Stretch } from "./hunks.ts";

// Finding a write's hunks again in a story that may have been edited since.

/** For a write that was never read back: whatever lies between the unchanged gaps is its work. */
export function betweenGaps(
  prints: string[],
  hunks: Hunk[],
  gaps: [number, string][],
): Stretch[] | undefined {
  const isAt = ([length, sum]: [number, string], at: number): boolean =>
    digest(prints.slice(at, at + length).join()) === sum;
  if (!isAt(gaps[0]!, 0)) return undefined;
  const stretches: Stretch[] = [];
  let start = gaps[0]![0];
  for (const [at, { was }] of hunks.entries()) {
    const gap = gaps[at + 1]!;
    const latest = prints.length - gap[0];
    let end = at === hunks.length - 1 ? latest : isAt(gap, start + was.length) ? start + was.length : start;
    while (end <= latest && !isAt(gap, end)) end++;
    if (end < start || end > latest) return undefined;
    stretches.push([start, end]);
    start = end + gap[0];
  }
  return stretches;
}

/** Each hunk's stretch, or none where it has been edited. Forced, that is what now lies between its neighbours. */
export function byContent(prints: string[], hunks: Hunk[], force: boolean): (Stretch | undefined)[] {
  const places = placesOf(prints);
  const printAt = (at: number): string => prints[at] ?? "";
  let [drift, earliest] = [0, 0];

  function locate({ at, was, now, previous, next, twins = 1 }: Hunk): Stretch | undefined {
    const expected = at + drift;
    const nearest = (starts: number[]): number | undefined =>
      starts.filter((start) => start >= earliest).sort((a, b) =>
        Math.abs(a - expected) - Math.abs(b - expected)
      )[0];
    const afterPrevious = (): number[] =>
      previous ? (places.get(previous) ?? []).map((place) => place + 1) : [0];
    const beforeNext = (): number[] => next ? places.get(next) ?? [] : [prints.length];

    function find(units: string[], neighbours: number): Stretch | undefined {
      const fits = (start: number): boolean =>
        Number(printAt(start - 1) === previous) + Number(printAt(start + units.length) === next) >=
          neighbours &&
        units.every((print, nth) => prints[start + nth] === print);
      const start = expected >= earliest && expected <= prints.length && fits(expected) ? expected : nearest(
        (units.length > 0 ? places.get(units[0]!) ?? [] : [...afterPrevious(), ...beforeNext()]).filter(
          fits,
        ),
      );
      return start === undefined ? undefined : [start, start + units.length];
    }

    // With fewer copies than the write left, a copy that is found may be another paragraph's.
    const intact = now && (now.length === 0 || (places.get(now[0]!)?.length ?? 0) >= twins) ? now : undefined;
    const found = intact && find(intact, 2) || find(was, 2) ||
      intact && (find(intact, 1) ?? (intact.length > 0 && twins === 1 ? find(intact, 0) : undefined));
    if (found || !force) return found;
    const { length } = now ?? was;
    const start = nearest(afterPrevious()) ??
      Math.min(Math.max(earliest, (nearest(beforeNext()) ?? expected + length) - length), prints.length);
    return [start, beforeNext().find((end) => end >= start) ?? Math.min(start + length, prints.length)];
  }

  return hunks.map((hunk) => {
    const stretch = locate(hunk);
    if (stretch) [drift, earliest] = [stretch[1] - hunk.at - (hunk.now ?? hunk.was).length, stretch[1]];
    return stretch;
  });
}
