import { connect } from "../../src/client/mod.ts";
import { findOperation, writes } from "../../src/catalog/mod.ts";
import { HOST_FACTS } from "../../src/protocol/hosts.ts";
import { startBridge, type TestBridge } from "../support/bridge.ts";
import { connectMcp } from "../support/mcp.ts";
import { openWorkload, type Workload } from "../workloads/workload.ts";
import { median, rounded, show, timeMs } from "./report.ts";

const SETTINGS = [1, 10].flatMap((scale) => [0, 40].map((latencyMs) => ({ scale, latencyMs })));

/** Makes one call, and gives its milliseconds. It throws if the call fails. */
type Way = (id: string, args: object) => Promise<number>;

function timed(call: (id: string, args: object) => Promise<unknown>): Way {
  return (id, args) => timeMs(() => call(id, args));
}

/** From Pi's report that the tool has started to its report that it has ended. */
async function throughPi(bridge: TestBridge): Promise<Way> {
  const { PI_COMMANDS, scriptModel, startPi } = await import("../pi/pi.ts");
  const model = scriptModel(bridge);
  await bridge.cli(["install", "pi"]);
  const pi = startPi(bridge, PI_COMMANDS[0]);
  return async (id, args) => {
    const name = `office_${id.replace(/^office\./, "").replace(".", "_")}`;
    const answers = [{ tool: [name, args] }];
    model.answer = () => answers.pop() ?? { text: "done" };
    await pi.prompt("go");
    const [start, end] = ["start", "end"].map((edge) =>
      pi.events.findLast(({ type }) => type === `tool_execution_${edge}`)
    );
    if (end.isError) throw new Error(JSON.stringify(end.result));
    return end.receivedAt - start.receivedAt;
  };
}

export async function waysInto(bridge: TestBridge): Promise<Record<string, Way>> {
  const client = await connect({ port: bridge.port, token: bridge.token });
  bridge.defer(() => client.close());
  const throughMcp = async (transport: "stdio" | "http") => {
    const mcp = await connectMcp(bridge, { transport });
    return timed(async (id, args) => {
      const { isError, content } = await mcp.callTool({ name: id.replace(".", "_"), arguments: args });
      if (isError) throw new Error(JSON.stringify(content));
    });
  };
  return {
    HTTP: timed((id, args) => bridge.data(id, args)),
    library: timed((id, args) => {
      const [app, op] = id.split(".");
      return client[app][op.replace(/_(.)/g, (_, letter) => letter.toUpperCase())](args);
    }),
    CLI: timed(async (id, args) => {
      const { code, stderr } = await bridge.cli(["call", id, "--args", "-", "--json"], {
        input: JSON.stringify(args),
      });
      if (code !== 0) throw new Error(stderr);
    }),
    "MCP stdio": await throughMcp("stdio"),
    "MCP HTTP": await throughMcp("http"),
    ...Deno.env.has("OFFICE_BRIDGE_PI_COMMANDS") && { Pi: await throughPi(bridge) },
  };
}

/** The first call of each operation, and those that a workload leaves out. */
function callsOf({ host, calls }: Workload, scale: number, folder: string): Map<string, object> {
  const own = calls(scale, folder).map(({ op, args }): [string, object] => [`${host}.${op}`, args]);
  return new Map([
    ...own.reverse(),
    [`${host}.get_target`, {}],
    [`${host}.list_docs`, {}],
    [`${host}.${HOST_FACTS[host].noun}_history`, {}],
    [`${host}.run_script`, { code: "return 1" }],
    ["office.list_documents", {}],
    ["office.describe", {}],
    ["office.batch", { steps: [{ op: `${host}.get_overview` }, { op: `${host}.get_selection` }] }],
  ]);
}

/** Every operation on an open document once through each interface, after one untimed call. Writes are restored in between. */
export async function interfaces(workload: Workload): Promise<void> {
  const summary = [];
  let names: string[] = [];
  for (const { scale, latencyMs } of SETTINGS) {
    await using bridge = await startBridge({ args: ["--allow-scripts"] });
    let work = await openWorkload(bridge, workload, scale, { latencyMs });
    const ways = await waysInto(bridge);
    names = Object.keys(ways);
    const rows = [];
    for (const [id, args] of [...callsOf(workload, scale, bridge.folder)].sort()) {
      const times = [];
      for (const way of [ways.HTTP, ...Object.values(ways)]) {
        times.push(await way(id, findOperation(id).untargeted ? args : { ...args, document: work.name }));
        if (!writes(findOperation(id), args) || /run_script|batch|history/.test(id)) continue;
        if (!(await work.restore()).data?.copies) continue;
        await work.document.close();
        work = await openWorkload(bridge, workload, scale, { latencyMs });
      }
      rows.push([id, ...times.slice(1)]);
    }
    const setting = `${workload.size(scale)}, ${latencyMs} ms a round trip`;
    show(
      `${setting}: ms`,
      ["operation", ...names],
      rows.map(([id, ...times]) => [id, ...times.map(rounded)]),
    );
    summary.push([setting, ...names.map((_, at) => rounded(median(rows.map((row) => row[at + 1]))))]);
  }
  show(`${workload.host}: median ms over its operations, the simulator's included`, ["", ...names], summary);
  if (!names.includes("Pi")) console.log("  Pi was left out: set OFFICE_BRIDGE_PI_COMMANDS to measure it.");
}
