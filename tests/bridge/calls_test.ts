import assert from "node:assert/strict";
import { startBridge } from "../support/bridge.ts";
import { attachScripted } from "../support/scripted_pane.ts";
import { pause, until } from "../support/wait.ts";

const write = (value: unknown) => ({ cell: "A1", value });

async function silentPane(setup = {}) {
  const bridge = await startBridge(setup);
  const pane = await attachScripted(bridge, "a.xlsx");
  pane.answer = undefined;
  return { bridge, pane, [Symbol.asyncDispose]: () => bridge[Symbol.asyncDispose]() };
}

Deno.test("calls to one document wait for a write, and one past its deadline or hung up on never starts", async () => {
  await using setup = await silentPane();
  const { bridge, pane } = setup;
  const first = bridge.call("excel.set_cell", write(1));
  const running = await pane.next("tool_call");
  const late = await bridge.call("excel.set_cell", write("late"), { timeout_ms: 50 });
  assert.deepEqual([late.status, late.error_code], [504, "timeout"]);
  assert.match(late.error, /never started/);
  await assert.rejects(bridge.call("excel.set_cell", write("hung up"), {}, AbortSignal.timeout(200)));
  const read = bridge.call("excel.get_cell", { cell: "A1" });
  await pause(200);
  assert.equal(pane.calls.length, 1);

  pane.answer = () => ({});
  pane.reply(running);
  await Promise.all([first, read]);
  assert.deepEqual(pane.calls.map(({ args }) => args), [write(1), { cell: "A1" }]);
});

Deno.test("a call that runs past its deadline is cancelled in the pane, and its checkpoint is then refused", async () => {
  await using setup = await silentPane();
  const { bridge, pane } = setup;
  const reply = bridge.call("excel.set_cell", write(1), { timeout_ms: 300 });
  const { id, deadline } = await pane.next("tool_call");
  assert.ok(Math.abs(deadline - Date.now()) < 2000);
  assert.equal((await reply).error_code, "timeout");
  assert.equal((await pane.next("cancel")).id, id);
  await pane.tell({ type: "checkpoint", id, snapshot: {} });
  await pause(100);
  assert.ok(!pane.frames.some(({ type }) => type === "checkpoint_stored"));
});

Deno.test("more than 256 waiting calls are busy", async () => {
  await using setup = await silentPane();
  const { bridge, pane } = setup;
  const replies = [];
  const calls = Array.from(
    { length: 260 },
    (_, n) => bridge.call("excel.set_cell", write(n)).then((r) => replies.push(r)),
  );
  await until(() => replies.length === 3);
  assert.deepEqual(
    replies.map(({ status, error_code }) => `${status} ${error_code}`),
    Array(3).fill("503 busy"),
  );
  pane.answer = () => ({});
  pane.reply(await pane.next("tool_call"));
  await Promise.all(calls);
  assert.equal(replies.filter(({ ok }) => ok).length, 257);
});

Deno.test("a request_id never runs twice: a retry joins the call or gets its reply", async () => {
  await using setup = await silentPane();
  const { bridge, pane } = setup;
  const send = (args: object, signal?: AbortSignal) =>
    bridge.call("excel.set_cell", args, { request_id: "r1" }, signal);
  await assert.rejects(send(write(1), AbortSignal.timeout(300)));
  const joined = send({ value: 1, cell: "A1" });
  await pause(100);
  pane.reply(await pane.next("tool_call"));
  for (const reply of [await joined, await send(write(1))]) {
    assert.deepEqual([reply.ok, reply.cached], [true, true]);
  }
  assert.equal((await send(write(2))).error_code, "invalid_argument");
  assert.deepEqual(pane.frames.map(({ type }) => type), ["welcome", "tool_call"]);
});

Deno.test("after a restart, a write's request_id gives outcome_unknown instead of a second write", async () => {
  await using setup = await silentPane();
  const { bridge, pane } = setup;
  const send = () => bridge.call("excel.set_cell", write(1), { request_id: "r1" });
  const cutOff = assert.rejects(send());
  pane.send({ type: "checkpoint", id: (await pane.next("tool_call")).id, snapshot: { any: "shape" } });
  await pane.next("checkpoint_stored");
  await bridge.restart();
  await cutOff;

  const returned = await attachScripted(bridge, "a.xlsx");
  assert.equal((await send()).error_code, "outcome_unknown");
  assert.equal(returned.calls.length, 0);
  const { entries } = await bridge.data("excel.workbook_history");
  assert.deepEqual(entries.map(({ operation, state }) => [operation, state]), [[
    "excel.set_cell",
    "unknown",
  ]]);
});

Deno.test("a lost pane fails its running write as unknown and its waiting calls as never started", async () => {
  await using setup = await silentPane();
  const { bridge, pane } = setup;
  const running = bridge.call("excel.set_cell", write(1));
  await pane.next("tool_call");
  const waiting = bridge.call("excel.set_cell", write(2));
  await pause(100);
  await pane.close();
  assert.equal((await running).error_code, "outcome_unknown");
  assert.match((await waiting).error, /closed before the call started/);
});

Deno.test("a read-only bridge refuses writes and serves reads", async () => {
  await using bridge = await startBridge({ args: ["--read-only"] });
  const pane = await attachScripted(bridge, "a.xlsx");
  await bridge.fails("forbidden", "excel.set_cell", write(1), /read-only/);
  await bridge.fails("forbidden", "excel.workbook_history", { action: "clear" });
  await bridge.fails("forbidden", "office.batch", { steps: [{ op: "excel.set_cell", args: write(1) }] });
  await bridge.fails("forbidden", "office.batch", {
    steps: [{ op: "excel.workbook_history", args: { action: "restore" } }],
  });
  assert.equal(pane.calls.length, 0);
  await bridge.data("excel.workbook_history", { action: "list" });
  assert.equal(await bridge.data("excel.get_cell", { cell: "A1" }), "a.xlsx");
});
