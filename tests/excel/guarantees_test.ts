import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { attachWorkbook } from "../support/office.ts";
import { until } from "../support/wait.ts";
import { PLAN, SALES, withSales } from "./workbook.ts";

/** One of each write that is restored in place. */
const WRITES = [
  ["format_cells", { range: "A1:B2", style: "header", column_width: 80 }],
  ["format_cells", { range: "G1:H1", merge: true }],
  ["modify_structure", { action: "insert_rows", position: 2 }],
  ["modify_structure", { action: "duplicate_sheet" }],
  ["view_settings", { freeze_rows: 1, gridlines: false }],
  ["page_setup", { orientation: "landscape", print_area: "A1:C3" }],
  ["conditional_format", { action: "add", range: "C2:C5", type: "data_bar" }],
  ["edit_range", { action: "sort", range: "A1:E5", columns: ["Units"] }],
  ["edit_range", { action: "copy", range: "A1:E2", destination: "A8" }],
  ["edit_range", { action: "filter", range: "A1:E5", columns: ["Item"], values: ["Tea"] }],
  ["data_validation", { action: "set", range: "G2", type: "list", values: ["a"] }],
  ["named_ranges", { action: "set", name: "First", refers_to: "A2" }],
  ["comments", { action: "add", range: "H9", text: "Hello" }],
  ["charts", { action: "create", source: "B1:C5", type: "bar" }],
  ["tables", { action: "create", range: "A1:E5" }],
  ["pivot_tables", {
    action: "create",
    source: "A1:E5",
    destination: "J1",
    rows: ["Item"],
    values: [{ field: "Units" }],
  }],
];

Deno.test("after any sequence of Excel's writes, restoring in reverse gives back the workbook", async () => {
  await using book = await withSales();
  const original = await book.state();
  const cell = fc.tuple(fc.constantFrom(..."ABCDE"), fc.integer({ min: 1, max: 6 })).map((parts) =>
    parts.join("")
  );
  const range = fc.tuple(cell, cell).map((corners) => corners.join(":"));
  const call = (op, fields) =>
    fc.record(
      Object.fromEntries(
        Object.entries(fields).map((
          [name, each],
        ) => [name, each instanceof fc.Arbitrary ? each : fc.constant(each)]),
      ),
    ).map((args) => ({ op: `excel.${op}`, args }));
  const one = fc.constantFrom;
  const step = fc.oneof(
    call("set_cell", { cell, value: one(1, "0042", "2031-04-03", "=L14+1", null) }),
    call("format_cells", {
      range,
      style: one("header", "total_row", "input"),
      number_format: one("text", "date", "0.0"),
      row_height: one(undefined, 22),
    }),
    call("modify_structure", {
      action: one("insert_rows", "insert_columns"),
      position: fc.integer({ min: 1, max: 6 }),
    }),
    call("modify_structure", { action: one("add_sheet", "duplicate_sheet") }),
    call("edit_range", { action: "clear", range, what: one("all", "contents", "formats") }),
    call("edit_range", {
      action: "copy",
      range,
      destination: cell,
      what: one("values", "formats"),
      allow_overwrite: true,
    }),
    call("edit_range", { action: "copy", range, destination: "Empty!F7", allow_overwrite: true }),
    call("edit_range", {
      action: one("sort", "remove_duplicates"),
      range: one("A1:D6", "B2:C5"),
      columns: one([1], [2, 1]),
    }),
    call("conditional_format", { action: "add", range, type: "top", bold: true }),
    call("conditional_format", { action: "clear", range }),
    call("view_settings", { freeze_rows: fc.nat(2), gridlines: fc.boolean() }),
    call("named_ranges", { action: "set", name: one("Rate", "Other"), refers_to: "=0.1" }),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.array(step, { minLength: 1, maxLength: 3 }), { minLength: 2, maxLength: 4 }),
      async (batches) => {
        for (const steps of batches) await book.bridge.data("office.batch", { steps });
        for (
          let reply;
          (reply = await book.bridge.call("excel.workbook_history", { action: "restore" })).error_code !==
            "target_not_found";
        ) {
          assert.ok(reply.ok && !reply.data.copies, reply.error);
        }
        assert.deepEqual(await book.state(), original);
      },
    ),
    { seed: 11, numRuns: 15, endOnFailure: true },
  );
});

Deno.test("every write is restored even if the pane is lost in the middle of it", async () => {
  await using book = await withSales();
  const original = await book.state();
  for (const [op, args] of WRITES) {
    // The first round trip after the checkpoint is found by watching the document.
    const before = await book.document.bytes();
    let hold = book.document.faults.holdRoundTrip(1, { applied: true });
    const writing = book.bridge.call(`excel.${op}`, args);
    for (await hold.reached; Buffer.compare(await book.document.bytes(), before) === 0; await hold.reached) {
      const next = book.document.faults.holdRoundTrip(1, { applied: true });
      hold.release();
      hold = next;
    }
    await book.pane.reload();
    assert.equal((await writing).error_code, "outcome_unknown", op);
    hold.release();
    await until(async () => await book.bridge.paneCount() > 0);
    await book.undo();
    assert.deepEqual(await book.state(), original, op);
  }
});

for (const profile of ["2021", "web"]) {
  Deno.test(`on the ${profile} profile every write works, as a step of one batch that is restored whole`, async () => {
    await using book = await withSales(PLAN, { profile });
    const original = await book.state();
    const reads = [["search_workbook", { query: "a" }], ["audit", {}], ["get_selection", {}], [
      "explain_formula",
      { cell: "E2" },
    ], ["trace_dependencies", { cell: "C2", direction: "dependents" }]];
    // The inserted row would split the list, and a filtered list cannot also become a table.
    const writes = WRITES.filter(([, { action }]) => action !== "insert_rows" && action !== "filter");
    await book.bridge.data("office.batch", {
      steps: [...writes, ...reads].map(([op, args]) => ({ op: `excel.${op}`, args })),
    });
    await book.undo();
    assert.deepEqual(await book.state(), original);
    for (const [op, args] of WRITES.filter((write) => !writes.includes(write))) {
      await book.reversibly(op, args);
    }
    const path = `${book.bridge.folder}/sales.csv`;
    await book.excel("export_csv", { path, range: "Sales" });
    await book.reversibly("import_csv", { path, start_cell: "Empty!A1" });
    await book.excel("save");
    await book.withBackup("edit_range", { action: "move", range: "A1", destination: "A9" });
    await book.withBackup("modify_structure", { action: "delete_rows", position: 2 });
  });
}

Deno.test("what stands in a write's way is named, and nothing changes", async (t) => {
  await using book = await withSales({ sheets: [{ name: "Sales", rows: SALES, protected: true }] });

  await t.step("a protected sheet", async () => {
    const before = await book.state();
    const ofTheSheet = WRITES.filter(([op, { action }]) =>
      !/view|page|named/.test(op) && action !== "duplicate_sheet"
    );
    for (const [op, args] of [...ofTheSheet, ["modify_structure", { action: "delete_rows", position: 1 }]]) {
      await book.fails("host_operation", op, args, /is protected.*unprotect.*Nothing was changed/);
    }
    assert.deepEqual([await book.state(), await book.history()], [before, []]);
  });

  await t.step("a user typing in a cell", async () => {
    const before = await book.document.bytes();
    book.document.editingCell = true;
    for (const [op, args] of [...WRITES, ["audit", {}]]) await book.fails("busy", op, args, /Enter/);
    book.document.editingCell = false;
    await book.excel("get_selection");
    assert.deepEqual(await book.document.bytes(), before);
  });

  await t.step("an Office that gives no backup, unless the write is forced", async () => {
    const { document } = await attachWorkbook(book.bridge, PLAN, { name: "Other.xlsx" });
    document.faults.emptyFile = true;
    const args = { action: "delete_sheet", sheet: "Empty", document: "Other.xlsx" };
    await book.fails("unsupported", "modify_structure", args, /Pass force.*Nothing was changed/);
    assert.match(
      (await book.excel("modify_structure", { ...args, force: true })).backup,
      /cannot be taken back/,
    );
  });
});
