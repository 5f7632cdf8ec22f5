import { CHUNK_BYTES } from "../../../runtime/run.ts";
import type { ExcelRun } from "./sheets.ts";

type Works<Results> = { [Index in keyof Results]: (run: ExcelRun) => Promise<Results[Index]> };

/** Up to this many cells, with all their formats, several works' requests fit one chunk. */
export const FEW_CELLS = CHUNK_BYTES / 2000;

async function inTurn<Results extends unknown[]>(run: ExcelRun, works: Works<Results>): Promise<Results> {
  const results = [];
  for (const work of works) results.push(await work(run));
  return results as Results;
}

/** Starts works in order and, if they are `small`, lets them share their round trips. None may checkpoint. */
export async function together<Results extends unknown[]>(
  run: ExcelRun,
  small: boolean,
  ...works: Works<Results>
): Promise<Results> {
  if (!small) return inTurn(run, works);
  const waiting: ((sent: Promise<void>) => void)[] = [];
  let [running, bytes] = [works.length, 0];
  const sendIfAllWait = (): void => {
    if (waiting.length === 0 || waiting.length < running) return;
    const sent = (async () => await run.flush(bytes))();
    bytes = 0;
    for (const resolve of waiting.splice(0)) resolve(sent);
  };
  const shared = {
    context: run.context,
    amend: run.amend.bind(run),
    progress() {},
    flush: (size = 0) =>
      new Promise<void>((resolve) => {
        bytes += size;
        waiting.push(resolve);
        sendIfAllWait();
      }),
  } as unknown as ExcelRun;
  const results = works.map((work) =>
    work(shared).finally(() => {
      running--;
      sendIfAllWait();
    })
  );
  // A failure waits for the others, so that none is left with a request under way.
  await Promise.allSettled(results);
  return Promise.all(results) as Promise<Results>;
}

/** For works that only read. Where one fails they run again in turn, so that the error is its own. */
export function readTogether<Results extends unknown[]>(
  run: ExcelRun,
  small: boolean,
  ...works: Works<Results>
): Promise<Results> {
  return small ? together<Results>(run, true, ...works).catch(() => inTurn(run, works)) : inTurn(run, works);
}
