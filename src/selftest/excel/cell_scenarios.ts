import { join } from "node:path";
import { expect, expectError } from "../expect.ts";
import { expectValues, type Scenarios, undo, writeSales } from "./steps.ts";

export const cellScenarios: Scenarios = {
  async "text stays text, whatever it looks like"(book) {
    const values = [[
      "0042",
      "7e5",
      "June 2031",
      "-x",
      "03/04/2031",
      "TRUE",
      "WAHR",
      "'quoted",
      "#N/A",
      "1,5",
    ]];
    await book.writeCells({ start_cell: "A1", values });
    await expectValues(book, "A1:J1", values);
  },

  async "numbers, dates, formulas and errors are written and read"(book) {
    const values = [[1.5, true, "2031-04-03", "2031-04-03T08:30:00", "=SUM(A1,1)", "=1/0"]];
    expect(await book.writeCells({ start_cell: "A1", values }), { error_count: 1, results: { E1: 2.5 } });
    await expectValues(book, "A1:F1", [[...values[0]!.slice(0, 4), 2.5, "#DIV/0!"]]);
    expect(await book.getCell({ sheet: 1, cell: "C1" }), "2031-04-03");
    await expectError("would_overwrite", book.writeCells({ start_cell: "A1", values: [[2]] }));
    await expectError("invalid_argument", book.setCell({ cell: "A2", value: "=SUM(1," }));
  },

  async "text that looks like a formula is restored as text, also in a Text cell"(book) {
    await book.formatCells({ range: "B1", number_format: "text" });
    await book.writeCells({ start_cell: "A1", values: [["=SUM(1)", "007"]], literal: true });
    await book.writeCells({ start_cell: "A1", values: [[1, "=1+1"]], allow_overwrite: true });
    await expectValues(book, "A1:B1", [[1, 2]]);
    await undo(book);
    expect(await book.readRange({ range: "A1:B1", mode: "detailed" }), {
      values: [["=SUM(1)", "007"]],
      formulas: [[null, null]],
      number_formats: [["General", "@"]],
    });
  },

  async "a spill is restored as its one formula"(book) {
    await book.setCell({ cell: "A1", value: "=SEQUENCE(3)" });
    await book.editRange({ action: "clear", range: "A1:A3" });
    await undo(book);
    expect(await book.readRange({ range: "A1:A3", mode: "detailed" }), {
      values: [[1], [2], [3]],
      formulas: [["=SEQUENCE(3)"], [null], [null]],
    });
  },

  async "a write inside a merged area is refused"(book) {
    await book.formatCells({ range: "A1:B1", merge: true });
    await expectError("invalid_argument", book.setCell({ cell: "B1", value: 1 }));
    await undo(book);
    await book.setCell({ cell: "B1", value: 1 });
  },

  async "formulas are filled, searched, traced, explained and audited"(book) {
    await writeSales(book);
    await book.fillFormula({ range: "D1:D4", formula: "=ROW(C1)+SUM(C1)" });
    await expectValues(book, "D2:D4", [[8], [17], [6]]);
    expect(await book.searchWorkbook({ query: "^t.a$", use_regex: true }), { total: 2 });
    expect(await book.traceDependencies({ cell: "D2" }), {
      links: [{ address: /!C2$/ }, { address: /!B2$/ }],
    });
    expect(await book.traceDependencies({ cell: "B3", direction: "dependents" }), {
      links: [{ address: /!C3$/ }, { address: /!D3$/ }],
    });
    expect(await book.explainFormula({ cell: "C2" }), { inputs: [{ label: "Tea / Units", value: 3 }] });
    await book.setCell({ cell: "C3", value: 14 });
    expect(await book.audit(), { findings: [{ kind: "constant_among_formulas", expected: "=B3*2" }] });
    expect(await book.getOverview(), { sheets: [{ used_range: "A1:D4" }] });
  },

  async "cells are copied, cleared, sorted and made unique, and each is restored"(book) {
    await writeSales(book);
    await book.editRange({ action: "copy", range: "B2:C2", destination: "E1" });
    expect(await book.readRange({ range: "F1", mode: "detailed" }), { formulas: [["=E1*2"]] });
    await book.editRange({ action: "sort", range: "A1:C4", columns: ["Units"] });
    await expectValues(book, "C2:C4", [[2], [6], [14]]);
    expect(await book.editRange({ action: "remove_duplicates", range: "A1:C4", columns: ["Item"] }), {
      rows_removed: 1,
    });
    await book.editRange({ action: "clear", range: "A1:C4", what: "all" });
    await expectValues(book, "A2:B2", [[null, null]]);
    for (let step = 0; step < 3; step++) await undo(book);
    await expectValues(book, "C2:C4", [[6], [14], [2]]);
  },

  async "rows that a filter hides are written like any others"(book) {
    await writeSales(book);
    const filter = { action: "filter", range: "A1:C4" } as const;
    await book.editRange({ ...filter, columns: ["Item"], values: ["Tea"] });
    expect(await book.editRange({ ...filter, columns: ["Units"], condition: ">0" }), {
      filters: [{ column: 1 }, { column: 2 }],
    });
    await book.writeCells({ start_cell: "E2", values: [[1], [2], [3]] });
    await expectValues(book, "E2:E4", [[1], [2], [3]]);
    expect(await book.editRange({ action: "clear_filter", range: "A1:C4" }), { filters: [] });
  },

  async "each format takes effect, and is restored"(book) {
    await writeSales(book);
    const formats = [
      { bold: true, italic: true, underline: true, strikethrough: true },
      { font_name: "Courier New", font_size: 17, font_color: "#112233" },
      { fill_color: "#FFFFFF", number_format: "percent" },
      { horizontal_alignment: "right", vertical_alignment: "top", wrap_text: true, indent: 2 },
      { borders: "thin", border_color: "#0000FF" },
      { column_width: 120, row_height: 30 },
    ] as const;
    const counts = [4, 3, 2, 4, 4, 2];
    for (const [index, format] of formats.entries()) {
      const changes = async (): Promise<number> =>
        (await book.formatCells({ range: "A1:B2,E5", ...format })).changed.length;
      expect([await changes(), await changes()], [counts[index], 0]);
      await undo(book);
      await undo(book);
      expect(await changes(), counts[index]);
      await undo(book);
    }
    await book.setCell({ cell: "A1", value: "A heading that is wider than its column" });
    expect(await book.formatCells({ range: "A:A", autofit: "columns" }), { changed: ["columnWidth"] });
  },

  async "CSV is imported and exported"(book, folder) {
    const [input, output] = [join(folder, "in.csv"), join(folder, "out.csv")];
    await Deno.writeTextFile(input, "Code;Date;Price\n0042;15.01.2031;4,50\n");
    await book.importCsv({ path: input, start_cell: "A1" });
    await book.exportCsv({ path: output, range: "A:C" });
    expect(await Deno.readTextFile(output), "Code,Date,Price\r\n0042,2031-01-15,4.5\r\n");
  },

  async "a range is rendered, and the selection is told"(book) {
    await writeSales(book);
    // How every PNG starts, in base64.
    expect((await book.renderRange({ range: "A1:C4" })).image_base64.slice(0, 6), "iVBORw");
    expect((await book.getSelection()).ranges[0], /![A-Z\d]/);
  },
};
