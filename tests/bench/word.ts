import { join } from "node:path";
import { startBridge } from "../support/bridge.ts";
import { wordWorkload } from "../workloads/word.ts";
import { labelOf, openWorkload } from "../workloads/workload.ts";
import { operations } from "./operations.ts";
import { atMost, rounded, show, timeMs } from "./report.ts";

const SCALES = [0, 2.5, 10];
const MEASURED = ["read_document", "edit_paragraphs rewriting", "replace_text throughout", "insert_blocks"];

/** How payloads, checkpoints and restores grow, which the table of operations does not show. */
async function growth(): Promise<void> {
  await using bridge = await startBridge();
  const rows = new Map<string, number[][]>();
  for (const scale of SCALES) {
    const work = await openWorkload(bridge, wordWorkload, scale);
    const measure = async (label: string, call: () => Promise<{ error?: string }>): Promise<boolean> => {
      const [previous] = await work.entries();
      work.document.resetStats();
      let error;
      const ms = await timeMs(async () => ({ error } = await call()));
      if (error) throw new Error(`${label}: ${error}`);
      const { roundTrips, requestBytes, responseBytes } = work.document.stats;
      const id = (await work.entries())[0]?.snapshot_id;
      let stored = 0;
      for (
        const { name } of id === previous?.snapshot_id ? [] : Deno.readDirSync(join(bridge.home, "history"))
      ) {
        if (name.startsWith(id) && /\.\d+\.json$/.test(name)) {
          stored += Deno.statSync(join(bridge.home, "history", name)).size;
        }
      }
      const run = [roundTrips, ms, (requestBytes + responseBytes) / 1000, stored / 1000];
      rows.set(label, [...rows.get(label) ?? [], run]);
      return stored > 0;
    };
    for (
      const call of wordWorkload.calls(scale, bridge.folder).filter((each) =>
        MEASURED.includes(labelOf(each))
      )
    ) {
      if (await measure(labelOf(call), () => work.call(call))) {
        await measure(`restoring ${call.op}`, work.restore);
      }
    }
    await work.document.close();
  }
  show(
    `word: ${
      SCALES.map(wordWorkload.size).join("; ")
    }. Two in five get a replacement, and one block is inserted for ten`,
    ["call", "round trips", "target", "ms", "KB to and from Word", "KB in the history"],
    [...rows].map(([label, runs]) => {
      const column = (at: number) => runs.map((run) => rounded(run[at])).join(", ");
      const trips = atMost(Math.max(...runs.map(([trips]) => trips)), label === "read_document" ? 3 : 4);
      return [label, column(0), trips, column(1), column(2), column(3)];
    }),
  );
}

export async function word(): Promise<void> {
  await operations(wordWorkload);
  await growth();
}
