import { join } from "node:path";
import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { connect } from "../../src/client/mod.ts";
import { startBridge } from "../support/bridge.ts";
import { connectMcp } from "../support/mcp.ts";
import { withWorkbook } from "../support/office.ts";
import { attachScripted } from "../support/scripted_pane.ts";
import { atMost, median, medianMs, rounded, show, timeMs } from "./report.ts";

export async function toolTokens(): Promise<void> {
  const rows = [];
  for (
    const [host, tools, limit] of [["excel", undefined, 8000], ["powerpoint", undefined, 5000], [
      "excel",
      "slim",
      1200,
    ]] as const
  ) {
    await using bridge = await startBridge();
    await attachScripted(bridge, "a", { host });
    const { tools: listed } = await (await connectMcp(bridge, { transport: "http", tools })).listTools();
    const tokens = encode(JSON.stringify(listed)).length;
    rows.push([tools ?? `${host} attached`, listed.length, tokens, atMost(tokens, limit)]);
  }
  show("MCP tool list, as JSON in o200k_base tokens", ["list", "tools", "tokens", "target"], rows);
}

export async function startTime(): Promise<void> {
  await using bridge = await startBridge();
  await attachScripted(bridge, "a.xlsx");
  const empty = join(bridge.folder, "empty.js");
  Deno.writeTextFileSync(empty, "");
  const commands = [
    new Deno.Command(Deno.execPath(), { args: ["run", "--no-config", empty] }),
    bridge.command(["call", "excel.get_cell", "--sheet", "1", "--cell", "A1"]),
  ];
  const samples: number[][] = [[], []];
  for (let round = 0; round < 30; round++) {
    for (const [index, command] of commands.entries()) {
      samples[index].push(
        await timeMs(async () => (await command.output()).success || Promise.reject(new Error("It failed"))),
      );
    }
  }
  const [bare, ours] = samples.map(median);
  show("One CLI call, whole process", ["empty deno run ms", "call ms", "ratio", "target"], [
    [rounded(bare), rounded(ours), rounded(ours / bare), atMost(ours / bare, 5)],
  ]);
}

/** Whole calls, simulated Office's own time included. */
export async function interfaces(): Promise<void> {
  await using book = await withWorkbook();
  const { bridge } = book;
  const client = await connect({ port: bridge.port, token: bridge.token });
  bridge.defer(() => client.close());
  const viaMcp = async (transport: "stdio" | "http") => {
    const mcp = await connectMcp(bridge, { transport });
    return async (op: string, args: object) =>
      !(await mcp.callTool({ name: `excel_${op}`, arguments: args })).isError;
  };
  const ways = {
    HTTP: async (op: string, args: object) => (await bridge.call(`excel.${op}`, args)).ok,
    library: (op: string, args: object) =>
      client.excel[op.replace(/_(.)/g, (_, c) => c.toUpperCase())](args).then(() => true),
    "MCP HTTP": await viaMcp("http"),
    "MCP stdio": await viaMcp("stdio"),
    CLI: async (op: string, args: object) =>
      (await bridge.cli(["call", `excel.${op}`, "--args", "-", "--json"], { input: JSON.stringify(args) }))
        .code === 0,
  };
  let version = 0;
  const grid = (rows: number) => {
    version++;
    return Array.from(
      { length: rows },
      (_, r) => Array.from({ length: 10 }, (_, c) => c % 3 ? r + c + version : `text ${r} ${version}`),
    );
  };
  const jobs: [string, number, string, () => object][] = [
    ["get_cell", 31, "get_cell", () => ({ cell: "A1" })],
    ["set_cell", 31, "set_cell", () => ({ cell: "A1", value: ++version })],
    ...[1000, 10_000].flatMap((rows): [string, number, string, () => object][] => [
      [
        `write_cells, ${rows * 10} cells`,
        3,
        "write_cells",
        () => ({ start_cell: "A1", values: grid(rows), allow_overwrite: true }),
      ],
      [
        `read_range, ${rows * 10} cells`,
        3,
        "read_range",
        () => ({ range: `A1:J${rows}`, max_cells: 200_000 }),
      ],
    ]),
  ];
  const rows = [];
  for (const [label, runs, op, args] of jobs) {
    const row: unknown[] = [label];
    for (const [way, call] of Object.entries(ways)) {
      row.push(
        rounded(
          await medianMs(
            runs,
            async () => await call(op, args()) || Promise.reject(new Error(`${label} failed by ${way}`)),
          ),
        ),
      );
    }
    rows.push(row);
  }
  show(
    "Each interface against simulated Office with no latency, median ms",
    ["call", ...Object.keys(ways)],
    rows,
  );
}
