import assert from "node:assert/strict";
import { join } from "node:path";
import { OPERATIONS } from "../../src/catalog/mod.ts";
import { type Host, HOST_FACTS } from "../../src/protocol/hosts.ts";
import { blankDocument, blankPresentation, blankWorkbook, type ProfileName } from "../sim/mod.ts";
import { withLauncher } from "../support/launcher.ts";
import { attach } from "../support/office.ts";
import { pause } from "../support/wait.ts";

export const BLANKS = {
  excel: () => blankWorkbook({ sheets: ["Sheet1"] }),
  word: () => blankDocument({}),
  powerpoint: () => blankPresentation([{}]),
};

/** Runs `office-bridge selftest`, opening whatever it launches in simulated Office. */
export async function runSelftest(bridge: Awaited<ReturnType<typeof withLauncher>>) {
  const path = join(bridge.folder, "report.json");
  let run;
  const running = bridge.cli(["selftest", "--report", path]).then((ended) => run = ended);
  while (!run) {
    if (await bridge.launched()) await bridge.openLaunched();
    await Promise.race([running, pause(100)]);
  }
  const text = await Deno.readTextFile(path).catch(() => undefined);
  return { ...run, text, report: text && JSON.parse(text) };
}

export function testSuiteOf(host: Host, olderProfile: ProfileName): void {
  const run = async (profile: ProfileName) => {
    await using bridge = await withLauncher(undefined, { args: ["--allow-scripts"] });
    await attach(bridge, { name: `Blank${HOST_FACTS[host].extensions[0]}`, bytes: BLANKS[host](), profile });
    const { report, code, stderr } = await runSelftest(bridge);
    assert.ok(report, stderr);
    return { code, ...report.hosts[0] };
  };

  Deno.test(`the self-test passes in simulated ${host}, and covers every operation`, async () => {
    const { code, results, operations } = await run("m365");
    assert.deepEqual([results.filter(({ status }) => status !== "pass"), code], [[], 0]);
    const own = [...OPERATIONS.values()].filter(({ app }) => app === host || app === "office");
    assert.deepEqual(own.map(({ id }) => id).filter((id) => !(id in operations)), []);
    assert.ok(results.some(({ kind }) => kind === "probe"));
  });

  Deno.test(`on the ${olderProfile} profile ${host}'s self-test passes or names the missing set`, async () => {
    const { code, results } = await run(olderProfile);
    const isNamed = ({ status, detail }) => status === "unsupported" && /Api\w* \d/.test(detail);
    assert.deepEqual([results.filter((each) => each.status !== "pass" && !isNamed(each)), code], [[], 0]);
  });
}
