import { join } from "node:path";
import { HOST_FACTS } from "../../src/protocol/hosts.ts";
import { withLauncher } from "../support/launcher.ts";
import type { Workload } from "../workloads/workload.ts";
import { waysInto } from "./interfaces.ts";
import { rounded, show } from "./report.ts";

/** From the call until the launched file's pane has attached. A file's size would slow only the simulator. */
export async function launching(workloads: Workload[]): Promise<void> {
  const rows = [];
  let names: string[] = [];
  for (const { host, file } of workloads) {
    await using bridge = await withLauncher();
    const ways = await waysInto(bridge);
    names = Object.keys(ways);
    const { kind, extensions: [extension] } = HOST_FACTS[host];
    for (const verb of ["new", "open"]) {
      const times = [];
      for (const [at, way] of [ways.HTTP, ...Object.values(ways)].entries()) {
        const path = join(bridge.folder, `${verb}${at}${extension}`);
        if (verb === "open") Deno.writeFileSync(path, file(1));
        times.push((await Promise.all([way(`${host}.${verb}_${kind}`, { path }), bridge.openLaunched()]))[0]);
      }
      rows.push([`${host}.${verb}_${kind}`, ...times.slice(1).map(rounded)]);
    }
  }
  show("Launching: ms, the simulator's start included", ["operation", ...names], rows);
}
