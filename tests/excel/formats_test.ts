import assert from "node:assert/strict";
import { assertHas, withSales } from "./workbook.ts";

Deno.test("formats", async (t) => {
  await using book = await withSales();
  const format = (args, check?) => book.reversibly("format_cells", args, check);
  const at = (row, column) => book.formatOf("Sales", row, column);

  await t.step("fonts, fills, alignment and numbers reach every area, and no cell between", async () => {
    const font = {
      bold: true,
      italic: true,
      underline: true,
      strikethrough: true,
      font_name: "Arial",
      font_size: 14,
      font_color: "#112233",
    };
    const layout = { horizontal_alignment: "right", vertical_alignment: "top", wrap_text: true, indent: 2 };
    book.document.resetStats();
    await format({
      range: "Sales!A1, C3;D4",
      ...font,
      ...layout,
      fill_color: "#FFEE00",
      number_format: "percent",
    }, async ({ addresses }) => {
      assert.deepEqual(addresses, ["Sales!A1", "Sales!C3", "Sales!D4"]);
      // Excel's own list of areas depends on its language.
      assert.ok(!book.document.stats.calledMembers.has("Worksheet.getRanges"));
      const cell = at(2, 2);
      assert.deepEqual(cell.font, {
        bold: true,
        italic: true,
        underline: "Single",
        strikethrough: true,
        name: "Arial",
        size: 14,
        color: "#112233",
        subscript: false,
        superscript: false,
      });
      assertHas(cell, {
        horizontalAlignment: "Right",
        verticalAlignment: "Top",
        wrapText: true,
        indentLevel: 2,
      });
      assert.deepEqual([cell.fill.color, (await book.everything("C3")).text, at(1, 1).font.bold], [
        "#FFEE00",
        [["100.0%"]],
        false,
      ]);
    });
    await format(
      { range: "'Tom''s plan'!A1,B2", indent: 1 },
      ({ addresses }) => assert.equal(addresses[1], "'Tom''s plan'!B2"),
    );
  });

  await t.step("areas that overlap are restored", async () => {
    await format({ range: "A1:B2,B2:C3", bold: true, column_width: 90 });
  });

  await t.step("a white fill and no fill are each restored as what they were", async () => {
    await format({ range: "A1", fill_color: "#FFFFFF" }, async () => {
      await format({ range: "A1:B1", fill_color: "#FF0000" });
      await format({ range: "A1", fill_color: "none" });
    });
  });

  await t.step("borders go on every cell or on outer edges", async () => {
    const edges = {
      border_top: "thick",
      border_bottom: "double",
      border_left: "dashed",
      border_right: "none",
    };
    await format({ range: "B2:C3", borders: "thin", ...edges, border_color: "#0000FF" }, () => {
      const lines = (row, column) =>
        Object.values(at(row, column).borders).map(({ style, weight }) => style + weight).join();
      assert.equal(lines(1, 1), "DashThin,ContinuousThin,ContinuousThick,ContinuousThin");
      assert.equal(lines(2, 2), "ContinuousThin,NoneThin,ContinuousThin,DoubleThick");
      assert.equal(at(1, 1).borders.top.color, "#0000FF");
    });
  });

  await t.step("a style sets several things, and arguments override it", async () => {
    await format(
      { range: "1:1", sheet: "Sales", style: "header", font_color: "#FFFF00" },
      ({ addresses, note }) => {
        assert.deepEqual(addresses, ["Sales!A1:E1"]);
        assert.match(note, /in use/);
        assertHas(at(0, 4).font, { bold: true, color: "#FFFF00" });
      },
    );
  });

  await t.step("sizes and merges", async () => {
    const xml = (pattern) => () => assert.match(book.sheetXml("Sales"), pattern);
    await format({ range: "G:H", column_width: 105 }, xml(/<col min="7" max="7" width="20"/));
    await format({ range: "A2", row_height: 30 }, async () => {
      xml(/<row r="2" ht="30"/)();
      await format({ range: "A2", autofit: "rows" });
    });
    await format(
      { range: "A1:B5", autofit: "columns" },
      ({ changed }) => assert.deepEqual(changed, ["columnWidth"]),
    );
    await format({ range: "E1:G1", merge: true }, async () => {
      xml(/<mergeCell ref="E1:G1"/)();
      await format({ range: "E1:G1", merge: false });
    });
    await book.fails("would_overwrite", "format_cells", { range: "A1:B1", merge: true }, /B1/);
  });

  await t.step("bad requests are refused", async () => {
    for (
      const [args, message] of [
        [{}, /Give a format/],
        [{ number_format: "0;0;0;0;0" }, /no number format/],
        [{ fill_color: "red" }, /#RRGGBB/],
        [{ border_color: "#000000" }, /needs borders/],
        [{ autofit: "both", column_width: 9 }, /not both/],
        [{ range: "Sales!A1,Empty!A1", bold: true }, /sheet/],
      ]
    ) await book.fails("invalid_argument", "format_cells", { range: "A1", ...args }, message);
    await book.fails("too_large", "format_cells", { range: "A1:Z999999", bold: true });
  });

  await t.step("a later format is not overwritten by a restore, and a restore can be redone", async () => {
    const { snapshot_id } = await book.bridge.call("excel.format_cells", { range: "A1", font_size: 20 });
    await book.excel("format_cells", { range: "A1", font_size: 30 });
    await book.fails("stale_content", "workbook_history", { action: "restore", snapshot_id });
    await book.undo();
    await book.undo({ snapshot_id: (await book.history())[0].snapshot_id });
    assert.equal(at(0, 0).font.size, 30);
  });

  await t.step("twenty disjoint writes and formats share their round trips", async () => {
    const steps = Array.from(
      { length: 20 },
      (_, n) =>
        n % 2
          ? { op: "excel.format_cells", args: { range: `Empty!A${n + 1}`, style: "input" } }
          : { op: "excel.set_cell", args: { cell: `Empty!A${n + 1}`, value: n } },
    );
    assert.equal((await book.bridge.call("office.batch", { steps })).stats.syncs, 2);
    await book.undo();
  });

  await t.step("every kind of conditional format is added, cleared and restored", async () => {
    const look = { fill_color: "#FFC7CE", font_color: "#9C0006", bold: true, italic: true };
    const kinds = [
      [
        { type: "formula", formula: "=$C2>2", ...look, stop_if_true: true },
        /"expression".*?stopIfTrue="1".*?\$C2&gt;2/,
      ],
      [
        { type: "cell_value", operator: "between", value: 1, value2: "=$D$2", ...look },
        /operator="between".*?<formula>1<.*?\$D\$2/,
      ],
      [{ type: "cell_value", operator: "=", value: 'a")', bold: true }, /<formula>"a""\)"</],
      [{ type: "text_begins", value: "N", ...look }, /"beginsWith"/],
      [{ type: "bottom", value: 5, percent: true, ...look }, /rank="5" bottom="1" percent="1"/],
      [{ type: "preset", preset: "duplicate_values", ...look }, /"duplicateValues"/],
      [{ type: "data_bar", colors: ["#00AA00"] }, /<dataBar>.*?FF00AA00/],
      [{ type: "color_scale" }, /type="percentile" val="50"/],
      [{ type: "icon_set", icons: "four_arrows" }, /iconSet="4Arrows"/],
    ];
    for (const [index, [args, stored]] of kinds.entries()) {
      const { rules } = await book.excel("conditional_format", {
        action: "add",
        range: index % 2 ? "C2:D5" : "C2:C5",
        ...args,
      });
      assert.equal(rules.length, index + 1);
      assert.match(book.sheetXml("Sales"), stored);
      if (index === 0) {
        assertHas(rules[0], {
          "format/fill/color": "#FFC7CE",
          "format/font/color": "#9C0006",
          "format/font/bold": true,
          "format/font/italic": true,
        });
      }
    }
    for (const range of ["C2:C5", "D3", "A:Z"]) {
      await book.reversibly(
        "conditional_format",
        { action: "clear", range },
        ({ rules }) => assert.deepEqual(rules, []),
      );
    }
    assert.equal((await book.excel("conditional_format", { action: "list", range: "D2" })).rules.length, 4);
    for (const _ of kinds) await book.undo();
    assert.doesNotMatch(book.sheetXml("Sales"), /conditionalFormatting/);
    for (
      const [args, message] of [
        [{ type: "top" }, /Give the rule a format/],
        [{ type: "data_bar", bold: true }, /does not take bold/],
        [{ type: "cell_value", operator: "between", value: 1, bold: true }, /value2/],
        [{ type: "preset", preset: "odd", bold: true }, /duplicate_values/],
        [{ type: "formula", formula: '=WEBSERVICE("x")', bold: true }, /outside the workbook/],
      ]
    ) {
      await book.fails(
        "invalid_argument",
        "conditional_format",
        { action: "add", range: "A1", ...args },
        message,
      );
    }
  });
});
