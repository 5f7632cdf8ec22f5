import { toBase64 } from "./base64.ts";
import { fromCallback } from "./office_errors.ts";
import type { PaneCall } from "./pane_call.ts";
import type { Run, Snapshot } from "./run.ts";

export type Work = (run: Run) => Promise<unknown>;

export type TaskState =
  | { is: "ready"; resume(): void }
  | { is: "running" }
  | { is: "flushing"; bytes: number; resolve(): void; reject(error: unknown): void }
  | { is: "checkpointing"; snapshots: Snapshot[]; resolve(): void }
  | { is: "done"; data: unknown }
  | { is: "failed"; error: unknown };

/** An executor run as a coroutine: it moves only in `advance`, so its requests stay together in a batch. */
export class Task implements Run {
  readonly context: OfficeExtension.ClientRequestContext;
  readonly call: PaneCall;
  readonly amended = new Set<Snapshot>();
  state: TaskState;
  dependsOnEarlierSteps = false;
  /** A rollback goes on after its call is cancelled. */
  readonly #stoppable: boolean;
  #paused = (): void => {};

  constructor(work: Work, context: OfficeExtension.ClientRequestContext, call: PaneCall, stoppable = true) {
    this.context = context;
    this.call = call;
    this.#stoppable = stoppable;
    const start = async (): Promise<void> => {
      try {
        this.assertWanted();
        this.#pause({ is: "done", data: await work(this) });
      } catch (error) {
        this.#pause({ is: "failed", error });
      }
    };
    this.state = { is: "ready", resume: start };
  }

  get attachments(): unknown[] {
    return this.call.attachments;
  }

  get amongSteps(): boolean {
    const { tool, args } = this.call.frame;
    return tool === "office.batch" && (args.steps as unknown[]).length > 1;
  }

  /** Lets a ready task run until it next needs something, or ends. */
  advance(): Promise<void> {
    return new Promise((paused) => {
      const { state } = this;
      if (state.is !== "ready") return paused();
      this.#paused = paused;
      this.state = { is: "running" };
      state.resume();
    });
  }

  /** Makes a flushing task ready again. */
  answerFlush(failure?: { error: unknown }): void {
    const { state } = this;
    if (state.is !== "flushing") return;
    this.state = { is: "ready", resume: () => failure ? state.reject(failure.error) : state.resolve() };
  }

  flush(bytes = 0): Promise<void> {
    this.assertWanted();
    return new Promise((resolve, reject) => this.#pause({ is: "flushing", bytes, resolve, reject }));
  }

  checkpoint(snapshots: Snapshot[]): Promise<void> {
    return new Promise((resolve) => this.#pause({ is: "checkpointing", snapshots, resolve }));
  }

  dependOnEarlierSteps(): void {
    this.dependsOnEarlierSteps = true;
  }

  amend(snapshot: Snapshot): void {
    this.amended.add(snapshot);
  }

  request<Value>(start: (callback: (result: Office.AsyncResult<Value>) => void) => void): Promise<Value> {
    this.call.syncs++;
    return fromCallback(start);
  }

  progress(done: number, total: number): void {
    if (done < total) this.call.send({ type: "progress", id: this.call.frame.id, done, total });
  }

  sendFileChunk(bytes: Uint8Array): void {
    this.assertWanted();
    this.call.send({ type: "file_chunk", id: this.call.frame.id, base64: toBase64(bytes) });
  }

  assertWanted(): void {
    if (this.#stoppable) this.call.assertWanted();
  }

  #pause(state: TaskState): void {
    this.state = state;
    this.#paused();
  }
}
