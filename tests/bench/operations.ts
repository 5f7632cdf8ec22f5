import { findOperation, writes } from "../../src/catalog/mod.ts";
import { startBridge } from "../support/bridge.ts";
import { labelOf, openWorkload, type Workload } from "../workloads/workload.ts";
import { atMost, rounded, show, timeMs } from "./report.ts";

/** Each of a workload's calls once through HTTP at each size. A write is restored before the next call. */
export async function operations(workload: Workload, scales = [1, 10]): Promise<void> {
  const { host } = workload;
  const rows = new Map<string, { limit: number; why: string; runs: number[][] }>();
  await using bridge = await startBridge();
  for (const scale of scales) {
    let work = await openWorkload(bridge, workload, scale);
    for (const call of workload.calls(scale, bridge.folder)) {
      const isWrite = writes(findOperation(`${host}.${call.op}`), call.args);
      const limit = (isWrite ? 4 : 3) + +(host === "powerpoint");
      const [most, why = ""] = call.exceeds ?? [limit];
      let reply;
      work.document.resetStats();
      const ms = await timeMs(async () => reply = await work.call(call));
      if (!reply.ok) throw new Error(`${labelOf(call)}: ${reply.error}`);
      // The host counts batches; a file goes through Office's other API, which only the add-in counts.
      const trips = Math.max(work.document.stats.roundTrips, reply.stats.syncs);
      if (trips > most) Deno.exitCode = 1;
      const runs = [...rows.get(labelOf(call))?.runs ?? [], [trips, ms]];
      rows.set(labelOf(call), { limit, why, runs });
      if (isWrite && (await work.restore()).data?.copies) {
        await work.document.close();
        work = await openWorkload(bridge, workload, scale);
      }
    }
    await work.document.close();
  }
  show(
    `${host}: ${scales.map(workload.size).join("; ")}. Times include the simulator's`,
    ["call", "round trips", "target", "ms", ""],
    [...rows].map(([label, { limit, why, runs }]) => [
      label,
      runs.map(([trips]) => trips).join(", "),
      atMost(Math.max(...runs.map(([trips]) => trips)), limit),
      runs.map(([, ms]) => rounded(ms)).join(", "),
      why,
    ]),
  );
}
