import assert from "node:assert/strict";
import { startBridge } from "../support/bridge.ts";
import { attachScripted } from "../support/scripted_pane.ts";

const WRITE = { cell: "A1", value: 1 };

async function paneIn(bridge, mode: string) {
  const pane = await attachScripted(bridge, "a.xlsx", { interactive: true });
  await pane.next("mode");
  pane.send({ type: "set_mode", mode });
  assert.equal((await pane.next("mode")).mode, mode);
  return pane;
}

Deno.test("Read-only holds for one document, in all its windows, and outlasts a restart", async () => {
  await using bridge = await startBridge();
  await paneIn(bridge, "read_only");
  await bridge.restart();
  const pane = await attachScripted(bridge, "a.xlsx");
  await attachScripted(bridge, "b.xlsx");
  await bridge.fails(
    "forbidden",
    "excel.set_cell",
    { ...WRITE, document: "a.xlsx" },
    /Read-only in its pane/,
  );
  assert.equal(pane.calls.length, 0);
  await bridge.data("excel.get_cell", { cell: "A1", document: "a.xlsx" });
  await bridge.data("excel.set_cell", { ...WRITE, document: "b.xlsx" });
});

Deno.test("in Ask a write runs only once approved in its own pane, and a late approval is worth nothing", async () => {
  await using bridge = await startBridge();
  const pane = await paneIn(bridge, "ask");
  const other = await attachScripted(bridge, "b.xlsx", { interactive: true });
  const values = Array.from({ length: 100 }, () => ["x".repeat(1000)]);
  const write = (more = {}) =>
    bridge.call("excel.write_cells", { start_cell: "A1", values, document: "a.xlsx" }, more);

  const late = write({ timeout_ms: 500 });
  const { id, steps } = await pane.next("approval_request");
  assert.deepEqual([steps[0].args.values.at(-1), steps[0].args.values[0][0].slice(400)], [
    "… 88 more",
    "… (600 more characters)",
  ]);
  await other.tell({ type: "approval", id, approved: true });
  assert.match((await late).error, /^TimeoutError.*waited for approval/);
  assert.equal((await pane.next("cancel")).id, id);
  await pane.tell({ type: "approval", id, approved: true });
  assert.equal(pane.calls.length, 0);

  for (
    const [approved, mode, code] of [[false, "ask", "forbidden"], [true, "ask", undefined], [
      true,
      "read_only",
      "forbidden",
    ]]
  ) {
    const reply = write();
    const { id } = await pane.next("approval_request");
    pane.send({ type: "set_mode", mode });
    pane.send({ type: "approval", id, approved });
    assert.equal((await reply).error_code, code);
  }
  assert.equal(pane.calls.length, 1);
});

Deno.test("a model needs approval to forget history, even in Auto", async () => {
  await using bridge = await startBridge();
  const pane = await paneIn(bridge, "auto");
  const clear = { op: "excel.workbook_history", args: { action: "clear" } };
  for (const [id, args] of [[clear.op, clear.args], ["office.batch", { steps: [clear] }]] as const) {
    const reply = bridge.call(id, args, { for_model: true });
    pane.send({ type: "approval", id: (await pane.next("approval_request")).id, approved: false });
    assert.equal((await reply).error_code, "forbidden");
  }
  await bridge.data(clear.op, clear.args);
});
