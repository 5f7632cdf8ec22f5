import { CHUNK_BYTES } from "./run.ts";
import type { Task } from "./task.ts";

/** A round trip that several tasks shared has failed, so none of them knows how far it got. */
export class SharedFailure extends Error {
  /** The task whose request Office refused, if Office said. */
  readonly culprit?: Task;

  constructor(cause: unknown, culprit?: Task) {
    super("A shared round trip failed", { cause });
    this.culprit = culprit;
  }
}

export interface RoundTripHooks {
  /** Hears of each task as it stops. Throwing ends everything, with what is queued left unsent. */
  paused?(task: Task): void;
  /** Hears of each round trip, with Office's error if it failed. */
  sent?(error?: unknown): void;
}

/** An executor can often say more than Office about why its request was refused. */
async function explainedBy(task: Task, error: unknown): Promise<unknown> {
  task.answerFlush({ error });
  await task.advance();
  return task.state.is === "failed" ? task.state.error : error;
}

async function sendFor(sharing: Task[], { sent }: RoundTripHooks): Promise<void> {
  for (const call of new Set(sharing.map(({ call }) => call))) call.syncs++;
  let failure: { error: unknown } | undefined;
  await sharing[0]!.context.sync().catch((error) => failure = { error });
  sent?.(failure?.error);
  if (failure && sharing.length > 1) {
    // Office lists the markers that it passed, and each task's requests but the first's follow one.
    const passed = (failure.error as Partial<OfficeExtension.Error>).traceMessages?.length;
    const culprit = passed === undefined ? undefined : sharing[passed];
    throw new SharedFailure(culprit ? await explainedBy(culprit, failure.error) : failure.error, culprit);
  }
  for (const task of sharing) task.answerFlush(failure);
}

/** Runs tasks of one context in order until each has ended or reached its checkpoint, sharing their round trips. */
export async function shareRoundTrips(tasks: Task[], hooks: RoundTripHooks = {}): Promise<void> {
  for (let ready = tasks; ready.length > 0; ready = tasks.filter(({ state }) => state.is === "ready")) {
    const sharing: Task[] = [];
    let [bytes, marked] = [0, 0];
    for (const task of ready) {
      if (marked < sharing.length) task.context.trace(String(marked = sharing.length));
      await task.advance();
      hooks.paused?.(task);
      if (task.state.is !== "flushing") continue;
      sharing.push(task);
      bytes += task.state.bytes;
      if (bytes >= CHUNK_BYTES) break;
    }
    if (sharing.length > 0) await sendFor(sharing, hooks);
  }
}
