import { gapsAround, type Hunk, hunkOf, hunksBetween, printsOf, stretchesOf } from "./hunks.ts";
import { type Margin, proxyOf, readStory, type Story, type WordRun } from "./story.ts";
import type { Paragraph } from "./structure.ts";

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
