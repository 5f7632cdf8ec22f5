import { join, sep } from "node:path";
import { replaceTextFile } from "./atomic_write.ts";
import { type Change, sameTrace, type Trace } from "./changes/change.ts";
import { removeFile } from "./changes/file.ts";
import { removeRegistryValue } from "./changes/registry.ts";
import { removeTrust } from "./changes/trust.ts";
import { unregisterMcpServer } from "./mcp_clients.ts";
import { readIfPresent } from "./settings.ts";

export const LEDGER_FILE = "setup.json";

export interface LedgerEntry {
  step: string;
  place: string;
  trace: Trace;
}

function revert(trace: Trace): Promise<void> {
  switch (trace.kind) {
    case "trust":
      return removeTrust(trace.thumbprint);
    case "registry":
      return removeRegistryValue(trace);
    case "file":
      return removeFile(trace);
    case "mcp":
      return unregisterMcpServer(trace.client);
  }
}

/** What `setup` has changed. A change is written down before it is made, so one that fails halfway is still taken back. */
export class Ledger {
  entries: LedgerEntry[];
  readonly #path: string;

  constructor(home: string) {
    this.#path = join(home, LEDGER_FILE);
    this.entries = JSON.parse(readIfPresent(this.#path) ?? '{"changes":[]}').changes;
  }

  async apply(step: string, change: Change): Promise<void> {
    if (!this.entries.some(({ trace }) => sameTrace(trace, change.trace))) {
      await this.#store([...this.entries, {
        step,
        place: change.place,
        trace: this.#withMadeFolder(change.trace),
      }]);
    }
    await change.apply();
  }

  /** What a step did for an earlier port, key or certificate. */
  outdated(step: string, changes: Change[]): LedgerEntry[] {
    return this.entries.filter((entry) =>
      entry.step === step && !changes.some(({ trace }) => sameTrace(trace, entry.trace))
    );
  }

  async takeBack(entry: LedgerEntry): Promise<void> {
    await revert(entry.trace);
    await this.#store(this.entries.filter((other) => other !== entry));
  }

  /** A folder that was made for an earlier file is ours to remove with its successor too. */
  #withMadeFolder(trace: Trace): Trace {
    if (trace.kind !== "file") return trace;
    const made = this.entries.map((entry) =>
      entry.trace.kind === "file" ? entry.trace.madeFolder : undefined
    );
    return {
      ...trace,
      madeFolder: made.find((folder) => folder && trace.path.startsWith(folder + sep)) ?? trace.madeFolder,
    };
  }

  async #store(entries: LedgerEntry[]): Promise<void> {
    await replaceTextFile(this.#path, JSON.stringify({ format: 1, changes: entries }, null, 2));
    this.entries = entries;
  }
}
