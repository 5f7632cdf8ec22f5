import assert from "node:assert/strict";
import { dirname } from "node:path";
import { assertHas, withSales } from "./workbook.ts";

Deno.test("rows, columns and sheets", async (t) => {
  await using book = await withSales();
  const modify = (args, check?) => book.reversibly("modify_structure", args, check);
  const revenue = async () => (await book.everything("'Tom''s plan'!B1")).formulas[0][0];
  const names = async () => (await book.excel("get_overview")).sheets.map(({ name }) => name);

  await t.step("inserting moves references, and restoring moves them back", async () => {
    await modify({ action: "insert_rows", position: 3, count: 2 }, async (data) => {
      assert.deepEqual([data, await revenue()], [{ sheet: "Sales", address: "3:4" }, "=SUM(Sales!E2:E7)"]);
    });
    await modify(
      { action: "insert_columns", sheet: 1, position: "b" },
      async () => assert.equal(await revenue(), "=SUM(Sales!F2:F5)"),
    );
  });

  await t.step("sheets are added, copied, renamed, moved and hidden, and each is restored", async () => {
    await modify(
      { action: "add_sheet", new_name: "New", position: 1 },
      async () => assert.equal((await names())[0], "New"),
    );
    await modify({ action: "duplicate_sheet", sheet: "Sales" }, async (data) => {
      assert.deepEqual(data, { sheet: "Sales copy 1", position: 2 });
      assert.deepEqual(await book.values("'Sales copy 1'!E2"), [[7.5]]);
    });
    await modify(
      { action: "rename_sheet", new_name: "Q 1" },
      async () => assert.equal(await revenue(), "=SUM('Q 1'!E2:E5)"),
    );
    await modify(
      { action: "move_sheet", sheet: "Empty", position: 2 },
      async () => assert.equal((await names())[1], "Empty"),
    );
    await modify({ action: "hide_sheet", sheet: "Empty" }, async ({ visibility }) => {
      assert.equal(visibility, "hidden");
      await modify({ action: "unhide_sheet", sheet: "Empty" });
    });
  });

  await t.step("what cannot be done is refused, with the reason", async () => {
    for (
      const [args, message] of [
        [{ action: "insert_rows" }, /needs position/],
        [{ action: "insert_rows", position: "B" }, /is a number/],
        [{ action: "insert_rows", position: 1_048_576, count: 2 }, /past the edge/],
        [{ action: "add_sheet", new_name: "sales" }, /taken/],
        [{ action: "add_sheet", new_name: "a/b" }, /31 characters/],
        [{ action: "hide_sheet", count: 2 }, /does not take count/],
        [{ action: "move_sheet", position: 4 }, /from 1 to 3/],
        [{ action: "delete_sheet" }, /needs sheet/],
      ]
    ) await book.fails("invalid_argument", "modify_structure", args, message);
  });

  await t.step("what the user has since typed in inserted rows or a new sheet is never lost", async () => {
    for (
      const [args, sheet] of [[{ action: "insert_rows", position: 2 }, "Sales"], [{
        action: "add_sheet",
        new_name: "N",
      }, "N"]]
    ) {
      const before = book.state();
      await book.excel("modify_structure", args);
      book.document.userTypes(sheet, "A2", "mine");
      await book.fails("stale_content", "workbook_history", { action: "restore" });
      await book.undo({ force: true });
      assert.deepEqual(book.state(), before);
      assert.match((await book.history())[0].summary, /whole-file backup/);
    }
  });

  await t.step("view settings are read, set and restored", async () => {
    const all = {
      gridlines: false,
      headings: false,
      freeze_rows: 1,
      freeze_columns: 2,
      tab_color: "#FF0000",
      standard_width: 12,
    };
    await book.reversibly("view_settings", all, async (data) => {
      assertHas(data, all);
      assert.match(
        book.sheetXml("Sales"),
        /<tabColor rgb="FFFF0000".*showGridLines="0".*xSplit="2" ySplit="1"/s,
      );
      await book.reversibly(
        "view_settings",
        { freeze_columns: 0, tab_color: "none" },
        (data) => assertHas(data, { freeze_rows: 1, freeze_columns: 0, tab_color: "none" }),
      );
    });
    await book.reversibly(
      "view_settings",
      { sheet: "Empty", visibility: "very_hidden" },
      () => book.fails("invalid_argument", "view_settings", { sheet: "Empty", activate: true }, /hidden/),
    );
    for (const sheet of ["Empty", "Sales"]) {
      await book.excel("view_settings", { sheet, activate: true });
      assert.equal((await book.excel("get_overview")).active_sheet, sheet);
    }
  });

  await t.step("page setup is read, set and restored, and a header's text stays text", async () => {
    const margins = { margin_top: 10, margin_bottom: 20, margin_left: 30, margin_right: 40 };
    const all = {
      orientation: "landscape",
      paper: "a4",
      fit_wide: 1,
      fit_tall: 2,
      print_area: "A1:E5",
      title_rows: "1:1",
      center: true,
      gridlines: true,
      header: "R&D",
      footer: "{page}/{pages}",
      ...margins,
    };
    await book.reversibly("page_setup", all, async (data) => {
      assertHas(data, all);
      assert.match(
        book.sheetXml("Sales"),
        /orientation="landscape".*&amp;CR&amp;&amp;D.*&amp;C&amp;P\/&amp;N/s,
      );
      const cleared = { scale: 80, print_area: "none", title_rows: "none" };
      await book.reversibly("page_setup", cleared, (data) => assertHas(data, cleared));
    });
  });

  await t.step("a deletion cannot share a batch", async () => {
    const steps = [{ op: "excel.set_cell", args: { cell: "H1", value: 1 } }, {
      op: "excel.modify_structure",
      args: { action: "delete_rows", position: 2 },
    }];
    await book.bridge.fails(
      "invalid_argument",
      "office.batch",
      { steps },
      /Step 2.*cannot share a batch.*No step ran/,
    );
  });

  await t.step("a deletion that Office refuses leaves nothing in the history", async () => {
    const before = await book.history();
    const mend = book.document.faults.failMember("Range.delete", "InsertDeleteConflict");
    await book.fails(
      "host_operation",
      "modify_structure",
      { action: "delete_rows", position: 2 },
      /Nothing was changed/,
    );
    mend();
    assert.deepEqual(await book.history(), before);
  });

  await t.step("deleting what other sheets refer to says what broke, and is restored as a copy", async () => {
    assert.match(
      (await book.bridge.data("office.describe", { op: "excel.modify_structure" })).summary,
      /backs up.*copy/,
    );
    const rows = await book.withBackup("modify_structure", { action: "delete_rows", position: 4 });
    assertHas(rows, { address: "4:4", new_error_count: 1, error_cells: ["'Tom''s plan'!B4"] });
    assertHas(
      await book.withBackup("modify_structure", { action: "delete_columns", position: 1, count: 2 }),
      { new_error_count: 0 },
    );
    assert.equal(await revenue(), "=SUM(Sales!C2:C4)");
    assertHas(await book.withBackup("modify_structure", { action: "delete_sheet", sheet: "Sales" }), {
      new_error_count: 2,
    });
    await book.excel("modify_structure", { action: "delete_sheet", sheet: "Empty" });
    const { copies: [copy] } = await book.undo();
    assert.match(copy, /Book \(before\)\.xlsx$/);
    Deno.removeSync(dirname(copy), { recursive: true });
    await book.fails("invalid_argument", "modify_structure", { action: "hide_sheet" }, /only visible/);
  });
});
