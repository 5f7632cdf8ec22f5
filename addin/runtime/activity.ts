import { signal } from "@preact/signals";
import type { BridgeFrame, PaneFrame } from "../../src/protocol/frames.ts";
import type { HistoryEntrySummary } from "../../src/protocol/history_entry.ts";
import { reversalOf } from "./journal.ts";
import type { Difference, HostAdapter, Snapshot } from "./run.ts";
import { readAside } from "./read_aside.ts";

type Frame<Type> = Extract<BridgeFrame, { type: Type }>;
type Answer = Frame<"change" | "undo_result">;

export interface Comparison {
  differences: Difference[];
  /** There is more than is shown. */
  partial: boolean;
}

const MOST_DIFFERENCES = 50;
const LONGEST_SHOWN = 500;

function shorten(text: string): string {
  return text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
}

/** This document's history, as the bridge reports it, and what the user can do with an entry. */
export class Activity {
  /** Newest first. */
  readonly entries = signal<HistoryEntrySummary[]>([]);
  readonly #host: HostAdapter;
  readonly #send: (frame: PaneFrame) => void;
  readonly #waiting: {
    type: Answer["type"];
    snapshotId: string;
    resolve(answer: Answer): void;
    reject(error: Error): void;
  }[] = [];

  constructor(host: HostAdapter, send: (frame: PaneFrame) => void) {
    this.#host = host;
    this.#send = send;
  }

  async compare(snapshotId: string): Promise<Comparison> {
    const { snapshots, complete } = await this.#snapshotsOf(snapshotId);
    const differences: Difference[] = [];
    for (const snapshot of snapshots) {
      for (const { place, before, after } of reversalOf(this.#host, snapshot).compare(snapshot)) {
        if (differences.length === MOST_DIFFERENCES) return { differences, partial: true };
        differences.push({ place, before: shorten(before), after: shorten(after) });
      }
    }
    return { differences, partial: !complete };
  }

  async reveal(snapshotId: string): Promise<void> {
    const { snapshots: [first] } = await this.#snapshotsOf(snapshotId);
    if (first) await readAside(this.#host, (run) => reversalOf(this.#host, first).reveal(first, run));
  }

  undo(snapshotId: string, force: boolean): Promise<Frame<"undo_result">> {
    return this.#ask("undo_result", { type: "undo", snapshotId, force });
  }

  receive(frame: BridgeFrame): void {
    if (frame.type === "activity") this.entries.value = frame.entries;
    if (frame.type === "activity_changed") {
      const { snapshotId, entry } = frame;
      const entries = [...this.entries.value];
      const at = entries.findIndex(({ snapshot_id }) => snapshot_id === snapshotId);
      entries.splice(Math.max(at, 0), at < 0 ? 0 : 1, ...entry ? [entry] : []);
      this.entries.value = entries;
    }
    if (frame.type === "change" || frame.type === "undo_result") {
      const at = this.#waiting.findIndex(({ type, snapshotId }) =>
        type === frame.type && snapshotId === frame.snapshotId
      );
      if (at >= 0) this.#waiting.splice(at, 1)[0]!.resolve(frame);
    }
  }

  lost(): void {
    for (const { reject } of this.#waiting.splice(0)) {
      reject(new Error("The connection to the bridge was lost."));
    }
  }

  async #snapshotsOf(snapshotId: string): Promise<{ snapshots: Snapshot[]; complete: boolean }> {
    const { snapshots, complete } = await this.#ask("change", { type: "get_change", snapshotId });
    if (Array.isArray(snapshots)) return { snapshots, complete };
    throw new Error("This change's checkpoint cannot be read.");
  }

  #ask<Type extends Answer["type"]>(
    type: Type,
    request: PaneFrame & { snapshotId: string },
  ): Promise<Frame<Type>> {
    return new Promise<Answer>((resolve, reject) => {
      this.#waiting.push({ type, snapshotId: request.snapshotId, resolve, reject });
      this.#send(request);
    }) as Promise<Frame<Type>>;
  }
}
