import { BridgeError } from "../../../../src/protocol/errors.ts";
import { hostCodeOf } from "../../../runtime/office_errors.ts";
import { deleteBlocks, leftOverAt, type Site, spareBeside, tidy } from "./blocks.ts";
import { refillBound } from "./controls.ts";
import { FlatPackage } from "./flat_package.ts";
import { readStory, type Story, type WordRun } from "./story.ts";
import { type Paragraph, textOf } from "./structure.ts";
import { descendants } from "./xml.ts";

// Word can refuse its own markup (OfficeDev/office-js#3327) or take only a part of it. So nothing is deleted
// until Word has shown that it takes what comes in its place.

/** Whole blocks that give way to stored ones, or to nothing. */
export interface Replacement {
  /** For messages. */
  place: string;
  /** How many paragraphs come before it. */
  before: number;
  current: Paragraph[];
  old?: { ooxml: string; paragraphs: number; text: string };
}

/** What Word might drop, or would rename or join with its twin while that is still there. */
const DELICATE = /<w:(tbl|sdt|sectPr|drawing|pict|object|ins|del|\w+Start|\w+Reference)\b/;

const COUNTED = {
  "a table": /^w:tbl$/,
  "a content control": /^w:sdt$/,
  "a section break": /^w:sectPr$/,
  "a picture": /^w:(drawing|pict|object)$/,
  "a note": /^w:(foot|end)noteReference$/,
  "a comment": /^w:commentReference$/,
};

function isDelicate({ old }: Replacement): boolean {
  return old !== undefined && DELICATE.test(old.ooxml);
}

/** Word may keep or drop an empty paragraph, which is no reason to give up the rest. */
function joined(text: string): string {
  return text.replace(/\n/g, "");
}

function missingFrom(copy: Paragraph[], old: NonNullable<Replacement["old"]>): string | undefined {
  const stored = new FlatPackage(old.ooxml).blocks;
  const taken = [...new Set(copy.map(({ block }) => block))];
  const count = (blocks: Element[], name: RegExp): number =>
    blocks.reduce(
      (sum, block) => sum + Number(name.test(block.nodeName)) + descendants(block, name).length,
      0,
    );
  if (joined(textOf(copy)) !== joined(old.text)) return "some text";
  // Word joins and splits tracked changes, so their number says nothing.
  if (count(stored, /^w:(ins|del)$/) > 0 && count(taken, /^w:(ins|del)$/) === 0) return "tracked changes";
  return Object.entries(COUNTED).find(([, name]) => count(taken, name) < count(stored, name))?.[0];
}

function spareAfter(story: Story, { before, current }: Replacement): Word.Paragraph {
  const last = story.paragraphs[before + current.length - 1];
  return last ? spareBeside(story, last, "After") : spareBeside(story, story.paragraphs[0]!, "Before");
}

/** Inserts a trial copy of each delicate replacement after what it replaces, of which it becomes a part. */
async function tryOut(run: WordRun, story: Story, work: Replacement[]): Promise<[Story, Replacement[]]> {
  const delicate = work.filter(isDelicate);
  if (delicate.length === 0) return [story, work];
  let added = 0;
  const sites = delicate.map((each): Site => {
    const { ooxml, paragraphs } = each.old!;
    const spare = spareAfter(story, each);
    // Without a paragraph between them, a table would join its copy.
    spare.insertParagraph("", "Before");
    spare.insertOoxml(ooxml, "Start");
    added += 1 + paragraphs;
    return { before: each.before + each.current.length + added - paragraphs, paragraphs };
  });
  const now = await readStory(run, story.margin);
  const leftOver = leftOverAt(now, sites, story.paragraphs.length + added);
  const trials: Replacement[] = [];
  let shift = 0;
  let failure: BridgeError | undefined;
  const widened = work.map((each): Replacement => {
    const before = each.before + shift;
    let end = before + each.current.length;
    if (isDelicate(each)) {
      const { place, old } = each;
      const trial = now.paragraphs.slice(end, end + 1 + old!.paragraphs + leftOver[trials.length]!.length);
      trials.push({ place, before: end, current: trial });
      [end, shift] = [end + trial.length, shift + trial.length];
      const missing = missingFrom(trial, old!);
      const advice = "Ask the user to take it back with Word's own Undo.";
      failure ??= missing
        ? new BridgeError("host_operation", `Word would bring back ${place} without ${missing}. ${advice}`)
        : undefined;
    }
    return { ...each, before, current: now.paragraphs.slice(before, end) };
  });
  if (!failure) return [now, widened];
  await replace(run, now, trials, story.trackingMode);
  throw failure;
}

async function replace(
  run: WordRun,
  story: Story,
  work: Replacement[],
  mode: Story["trackingMode"],
): Promise<Story> {
  const spares = work.map((each) => spareAfter(story, each));
  const insert = (delicate: boolean): void =>
    work.forEach((each, at) => {
      if (each.old && isDelicate(each) === delicate) spares[at]!.insertOoxml(each.old.ooxml, "Start");
    });
  // A batch stops at its first failure, so plain text is safe by going first.
  insert(false);
  for (const { current } of work) deleteBlocks(story, current);
  insert(true);
  let shift = 0;
  const sites = work.map(({ before, current, old }): Site => {
    const site = { before: before + shift, paragraphs: old?.paragraphs ?? 0 };
    shift += site.paragraphs - current.length;
    return site;
  });
  return await tidy(run, story, sites, story.paragraphs.length + shift, (now) => {
    if (mode && mode !== now.trackingMode) run.context.document.changeTrackingMode = mode;
  });
}

/** Makes the replacements untracked, and leaves Track Changes in `mode`. */
export async function putBack(
  run: WordRun,
  story: Story,
  work: Replacement[],
  mode: Story["trackingMode"],
): Promise<Story> {
  const { document } = run.context;
  if (story.tracking) document.changeTrackingMode = "Off";
  refillBound(story, work.flatMap(({ old }) => old?.ooxml ?? []));
  let after: Story;
  try {
    after = await replace(run, ...await tryOut(run, story, work), mode);
  } catch (error) {
    // This may be a rollback, which nothing tidies up after.
    if (story.tracking && hostCodeOf(error)) {
      document.changeTrackingMode = story.trackingMode!;
      await run.flush();
    }
    throw error;
  }
  const restored = joined(textOf(after.paragraphs));
  let from = 0;
  for (const { old, place } of work) {
    from = restored.indexOf(joined(old?.text ?? ""), from);
    if (from < 0) throw new BridgeError("host_operation", `Word did not bring back ${place}.`);
  }
  return after;
}
