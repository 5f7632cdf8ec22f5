import assert from "node:assert/strict";
import { assertHas, withSales } from "./workbook.ts";

Deno.test("charts, tables and pivot tables", async (t) => {
  await using book = await withSales();
  const chartXml = () => book.saved().contents.text("xl/charts/chart1.xml");
  const create = { action: "create", source: "B1:D5" };

  await t.step("every type of chart can be made", async () => {
    const types = {
      column: "ColumnClustered",
      "bar stacked": "BarStacked",
      "line percent": "LineStacked100",
      line: "Line",
      area: "Area",
      pie: "Pie",
      doughnut: "Doughnut",
      scatter: "XYScatter",
      radar: "Radar",
    };
    for (const [given, expected] of Object.entries(types)) {
      const [type, stacking] = given.split(" ");
      assert.equal((await book.excel("charts", { ...create, type, stacking })).charts[0].type, expected);
      await book.undo();
    }
    await book.fails(
      "invalid_argument",
      "charts",
      { ...create, type: "pie", stacking: "stacked" },
      /stacking needs/,
    );
    await book.fails(
      "invalid_argument",
      "charts",
      { ...create, type: "pie", x_title: "x" },
      /no axis titles/,
    );
  });

  await t.step("a chart is made, changed, restored and made again", async () => {
    const look = {
      title: "A & <B>",
      x_title: "Item",
      y_title: "Units",
      legend: "top",
      data_labels: true,
      width: 300,
      height: 200,
    };
    await book.reversibly("charts", {
      action: "create",
      source: "Sales!B1:D5",
      type: "column",
      name: "Mine",
      series_by: "rows",
      position: "Empty!B3",
      ...look,
    }, async ({ charts }) => {
      assertHas(charts[0], { name: "Mine", sheet: "Empty", left: 48, top: 30, ...look });
      assert.match(chartXml(), /Sales!\$C\$2:\$D\$2/);
      const change = { title: "", legend: "none", type: "line", y_title: "", position: "A1:D10" };
      await book.reversibly(
        "charts",
        { action: "update", name: "mine", ...change },
        ({ charts }) =>
          assertHas(charts[0], {
            type: "Line",
            title: undefined,
            y_title: undefined,
            legend: "none",
            left: 0,
            width: 192,
            height: 150,
          }),
      );
      assert.match(chartXml(), /<a:t>Units/);
    });
    await book.undo({ snapshot_id: (await book.history())[0].snapshot_id });
    assertHas((await book.excel("charts", { action: "list", sheet: "Empty" })).charts[0], {
      name: "Mine",
      title: look.title,
      width: 300,
    });
    const anew = { action: "update", name: "Mine", source: "Sales!D1:E5" };
    await book.fails("invalid_argument", "charts", { ...anew, type: "pie", x_title: "x" }, /no axis titles/);
    await book.withBackup("charts", { ...anew, type: "bar", y_title: "Sum", position: "A1" });
    assertHas((await book.excel("charts", { action: "list" })).charts[0], { type: "BarClustered", left: 0 });
    assert.match(chartXml(), /<a:t>Sum/);
    assert.match(chartXml(), /Sales!\$E\$2:\$E\$5/);
    await book.withBackup("charts", { action: "delete", name: "Mine" });
    await book.fails("target_not_found", "charts", { action: "image", name: "Mine" });
  });

  await t.step(
    "a table is made and changed, and restoring brings back the header that it rewrote",
    async () => {
      const tables = (args, check?) => book.reversibly("tables", args, check);
      await book.excel("write_cells", { start_cell: "F1", values: [["=2000+31"], [5]] });
      const look = { style: "TableStyleLight9", total_row: true, banded_rows: false };
      await tables(
        { action: "create", range: "A1:F5", name: "Orders", ...look },
        async ({ tables: [made] }) => {
          assert.deepEqual(made, { name: "Orders", sheet: "Sales", range: "A1:F6", ...look });
          assert.deepEqual(await book.values("F1"), [["2031"]]);
        },
      );
      await tables({ action: "create", range: "A1:E5" }, async () => {
        await tables({ action: "update", name: "Table1", new_name: "Orders", resize: "A1:G7" }, async () => {
          assert.deepEqual(await book.values("Orders[#Headers]"), [[
            "Region",
            "Item",
            "Units",
            "Price",
            "Total",
            "2031",
            "Column1",
          ]]);
        });
        await tables({ action: "update", name: "Table1", total_row: true }, async () => {
          await book.reversibly("edit_range", {
            action: "sort",
            range: "Table1",
            columns: ["Total"],
            descending: [true],
          }, async () => {
            assert.deepEqual((await book.values("E2:E6")).flat(), [28, 8, 7.5, 2.5, 46]);
          });
        });
        await book.excel("edit_range", {
          action: "filter",
          range: "Table1",
          columns: ["Item"],
          values: ["Tea"],
        });
        assert.match(book.sheetXml("Sales"), /<row r="4"[^>]*hidden/);
        await book.undo();
        await book.fails(
          "host_operation",
          "tables",
          { action: "create", range: "D1:F5" },
          /overlap.*Nothing was changed/,
        );
      });
      await book.fails(
        "invalid_argument",
        "tables",
        { action: "create", range: "A1:E5", name: "Rate" },
        /taken/,
      );
      await book.fails(
        "host_operation",
        "tables",
        { action: "create", range: "A1:F5", style: "Fancy" },
        /rolled back/,
      );
      assert.deepEqual([(await book.excel("tables", { action: "list" })).tables, await book.values("F1")], [
        [],
        [[2031]],
      ]);
    },
  );

  await t.step("a pivot table sums its source, and never lands on cells in use", async () => {
    const pivot = {
      action: "create",
      source: "Sales!A1:E5",
      destination: "Empty!A3",
      rows: ["region"],
      values: [{ field: "Total" }],
    };
    await book.reversibly("pivot_tables", {
      ...pivot,
      name: "ByRegion",
      columns: ["Item"],
      filters: ["Price"],
    }, async ({ pivot_tables }) => {
      assert.deepEqual(pivot_tables, [{
        sheet: "Empty",
        name: "ByRegion",
        range: "A3:D8",
        rows: ["Region"],
        columns: ["Item"],
        filters: ["Price"],
        values: ["Sum of Total"],
      }]);
      assert.deepEqual(await book.values("Empty!A6:D6"), [["North", 28, 7.5, 35.5]]);
    });
    await book.fails("would_overwrite", "pivot_tables", { ...pivot, destination: "Sales!B1" });
    await book.fails(
      "invalid_argument",
      "pivot_tables",
      { ...pivot, rows: ["Regoin"] },
      /Did you mean "Region"/,
    );
    await book.excel("tables", { action: "create", range: "A1:E5", name: "Orders" });
    await book.excel("pivot_tables", {
      ...pivot,
      source: "Orders",
      values: [{ field: "Units", summarize: "average", number_format: "number" }],
    });
    await book.excel("set_cell", { cell: "C2", value: 5 });
    await book.withBackup("pivot_tables", { action: "refresh", name: "PivotTable1" });
    assert.deepEqual((await book.everything("Empty!A5:B5")).text, [["North", "6.00"]]);
    await book.withBackup("pivot_tables", { action: "delete", name: "PivotTable1" });
    await book.withBackup("tables", { action: "update", name: "Orders", resize: "A1:D5" });
    await book.withBackup("tables", { action: "convert_to_range", name: "Orders" });
    assertHas((await book.excel("get_overview")).sheets[0], { tables: undefined });
    assert.deepEqual(await book.values("Empty!A5:B5"), [[null, null]]);
  });
});
