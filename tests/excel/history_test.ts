import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { join } from "node:path";
import * as fc from "fast-check";
import { attachWorkbook, sheetOf, withWorkbook } from "../support/office.ts";
import { pause, until } from "../support/wait.ts";

const MIXED = sheetOf([
  [1, "text", { text: "=SUM(A1)" }, { text: "0042" }, true],
  ["=A1*2", { value: 47941, format: "d mmm yy" }, { value: "007", format: "@" }, "=1/0", { text: "#N/A" }],
  [{ value: 0.25, format: "0%" }, { text: "'apostrophe" }, null, "=SEQUENCE(2)", { value: 5, format: "@" }],
]);

Deno.test("after any writes, restoring in reverse gives back the values, types, formulas and formats", async () => {
  await using book = await withWorkbook(MIXED);
  const original = await book.everything("A1:H8");
  const value = fc.constantFrom(
    1,
    "x",
    "0042",
    "2031-04-03",
    "2031-04-03T10:00",
    "=h8+1",
    "=DATE(2031,1,1)",
    null,
    false,
  );
  const cell = fc.tuple(fc.constantFrom(..."ABCDE"), fc.integer({ min: 1, max: 4 })).map((parts) =>
    parts.join("")
  );
  const values = fc.array(fc.array(value, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 3 });
  const step = fc.oneof(
    fc.record({ cell, value }).map((args) => ({ op: "excel.set_cell", args })),
    fc.record({ start_cell: cell, values, literal: fc.boolean() })
      .map((args) => ({ op: "excel.write_cells", args: { ...args, allow_overwrite: true } })),
    cell.map((start) => ({
      op: "excel.fill_formula",
      args: { range: `${start}:E4`, formula: "=$H$8+1", allow_overwrite: true },
    })),
  );
  const restoresAll = async (batches) => {
    for (const steps of batches) {
      await (steps.length > 1
        ? book.bridge.data("office.batch", { steps })
        : book.bridge.data(steps[0].op, steps[0].args));
    }
    for (const _ of batches) await book.undo();
    assert.deepEqual(await book.everything("A1:H8"), original);
  };
  const batches = fc.array(fc.array(step, { minLength: 1, maxLength: 4 }), { minLength: 1, maxLength: 4 });
  await fc.assert(fc.asyncProperty(batches, restoresAll), { seed: 3, endOnFailure: true, numRuns: 20 });
  await book.fails("target_not_found", "workbook_history", { action: "restore" }, /no change left/);
});

Deno.test("the history says whose each write was, and a restore can itself be taken back", async () => {
  await using book = await withWorkbook();
  const { snapshot_id } = await book.bridge.call(
    "excel.write_cells",
    { start_cell: "A1", values: [[1, 2]] },
    { client: "importer" },
  );
  const { restored: { at, ...restored } } = await book.undo();
  assert.deepEqual(restored, {
    snapshot_id,
    operation: "excel.write_cells",
    client: "importer",
    summary: "Sheet1!A1:B1",
    state: "restored",
  });
  assert.ok(Date.now() - Date.parse(at) < 60_000);
  await book.fails(
    "stale_content",
    "workbook_history",
    { action: "restore", snapshot_id },
    /already been restored/,
  );

  const [restore] = await book.history();
  assert.equal(restore.restores, snapshot_id);
  await book.undo({ snapshot_id: restore.snapshot_id });
  assert.deepEqual(await book.values("A1:B1"), [[1, 2]]);
  await book.undo();
  assert.deepEqual(await book.values("A1:B1"), [[null, null]]);

  const { entries, total } = await book.excel("workbook_history", { limit: 1 });
  assert.deepEqual([entries.length, total], [1, 4]);
  assert.deepEqual(await book.excel("workbook_history", { action: "delete", snapshot_id }), { deleted: 1 });
  assert.deepEqual(await book.excel("workbook_history", { action: "clear" }), { deleted: 3 });
  assert.deepEqual([...Deno.readDirSync(join(book.bridge.home, "history"))], []);
});

Deno.test("a restore does not overwrite a later edit unless forced, and follows a renamed sheet", async () => {
  await using book = await withWorkbook(sheetOf([["old", "old", "other"]]));
  await book.excel("write_cells", { start_cell: "A1", values: [["new", "new"]], allow_overwrite: true });
  book.document.userTypes("Sheet1", "B1", "mine");
  book.document.userTypes("Sheet1", "C1", "mine too");
  book.document.userRenamesSheet("Sheet1", "Renamed");
  await book.fails("stale_content", "workbook_history", { action: "restore" }, /B1 on "Renamed" changed/);
  assert.deepEqual(await book.values("A1:C1"), [["new", "mine", "mine too"]]);
  await book.undo({ force: true });
  assert.deepEqual(await book.values("A1:C1"), [["old", "old", "mine too"]]);
  await book.undo({ snapshot_id: (await book.history())[0].snapshot_id });
  assert.deepEqual(await book.values("A1:C1"), [["new", "mine", "mine too"]]);
});

Deno.test("one document's entry cannot be restored into another", async () => {
  await using book = await withWorkbook();
  const { snapshot_id } = await book.bridge.call("excel.set_cell", { cell: "A1", value: 1 });
  await attachWorkbook(book.bridge, {}, { name: "Other.xlsx" });
  await book.fails("target_not_found", "workbook_history", {
    action: "restore",
    snapshot_id,
    document: "Other.xlsx",
  });
});

Deno.test("when the rollback fails too, the error names the checkpoint, and that restores", async () => {
  await using book = await withWorkbook(sheetOf([["old"]]));
  book.document.faults.failRoundTrip(2, { afterActions: 4 });
  book.document.faults.failRoundTrip(3);
  const { snapshot_id, error } = await book.fails(
    "host_operation",
    "set_cell",
    { cell: "A1", value: "new" },
    /may remain/,
  );
  assert.ok(error.includes(snapshot_id));
  assert.deepEqual(await book.values("A1"), [["new"]]);
  await book.undo({ snapshot_id });
  assert.deepEqual(await book.values("A1"), [["old"]]);
});

Deno.test("a pane that reloads or freezes during a write gives outcome_unknown, and its checkpoint restores", async () => {
  await using book = await withWorkbook(sheetOf([["old"]]));
  const [{ id }] = await book.bridge.data("office.list_documents");
  for (const mishap of ["reload", "freeze"]) {
    const hold = book.document.faults.holdRoundTrip(2, { applied: true });
    const writing = book.bridge.call("excel.set_cell", { cell: "A1", value: "new" }, {
      timeout_ms: mishap === "freeze" ? 1500 : 60_000,
    });
    await hold.reached;
    if (mishap === "reload") await book.pane.reload();
    assert.equal((await writing).error_code, "outcome_unknown");
    hold.release();
    await until(async () => (await book.bridge.data("office.list_documents"))[0]?.id === id);
    assert.deepEqual([await book.values("A1"), (await book.history())[0].state], [[["new"]], "unknown"]);
    await book.undo();
    assert.deepEqual(await book.values("A1"), [["old"]]);
  }
});

Deno.test("a write whose checkpoint cannot be stored does not happen", async () => {
  await using book = await withWorkbook({}, {}, { env: { OFFICE_BRIDGE_HISTORY_MB: "0.01" } });
  await book.fails(
    "too_large",
    "set_cell",
    { cell: "A1", value: "x".repeat(20_000) },
    /OFFICE_BRIDGE_HISTORY_MB.*Nothing was changed/,
  );
  Deno.removeSync(join(book.bridge.home, "history"));
  const { error } = await book.fails(
    "internal",
    "set_cell",
    { cell: "A1", value: 1 },
    /checkpoint could not be stored.*Nothing was changed/,
  );
  assert.ok(!error.includes(book.bridge.folder));
  assert.deepEqual(await book.values("A1"), [[null]]);
});

Deno.test("the history forgets its oldest entries beyond its size, and all beyond its age", async () => {
  const env = { OFFICE_BRIDGE_HISTORY_MB: "0.01", OFFICE_BRIDGE_HISTORY_DAYS: String(3 / 86_400) };
  await using book = await withWorkbook({}, {}, { env });
  for (const cell of ["A1", "A2", "A3"]) await book.excel("set_cell", { cell, value: "x".repeat(4000) });
  assert.deepEqual((await book.history()).map(({ summary }) => summary), ["Sheet1!A3", "Sheet1!A2"]);
  await pause(3100);
  assert.deepEqual(await book.history(), []);
});

Deno.test("stored format 1 opens and restores, beside a damaged entry and a newer one", async () => {
  await using book = await withWorkbook(sheetOf([["'old", { value: 47941, format: "yyyy-mm-dd" }]]));
  const [{ id: docId }] = await book.bridge.data("office.list_documents");
  const sheetId = (await book.excel("read_range", { range: "A1:A2", max_cells: 1 })).next.split("@")[1];
  await book.bridge.kill("SIGTERM");
  const entry = {
    format: 1,
    id: "snap01",
    docId,
    sequence: 1,
    at: new Date().toISOString(),
    operation: "excel.write_cells",
    client: "http",
    summary: "Sheet1!B1:C1",
    state: "applied",
    partBytes: [200],
  };
  const snapshot = {
    kind: "cells",
    sheetId,
    sheet: "Sheet1",
    top: 0,
    left: 1,
    before: [["'=text", null]],
    after: [[47941, null]],
  };
  const snapshots = [{ ...snapshot, formats: [[0, 0, "General", "yyyy-mm-dd"]] }];
  const sha256 = createHash("sha256").update(JSON.stringify(snapshots)).digest("hex");
  const files = {
    "snap01.json": JSON.stringify(entry),
    "snap01.0.json": JSON.stringify({ sha256, snapshots }),
    "snap02.json": '{"format":1,"id',
    "snap03.json": JSON.stringify({ ...entry, id: "snap03", format: 2 }),
  };
  for (const [name, text] of Object.entries(files)) {
    Deno.writeTextFileSync(join(book.bridge.home, "history", name), text);
  }
  await book.bridge.start();
  await until(() => book.bridge.paneCount());
  assert.equal((await book.undo()).restored.snapshot_id, "snap01");
  const { values, number_formats } = await book.everything("B1");
  assert.deepEqual([values, number_formats], [[["=text"]], [["General"]]]);
  assert.equal(Deno.readTextFileSync(join(book.bridge.home, "history", "snap03.json")), files["snap03.json"]);
});
