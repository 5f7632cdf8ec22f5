import { BridgeError } from "../../../../src/protocol/errors.ts";
import { listSome } from "../../../../src/protocol/text.ts";
import type { Reversal } from "../../../runtime/run.ts";
import { type BlocksSnapshot, change } from "./change.ts";
import { type Hunk, paragraphsBefore, paragraphsOf, printsOf, type Stretch } from "./hunks.ts";
import { putBack, type Replacement } from "./put_back.ts";
import { unsupported } from "./refusals.ts";
import { betweenGaps, byContent } from "./relocate.ts";
import { proxyOf, readStory, readText, type Story } from "./story.ts";

function stretchesIn(story: Story, { hunks, gaps }: BlocksSnapshot, force: boolean): (Stretch | undefined)[] {
  return gaps && betweenGaps(printsOf(story), hunks, gaps) || byContent(printsOf(story), hunks, force);
}

function placeOf({ margin }: BlocksSnapshot, { paragraph }: Hunk): string {
  return margin ? `${margin.side} of section ${margin.section}` : `paragraph ${paragraph}`;
}

/** What restoring a hunk takes. If all its old units still stand, only what came among them goes. */
function replacementsFor(story: Story, hunk: Hunk, [start, end]: Stretch, place: string): Replacement[] {
  const [prints, { was }] = [printsOf(story), hunk];
  const most = Math.min(was.length, end - start);
  let [head, tail] = [0, 0];
  while (head < most && prints[start + head] === was[head]) head++;
  while (head + tail < most && prints[end - 1 - tail] === was[was.length - 1 - tail]) tail++;
  const stands = head + tail === was.length;
  if (stands && was.length === end - start) return [];
  const stretch: Stretch = stands ? [start + head, end - tail] : [start, end];
  return [{
    place,
    before: paragraphsBefore(story, stretch[0]),
    current: paragraphsOf(story, stretch),
    old: stands ? undefined : { ooxml: hunk.ooxml, paragraphs: hunk.paragraphs, text: hunk.before },
  }];
}

export const blocksReversal: Reversal<BlocksSnapshot, Word.RequestContext> = {
  // Each write is read back against the whole story, and may renumber its paragraphs.
  overlaps: () => true,

  describe: (snapshots) =>
    listSome([
      ...new Set(snapshots.flatMap((snapshot) => snapshot.hunks.map((hunk) => placeOf(snapshot, hunk)))),
    ], 5) || "no content",

  *compare(snapshot) {
    for (const hunk of snapshot.hunks) {
      yield { place: placeOf(snapshot, hunk), before: hunk.before, after: hunk.after ?? hunk.before };
    }
  },

  async reveal(snapshot, run) {
    const story = await readText(run, snapshot.margin);
    const [start] = stretchesIn(story, snapshot, true)[0] ?? [];
    const paragraph = start === undefined
      ? undefined
      : (story.units[start] ?? story.units[start - 1])?.paragraphs[0];
    if (!paragraph) return;
    proxyOf(story, paragraph).select();
    await run.flush();
  },

  async restore(snapshot, run, force) {
    const story = await readStory(run, snapshot.margin);
    const stretches = stretchesIn(story, snapshot, force);
    const edited = snapshot.hunks.filter((_, at) => !stretches[at]).map((hunk) => placeOf(snapshot, hunk));
    if (edited.length > 0) {
      throw new BridgeError(
        "stale_content",
        `The text at ${
          listSome(edited, 10)
        } changed after that write. Restore the later changes first, or pass force to overwrite them.`,
      );
    }
    const work = snapshot.hunks.flatMap((hunk, at) =>
      replacementsFor(story, hunk, stretches[at]!, placeOf(snapshot, hunk))
    );
    const mode = snapshot.trackingMode ?? story.trackingMode;
    if (work.length === 0 && mode === story.trackingMode) return;
    if (story.tracking && !mode) {
      throw unsupported("word_tracking").adding("Or have the user turn Track Changes off first.");
    }
    // Where nothing is replaced, the paragraph next to the place stands in for it in the checkpoint.
    const touched = work.flatMap(({ before, current }) =>
      current.length > 0 ? current : [story.paragraphs[Math.max(before - 1, 0)]!]
    );
    await change(run, story, touched, () => putBack(run, story, work, mode), story.trackingMode);
  },
};
