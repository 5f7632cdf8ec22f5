import { basename } from "node:path";
import { replaceTextFile } from "../setup/atomic_write.ts";
import { readIfPresent } from "../setup/settings.ts";

const FORMAT = 1;

function load<Value>(path: string): [string, Value][] {
  const text = readIfPresent(path);
  if (text === undefined) return [];
  try {
    const { format, entries } = JSON.parse(text);
    if (format === FORMAT) return [...new Map<string, Value>(entries)];
  } catch {
    // Reported below, like a format from a later release.
  }
  throw new Error(
    `${
      basename(path)
    } in the bridge's home is damaged or from a newer office-bridge. Update, or move it away.`,
  );
}

/** A small map kept in one JSON file. Beyond `capacity`, the entry set longest ago is dropped. */
export class StoredMap<Value> {
  readonly #path: string;
  readonly #capacity: number;
  readonly #entries: Map<string, Value>;
  #dirty = false;
  #saving: Promise<void> = Promise.resolve();

  constructor(path: string, capacity: number) {
    this.#path = path;
    this.#capacity = capacity;
    this.#entries = new Map(load<Value>(path));
  }

  get size(): number {
    return this.#entries.size;
  }

  get(key: string): Value | undefined {
    return this.#entries.get(key);
  }

  set(key: string, value: Value): void {
    this.#entries.delete(key);
    this.#entries.set(key, value);
    if (this.#entries.size > this.#capacity) this.#entries.delete(this.#entries.keys().next().value!);
    this.#changed();
  }

  delete(key: string): void {
    if (this.#entries.delete(key)) this.#changed();
  }

  /** Resolves once every change so far is on disk, trying again if an earlier save failed. */
  saved(): Promise<void> {
    const save = async (): Promise<void> => {
      if (!this.#dirty) return;
      this.#dirty = false;
      try {
        await replaceTextFile(this.#path, JSON.stringify({ format: FORMAT, entries: [...this.#entries] }));
      } catch (error) {
        this.#dirty = true;
        throw error;
      }
    };
    return this.#saving = this.#saving.then(save, save);
  }

  #changed(): void {
    this.#dirty = true;
    // Whoever depends on the save awaits `saved`, and hears of a failure then.
    this.saved().catch(() => {});
  }
}
