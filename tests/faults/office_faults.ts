import assert from "node:assert/strict";
import { findOperation, OPERATIONS, writes } from "../../src/catalog/mod.ts";
import { startBridge } from "../support/bridge.ts";
import { labelOf, openWorkload, type Workload } from "../workloads/workload.ts";

const ELSEWHERE = /_history$|^(new|open)_|^(run_script|get_target|list_docs)$/;

/** Before a round trip's first action, after it, and after its last. */
const POINTS = [0, 1, Infinity];

/** Fails Office at each round trip of each of the workload's writes. */
export function testOfficeFaults(workload: Workload): void {
  const { host } = workload;

  Deno.test(`${host} fails at each round trip of each write`, async (t) => {
    await using bridge = await startBridge();
    const calls = workload.calls(0, bridge.folder);
    const uncovered = [...OPERATIONS.values()].filter(({ app, name }) =>
      app === host && !ELSEWHERE.test(name) && !calls.some(({ op }) => op === name)
    );
    assert.deepEqual(uncovered.map(({ id }) => id), []);

    let work = await openWorkload(bridge, workload, 0);
    const original = workload.contents(work.document.bytes());
    const assertOriginal = (when: string) =>
      assert.deepEqual(workload.contents(work.document.bytes()), original, when);
    /** A backup gives a copy, so the open document is given up. */
    const assertRestores = async (when: string, snapshot_id?: string) => {
      const isBackup = (await work.entries())[0].summary.startsWith("whole-file backup");
      const path = isBackup ? `${bridge.folder}/${crypto.randomUUID()}${work.name}` : undefined;
      const { data, error } = await work.restore({ snapshot_id, path });
      assert.equal(error, undefined, when);
      if (!data.copies) return assertOriginal(when);
      assert.deepEqual(workload.contents(Deno.readFileSync(data.copies[0])), original, when);
      await reopen();
    };
    const reopen = async () => {
      await work.document.close();
      work = await openWorkload(bridge, workload, 0);
    };

    for (const call of calls.filter(({ op, args }) => writes(findOperation(`${host}.${op}`), args))) {
      const passed = await t.step(labelOf(call), async () => {
        const [latest] = await work.entries();
        work.document.resetStats();
        assert.equal((await work.call(call)).error, undefined);
        const { roundTrips } = work.document.stats;
        // Saving has no checkpoint.
        if ((await work.entries())[0]?.snapshot_id !== latest?.snapshot_id) await assertRestores("no fault");

        for (let trip = 1; trip <= roundTrips; trip++) {
          for (const afterActions of trip === 1 && roundTrips > 1 ? [0] : POINTS) {
            const when = `round trip ${trip}, after ${afterActions} actions`;
            work.document.faults.failRoundTrip(trip, { afterActions });
            const { ok, error } = await work.call(call);
            // Reading again after a failure is allowed.
            if (ok) await assertRestores(`${when}, and succeeding`);
            else if (error.includes("Nothing was changed")) assertOriginal(when);
            else {
              const [{ snapshot_id }] = await work.entries();
              assert.ok(error.includes("may remain") && error.includes(snapshot_id), `${when}: ${error}`);
              await assertRestores(when, snapshot_id);
            }
          }
        }
      });
      if (!passed) await reopen();
    }
  });
}
