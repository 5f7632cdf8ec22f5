import { BridgeError } from "../../../../src/protocol/errors.ts";
import type { Reversal } from "../../../runtime/run.ts";
import { numbered } from "./refusals.ts";
import type { WordRun } from "./story.ts";

export type Settings = Record<string, string | number | boolean>;

/** Properties of the document, or of a section's page set-up, by their names in Office.js. */
export interface SettingsSnapshot {
  kind: "settings";
  section?: number;
  before: Settings;
  after: Settings;
}

export function settingsOf(holder: object, names: string[]): Settings {
  return Object.fromEntries(names.map((name) => [name, (holder as Settings)[name]!]));
}

function placeOf({ section }: SettingsSnapshot): string {
  return section ? `page setup of section ${section}` : "Track Changes";
}

async function holderOf(
  { section }: SettingsSnapshot,
  run: WordRun,
): Promise<Word.Document | Word.PageSetup> {
  if (!section) return run.context.document;
  const sections = run.context.document.sections.load("items");
  await run.flush();
  return numbered(sections.items, section, "section").pageSetup;
}

export const settingsReversal: Reversal<SettingsSnapshot, Word.RequestContext> = {
  overlaps: (a, b) => a.section === b.section,
  describe: (snapshots) => [...new Set(snapshots.map(placeOf))].join(", "),

  *compare(snapshot) {
    for (const [name, value] of Object.entries(snapshot.after)) {
      const was = snapshot.before[name];
      if (was !== value) {
        yield { place: `${placeOf(snapshot)}: ${name}`, before: String(was), after: String(value) };
      }
    }
  },

  // A setting has no place in the text.
  reveal: () => Promise.resolve(),

  async restore(snapshot, run, force) {
    const { before, after } = snapshot;
    const names = Object.keys(before);
    const holder = await holderOf(snapshot, run);
    holder.load(names);
    await run.flush();
    const now = settingsOf(holder, names);
    if (!force && names.some((name) => now[name] !== before[name] && now[name] !== after[name])) {
      throw new BridgeError(
        "stale_content",
        `The ${placeOf(snapshot)} setting changed after that write. Pass force to overwrite it.`,
      );
    }
    await run.checkpoint([{ ...snapshot, before: now, after: before } as SettingsSnapshot]);
    Object.assign(holder, before);
    await run.flush();
  },
};
