import { BridgeError } from "../../src/protocol/errors.ts";
import type { PaneCall } from "./pane_call.ts";
import type { HostAdapter, Reversal, Snapshot } from "./run.ts";

/** Keeps a frame well under its limit even if every character takes three bytes. */
const PART_CHARACTERS = 4_000_000;

export function reversalOf(host: HostAdapter, { kind }: Snapshot): Reversal {
  const reversal = Object.hasOwn(host.reversals, kind) && host.reversals[kind];
  if (reversal) return reversal;
  throw new BridgeError(
    "unsupported",
    "This checkpoint was made by another version of the add-in. Update office-bridge.",
  );
}

/** The snapshots of one call, kept in step with the bridge's history. */
export class Journal {
  readonly #host: HostAdapter;
  readonly #call: PaneCall;
  readonly #parts: Snapshot[][] = [];

  constructor(host: HostAdapter, call: PaneCall) {
    this.#host = host;
    this.#call = call;
  }

  async add(snapshots: Snapshot[]): Promise<void> {
    const first = this.#parts.length;
    let room = 0;
    for (const snapshot of snapshots) {
      const size = JSON.stringify(snapshot).length;
      if (size > room) {
        this.#parts.push([]);
        room = PART_CHARACTERS;
      }
      this.#parts.at(-1)!.push(snapshot);
      room -= size;
    }
    for (let part = first; part < this.#parts.length; part++) await this.#store(part);
  }

  async storeAgain(amended: Set<Snapshot>): Promise<void> {
    for (const [part, snapshots] of this.#parts.entries()) {
      if (snapshots.some((snapshot) => amended.has(snapshot))) await this.#store(part);
    }
  }

  #store(part: number): Promise<void> {
    const all = this.#parts.flat();
    const summary = [...new Set(all.map(({ kind }) => kind))]
      .map((kind) =>
        reversalOf(this.#host, { kind }).describe(all.filter((snapshot) => snapshot.kind === kind))
      );
    return this.#call.storeCheckpoint(part, this.#parts[part], summary.join("; ").slice(0, 1000));
  }
}
