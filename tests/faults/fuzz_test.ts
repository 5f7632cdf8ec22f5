import assert from "node:assert/strict";
import { join } from "node:path";
import { ERROR_STATUS } from "../../src/protocol/errors.ts";
import { startBridge } from "../support/bridge.ts";
import { sheetOf, withWorkbook } from "../support/office.ts";
import { attachScripted, fileNamed, ScriptedPane } from "../support/scripted_pane.ts";
import { mutated, oddText } from "./mutations.ts";
import { CAPPED, dice, SEED, SOAK } from "./support.ts";

const RUNS = SOAK ? 20_000 : 800;

Deno.test("any /call body gets an envelope with its code's status, and never a 500", async () => {
  await using bridge = await startBridge(CAPPED);
  await attachScripted(bridge, "a.xlsx");
  const roll = dice(SEED);
  const target = { document: "a.xlsx", expected_target: { name: "a.xlsx" } };
  const cell = { cell: "A1", value: 1, ...target };
  const bodies = [
    { app: "excel", op: "set_cell", args: cell, timeout_ms: 9000, client: "fuzz" },
    { app: "excel", op: "get_target", asker: { host: "excel", doc_id: "a", pane_id: "b" }, for_model: true },
    { app: "office", op: "batch", args: { steps: [{ op: "excel.set_cell", args: cell }] }, request_id: "a" },
    { app: "office", op: "describe", args: { op: "excel.charts" } },
    { app: "excel", op: "workbook_history", args: { action: "restore", snapshot_id: "snap0" } },
    { app: "excel", op: "export_file", args: { path: join(bridge.folder, "out.xlsx") } },
    { app: "excel", op: "open_book", args: { path: join(bridge.folder, "in.xlsx"), wait_ms: 1 } },
  ];
  const statuses = new Set();
  for (let run = 0; run < RUNS; run++) {
    const seed = bodies[roll(bodies.length)];
    const body = roll(4) === 0 ? oddText(roll, JSON.stringify(seed)) : JSON.stringify(mutated(roll, seed));
    const reply = await bridge.fetch("/call", { method: "POST", body });
    const { ok, error, error_code } = await reply.json();
    const facts = `${body.slice(0, 400)} gave ${error}`;
    assert.equal(reply.status, ok ? 200 : ERROR_STATUS[error_code], facts);
    assert.notEqual(reply.status, 500, facts);
    statuses.add(reply.status);
  }
  assert.ok([200, 400, 404].every((status) => statuses.has(status)));
});

Deno.test("whatever frames a pane sends, its calls are answered and other panes go on", async () => {
  await using bridge = await startBridge(CAPPED);
  await attachScripted(bridge, "sound.xlsx");
  const roll = dice(SEED);
  const hello = {
    type: "hello",
    protocolVersion: 2,
    host: "excel",
    paneId: "p",
    catalogVersion: "1",
    ops: [],
  };
  const framesFor = (id: string) => [
    { type: "tool_result", id, ok: true, details: { address: "A1", values: [[1]] }, syncs: 1 },
    {
      type: "tool_result",
      id,
      ok: false,
      error: "at C:\\a\\b",
      code: "busy",
      hostCode: "X",
      unchanged: true,
    },
    {
      type: "checkpoint",
      id,
      part: 0,
      snapshot: [{ kind: "backup", subject: "", offset: 0, fileBytes: 1, base64: "AA==" }],
    },
    { type: "file_chunk", id, base64: "UEs=" },
    { type: "progress", id, done: 1, total: 2 },
    { type: "approval", id, approved: true },
    { type: "document_changed", document: fileNamed("odd.xlsx") },
    { type: "pane_state", focused: true },
    { type: "user_message", text: "Hello", promptId: "1", selection: "A1" },
    { type: "get_change", snapshotId: "snap0" },
    { type: "undo", snapshotId: "snap0", force: true },
    { type: "stop_prompt", promptId: "1" },
    { type: "ping", ts: 1 },
  ];
  const odd = (frame: object) =>
    roll(5) === 0 ? oddText(roll, JSON.stringify(frame)) : JSON.stringify(mutated(roll, frame));

  for (let run = 0; run < RUNS / 20; run++) {
    const stranger = new ScriptedPane(bridge);
    await stranger.opened;
    stranger.socket.send(odd({ ...hello, document: fileNamed("other.xlsx") }));
    const name = `odd ${run}.xlsx`;
    const pane = await attachScripted(bridge, name, { interactive: true });
    const doc_id = (await bridge.data("excel.get_target", { document: name })).doc_id;
    pane.answer = ({ id }) => {
      const frames = framesFor(id);
      for (let sent = 0; sent < 4; sent++) {
        const frame = frames[roll(frames.length)];
        pane.socket.send(roll(4) === 0 ? JSON.stringify(frame) : odd(frame));
      }
      return { details: mutated(roll, frames[0].details) };
    };
    const calls: [string, object][] = [
      ["set_cell", { cell: "A1", value: 1 }],
      ["workbook_history", { action: "restore", path: join(bridge.folder, `copy ${run}.xlsx`) }],
      ["read_range", { range: "A1" }],
      ["export_file", { path: join(bridge.folder, name) }],
      ["export_csv", { range: "A1", path: join(bridge.folder, `${run}.csv`) }],
    ];
    for (const [op, args] of calls) {
      const { status, error } = await bridge.call(`excel.${op}`, { ...args, doc_id }, { for_model: true });
      assert.notEqual(status, 500, `${op}: ${error}`);
    }
    await Promise.all([stranger.close(), pane.close()]);
  }
  assert.equal(await bridge.data("excel.get_cell", { document: "sound.xlsx", cell: "A1" }), "sound.xlsx");
});

Deno.test("any bytes given as CSV are imported or refused with nothing changed", async () => {
  await using book = await withWorkbook(sheetOf([]), {}, CAPPED);
  const roll = dice(SEED);
  const path = join(book.bridge.folder, "odd.csv");
  const samples = [
    'a,b\n1.5,"x\ny"\n2031-04-03,007\n',
    "sep=;\r\nTitle\r\n\r\n1,5;13.04.2031\r\n",
    "a\t5%\n",
  ];
  let imported = 0;
  for (let run = 0; run < RUNS / 10; run++) {
    const bytes = new TextEncoder().encode(oddText(roll, samples[roll(samples.length)]).slice(0, 600));
    if (roll(3) === 0) bytes.set([[0xff, 0xfe], [0xe9], [0]][roll(3)].slice(0, bytes.length));
    Deno.writeFileSync(path, bytes);
    const { ok, error, error_code } = await book.bridge.call("excel.import_csv", { path, start_cell: "A1" });
    if (!ok) assert.equal(error_code, "invalid_argument", `${bytes}: ${error}`);
    else if (
      imported++, (await book.history()).some(({ state, restores }) => state === "applied" && !restores)
    ) {
      await book.undo();
    }
    assert.deepEqual((await book.values("A1:C3")).flat(), Array(9).fill(null));
  }
  assert.ok(imported > 0);
});
