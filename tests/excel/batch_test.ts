import assert from "node:assert/strict";
import * as fc from "fast-check";
import { attachWorkbook, sheetOf, withWorkbook } from "../support/office.ts";

const set = (cell: string, value: unknown) => ({ op: "excel.set_cell", args: { cell, value } });
const get = (cell: string) => ({ op: "excel.get_cell", args: { cell } });

Deno.test("twenty disjoint writes share two round trips and one history entry", async () => {
  await using book = await withWorkbook();
  const steps = Array.from({ length: 20 }, (_, n) => set(`A${n + 1}`, n));
  const { data, stats } = await book.bridge.call("office.batch", { steps });
  assert.deepEqual([data, stats.syncs, book.document.stats.roundTrips], [Array(20).fill(null), 2, 2]);
  assert.deepEqual((await book.history()).map(({ operation, summary }) => [operation, summary]), [[
    "office.batch",
    "Sheet1!A1:A20",
  ]]);
  await book.undo();
  assert.deepEqual(await book.values("A:A"), []);
});

Deno.test("a batch gives what its steps would give one after another", async () => {
  await using book = await withWorkbook();
  await attachWorkbook(book.bridge, {}, { name: "Twin.xlsx" });
  const cell = fc.constantFrom("A1", "A2", "B1", "B2");
  const step = fc.oneof(
    cell.map(get),
    fc.tuple(cell, fc.constantFrom(1, 2, null, "=C1+1")).map(([at, value]) => set(at, value)),
    fc.integer({ min: 1, max: 9 }).map((value) => set("C1", value)),
    cell.map((start_cell) => ({
      op: "excel.write_cells",
      args: { start_cell, values: [["=C1*2"]], allow_overwrite: true },
    })),
  );
  const same = async (steps) => {
    const singly = [];
    for (const { op, args } of steps) {
      singly.push(await book.bridge.data(op, { ...args, document: "Twin.xlsx" }));
    }
    assert.deepEqual(await book.bridge.data("office.batch", { steps, document: "Book.xlsx" }), singly);
  };
  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 8 }), same), {
    seed: 4,
    numRuns: 40,
  });
});

Deno.test("a step may write where an earlier step made room, and not where one wrote", async () => {
  await using book = await withWorkbook(sheetOf([["old"]]));
  const write = (start_cell: string) => ({
    op: "excel.write_cells",
    args: { start_cell, values: [["new"]] },
  });
  await book.bridge.data("office.batch", { steps: [set("A1", null), write("A1")] });
  const { step } = await book.bridge.fails("would_overwrite", "office.batch", {
    steps: [set("B1", 1), write("B1")],
  }, /^\w+: Step 2/);
  assert.deepEqual([step, await book.values("A1:B1")], [2, [["new", null]]]);
});

Deno.test("a step sees what earlier steps wrote, wherever it reads", async () => {
  await using book = await withWorkbook();
  const values = [["Item", "Units"], ["Tea", 3], ["Jam", 1]];
  const write = { op: "excel.write_cells", args: { start_cell: "A1", values } };
  const afterWrite = async (op: string, args: object) => {
    const [, data] = await book.bridge.data("office.batch", { steps: [write, { op: `excel.${op}`, args }] });
    const cells = await book.values("A2:D2");
    await book.undo();
    return { ...data, cells: cells[0] };
  };
  const copied = await afterWrite("edit_range", { action: "copy", range: "A1:B3", destination: "C1" });
  assert.deepEqual(copied.cells, ["Tea", 3, "Tea", 3]);
  const sorted = await afterWrite("edit_range", { action: "sort", range: "A1:B3", columns: ["Units"] });
  assert.deepEqual(sorted.cells, ["Jam", 1, null, null]);
  assert.deepEqual((await afterWrite("format_cells", { range: "B:B", bold: true })).addresses, [
    "Sheet1!B1:B3",
  ]);
  const pivot = { action: "create", source: "A1:B3", destination: "F1", values: [{ field: "Units" }] };
  assert.deepEqual((await afterWrite("pivot_tables", pivot)).pivot_tables[0].values, ["Sum of Units"]);
});

Deno.test("a failing step keeps its code, is named, and takes the earlier steps back", async () => {
  await using book = await withWorkbook({ sheets: ["Sheet1", { name: "Locked", protected: true }] });
  const failures: [string, object][] = [
    ["target_not_found", set("Nope!A1", 1)],
    ["host_operation", set("Locked!A1", 1)],
    ["invalid_argument", set("C1", "=SUM(1;2)")],
    ["invalid_argument", set("C1", "=SUM(1,")],
  ];
  for (const [code, failing] of failures) {
    for (const before of [[set("A1", 1), set("A2", 2)], [set("A1", 1), get("A1")]]) {
      const steps = [...before, failing, set("A3", 3)];
      await book.bridge.fails(
        code,
        "office.batch",
        { steps },
        /: Step 3 \(excel.set_cell\): .*Nothing was changed/,
      );
      assert.deepEqual([await book.values("Sheet1"), await book.history()], [[], []]);
    }
  }
});

Deno.test("a batch is validated whole before anything runs", async () => {
  await using book = await withWorkbook();
  const refused: [object, RegExp][] = [
    [{ op: "excel.set_cel" }, /Did you mean "excel.set_cell"/],
    [{ op: "excel.set_cell", args: { cell: "A2" } }, /value is required/],
    [{ op: "word.get_capabilities" }, /one document/],
    [{ op: "excel.workbook_history", args: { action: "restore" } }, /only one/],
    [{ op: "office.batch", args: { steps: [get("A1")] } }, /do not nest/],
    [{ op: "excel.get_cell", args: { cell: "A1", document: "Other.xlsx" } }, /give document once/],
  ];
  for (const [second, message] of refused) {
    const { step } = await book.bridge.fails("invalid_argument", "office.batch", {
      steps: [set("A1", 1), second],
      document: "Book.xlsx",
    }, message);
    assert.equal(step, 2);
  }
  await book.bridge.fails("invalid_argument", "office.batch", { steps: Array(501).fill(get("A1")) }, /500/);
  assert.equal(book.document.stats.roundTrips, 0);
});

Deno.test("any operation runs as a batch's only step", async () => {
  await using book = await withWorkbook();
  await book.excel("set_cell", { cell: "A1", value: 1 });
  const reply = await book.bridge.call("office.batch", {
    steps: [{ op: "excel.workbook_history", args: { action: "restore" } }],
  });
  assert.deepEqual([reply.operation, reply.data[0].restored.operation], ["office.batch", "excel.set_cell"]);
  assert.deepEqual(await book.values("A1"), [[null]]);
});

Deno.test("200 steps that each depend on the last take work in proportion", async () => {
  await using book = await withWorkbook();
  const steps = Array.from({ length: 200 }, (_, n) => set("A1", n));
  const { stats } = await book.bridge.call("office.batch", { steps });
  assert.equal(stats.syncs, 400);
  assert.ok(book.document.stats.requestBytes < 200 * 10_000, `${book.document.stats.requestBytes} bytes`);
  await book.undo();
  assert.deepEqual(await book.values("A1"), [[null]]);
});

Deno.test("a cancelled batch is rolled back", async () => {
  await using book = await withWorkbook();
  const hold = book.document.faults.holdRoundTrip(3);
  const running = book.bridge.call("office.batch", { steps: [set("A1", 1), get("A1"), set("A2", 2)] }, {
    request_id: "r",
  });
  await hold.reached;
  const cancel = await book.bridge.fetch("/cancel", { method: "POST", body: '{"request_id":"r"}' });
  assert.equal((await cancel.json()).cancelled, true);
  assert.equal((await running).error_code, "outcome_unknown");
  hold.release();
  assert.deepEqual(await book.values("A1:A2"), [[null], [null]]);
});
