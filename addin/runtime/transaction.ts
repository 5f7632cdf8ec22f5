import { type BridgeError, UNCHANGED } from "../../src/protocol/errors.ts";
import { Journal, reversalOf } from "./journal.ts";
import { hostCodeOf, isCellEditing, toBridgeError } from "./office_errors.ts";
import type { PaneCall } from "./pane_call.ts";
import { SharedFailure, shareRoundTrips } from "./round_trips.ts";
import type { HostAdapter, Snapshot } from "./run.ts";
import { Task, type Work } from "./task.ts";

export interface Step {
  work: Work;
  writes: boolean;
  /** Set for the steps of a batch, whose errors name them. */
  label?: string;
}

export type Outcome = { data: unknown[] } | { error: BridgeError; unchanged: boolean };

/** The steps that take snapshots back, latest first. */
export function restoreSteps(host: HostAdapter, snapshots: Snapshot[], force: boolean): Step[] {
  return [...snapshots].reverse().map((snapshot) => {
    const reversal = reversalOf(host, snapshot);
    return { writes: true, work: (run) => reversal.restore(snapshot, run, force) };
  });
}

/** Runs steps as if one after another, all or nothing. */
export async function runTransaction(host: HostAdapter, call: PaneCall, steps: Step[]): Promise<Outcome> {
  const sequence = new Sequence(host, call, steps, new Journal(host, call));
  try {
    return { data: await sequence.run() };
  } catch (thrown) {
    const error = toBridgeError(thrown);
    if (sequence.applied.length === 0) return { error: error.adding(UNCHANGED), unchanged: true };
    try {
      await new Sequence(host, call, restoreSteps(host, sequence.applied, true)).run();
      return { error: error.adding(`It was rolled back. ${UNCHANGED}`), unchanged: true };
    } catch (second) {
      const remains = `Rolling back failed too, so part of the change may remain: ${
        toBridgeError(second).message
      }`;
      return { error: error.adding(remains), unchanged: false };
    }
  }
}

/**
 * Steps run in waves. A wave's steps read together, then those that touch nothing in common write
 * together. A step that may have needed an earlier one's result has written nothing yet, so it is dropped
 * and starts the next wave.
 */
class Sequence {
  /** The snapshots of writes that may have reached the document. */
  readonly applied: Snapshot[] = [];
  readonly #host: HostAdapter;
  readonly #call: PaneCall;
  readonly #steps: Step[];
  /** A rollback has none. */
  readonly #journal?: Journal;
  readonly #results: unknown[] = [];

  constructor(host: HostAdapter, call: PaneCall, steps: Step[], journal?: Journal) {
    this.#host = host;
    this.#call = call;
    this.#steps = steps;
    this.#journal = journal;
  }

  async run(): Promise<unknown[]> {
    let most = this.#steps.length;
    while (this.#results.length < this.#steps.length) {
      const first = this.#results.length;
      const candidates = this.#steps.slice(first, first + most);
      const otherKind = candidates.findIndex(({ writes }) => writes !== candidates[0]!.writes);
      const wave = otherKind < 0 ? candidates : candidates.slice(0, otherKind);
      try {
        await this.#host.withContext((context) =>
          this.#runWave(
            wave.map(({ work }) => new Task(work, context, this.#call, this.#journal !== undefined)),
          )
        );
        // Growing from what got through keeps the work linear when every step depends on the last.
        const finished = this.#results.length - first;
        most = finished < wave.length ? 2 * finished : Math.max(most, 2 * finished);
      } catch (error) {
        if (!(error instanceof SharedFailure)) throw error;
        most = Math.ceil(wave.length / 2);
      }
    }
    return this.#results;
  }

  async #runWave(tasks: Task[]): Promise<void> {
    await shareRoundTrips(tasks).catch((error) => {
      throw error instanceof SharedFailure && isCellEditing(error.cause) ? error.cause : error;
    });
    // A context has one proxy for a collection such as the sheets, so one step's load can replace another's.
    const clashed = tasks.some(({ state }) =>
      state.is === "failed" && hostCodeOf(state.error) === "PropertyNotLoaded"
    );
    if (clashed && tasks.length > 1) throw new SharedFailure(undefined);
    const admitted = this.#admit(tasks);
    const snapshots = admitted.flatMap(({ state }) => state.is === "checkpointing" ? state.snapshots : []);
    await this.#journal?.add(snapshots);
    await this.#write(admitted, snapshots);
    await this.#journal?.storeAgain(new Set(admitted.flatMap(({ amended }) => [...amended])));
    for (const { state } of admitted) this.#results.push(state.is === "done" ? state.data ?? null : null);
  }

  /** The leading tasks whose reading still holds once those before them have written. */
  #admit(tasks: Task[]): Task[] {
    const claimed: Snapshot[] = [];
    let cut = tasks.length;
    for (const [index, { state, dependsOnEarlierSteps }] of tasks.entries()) {
      const mayBeOutdated = claimed.length > 0;
      if (mayBeOutdated && dependsOnEarlierSteps) return tasks.slice(0, index);
      if (
        state.is === "failed" && (!mayBeOutdated || toBridgeError(state.error).code === "invalid_argument")
      ) {
        throw this.#blame(index, state.error);
      }
      const snapshots = state.is === "checkpointing" ? state.snapshots : undefined;
      if (
        mayBeOutdated &&
        (!snapshots || snapshots.some((mine) => claimed.some((other) => this.#overlap(mine, other))))
      ) {
        cut = index;
        break;
      }
      claimed.push(...snapshots ?? []);
    }
    return tasks.slice(0, cut);
  }

  async #write(tasks: Task[], snapshots: Snapshot[]): Promise<void> {
    for (const task of tasks) {
      if (task.state.is === "checkpointing") task.state = { is: "ready", resume: task.state.resolve };
    }
    await shareRoundTrips(tasks.filter(({ state }) => state.is === "ready"), {
      paused: (task) => {
        if (task.state.is === "failed") throw this.#blame(tasks.indexOf(task), task.state.error);
      },
      sent: (error) => {
        // Excel refuses a whole batch while a cell is being edited.
        if (!isCellEditing(error)) this.applied.push(...snapshots.splice(0));
      },
    }).catch((error) => {
      if (!(error instanceof SharedFailure)) throw error;
      throw error.culprit ? this.#blame(tasks.indexOf(error.culprit), error.cause) : error.cause;
    });
  }

  #overlap(a: Snapshot, b: Snapshot): boolean {
    const familyOf = (snapshot: Snapshot): string => reversalOf(this.#host, snapshot).family ?? snapshot.kind;
    return familyOf(a) !== familyOf(b) || reversalOf(this.#host, a).overlaps(a, b);
  }

  #blame(indexInWave: number, thrown: unknown): BridgeError {
    const index = this.#results.length + indexInWave;
    const { label } = this.#steps[index]!;
    return label === undefined ? toBridgeError(thrown) : toBridgeError(thrown).atStep(index + 1, label);
  }
}
