// What real workbooks and real Excel do that a plain one does not.
import assert from "node:assert/strict";
import { copier } from "../../addin/ops/excel/support/formulas.ts";
import { addPart, SPREADSHEET_TYPE } from "../sim/excel/model/parts.ts";
import { workbookWithCells } from "../sim/excel/fixtures.ts";
import { blankWorkbook } from "../sim/mod.ts";
import { addChild, descendants } from "../sim/ooxml/xml.ts";
import { openSaved } from "./saved_workbook.ts";
import { assertHas, PLAN, SALES, withSales } from "./workbook.ts";

/** The sales workbook after changes that no operation makes. */
function prepared(change: (...opened: ReturnType<typeof openSaved>) => void, plan = PLAN) {
  const opened = openSaved(blankWorkbook(plan));
  change(...opened);
  return withSales(plan, { bytes: opened[0].save() });
}

Deno.test("a picture in a cell, which reads as #VALUE!, is not replaced or copied without force", async () => {
  const row = '<row r="1"><c r="A1" t="e" vm="1"><v>#VALUE!</v></c><c r="B1" t="e"><v>#VALUE!</v></c></row>';
  await using book = await withSales(PLAN, { bytes: workbookWithCells(row) });
  await book.fails("unsupported", "set_cell", { cell: "A1", value: 1 }, /A1.*picture.*force/);
  await book.fails(
    "unsupported",
    "edit_range",
    { action: "copy", range: "A1", destination: "A3" },
    /picture/,
  );
  await book.reversibly("set_cell", { cell: "B1", value: 1 });
  await book.excel("set_cell", { cell: "A1", value: 1, force: true });
});

Deno.test("lines inserted into a table, which Excel fills, are restored in place", async () => {
  await using book = await prepared(({ tables: [table] }) => {
    table.edit((root) =>
      addChild(descendants(root, "tableColumn")[4], "calculatedColumnFormula").textContent = "C2*D2"
    );
  }, { sheets: [{ name: "Sales", rows: SALES, tables: [{ name: "Orders", range: "A1:E5" }] }] });
  const [rows, columns] = [{ action: "insert_rows", position: 3 }, {
    action: "insert_columns",
    position: "B",
  }];
  await book.reversibly(
    "modify_structure",
    rows,
    async () => assertHas(await book.everything("E3"), { formulas: [["=C3*D3"]] }),
  );
  await book.reversibly(
    "modify_structure",
    columns,
    async () => assert.deepEqual(await book.values("B1"), [["Column1"]]),
  );
  await book.excel("modify_structure", rows);
  book.document.userTypes("Sales", "E3", 9);
  await book.fails("stale_content", "workbook_history", { action: "restore" });
});

Deno.test("merging keeps the value of a merge that it cuts into, and its restore brings back formats", async () => {
  await using book = await withSales({
    sheets: [{ name: "Sales", rows: [[null, "new"], ["kept"]], merges: ["A2:B2"] }],
  });
  await book.excel("format_cells", { range: "C1", italic: true });
  await book.reversibly("format_cells", { range: "B1:C2", merge: true, border_left: "thin" }, async () => {
    assert.deepEqual(await book.values("A1:B2"), [[null, "new"], ["kept", null]]);
  });
  await book.reversibly("format_cells", { range: "B2", merge: false });
});

Deno.test("cleared formats come back with raised text and hidden formulas", async () => {
  await using book = await prepared((_, { worksheets }) =>
    worksheets.getFirst().getRange("A1:B1").setCellProperties([[
      { format: { font: { subscript: true }, protection: { formulaHidden: true } } },
      { format: { font: { superscript: true } } },
    ]])
  );
  await book.reversibly("edit_range", { action: "clear", range: "A1:B1", what: "formats" });
});

Deno.test("a sort on a sheet with notes, which move along, goes through a backup", async () => {
  await using book = await prepared(({ contents, sheets }) => {
    const xml = '<comments><commentList><comment ref="A2"/></commentList></comments>';
    addPart(contents, sheets[0].path, "comments", "xl/comments1.xml", `${SPREADSHEET_TYPE}.comments`, xml);
  });
  await book.withBackup("edit_range", { action: "sort", range: "A1:E5", columns: ["Units"] });
});

Deno.test("changing a chart's type goes through a backup if the old type would not bring it back", async () => {
  await using book = await prepared(({ contents }, { worksheets }) => {
    const sheet = worksheets.getFirst();
    for (const name of ["Mixed", "Plain"]) {
      sheet.charts.add("ColumnClustered", sheet.getRange("B1:D5")).name = name;
    }
    const [bars] = descendants(contents.edit("xl/charts/chart1.xml"), "barChart");
    addChild(bars.parentNode, "lineChart", {}, bars.nextSibling).appendChild(descendants(bars, "ser")[1]);
  });
  await book.withBackup("charts", { action: "update", name: "Mixed", type: "area" });
  await book.withBackup("charts", { action: "update", name: "Plain", type: "pie" });
  const { charts } = await book.excel("charts", { action: "create", source: "B1:D5", type: "line" });
  assert.equal(charts[0].title, undefined);
});

Deno.test("a deletion does not look for errors on protected sheets, and says so", async () => {
  await using book = await withSales({
    sheets: [{ name: "Sales", rows: SALES }, { name: "Locked", protected: true }],
  });
  assertHas(await book.withBackup("modify_structure", { action: "delete_rows", position: 2 }), {
    unchecked_sheets: ["Locked"],
  });
});

Deno.test("an Excel that is awkward", async (t) => {
  await using book = await prepared((_, { worksheets }) => {
    worksheets.getFirst().pageLayout.setPrintArea("A1:B2,D1:E2");
  });
  const rule = { action: "add", range: "C2:C5", type: "cell_value", operator: ">", value: 2, bold: true };

  await t.step("several areas are restored where the list separator is a semicolon", async () => {
    book.document.setListSeparator(";");
    await book.reversibly(
      "conditional_format",
      rule,
      () =>
        book.reversibly(
          "conditional_format",
          { action: "clear", range: "C3" },
          () => book.reversibly("conditional_format", { action: "clear", range: "C:C" }),
        ),
    );
    await book.reversibly("page_setup", { print_area: "none" });
  });

  await t.step("rules whose details it will not tell are listed, added to and cleared", async () => {
    await book.excel("conditional_format", rule);
    const mend = book.document.faults.failMember("ConditionalFormat.cellValue");
    const listed = await book.excel("conditional_format", { action: "list" });
    assertHas(listed.rules[0], { type: "CellValue", range: "C2:C5" });
    assert.match(listed.note, /details/);
    await book.reversibly("conditional_format", { action: "add", range: "C:C", type: "data_bar" });
    await book.withBackup("conditional_format", { action: "clear", range: "C2:C5" });
    mend();
  });

  await t.step("a forced restore takes out its own rule, not a later one", async () => {
    const { snapshot_id } = await book.bridge.call("excel.conditional_format", rule);
    await book.excel("conditional_format", { action: "add", range: "D2:D5", type: "data_bar" });
    await book.fails("stale_content", "workbook_history", { action: "restore", snapshot_id });
    await book.undo({ snapshot_id, force: true });
    const { rules } = await book.excel("conditional_format", { action: "list" });
    assert.deepEqual(rules.map(({ type }) => type), ["DataBar"]);
  });

  await t.step("a sheet is renamed although its view cannot be read", async () => {
    const mend = book.document.faults.failMember("WorksheetFreezePanes.getLocationOrNullObject");
    await book.reversibly("modify_structure", { action: "rename_sheet", new_name: "Behind" });
    mend();
  });

  await t.step("a very hidden sheet, which cannot be deleted, is not copied either", async () => {
    await book.reversibly("view_settings", { sheet: "Empty", visibility: "very_hidden" }, async () => {
      for (const action of ["delete_sheet", "duplicate_sheet"]) {
        await book.fails("invalid_argument", "modify_structure", { action, sheet: "Empty" }, /very hidden/);
      }
    });
  });

  await t.step("a restore finds a sheet by name once its id has changed", async () => {
    await book.excel("modify_structure", { action: "add_sheet", new_name: "New" });
    await book.excel("set_cell", { cell: "New!A1", value: 1 });
    for (const _ of [1, 2]) await book.undo();
    for (const { snapshot_id } of (await book.history()).slice(0, 2)) await book.undo({ snapshot_id });
    assert.deepEqual(await book.values("New!A1"), [[1]]);
  });
});

Deno.test("a link's path is not shifted by a copy", () => {
  const link = "='C:\\Q1\\[Other.xlsx]S'!";
  assert.equal(copier(`${link}A1+T[it''s]&"'/'!"`, "B1")("C2"), `${link}B2+T[it''s]&"'/'!"`);
});
