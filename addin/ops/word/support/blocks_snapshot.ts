import { BridgeError } from "../../../../src/protocol/errors.ts";
import { listSome } from "../../../../src/protocol/text.ts";
import type { Reversal } from "../../../runtime/run.ts";
import { deleteBlocks, type Site, spareBeside, tidy } from "./blocks.ts";
import {
  gapsAround,
  type Hunk,
  hunkOf,
  hunksBetween,
  paragraphsBefore,
  paragraphsOf,
  printsOf,
  type Stretch,
  stretchesOf,
} from "./hunks.ts";
import { betweenGaps, byContent } from "./relocate.ts";
import { type Margin, proxyOf, readStory, type Story, unsupported, type WordRun } from "./story.ts";
import { type Paragraph, textOf } from "./structure.ts";

/** The markup of the paragraphs and tables that a write replaces. */
export interface BlocksSnapshot {
  kind: "blocks";
  margin?: Margin;
  hunks: Hunk[];
  /** Until the write has been read back: what lies around the hunks, and the mode that a restore suspends. */
  gaps?: [number, string][];
  trackingMode?: Story["trackingMode"];
}

/** The frame of every write to content: checkpoint what it names, write, and keep what really changed. */
export async function change(
  run: WordRun,
  story: Story,
  touched: Paragraph[],
  write: () => Promise<Story>,
  trackingMode?: Story["trackingMode"],
): Promise<Story> {
  const units = new Set(touched.map(({ unit }) => unit));
  const stretches = stretchesOf(units);
  const snapshot: BlocksSnapshot = {
    kind: "blocks",
    margin: story.margin,
    hunks: stretches.map((stretch) => hunkOf(story, stretch)),
    gaps: gapsAround(printsOf(story), stretches),
    trackingMode,
  };
  // A story that cannot be matched with Word's objects could not be restored either.
  if (story.proxies.size === 0) proxyOf(story, touched[0] ?? story.paragraphs[0]!);
  await run.checkpoint([snapshot]);
  const after = await write();
  Object.assign(snapshot, {
    hunks: hunksBetween(story, after, units),
    gaps: undefined,
    trackingMode: undefined,
  });
  run.amend(snapshot);
  return after;
}

/** For a write that is one round trip. */
export function changeOnce(
  run: WordRun,
  story: Story,
  touched: Paragraph[],
  queue: () => unknown,
  verify?: (after: Story) => void,
): Promise<Story> {
  return change(run, story, touched, async () => {
    queue();
    const after = await readStory(run, story.margin);
    verify?.(after);
    return after;
  });
}

function stretchesIn(story: Story, { hunks, gaps }: BlocksSnapshot, force: boolean): (Stretch | undefined)[] {
  return gaps && betweenGaps(printsOf(story), hunks, gaps) || byContent(printsOf(story), hunks, force);
}

function placeOf({ margin }: BlocksSnapshot, { paragraph }: Hunk): string {
  return margin ? `${margin.side} of section ${margin.section}` : `paragraph ${paragraph}`;
}

function queueRestore(story: Story, work: { hunk: Hunk; stretch: Stretch }[]): [Site[], number] {
  let shift = 0;
  const sites = work.map(({ hunk, stretch }) => {
    const [before, current] = [paragraphsBefore(story, stretch[0]), paragraphsOf(story, stretch)];
    const last = story.paragraphs[before + current.length - 1];
    const spare = last
      ? spareBeside(story, last, "After")
      : spareBeside(story, story.paragraphs[0]!, "Before");
    const site = { before: before + shift, paragraphs: hunk.paragraphs };
    shift += hunk.paragraphs - current.length;
    return { site, spare, current, hunk };
  });
  // The old bookmarks' names have to be free before they come back.
  for (const { current } of sites) deleteBlocks(story, current);
  for (const { spare, hunk } of sites) if (hunk.ooxml) spare.insertOoxml(hunk.ooxml, "Start");
  return [sites.map(({ site }) => site), story.paragraphs.length + shift];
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
    const story = await readStory(run, snapshot.margin);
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
    const work = snapshot.hunks.map((hunk, at) => ({ hunk, stretch: stretches[at]! }))
      .filter(({ hunk, stretch }) => printsOf(story).slice(...stretch).join() !== hunk.was.join());
    const mode = snapshot.trackingMode ?? story.trackingMode;
    if (work.length === 0 && mode === story.trackingMode) return;
    if (story.tracking && !mode) {
      throw unsupported("word_tracking").adding("Or have the user turn Track Changes off first.");
    }
    // A unit next to an empty stretch stands in for it in the checkpoint.
    const touched = work.flatMap(({ stretch: [start, end] }) =>
      paragraphsOf(story, start < end ? [start, end] : [Math.max(start - 1, 0), start || 1])
    );
    await change(run, story, touched, async () => {
      const { document } = run.context;
      if (story.tracking) document.changeTrackingMode = "Off";
      const [sites, total] = queueRestore(story, work);
      const after = await tidy(run, story, sites, total, () => {
        if (mode && (story.tracking || mode !== "Off")) document.changeTrackingMode = mode;
      });
      // Word may keep an empty paragraph, which is no reason to give up the rest.
      const words = (text: string): string => text.replace(/\n/g, "");
      const restored = words(textOf(after.paragraphs));
      let from = 0;
      for (const { hunk } of work) {
        from = restored.indexOf(words(hunk.before), from);
        if (from < 0) {
          throw new BridgeError("host_operation", `Word did not bring back ${placeOf(snapshot, hunk)}.`);
        }
      }
      return after;
    }, story.trackingMode);
  },
};
