import { fileURLToPath } from "node:url";
import { IDLE_AFTER_MS } from "../../src/server/idle_memory.ts";
import { freePort, residentMegabytes, startBridge } from "../support/bridge.ts";
import { fileNamed } from "../support/scripted_pane.ts";
import { pause, until } from "../support/wait.ts";
import { atLeast, atMost, median, rounded, show, timeMs } from "./report.ts";

const ROUNDS = 31;
const SMALL = JSON.stringify({ app: "excel", op: "get_cell", args: { sheet: 1, cell: "A1" } });
const LARGE = JSON.stringify({ app: "excel", op: "read_range", args: { range: "A1:J10000" } });
const CELLS = JSON.stringify({
  address: "Sheet1!A1:J10000",
  values: Array.from(
    { length: 10_000 },
    (_, r) => Array.from({ length: 10 }, (_, c) => c % 3 ? r * c / 7 : `text ${r}`),
  ),
});

/** A pane that answers at once, so that only the relay is timed. */
async function instantPane(url: string): Promise<WebSocket> {
  const socket = new WebSocket(url);
  await new Promise((opened) => socket.onopen = opened);
  socket.onmessage = ({ data }) => {
    const { type, id, tool } = JSON.parse(data);
    const details = tool === "excel.get_cell" ? "100" : CELLS;
    if (type === "tool_call") {
      socket.send(`{"type":"tool_result","id":${JSON.stringify(id)},"ok":true,"details":${details}}`);
    }
  };
  const ops = ["excel.get_cell", "excel.read_range"];
  socket.send(
    JSON.stringify({
      type: "hello",
      protocolVersion: 2,
      host: "excel",
      paneId: "p",
      document: fileNamed("a"),
      ops,
    }),
  );
  await pause(100);
  return socket;
}

export async function relay(): Promise<void> {
  await using bridge = await startBridge();
  // A first start also loads the code that makes certificates.
  await bridge.restart();
  const barePort = freePort();
  const args = ["run", "-A", fileURLToPath(new URL("bare_relay.ts", import.meta.url)), String(barePort)];
  const bare = new Deno.Command(Deno.execPath(), { args }).spawn();
  bridge.defer(() => bare.kill());
  await until(() => fetch(`http://127.0.0.1:${barePort}`).then(({ ok }) => ok, () => false));
  for (const url of [`ws://127.0.0.1:${barePort}`, `ws://127.0.0.1:${bridge.port}/?key=${bridge.paneKey}`]) {
    const socket = await instantPane(url);
    bridge.defer(() => socket.close());
  }
  const whenIdle = () => pause(2 * IDLE_AFTER_MS + 1000).then(() => residentMegabytes(bridge));
  const memory = [await residentMegabytes(bridge), await whenIdle()];

  const headers = { authorization: `Bearer ${bridge.token}`, "content-type": "application/json" };
  const calls = (port: number, body: string, count: number, atOnce = 1, more = {}) =>
    Promise.all(Array.from({ length: atOnce }, async () => {
      for (let done = 0; done < count / atOnce; done++) {
        const reply = await (await fetch(`http://127.0.0.1:${port}/call`, {
          method: "POST",
          body,
          headers: { ...headers, ...more },
        })).json();
        if (!reply.ok) throw new Error(reply.error);
      }
    }));
  for (let lot = 0; lot < 4; lot++) {
    await calls(bridge.port, SMALL, 25_000, 16);
    memory.push(await residentMegabytes(bridge));
  }
  memory.push(await whenIdle());
  for (const port of [barePort, bridge.port]) await calls(port, SMALL, 25_000, 16);

  /** The two take turns, so that both meet the same noise. */
  async function compare(body: string, count: number, atOnce: number, more = {}) {
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) {
      const time = async (port: number) => await timeMs(() => calls(port, body, count, atOnce, more)) / count;
      rounds.push({ bare: await time(barePort), ours: await time(bridge.port) });
    }
    const [bare, ours] = (["bare", "ours"] as const).map((side) =>
      median(rounds.map((round) => round[side]))
    );
    return {
      times: [rounded(bare), rounded(ours)],
      ratio: rounded(median(rounds.map(({ bare, ours }) => ours / bare))),
    };
  }
  const small = await compare(SMALL, 1000, 1);
  const parallel = await compare(SMALL, 3200, 16);
  const large = await compare(LARGE, 5, 1, { prefer: "return=minimal" });
  const repeated = await compare(JSON.stringify({ ...JSON.parse(LARGE), client: "repeating" }), 5, 1);
  const unequal = await compare(LARGE, 5, 1);
  show("Relaying, beside a bare Deno.serve relay", ["call", "bare ms", "bridge ms", "ratio", "target"], [
    ["small, time", ...small.times, small.ratio, atMost(small.ratio, 1.3)],
    [
      "small, 16 at once, rate",
      ...parallel.times,
      rounded(1 / parallel.ratio),
      atLeast(1 / parallel.ratio, 0.75),
    ],
    ["100,000 cells, return=minimal", ...large.times, large.ratio, atMost(large.ratio, 1.25)],
    [
      "100,000 cells, both send data and result",
      ...repeated.times,
      repeated.ratio,
      atMost(repeated.ratio, 1.25),
    ],
    ["100,000 cells, only the bridge repeats them", ...unequal.times, unequal.ratio, ""],
  ]);
  show("Bridge memory, resident MB", [
    "at start",
    "idle",
    "25,000 calls",
    "50,000",
    "75,000",
    "100,000",
    "idle again",
    "target when idle",
  ], [
    [...memory, atMost(memory[1], 80)],
  ]);
}
