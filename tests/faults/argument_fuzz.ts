import assert from "node:assert/strict";
import { operationInfo } from "../../src/catalog/info.ts";
import { findOperation } from "../../src/catalog/mod.ts";
import { startBridge } from "../support/bridge.ts";
import { openWorkload, type Workload } from "../workloads/workload.ts";
import { mutated } from "./mutations.ts";
import { CAPPED, dice, SEED, SOAK } from "./support.ts";

/** Spoils the arguments of the workload's calls, which puts odd text through every parser behind them. */
export function testOddArguments(workload: Workload): void {
  Deno.test(`with odd arguments ${workload.host} refuses unchanged, or writes what it can restore`, async () => {
    await using bridge = await startBridge(CAPPED);
    const roll = dice(SEED);
    // A picture takes seconds in the simulator, and a spoilt path could lead out of the test's folder.
    const calls = workload.calls(0, bridge.folder).filter(({ op, args }) =>
      !/^render_/.test(op) && !args.path
    );
    let work = await openWorkload(bridge, workload, 0);
    const original = workload.contents(work.document.bytes());
    const faults: string[] = [];
    let written = 0;

    for (let run = 0; run < (SOAK ? 4000 : 200); run++) {
      const { op, args: sound } = calls[roll(calls.length)];
      const { args: schema } = operationInfo(findOperation(`${workload.host}.${op}`));
      const args = { ...mutated(roll, sound, schema), force: undefined, path: undefined };
      const { status, error, host_code, snapshot_id } = await work.call({ op, args });
      const restored = snapshot_id && await work.restore();
      if (restored) written++;
      try {
        assert.ok(status !== 500 && status !== 504 && host_code !== "SimulatorDefect", error);
        assert.equal(restored?.error, undefined);
        if (!restored?.data.copies) {
          assert.deepEqual(workload.contents(work.document.bytes()), original, "It is not as it was.");
          continue;
        }
        assert.deepEqual(workload.contents(Deno.readFileSync(restored.data.copies[0])), original);
      } catch ({ message }) {
        faults.push(`${op} ${JSON.stringify(args).slice(0, 300)}: ${message.slice(0, 300)}`);
      }
      await work.document.close();
      work = await openWorkload(bridge, workload, 0);
    }
    assert.deepEqual(faults, []);
    assert.ok(written > 10);
  });
}
