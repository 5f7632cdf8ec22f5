import { join } from "node:path";
import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { startBridge } from "../support/bridge.ts";
import { connectMcp } from "../support/mcp.ts";
import { attachScripted } from "../support/scripted_pane.ts";
import { atMost, median, rounded, show, timeMs } from "./report.ts";

export async function toolTokens(): Promise<void> {
  const rows = [];
  const lists = [["excel", 8000], ["word", 6000], ["powerpoint", 5000], ["excel", 1200, "slim"]] as const;
  for (const [host, limit, tools] of lists) {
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
