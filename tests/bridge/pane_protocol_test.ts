import assert from "node:assert/strict";
import { OPERATIONS } from "../../src/catalog/mod.ts";
import { startBridge } from "../support/bridge.ts";
import { attachScripted, fileNamed, ScriptedPane } from "../support/scripted_pane.ts";
import { pause, until } from "../support/wait.ts";

const A1 = { cell: "A1" };

Deno.test("a pane of another protocol version is told so and closed, whatever else its hello lacks", async () => {
  await using bridge = await startBridge();
  const pane = new ScriptedPane(bridge);
  await pane.opened;
  pane.send({ type: "hello", protocolVersion: 1 });
  assert.equal((await pane.next("error")).code, "protocol_mismatch");
  await pane.closed;
  assert.equal(await bridge.paneCount(), 0);
});

Deno.test("a pane's list only narrows the catalog, and no list means the baseline", async () => {
  await using bridge = await startBridge();
  await attachScripted(bridge, "narrow.xlsx", {
    ops: ["excel.get_cell", "excel.invented", "word.activate", 7],
  });
  const plain = await attachScripted(bridge, "plain.xlsx", { ops: undefined });
  assert.ok(plain.frames[0].capabilities.includes("http-health"));
  const [narrow, baseline] = (await bridge.get("/health")).panes;
  assert.deepEqual([narrow.ops, narrow.opsIgnoredCount], [["excel.get_cell"], 3]);
  assert.deepEqual(baseline.ops, [
    "excel.get_overview",
    "excel.read_range",
    "excel.write_cells",
    "excel.fill_formula",
  ]);
  assert.ok(baseline.ops.every((id) => OPERATIONS.get(id)!.baseline));
  await bridge.fails("unsupported", "excel.get_overview", { document: "narrow.xlsx" }, /Reload its pane/);
  const write = { document: "plain.xlsx", start_cell: "A1", values: [[1]] };
  assert.equal(await bridge.data("excel.write_cells", write), "plain.xlsx");
  assert.deepEqual(plain.frames.slice(1).map(({ type, args, documentId }) => [type, args, documentId]), [
    ["tool_call", { start_cell: "A1", values: [[1]] }, "hash-of-plain.xlsx"],
  ]);
});

Deno.test("bad frames get an error, and disturb neither their pane nor the bridge", async () => {
  await using bridge = await startBridge();
  const pane = await attachScripted(bridge, "a.xlsx");
  const bad = [
    "{",
    "null",
    "[]",
    '{"type":"invented"}',
    '{"type":"pane_state","focused":"yes"}',
    new Uint8Array(3),
  ];
  for (const frame of bad) {
    pane.socket.send(frame);
    assert.equal((await pane.next("error")).code, "protocol");
  }
  const stranger = new ScriptedPane(bridge);
  await stranger.opened;
  stranger.send({ type: "pane_state", focused: true });
  assert.equal((await stranger.next("error")).code, "protocol");
  await stranger.closed;

  const flooder = await attachScripted(bridge, "b.docx", { host: "word" });
  flooder.send({ type: "user_message", text: "é".repeat(17 << 20) });
  assert.equal((await flooder.next("error")).code, "too_large");
  await flooder.closed;

  assert.equal(await bridge.data("excel.get_cell", A1), "a.xlsx");
  pane.answer = () => ({ ok: "perhaps" });
  await bridge.fails("protocol", "excel.get_cell", A1, /could not be read/);
});

Deno.test("only the pane that was asked can answer", async () => {
  await using bridge = await startBridge();
  const [asked, other] = [await attachScripted(bridge, "a.xlsx"), await attachScripted(bridge, "b.xlsx")];
  asked.answer = undefined;
  const reply = bridge.data("excel.get_cell", { ...A1, document: "a.xlsx" });
  const call = await asked.next("tool_call");
  await other.tell({ type: "tool_result", id: call.id, ok: true, details: "forged" });
  asked.reply(call, { details: "real" });
  assert.equal(await reply, "real");
});

Deno.test("a pane's errors lose their paths, stack frames and secrets, and keep Office's code", async () => {
  await using bridge = await startBridge();
  const pane = await attachScripted(bridge, "a.xlsx");
  const error =
    `#DIV/0! on 03/04/2031 in C:\\Users\\Ann Lee\\a.xlsx and /home/ann lee/b.xlsx, ${bridge.token}` +
    "\n    at run (https://localhost/taskpane.js:1:2)";
  pane.answer = () => ({ ok: false, error, code: "GeneralException" });
  const reply = await bridge.fails("host_operation", "excel.get_cell", A1);
  assert.equal(reply.error, "HostOperationError: #DIV/0! on 03/04/2031 in [path] and [path], [secret]");
  assert.deepEqual([reply.status, reply.host_code], [502, "GeneralException"]);
});

Deno.test("the bridge pings, and drops a socket that stops answering", async () => {
  await using bridge = await startBridge({ env: { OFFICE_BRIDGE_HEARTBEAT_SECONDS: "1" } });
  await attachScripted(bridge, "alive.xlsx");
  using socket = await Deno.connect({ hostname: "127.0.0.1", port: bridge.port });
  const encode = (text: string) => new TextEncoder().encode(text);
  await socket.write(encode(
    `GET /?key=${bridge.paneKey} HTTP/1.1\r\nhost: localhost\r\nconnection: upgrade\r\nupgrade: websocket\r\n` +
      "sec-websocket-version: 13\r\nsec-websocket-key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n",
  ));
  await socket.read(new Uint8Array(1000));
  const hello = encode(
    JSON.stringify({
      type: "hello",
      protocolVersion: 2,
      host: "excel",
      paneId: "p",
      document: fileNamed("x"),
    }),
  );
  await socket.write(
    new Uint8Array([0x81, 0x80 | 126, hello.length >> 8, hello.length & 255, 0, 0, 0, 0, ...hello]),
  );
  await until(async () => await bridge.paneCount() === 2);
  await until(async () => await bridge.paneCount() === 1, "the silent pane to be dropped");
  await pause(1200);
  assert.equal(await bridge.data("excel.get_cell", A1), "alive.xlsx");
});
