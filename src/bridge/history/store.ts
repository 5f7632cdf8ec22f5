import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { join } from "node:path";
import { BridgeError } from "../../protocol/errors.ts";
import { randomHex } from "../../protocol/hex.ts";
import { MEGABYTE } from "../../protocol/limits.ts";
import { PARTIAL_SUFFIX, replaceTextFile } from "../../setup/atomic_write.ts";
import { isMissing } from "../../setup/settings.ts";
import { type Entry, HISTORY_FORMAT, storedEntry } from "./entry.ts";

export interface HistoryCaps {
  bytes: number;
  ageMs: number;
}

const MOST_ENTRIES = 10_000;

export type NewEntry = Pick<Entry, "docId" | "operation" | "client" | "requestId" | "restores">;

/** The start of a part's file. Without a checksum, a changed digit would be restored as if it were right. */
function sealOf(snapshots: string): string {
  return `{"sha256":"${createHash("sha256").update(snapshots).digest("hex")}","snapshots":`;
}

const SEAL_LENGTH = '{"sha256":"","snapshots":'.length + 64;

function bytesOf(entry: Entry): number {
  return entry.partBytes.reduce((sum, bytes) => sum + bytes, 0);
}

/** Every document's checkpoints, on disk: `ID.json` describes an entry and `ID.N.json` holds its parts. */
export class History {
  /** Hears of an entry that has got its state, or been deleted. */
  onChange?: (entry: Entry) => void;
  readonly #folder: string;
  readonly #caps: HistoryCaps;
  /** Oldest first. */
  readonly #entries = new Map<string, Entry>();
  /** Entries that a running call depends on, which the caps must spare. */
  readonly #held = new Set<Entry>();
  #bytes = 0;
  #sequence = 0;

  private constructor(folder: string, caps: HistoryCaps) {
    this.#folder = folder;
    this.#caps = caps;
  }

  static async open(folder: string, caps: HistoryCaps): Promise<History> {
    await Deno.mkdir(folder, { recursive: true, mode: 0o700 });
    const history = new History(folder, caps);
    history.#load();
    await history.prune();
    return history;
  }

  /** Newest first. */
  list(docId?: string): Entry[] {
    return [...this.#entries.values()].filter((entry) => docId === undefined || entry.docId === docId)
      .reverse();
  }

  get(id: string): Entry | undefined {
    return this.#entries.get(id);
  }

  /** An entry that is held, and not stored until it has a part. */
  begin(facts: NewEntry): Entry {
    const entry: Entry = {
      format: HISTORY_FORMAT,
      id: `snap${randomHex(12)}`,
      sequence: ++this.#sequence,
      at: new Date().toISOString(),
      ...facts,
      summary: "",
      state: "unknown",
      partBytes: [],
    };
    this.hold(entry);
    return entry;
  }

  hold(entry: Entry): void {
    this.#held.add(entry);
  }

  release(entry: Entry): void {
    this.#held.delete(entry);
  }

  /** Resolves once the part would survive a crash. */
  async storePart(entry: Entry, part: number, json: string, summary = entry.summary): Promise<void> {
    const bytes = Buffer.byteLength(json);
    const growth = bytes - (entry.partBytes[part] ?? 0);
    if (bytesOf(entry) + growth > this.#caps.bytes) {
      throw new BridgeError(
        "too_large",
        `Undoing this change would take more than the history's ${this.#caps.bytes / MEGABYTE} MB. ` +
          "Change less at a time, or raise OFFICE_BRIDGE_HISTORY_MB.",
      );
    }
    await replaceTextFile(this.#partPath(entry, part), `${sealOf(json)}${json}}`);
    entry.partBytes[part] = bytes;
    entry.summary = summary;
    this.#bytes += growth;
    this.#entries.set(entry.id, entry);
    await this.#save(entry);
    await this.prune();
  }

  async readPart(entry: Entry, part: number): Promise<string> {
    try {
      const stored = await Deno.readTextFile(this.#partPath(entry, part));
      const json = stored.slice(SEAL_LENGTH, -1);
      if (!stored.startsWith(sealOf(json))) throw new Error("Its checksum is wrong");
      return json;
    } catch (cause) {
      const message = `The checkpoint ${entry.id} is damaged and cannot be restored. Nothing was changed. ` +
        "Delete it from the history to reach earlier ones.";
      throw new BridgeError("internal", message, { cause });
    }
  }

  async setState(entry: Entry, state: Entry["state"]): Promise<void> {
    if (!this.#entries.has(entry.id)) return;
    entry.state = state;
    await this.#save(entry);
    this.onChange?.(entry);
  }

  async delete(entry: Entry): Promise<void> {
    if (!this.#entries.delete(entry.id)) return;
    this.#bytes -= bytesOf(entry);
    this.onChange?.(entry);
    const parts = entry.partBytes.map((_, part) => this.#partPath(entry, part));
    for (const path of [this.#entryPath(entry), ...parts]) {
      await Deno.remove(path).catch((error) => isMissing(error) || Promise.reject(error));
    }
  }

  /** Forgets the oldest entries until the rest fit the caps. */
  async prune(): Promise<void> {
    const oldestKept = Date.now() - this.#caps.ageMs;
    for (const entry of this.#entries.values()) {
      const over = this.#bytes > this.#caps.bytes || this.#entries.size > MOST_ENTRIES;
      if (!over && Date.parse(entry.at) >= oldestKept) return;
      if (!this.#held.has(entry)) await this.delete(entry);
    }
  }

  #load(): void {
    const names = new Set([...Deno.readDirSync(this.#folder)].map(({ name }) => name));
    const entries: Entry[] = [];
    for (const name of names) {
      const path = join(this.#folder, name);
      const partOf = /^(snap\w+)\.\d+\.json$/.exec(name)?.[1];
      // What a crash left behind was never acknowledged, so no write depends on it.
      if (name.endsWith(PARTIAL_SUFFIX) || (partOf && !names.has(`${partOf}.json`))) Deno.removeSync(path);
      else if (/^snap\w+\.json$/.test(name)) {
        try {
          entries.push(storedEntry.parse(JSON.parse(Deno.readTextFileSync(path))));
        } catch {
          console.error(
            `History entry ${name} is damaged or from a newer office-bridge; it is left as it is.`,
          );
        }
      }
    }
    for (const entry of entries.sort((a, b) => a.sequence - b.sequence)) {
      this.#entries.set(entry.id, entry);
      this.#bytes += bytesOf(entry);
      this.#sequence = entry.sequence;
    }
  }

  #save(entry: Entry): Promise<void> {
    return replaceTextFile(this.#entryPath(entry), JSON.stringify(entry));
  }

  #entryPath({ id }: Entry): string {
    return join(this.#folder, `${id}.json`);
  }

  #partPath({ id }: Entry, part: number): string {
    return join(this.#folder, `${id}.${part}.json`);
  }
}
