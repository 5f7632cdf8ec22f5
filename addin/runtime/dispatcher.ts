import type { RestoreRequest } from "../../src/catalog/history.ts";
import { findOperation, type Operation, OPERATIONS, writes } from "../../src/catalog/mod.ts";
import type { BatchRequest } from "../../src/catalog/office.ts";
import { BridgeError, UNCHANGED } from "../../src/protocol/errors.ts";
import type { BridgeFrame, PaneFrame } from "../../src/protocol/frames.ts";
import { assertSupported, currentHost } from "./capabilities.ts";
import { toBridgeError } from "./office_errors.ts";
import { PaneCall } from "./pane_call.ts";
import { shareRoundTrips } from "./round_trips.ts";
import type { HostAdapter, Snapshot } from "./run.ts";
import { Task } from "./task.ts";
import { type Outcome, restoreSteps, runTransaction, type Step } from "./transaction.ts";

/** Office can raise the selection event after it has answered the write that caused it. */
const EVENT_LAG_MS = 300;

/** Stands in a host's executors for its history operation, which the runtime carries out itself. */
export function restoreFromHistory(): Promise<never> {
  return Promise.reject(new BridgeError("invalid_argument", "A restore cannot be a step of a batch."));
}

/** Runs the bridge's calls in order, one at a time, except that neighbouring reads share their round trips. */
export class Dispatcher {
  readonly #host: HostAdapter;
  readonly #calls = new Map<string, PaneCall>();
  readonly #attachments = new Map<string, unknown[]>();
  readonly #queue: PaneCall[] = [];
  #working = false;
  #writing = false;
  #wroteAt = -Infinity;

  constructor(host: HostAdapter) {
    this.#host = host;
  }

  /** Whether a selection that moves now may be a write's doing. */
  get mayMoveSelection(): boolean {
    return this.#writing || performance.now() - this.#wroteAt < EVENT_LAG_MS;
  }

  get operationIds(): string[] {
    return [...OPERATIONS.values()].filter(({ app, id }) => app === currentHost() || id === "office.batch")
      .map(({ id }) => id);
  }

  receive(frame: BridgeFrame, send: (frame: PaneFrame) => void): void {
    switch (frame.type) {
      case "attachment":
        this.#attachments.set(frame.id, [...this.#attachments.get(frame.id) ?? [], frame.data]);
        return;
      case "tool_call": {
        const call = new PaneCall(frame, this.#attachments.get(frame.id) ?? [], send);
        this.#attachments.delete(frame.id);
        this.#calls.set(frame.id, call);
        this.#queue.push(call);
        return void this.#work();
      }
      case "checkpoint_stored":
        return this.#calls.get(frame.id)?.checkpointStored();
      case "cancel":
        this.#attachments.delete(frame.id);
        return this.#calls.get(frame.id)?.cancel();
    }
  }

  /** The socket is gone, and with it everyone who was waiting. */
  lost(): void {
    for (const call of this.#calls.values()) call.cancel();
    this.#calls.clear();
    this.#attachments.clear();
  }

  async #work(): Promise<void> {
    if (this.#working) return;
    this.#working = true;
    while (this.#queue.length > 0) {
      const firstOther = this.#queue.findIndex((call) => !isRead(call));
      const reads = firstOther < 0 ? this.#queue.length : firstOther;
      if (reads > 1) await this.#runReads(this.#queue.splice(0, reads));
      else await this.#runAlone(this.#queue.shift()!);
    }
    this.#working = false;
  }

  async #runReads(calls: PaneCall[]): Promise<void> {
    const unanswered = new Set(calls);
    const paused = ({ call, state }: Task): void => {
      if (state.is !== "done") return;
      unanswered.delete(call);
      this.#answer(call, { data: [state.data] });
    };
    // Reading again is harmless, so whatever did not succeed here finds its own error alone.
    await this.#host.withContext((context) => {
      const tasks = calls.map((call) => new Task((run) => this.#stepsOf(call)[0]!.work(run), context, call));
      return shareRoundTrips(tasks, { paused });
    }).catch(() => {});
    for (const call of unanswered) await this.#runAlone(call);
  }

  async #runAlone(call: PaneCall): Promise<void> {
    try {
      const steps = this.#stepsOf(call);
      this.#writing = steps.some(({ writes }) => writes);
      this.#answer(call, await runTransaction(this.#host, call, steps));
    } catch (error) {
      this.#answer(call, { error: toBridgeError(error).adding(UNCHANGED), unchanged: true });
    }
    if (this.#writing) this.#wroteAt = performance.now();
    this.#writing = false;
  }

  #stepsOf({ frame: { tool, args }, attachments }: PaneCall): Step[] {
    if (tool === "office.batch") {
      return (args as BatchRequest).steps.map(({ op, args }, index) => {
        try {
          return { ...this.#stepOf(findOperation(op), args), label: op };
        } catch (error) {
          throw toBridgeError(error).atStep(index + 1, op);
        }
      });
    }
    const operation = findOperation(tool);
    if (this.#host.executors[operation.name] !== restoreFromHistory) return [this.#stepOf(operation, args)];
    return restoreSteps(
      this.#host,
      attachments.flat() as Snapshot[],
      (args as RestoreRequest).force ?? false,
    );
  }

  #stepOf(operation: Operation, args: Record<string, unknown>): Step {
    assertSupported(operation, args);
    const execute = this.#host.executors[operation.name]!;
    return { work: (run) => execute(args as never, run), writes: writes(operation, args) };
  }

  #answer(call: PaneCall, outcome: Outcome): void {
    const { frame: { id, tool }, syncs } = call;
    if (this.#calls.get(id) === call) this.#calls.delete(id);
    if ("error" in outcome) {
      const { error: { message, code, hostCode, step }, unchanged } = outcome;
      return call.send({
        type: "tool_result",
        id,
        ok: false,
        error: message,
        code,
        hostCode,
        step,
        unchanged,
        syncs,
      });
    }
    const details = tool === "office.batch" ? outcome.data : outcome.data[0];
    try {
      call.send({ type: "tool_result", id, ok: true, details, syncs });
    } catch (error) {
      // The result is too large to send; a batch's writes stand all the same.
      const state = this.#writing ? "The changes were made." : UNCHANGED;
      this.#answer(call, { error: toBridgeError(error).adding(state), unchanged: !this.#writing });
    }
  }
}

function isRead({ frame }: PaneCall): boolean {
  return OPERATIONS.get(frame.tool)?.effect === "read";
}
