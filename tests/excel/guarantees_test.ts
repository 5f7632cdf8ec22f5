import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import * as fc from "fast-check";
import { findOperation, writes } from "../../src/catalog/mod.ts";
import { section, setAttributes } from "../sim/excel/model/sections.ts";
import { startBridge } from "../support/bridge.ts";
import { attachWorkbook } from "../support/office.ts";
import { until } from "../support/wait.ts";
import { excelWorkload } from "../workloads/excel.ts";
import { labelOf, openWorkload, type WorkloadCall } from "../workloads/workload.ts";
import { contentsOf, openSaved } from "./saved_workbook.ts";
import { PLAN, withSales } from "./workbook.ts";

/** The workload's writes that are restored in place. */
function undoableWrites(folder: string): WorkloadCall[] {
  return excelWorkload.calls(0, folder).filter(({ op, args }) => {
    const operation = findOperation(`excel.${op}`);
    return op !== "save" && writes(operation, args) && !operation.backsUp?.(args);
  });
}

Deno.test("any batches of Excel's writes do what their steps would singly, and restoring in reverse undoes them", async () => {
  await using book = await withSales();
  const { document: twin } = await attachWorkbook(book.bridge, PLAN, { name: "Twin.xlsx" });
  const original = book.state();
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
    call("format_cells", { range: one("Empty!F:H", "B:C"), italic: true }),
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
        for (const steps of batches) {
          await book.bridge.data("office.batch", { steps, document: "Book.xlsx" });
          for (const { op, args } of steps) await book.bridge.data(op, { ...args, document: "Twin.xlsx" });
          assert.deepEqual(book.state(), contentsOf(twin.bytes()));
        }
        for (const document of ["Book.xlsx", "Twin.xlsx"]) {
          const restore = () => book.bridge.call("excel.workbook_history", { action: "restore", document });
          for (let reply; (reply = await restore()).error_code !== "target_not_found";) {
            assert.ok(reply.ok && !reply.data.copies, reply.error);
          }
        }
        assert.deepEqual(book.state(), original);
      },
    ),
    { seed: 11, numRuns: 10, endOnFailure: true },
  );
});

Deno.test("every write is restored even if the pane is lost in the middle of it", async () => {
  await using bridge = await startBridge();
  const { document, pane, call, restore } = await openWorkload(bridge, excelWorkload, 0);
  const original = contentsOf(document.bytes());
  const oneOfEach = new Map(undoableWrites(bridge.folder).map((each) => [each.op + each.args.action, each]));
  for (const write of oneOfEach.values()) {
    // The first round trip after the checkpoint is found by watching the document.
    let hold = document.faults.holdRoundTrip(1, { applied: true });
    const writing = call(write);
    for (await hold.reached; isDeepStrictEqual(contentsOf(document.bytes()), original); await hold.reached) {
      const next = document.faults.holdRoundTrip(1, { applied: true });
      hold.release();
      hold = next;
    }
    await pane.reload();
    assert.equal((await writing).error_code, "outcome_unknown", labelOf(write));
    hold.release();
    await until(async () => await bridge.paneCount() > 0);
    // Nothing tells a header that Excel gave a table's new column from one that the user typed since.
    const force = write.args.action === "insert_columns";
    assert.equal((await restore({ force })).error, undefined, labelOf(write));
    assert.deepEqual(contentsOf(document.bytes()), original, labelOf(write));
  }
});

for (const profile of ["2021", "web"] as const) {
  Deno.test(`on the ${profile} profile every operation works, and is restored`, async () => {
    await using bridge = await startBridge();
    let work = await openWorkload(bridge, excelWorkload, 0, { profile });
    const original = contentsOf(work.document.bytes());
    for (const call of excelWorkload.calls(0, bridge.folder).filter(({ op }) => op !== "render_range")) {
      const { error, data, snapshot_id } = await work.call(call);
      assert.equal(error, undefined, labelOf(call));
      if (data?.backup) {
        await work.document.close();
        work = await openWorkload(bridge, excelWorkload, 0, { profile });
      } else if (snapshot_id) {
        assert.notDeepEqual(contentsOf(work.document.bytes()), original, labelOf(call));
        await work.restore();
        assert.deepEqual(contentsOf(work.document.bytes()), original, labelOf(call));
      }
    }
  });
}

Deno.test("what stands in a write's way is named, and nothing changes", async (t) => {
  const [file] = openSaved(excelWorkload.file(0));
  for (const sheet of file.sheets) {
    setAttributes(section(sheet, "sheetProtection"), { sheet: true, objects: true });
  }
  await using book = await withSales(PLAN, { bytes: file.save() });
  const all = undoableWrites(book.bridge.folder);
  const before = book.state();

  await t.step("a protected sheet", async () => {
    const ofTheSheet = all.filter(({ op, args }) => !/view|page|named|_sheet/.test(op + args.action));
    const deletion = { op: "modify_structure", args: { action: "delete_rows", position: 1 } };
    const newData = { op: "charts", args: { action: "update", name: "Units", source: "A1:B3" } };
    for (const { op, args } of [...ofTheSheet, deletion, newData]) {
      await book.fails("host_operation", op, args, /is protected.*unprotect.*Nothing was changed/);
    }
    assert.deepEqual([book.state(), await book.history()], [before, []]);
  });

  await t.step("a user typing in a cell", async () => {
    book.document.editingCell = true;
    for (const { op, args } of [...all, { op: "audit", args: {} }]) {
      await book.fails("busy", op, args, /Enter/);
    }
    book.document.editingCell = false;
    await book.excel("get_selection");
    assert.deepEqual(book.state(), before);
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
