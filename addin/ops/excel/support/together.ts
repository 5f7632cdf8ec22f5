import { CHUNK_BYTES } from "../../../runtime/run.ts";
import { together, type Works } from "../../../runtime/together.ts";
import type { ExcelRun } from "./sheets.ts";

/** Up to this many cells, with all their formats, several works' requests fit one chunk. */
export const FEW_CELLS = CHUNK_BYTES / 2000;

/** Starts works in order and, if they are `small`, lets them share their round trips. */
export async function togetherIf<Results extends unknown[]>(
  run: ExcelRun,
  small: boolean,
  ...works: Works<Results, Excel.RequestContext>
): Promise<Results> {
  if (small) return together<Results, Excel.RequestContext>(run, works);
  const results = [];
  for (const work of works) results.push(await work(run));
  return results as Results;
}

/** For works that only read. Where one fails they run again in turn, so that the error is its own. */
export function readTogether<Results extends unknown[]>(
  run: ExcelRun,
  small: boolean,
  ...works: Works<Results, Excel.RequestContext>
): Promise<Results> {
  const reading = togetherIf<Results>(run, small, ...works);
  return small ? reading.catch(() => togetherIf<Results>(run, false, ...works)) : reading;
}
