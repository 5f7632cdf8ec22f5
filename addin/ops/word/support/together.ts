import type { Snapshot } from "../../../runtime/run.ts";
import type { WordRun } from "./story.ts";

/** Runs jobs on separate stories in step, so that they share each round trip and the one checkpoint. */
export function together<Result>(
  run: WordRun,
  jobs: ((run: WordRun) => Promise<Result>)[],
): Promise<Result[]> {
  let running = jobs.length;
  let waiting: { snapshots?: Snapshot[]; resume(step: Promise<void>): void }[] = [];

  function stepIfAllWait(): void {
    if (waiting.length === 0 || waiting.length < running) return;
    const snapshots = waiting.flatMap((job) => job.snapshots ?? []);
    const step = (async () => await (snapshots.length > 0 ? run.checkpoint(snapshots) : run.flush()))();
    for (const job of waiting) job.resume(step);
    waiting = [];
  }

  const wait = (snapshots?: Snapshot[]): Promise<void> =>
    new Promise((resume) => {
      waiting.push({ snapshots, resume });
      stepIfAllWait();
    });
  const shared: WordRun = {
    context: run.context,
    amend: (snapshot) => run.amend(snapshot),
    flush: () => wait(),
    checkpoint: wait,
  };
  return Promise.all(jobs.map(async (job) => {
    const result = await job(shared);
    running--;
    stepIfAllWait();
    return result;
  }));
}
