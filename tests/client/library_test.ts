import assert from "node:assert/strict";
import { connect as dial, createServer, type Socket } from "node:net";
import { connect, ConnectionError, OutcomeUnknownError, TargetNotFoundError } from "../../src/client/mod.ts";
import { tokenProof } from "../../src/protocol/hex.ts";
import { freePort, startBridge, TestBridge } from "../support/bridge.ts";
import { attachWorkbook, sheetOf, withWorkbook } from "../support/office.ts";
import { attachScripted } from "../support/scripted_pane.ts";
import { pause, until } from "../support/wait.ts";

async function clientOf(bridge: TestBridge, port = bridge.port) {
  const client = await connect({ port, home: bridge.home, client: "report script" });
  bridge.defer(() => client.close());
  return client;
}

Deno.test("a handle stays with its document whatever has the focus, and fails when that closes", async () => {
  await using book = await withWorkbook(sheetOf([["first"]]));
  const { excel, office } = await clientOf(book.bridge);
  const first = await excel.bind();
  await attachWorkbook(book.bridge, sheetOf([["second"]]), { name: "Second.xlsx" });
  await excel.activate({ document: "Second.xlsx" });
  assert.deepEqual([await first.getCell({ cell: "A1" }), await excel.getCell({ cell: "A1" })], [
    "first",
    "second",
  ]);
  await first.batch({ steps: [{ op: "excel.set_cell", args: { cell: "B1", value: 1 } }] });
  assert.equal((await first.workbookHistory()).entries![0].client, "report script");
  assert.equal((await office.listDocuments())[0].id, first.docId);
  await book.pane.close();
  await until(async () => await book.bridge.paneCount() === 1);
  await assert.rejects(first.getCell({ cell: "A1" }), TargetNotFoundError);
});

Deno.test("aborting cancels a read and a write in the pane", async () => {
  await using bridge = await startBridge();
  const pane = await attachScripted(bridge, "a.xlsx");
  pane.answer = undefined;
  const { excel } = await clientOf(bridge);
  for (
    const call of [
      excel.getCell.bind(null, { cell: "A1" }),
      excel.setCell.bind(null, { cell: "A1", value: 1 }),
    ]
  ) {
    const controller = new AbortController();
    const rejected = assert.rejects(call({ signal: controller.signal }), { name: "AbortError" });
    const { id } = await pane.next("tool_call");
    controller.abort();
    await rejected;
    assert.equal((await pane.next("cancel")).id, id);
  }
});

Deno.test("a write whose connection drops is retried and runs once; one whose bridge dies is outcome_unknown", async () => {
  await using bridge = await startBridge();
  const pane = await attachScripted(bridge, "a.xlsx");
  pane.answer = undefined;

  // A relay that can cut its connections. It knows the token, so it can redo the proof for its own port.
  const [port, sockets] = [freePort(), new Set<Socket>()];
  const relay = createServer((near) => {
    const far = dial(bridge.port, "127.0.0.1");
    let proof: Promise<string>;
    near.on("data", (chunk) => {
      const challenge = /challenge=(\w+)/.exec(String(chunk))?.[1];
      if (challenge) proof = tokenProof(bridge.token, port, challenge);
      far.write(chunk);
    });
    far.on("data", async (chunk) => near.write(String(chunk).replace(/(?<="proof":")\w+/, await proof)));
    for (const socket of [near, far]) {
      sockets.add(socket.on("error", () => {}).on("close", () => [near, far].map((s) => s.destroy())));
    }
  }).listen(port, "127.0.0.1");
  bridge.defer(() => new Promise((closed) => relay.close(closed)));
  const { excel } = await clientOf(bridge, port);

  const writing = excel.setCell({ cell: "A1", value: 1 });
  const call = await pane.next("tool_call");
  for (const socket of sockets) socket.destroy();
  await pause(300);
  pane.reply(call);
  assert.equal(await writing, undefined);
  assert.equal(pane.calls.length, 1);

  const doomed = assert.rejects(excel.setCell({ cell: "A1", value: 2 }), OutcomeUnknownError);
  await pane.next("tool_call");
  await bridge.kill();
  await doomed;
});

Deno.test("a subscription hears of documents attaching, taking focus and leaving, across a restart", async () => {
  await using bridge = await startBridge();
  await attachScripted(bridge, "a.xlsx");
  const events: string[] = [];
  const stop = (await clientOf(bridge)).onDocuments(({ type, document }) =>
    events.push(`${type} ${document.name}`)
  );
  await until(() => events.length === 1);
  const b = await attachScripted(bridge, "b.xlsx");
  await b.focus();
  await b.close();
  await until(() => events.length === 4);
  await bridge.restart();
  await attachScripted(bridge, "c.xlsx");
  await until(() => events.length === 6);
  stop();
  await attachScripted(bridge, "d.xlsx");
  await pause(100);
  assert.deepEqual(
    events.join(),
    "attached a.xlsx,attached b.xlsx,focused b.xlsx,detached b.xlsx,detached a.xlsx,attached c.xlsx",
  );
});

Deno.test("a foreign service never receives the token, even one that takes the port from a bridge or poses as one", async () => {
  await using bridge = await startBridge();
  await using genuine = await startBridge({ env: { OFFICE_BRIDGE_TOKEN: bridge.token } });
  const { office } = await clientOf(bridge);
  await office.listDocuments();
  await bridge.kill();

  const heard: string[] = [];
  let pose: (url: URL) => Response | Promise<Response> = () => new Response("hello");
  const foreign = Deno.serve({ hostname: "127.0.0.1", port: bridge.port, onListen() {} }, async (request) => {
    heard.push(request.url + [...request.headers] + await request.text());
    return pose(new URL(request.url));
  });
  await assert.rejects(
    office.listDocuments(),
    (error) => error instanceof ConnectionError && error.reason === "foreign",
  );
  for (const command of [["stop"], ["status"], ["call", "office.list_documents"]]) {
    const { code, stderr } = await bridge.cli(command);
    assert.deepEqual([code, /not office-bridge/.test(stderr)], [1, true], stderr);
  }
  pose = ({ pathname, search }) => fetch(genuine.url + pathname + search);
  await assert.rejects(office.listDocuments(), { code: "unauthorized" });
  pose = () => Response.json({ ok: true, service: "pi-office-bridge" });
  await assert.rejects(office.listDocuments(), /Update office-bridge/);
  await foreign.shutdown();
  assert.ok(heard.length >= 6);
  assert.ok(!heard.join().includes(bridge.token));
});

Deno.test("connect says so when no bridge is running, and starts none", async () => {
  await using bridge = new TestBridge();
  await assert.rejects(connect({ port: bridge.port, home: bridge.home }), {
    name: "ConnectionError",
    reason: "down",
  });
  assert.equal(await bridge.answers(), false);
});
