import type { Box } from "../../../../src/catalog/excel/address.ts";
import { CHUNK_BYTES } from "../../../runtime/run.ts";
import type { ExcelRun } from "./sheets.ts";

/** Queues requests, and yields (their size, if that can be large) whenever it needs them answered. */
export type Reading<Result> = Generator<number | void, Result, void>;

/** Runs readings side by side, so that their number adds no round trips, except to keep each one small. */
export async function gather<Result>(
  flush: ExcelRun["flush"],
  readings: Reading<Result>[],
): Promise<Result[]> {
  const results: Result[] = [];
  for (let active = [...readings.keys()]; active.length > 0;) {
    const waiting: number[] = [];
    let bytes = 0;
    for (const index of active) {
      const step = readings[index]!.next();
      if (step.done) results[index] = step.value;
      else {
        waiting.push(index);
        bytes += step.value || 1;
      }
      if (bytes < CHUNK_BYTES) continue;
      await flush(bytes);
      bytes = 0;
    }
    if (bytes > 0) await flush(bytes);
    active = waiting;
  }
  return results;
}

/** Cuts a box into bands of rows, of which two fit a chunk. */
export function bandsOf(box: Box, bytesPerCell: number, bytesPerRow = 0): Box[] {
  const most = Math.max(1, Math.floor(CHUNK_BYTES / 2 / (box.columns * bytesPerCell + bytesPerRow)));
  return Array.from(
    { length: Math.ceil(box.rows / most) },
    (_, band) => ({ ...box, top: box.top + band * most, rows: Math.min(most, box.rows - band * most) }),
  );
}

export function mapBox<Item>(box: Box, item: (row: number, column: number) => Item): Item[][] {
  return Array.from(
    { length: box.rows },
    (_, r) => Array.from({ length: box.columns }, (_, c) => item(box.top + r, box.left + c)),
  );
}
