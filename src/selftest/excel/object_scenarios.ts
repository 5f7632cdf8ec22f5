import { expect } from "../expect.ts";
import { expectValues, onScratchSheet, type Scenarios, SCRATCH, undo, writeSales } from "./steps.ts";

export const objectScenarios: Scenarios = {
  async "each kind of conditional format is added, cleared in part and restored"(book) {
    const look = { bold: true, fill_color: "#FFC7CE" };
    const kinds = [
      [{ type: "formula", formula: "=AND($A1>1,$A1<5.5)", ...look }, "Custom"],
      [{ type: "cell_value", operator: "between", value: 1, value2: 2.5, ...look }, "CellValue"],
      [{ type: "text_begins", value: "T", ...look }, "ContainsText"],
      [{ type: "top", value: 2, ...look }, "TopBottom"],
      [{ type: "preset", preset: "duplicate_values", ...look }, "PresetCriteria"],
      [{ type: "data_bar" }, "DataBar"],
      [{ type: "color_scale" }, "ColorScale"],
      [{ type: "icon_set", icons: "four_arrows" }, "IconSet"],
    ] as const;
    for (const [rule, type] of kinds) {
      expect((await book.conditionalFormat({ action: "add", range: "A1:A5", ...rule })).rules[0], {
        type,
        range: "A1:A5",
      });
    }
    const { rules } = await book.conditionalFormat({ action: "list" });
    expect(await book.conditionalFormat({ action: "clear", range: "A3" }), { rules: [] });
    // Restoring this one puts back rules of several areas.
    await book.conditionalFormat({ action: "clear", range: "A1:A5" });
    await undo(book);
    await undo(book);
    expect(await book.conditionalFormat({ action: "list" }), { rules });
  },

  async "validation is set, replaced and restored"(book) {
    const range = "A1:A3";
    const rules = [
      { type: "list", values: ["a", "b"], prompt: "Pick one", error_message: "No", allow_blank: false },
      { type: "decimal", operator: "between", value: 0.5, value2: 9 },
      { type: "date", operator: ">=", value: "2031-04-03" },
      { type: "custom", value: "=AND(A1>0,A1<9)" },
    ] satisfies Omit<Parameters<typeof book.dataValidation>[0], "action" | "range">[];
    for (const rule of rules) {
      const set = await book.dataValidation({ action: "set", range, ...rule });
      expect(set, { type: rule.type });
      expect(await book.dataValidation({ action: "clear", range }), { type: "none" });
      await undo(book);
      expect(await book.dataValidation({ action: "get", range }), set);
    }
  },

  async "a comment is added, answered, changed and resolved"(book) {
    const range = "B2";
    await book.comments({ action: "add", range, text: "Why?" });
    await book.comments({ action: "reply", range, text: "Because" });
    await book.comments({ action: "update", range, text: "Why so?" });
    expect(await book.comments({ action: "resolve", range }), { comments: [{ resolved: true }] });
    await book.comments({ action: "reopen", range });
    expect(await book.comments({ action: "read" }), {
      comments: [{ address: /!B2$/, text: "Why so?", resolved: false, replies: [{ text: "Because" }] }],
    });
  },

  async "each type of chart is made"(book) {
    await writeSales(book);
    const types = {
      column: "ColumnClustered",
      bar: "BarClustered",
      line: "Line",
      area: "Area",
      pie: "Pie",
      doughnut: "Doughnut",
      scatter: "XYScatter",
      radar: "Radar",
    } as const;
    for (const type of Object.keys(types) as (keyof typeof types)[]) {
      expect(await book.charts({ action: "create", source: "A1:C4", type }), {
        charts: [{ type: types[type], title: undefined }],
      });
      await undo(book);
    }
  },

  async "a chart is changed, seen and restored"(book) {
    await writeSales(book);
    const name = "Sales";
    const look = { title: "Sold", x_title: "Item", legend: "top", data_labels: true } as const;
    const create = { action: "create", name, source: "A1:C4", type: "column", stacking: "stacked" } as const;
    expect(await book.charts({ ...create, ...look }), { charts: [{ type: "ColumnStacked", ...look }] });
    expect(
      await book.charts({
        action: "update",
        name,
        type: "line",
        title: "",
        y_title: "Units",
        legend: "none",
      }),
      {
        charts: [{ type: "Line", title: undefined, y_title: "Units", legend: "none" }],
      },
    );
    await undo(book);
    const { charts, image_base64 } = await book.charts({ action: "image", name });
    expect([charts, image_base64?.slice(0, 6)], [
      [{ type: "ColumnStacked", title: "Sold", legend: "top" }],
      "iVBORw",
    ]);
  },

  async "a table is made, changed and read by column"(book) {
    await writeSales(book);
    const look = { style: "TableStyleLight9", banded_rows: false };
    expect(await book.tables({ action: "create", range: "A1:C4", name: "Sales", ...look }), {
      tables: [look],
    });
    await book.modifyStructure({ action: "insert_rows", position: 3 });
    await book.modifyStructure({ action: "insert_columns", position: "B" });
    await undo(book);
    await undo(book);
    expect(await book.tables({ action: "update", name: "Sales", new_name: "Orders", resize: "A1:D4" }), {
      tables: [{ name: "Orders", range: "A1:D4" }],
    });
    expect(await book.tables({ action: "update", name: "Orders", total_row: true }), {
      tables: [{ range: "A1:D5" }],
    });
    await expectValues(book, "Orders[Units]", [[3], [7], [1]]);
    expect(await book.editRange({ action: "filter", range: "Orders", columns: ["Item"], values: ["Tea"] }), {
      filters: [{ column: 1 }],
    });
  },

  async "a pivot table sums its source"(book) {
    await writeSales(book);
    const values = [{ field: "Units", summarize: "average" as const, number_format: "0.0" }];
    expect(
      await book.pivotTables({
        action: "create",
        source: "A1:C4",
        destination: "F1",
        rows: ["Item"],
        values,
      }),
      { pivot_tables: [{ rows: ["Item"] }] },
    );
    expect(await book.readRange({ range: "G2:G3", mode: "detailed" }), {
      values: [[7], [2]],
      number_formats: [["0.0"], ["0.0"]],
    });
  },

  "objects are rebuilt and deleted": onScratchSheet(async (book) => {
    const on = { sheet: SCRATCH, force: true };
    const [source, name] = [`${SCRATCH}!A1:C4`, "Sales"];
    await book.pivotTables({
      action: "create",
      name,
      source,
      destination: "F1",
      rows: ["Item"],
      values: [{ field: "Units" }],
      ...on,
    });
    await book.setCell({ cell: `${SCRATCH}!B3`, value: 9 });
    await book.pivotTables({ action: "refresh", name, ...on });
    await expectValues(book, `${SCRATCH}!F2:G2`, [["Jam", 9]]);
    await book.pivotTables({ action: "delete", name, ...on });
    await book.charts({ action: "create", name, source, type: "bar", ...on });
    await book.charts({ action: "update", name, source: `${SCRATCH}!A1:B4`, ...on });
    await book.charts({ action: "delete", name, ...on });
    await book.tables({ action: "create", name, range: source, ...on });
    await book.tables({ action: "convert_to_range", name, ...on });
    await book.comments({ action: "add", range: "A1", text: "Why?", ...on });
    await book.comments({ action: "delete", range: "A1", ...on });
    expect(await book.comments({ action: "read" }), { comments: [] });
    expect(await book.getOverview({ sheet: SCRATCH }), {
      sheets: [{ used_range: "A1:C4", charts: undefined, tables: undefined, pivots: undefined }],
    });
  }),
};
