import assert from "node:assert/strict";
import { openSheet, openWorkbook } from "../harness.ts";
import { RELATIONSHIPS_NAMESPACE } from "../ooxml/package.ts";
import { FIRST_SHEET, workbookWithCells } from "./fixtures.ts";

Deno.test("a sheet is found by its name in any case, or by an id that survives a rename", async () => {
  await using excel = await openWorkbook({ sheets: ["One", { name: "Two", hidden: true }, "Three"] });
  const { id, position, visibility } = await excel.run((workbook) =>
    workbook.worksheets.getItem("TWO").load()
  );
  assert.deepEqual([position, visibility], [1, "Hidden"]);
  excel.document.userRenamesSheet("Two", "Second");
  const sheets = await excel.run(({ worksheets }) =>
    [worksheets.getItem(id), worksheets.getFirst().getNext(true)].map((sheet) => sheet.load("name"))
  );
  assert.deepEqual(sheets.map(({ name }) => name), ["Second", "Three"]);
  assert.throws(() => excel.document.userRenamesSheet("One", "three"), { code: "ItemAlreadyExists" });
});

Deno.test("ranges derive from each other and stay on the grid", async () => {
  await using excel = await openWorkbook({ sheets: ["Tom's plan"] });
  const ranges = await excel.run((workbook) => {
    const range = workbook.worksheets.getFirst().getRangeByIndexes(1, 1, 2, 2);
    return [
      range.getRow(1),
      range.getCell(3, 3),
      range.getResizedRange(-1, 1),
      range.getAbsoluteResizedRange(1, 1),
      range.getIntersectionOrNullObject("C:D"),
    ].map((derived) => derived.load("address"));
  });
  const expected = ["B3:C3", "E5", "B2:D2", "B2", "C2:C3"];
  assert.deepEqual(ranges.map(({ address }) => address), expected.map((cells) => `'Tom''s plan'!${cells}`));
  for (const address of ["XFE1", "A0", "A1,B2", "Other!A1"]) {
    await assert.rejects(excel.read(address), { code: "InvalidArgument" }, address);
  }
});

Deno.test("the used range counts formats unless told not to, and is A1 on a blank sheet", async () => {
  await using excel = await openWorkbook({
    sheets: [{ name: "Data", rows: [[], [null, 1], [null, null, { value: null, format: "0.0" }]] }, "Blank"],
  });
  const ranges = await excel.run(({ worksheets }) =>
    [
      worksheets.getFirst().getUsedRange(),
      worksheets.getFirst().getUsedRange(true),
      worksheets.getItem("Blank").getUsedRange(),
      worksheets.getItem("Blank").getUsedRangeOrNullObject(),
    ].map((range) => range.load("address"))
  );
  assert.deepEqual(ranges.map(({ address }) => address), ["Data!B2:C3", "Data!B2", "Blank!A1", undefined]);
});

Deno.test("selecting a range activates its sheet, and Save As renames the workbook", async () => {
  await using excel = await openWorkbook({ sheets: ["One", "Two"] });
  await excel.run((workbook) => workbook.worksheets.getItem("Two").getRange("B2:C3").select());
  assert.equal(
    (await excel.run((workbook) => workbook.getSelectedRange().load("address"))).address,
    "Two!B2:C3",
  );
  excel.document.saveAs("C:\\Reports\\Final.xlsx");
  assert.equal((await excel.run((workbook) => workbook.load("name"))).name, "Final.xlsx");
});

Deno.test("names have a scope, a type and, if they are ranges, a range", async () => {
  const names = {
    Cells: "=Data!$A$1:$B$2",
    Rate: "=0.5",
    Label: '="x"',
    Gone: "=Data!#REF!",
    "Data!Local": "=3",
  };
  await using excel = await openSheet({}, { names });
  const [global, local] = await excel.run((workbook) =>
    [workbook.names, workbook.worksheets.getFirst().names].map((list) => list.load("items/name,items/type"))
  );
  assert.deepEqual(global?.items.map(({ type }) => type), ["Range", "Double", "String", "Error"]);
  assert.deepEqual(local?.items, [{ name: "Local", type: "Integer" }]);
  const ranges = await excel.run(({ names }) =>
    ["cells", "Rate"].map((name) => names.getItem(name).getRangeOrNullObject().load("address"))
  );
  assert.deepEqual(ranges.map(({ address }) => address), ["Data!A1:B2", undefined]);
});

Deno.test("a table has columns and ranges, and keeps its headers distinct text", async () => {
  await using excel = await openSheet({
    rows: [["Item", "Net"], ["a", 1]],
    tables: [{ name: "Orders", range: "A1:B2" }],
  });
  const ranges = await excel.run(async (workbook, context) => {
    const table = workbook.tables.getItem("orders");
    await context.sync(table.columns.load("items/name"));
    return [table.getRange(), table.getHeaderRowRange(), table.columns.items[1]!.getDataBodyRange()]
      .map((range) => range.load("address"));
  });
  assert.deepEqual(ranges.map(({ address }) => address), ["Data!A1:B2", "Data!A1:B1", "Data!B2"]);
  await excel.write("A1:B1", [[2031, 2031]]);
  assert.deepEqual(await excel.read("A1:B1"), [["2031", "20312"]]);
  const { items } = await excel.run((workbook) => workbook.tables.getItemAt(0).columns.load("items/name"));
  assert.deepEqual(items.map(({ name }) => name), ["2031", "20312"]);
});

Deno.test("charts and pivot tables are listed from the sheet's parts", async () => {
  await using excel = await openWorkbook(workbookWithCells("", (contents) => {
    const add = (source: string, kind: string, xml: string) =>
      contents.add({ path: `xl/${kind}1.xml`, source, kind, contentType: kind, xml });
    const plot = '<barChart><barDir val="col"/><grouping val="stacked"/></barChart>';
    const chart = add("xl/drawing1.xml", "chart", `<chartSpace><plotArea>${plot}</plotArea></chartSpace>`);
    const frame = `<graphicFrame><cNvPr id="2" name="Sales"/><chart r:id="${chart}"/></graphicFrame>`;
    add(FIRST_SHEET, "drawing", `<wsDr xmlns:r="${RELATIONSHIPS_NAMESPACE}">${frame}</wsDr>`);
    add(FIRST_SHEET, "pivotTable", '<pivotTableDefinition name="Totals"/>');
  }));
  const [charts, pivotTables] = await excel.run((workbook) => {
    const sheet = workbook.worksheets.getFirst();
    return [sheet.charts.load("items/name,items/chartType"), sheet.pivotTables.load("items/name")] as const;
  });
  assert.deepEqual(charts.items.map(({ name, chartType }) => [name, chartType]), [[
    "Sales",
    "ColumnStacked",
  ]]);
  assert.deepEqual(pivotTables.items.map(({ name }) => name), ["Totals"]);
});
