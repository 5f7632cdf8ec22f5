import type { Run, Snapshot } from "./run.ts";

export type Works<Results, Context> = {
  [Index in keyof Results]: (run: Run<Context>) => Promise<Results[Index]>;
};

/** Runs parts of one executor in step, so that they share each round trip and the one checkpoint. */
export async function together<Results extends unknown[], Context>(
  run: Run<Context>,
  works: Works<Results, Context>,
): Promise<Results> {
  const waiting: { bytes: number; snapshots: Snapshot[]; resume(step: Promise<void>): void }[] = [];
  let running = works.length;
  let failure: { error: unknown } | undefined;

  function stepIfAllWait(): void {
    if (waiting.length === 0 || waiting.length < running) return;
    const ready = waiting.splice(0);
    const snapshots = ready.flatMap((work) => work.snapshots);
    const step = (async (): Promise<void> => {
      if (failure) throw failure.error;
      if (snapshots.length > 0) await run.checkpoint(snapshots);
      else await run.flush(ready.reduce((sum, { bytes }) => sum + bytes, 0));
    })();
    for (const work of ready) work.resume(step);
  }

  const wait = (bytes: number, snapshots: Snapshot[]): Promise<void> =>
    new Promise((resume) => {
      waiting.push({ bytes, snapshots, resume });
      stepIfAllWait();
    });
  const shared: Run<Context> = {
    context: run.context,
    attachments: run.attachments,
    amongSteps: run.amongSteps,
    flush: (bytes = 0) => wait(bytes, []),
    checkpoint: (snapshots) => wait(0, snapshots),
    dependOnEarlierSteps: () => run.dependOnEarlierSteps(),
    amend: (snapshot) => run.amend(snapshot),
    request: (start) => run.request(start),
    assertWanted: () => run.assertWanted(),
    sendFileChunk: (bytes) => run.sendFileChunk(bytes),
    // One part's progress says nothing of the whole.
    progress() {},
  };
  // A failure ends the others at their next step, so that none is left with a request under way.
  const results = await Promise.all(
    works.map((work) =>
      work(shared).catch((error) => void (failure ??= { error })).finally(() => {
        running--;
        stepIfAllWait();
      })
    ),
  );
  if (failure) throw failure.error;
  return results as Results;
}
