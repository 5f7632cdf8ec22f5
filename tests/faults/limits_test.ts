import assert from "node:assert/strict";
import { join } from "node:path";
import * as fc from "fast-check";
import { excessIn } from "../../src/protocol/json_shape.ts";
import { LIMITS } from "../../src/protocol/limits.ts";
import { residentMegabytes, startBridge, type TestBridge } from "../support/bridge.ts";
import { sheetOf, withWorkbook } from "../support/office.ts";
import { attachScripted, fileNamed } from "../support/scripted_pane.ts";
import { pause, until } from "../support/wait.ts";
import { CAPPED, limitedBy, SEED } from "./support.ts";

const encoder = new TextEncoder();
const list = (item: string, count: number) => `[${`${item},`.repeat(count - 1)}${item}]`;

/** Sends text on a new connection, and reads nothing. */
async function connectAndSay(bridge: TestBridge, text = "", port = bridge.port): Promise<Deno.TcpConn> {
  const socket = await Deno.connect({ hostname: "127.0.0.1", port });
  bridge.defer(() => socket[Symbol.dispose]());
  if (text) await socket.write(encoder.encode(text));
  return socket;
}

async function bytesUntilClosed(socket: Deno.TcpConn): Promise<number> {
  const buffer = new Uint8Array(1 << 20);
  let total = 0;
  for (let read; (read = await socket.read(buffer).catch(() => null)) !== null;) total += read;
  return total;
}

Deno.test("a body within 32 MB cannot exhaust the heap, whatever its shape", async () => {
  await using bridge = await startBridge(CAPPED);
  await attachScripted(bridge, "a.xlsx");
  const write = (values: string) => `{"start_cell":"A1","values":${values}}`;
  const cases: [args: string, status: number, message: RegExp][] = [
    [write("[".repeat(1e7) + "]".repeat(1e7)), 413, /nested over 64/],
    [write(`[${list("{}", 5e6)}]`), 413, /20000 entries/],
    [`{${Array.from({ length: 1e5 }, (_, n) => `"k${n}":1`)}}`, 413, /20000 entries/],
    [write(list("[]", 8e6)), 413, /4200000 values/],
    [write(list(list("{}", 1000), 2000)), 400, /values\[0\]\[0\]: expected/],
    [`{"start_cell":"A1","values":[[1]],"${"k".repeat(3e7)}":1}`, 400, /not an argument/],
    [write(list("[1,2]", 1e6)), 200, /"ok":true/],
  ];
  for (const [args, status, message] of cases) {
    const body = `{"app":"excel","op":"write_cells","request_id":"${crypto.randomUUID()}","args":${args}}`;
    const reply = await bridge.fetch("/call", { method: "POST", body });
    assert.match(await reply.text(), message);
    assert.equal(reply.status, status);
  }
  const viaMcp = await bridge.fetch("/mcp", { method: "POST", body: list("{}", 1e7) });
  assert.equal((await viaMcp.json()).error_code, "too_large");

  const pane = await attachScripted(bridge, "b.xlsx");
  pane.socket.send(`{"type":"tool_result","id":"a","ok":true,"details":${list("{}", 1e7)}}`);
  assert.equal((await pane.next("error")).code, "too_large");
});

Deno.test("brackets and commas within strings do not count towards a body's shape", () => {
  const tricky = fc.string({ unit: fc.constantFrom(...'[{,"\\}]'), maxLength: 300, size: "max" });
  fc.assert(
    fc.property(tricky, fc.integer({ min: 60, max: 68 }), (text, depth) => {
      const json = "[".repeat(depth) + JSON.stringify(text) + "]".repeat(depth);
      assert.equal(excessIn(json, 2) !== undefined, depth > LIMITS.jsonDepth);
    }),
    { seed: SEED, numRuns: 300 },
  );
});

Deno.test("a read past 200,000 cells is paged, and a file past 200 MB is refused unread", async () => {
  await using book = await withWorkbook(sheetOf([[1]]), {}, CAPPED);
  await book.excel("set_cell", { cell: "J30000", value: 2 });
  const { values, next } = await book.excel("read_range", { range: "A1:J30000" });
  assert.equal(values.flat().length, LIMITS.cellsPerRead);
  assert.equal(
    (await book.excel("read_range", { range: "A1:J30000", cursor: next })).values.at(-1).at(-1),
    2,
  );

  const path = join(book.bridge.folder, "huge.csv");
  Deno.writeTextFileSync(path, "");
  Deno.truncateSync(path, LIMITS.importBytes + 1);
  await book.fails("too_large", "import_csv", { path, start_cell: "A1" }, /over 200 MB/);
});

Deno.test("readers that leave large replies unread are cut off, and others are served", async () => {
  await using bridge = await startBridge(CAPPED);
  const pane = await attachScripted(bridge, "a.xlsx");
  const details = "x".repeat(12e6);
  pane.answer = () => ({ details });
  const body = JSON.stringify({ app: "excel", op: "get_cell", args: { cell: "A1" } });
  const request = `POST /call HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer ${bridge.token}\r\n` +
    `content-type: application/json\r\nconnection: close\r\ncontent-length: ${body.length}\r\n\r\n${body}`;
  const idle = [];
  for (let count = 0; count < 8; count++) idle.push(await connectAndSay(bridge, request));
  assert.equal((await bridge.data("excel.get_cell", { cell: "A1" })).length, details.length);
  await pause(3500);
  const received = await Promise.all(idle.map(bytesUntilClosed));
  const whole = received.filter((bytes) => bytes > 2 * details.length).length;
  assert.ok(whole >= 1 && whole <= 4, `${received}`);
});

Deno.test("a pane that reads nothing is dropped before its backlog grows", async () => {
  await using bridge = await startBridge(CAPPED);
  const socket = await connectAndSay(
    bridge,
    `GET /?key=${bridge.paneKey} HTTP/1.1\r\nhost: localhost\r\nupgrade: websocket\r\nconnection: upgrade\r\n` +
      "sec-websocket-key: AAAAAAAAAAAAAAAAAAAAAA==\r\nsec-websocket-version: 13\r\n\r\n",
  );
  await socket.read(new Uint8Array(1000));
  const hello = encoder.encode(
    JSON.stringify({
      type: "hello",
      protocolVersion: 2,
      host: "excel",
      paneId: "p",
      document: fileNamed("a"),
    }),
  );
  // One text frame, masked with zeros.
  await socket.write(Uint8Array.of(0x81, 0xfe, hello.length >> 8, hello.length & 255, 0, 0, 0, 0, ...hello));
  await until(async () => await bridge.paneCount() === 1);
  const values = Array(900).fill(["x".repeat(30_000)]);
  for (let sent = 0; await bridge.paneCount() === 1; sent++) {
    assert.ok(sent < 6);
    assert.ok(
      !(await bridge.call("excel.write_cells", { start_cell: "A1", values }, { timeout_ms: 700 })).ok,
    );
  }
});

Deno.test("silent sockets cost little, and the bridge outlives running out of them", async () => {
  await using bridge = await startBridge();
  await attachScripted(bridge, "a.xlsx");
  const before = await residentMegabytes(bridge);
  for (let count = 0; count < 300; count++) {
    await connectAndSay(bridge);
    await connectAndSay(bridge, "", bridge.port + 100);
    await connectAndSay(bridge, "POST /call HTTP/1.1\r\nhost: local");
  }
  assert.equal(await bridge.data("excel.get_cell", { cell: "A1" }), "a.xlsx");
  assert.ok(await residentMegabytes(bridge) < before + 60);

  await using starved = await startBridge(limitedBy("-n 100"));
  await attachScripted(starved, "a.xlsx");
  const sockets = [];
  for (let count = 0; count < 150; count++) sockets.push(await connectAndSay(starved).catch(() => {}));
  await pause(300);
  for (const socket of sockets) socket?.close();
  await until(() => connectAndSay(starved).catch(() => {}));
  await until(async () => await starved.paneCount().catch(() => 0) === 1);
  assert.equal(await starved.data("excel.get_cell", { cell: "A1" }), "a.xlsx");
});
