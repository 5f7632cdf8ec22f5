import assert from "node:assert/strict";
import { sheetOf, withWorkbook } from "../support/office.ts";

Deno.test("reading gives typed values, null for empty, ISO dates and error strings", async () => {
  const date = (value: number, format: string) => ({ value, format });
  await using book = await withWorkbook(sheetOf([
    [1.5, true, "text", null, '=""', "=1/0", { text: "=SUM(A1)" }, { text: "2031-04-03" }],
    [
      date(47941, "dd/mm/yyyy"),
      date(47941.5, "m/d/yy"),
      date(0.5, "h:mm"),
      date(1.5, "[h]:mm"),
      date(59, "d-mmm"),
    ]
      .concat(date(60, "d-mmm"), date(3, '0 "days"'), date(47941, "[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy")),
  ]));
  assert.deepEqual(await book.excel("read_range", { range: "A1:H3" }), {
    address: "Sheet1!A1:H3",
    values: [
      [1.5, true, "text", null, "", "#DIV/0!", "=SUM(A1)", "2031-04-03"],
      ["2031-04-03", "2031-04-03T12:00:00", 0.5, 1.5, "1900-02-28", 60, 3, "2031-04-03"],
      Array(8).fill(null),
    ],
    literal_cells: ["G1", "H1"],
  });
  const { formulas, number_formats, text } = await book.everything("A1:G2");
  assert.deepEqual(formulas[0], [null, null, null, null, '=""', "=1/0", null]);
  assert.deepEqual([number_formats[1][0], text[1][0]], ["dd/mm/yyyy", "03/04/2031"]);
  assert.ok(!book.document.stats.calledMembers.has("Range.getMergedAreasOrNullObject"));
});

Deno.test("dates in a 1904 workbook are read and written as the same days", async () => {
  await using book = await withWorkbook({
    ...sheetOf([[{ value: 47941 - 1462, format: "yyyy-mm-dd" }]]),
    date1904: true,
  });
  await book.excel("write_cells", { start_cell: "B1", values: [["2031-04-05", '=B1-A1&""']] });
  assert.deepEqual(await book.values("A1:C1"), [["2031-04-03", "2031-04-05", "2"]]);
  await book.fails("invalid_argument", "set_cell", { cell: "D1", value: "1903-12-31" }, /start in 1904/);
});

Deno.test("csv mode gives CSV in which no text starts a formula", async () => {
  await using book = await withWorkbook(sheetOf([["a,b", -1, { text: "=cmd" }], ['say "hi"', null, true]]));
  const { csv } = await book.excel("read_range", { range: "A1:C2", mode: "csv" });
  assert.equal(csv, `"a,b",-1,"'=cmd"\n"say ""hi""",,true`);
});

Deno.test("sheets are found by name, quoted or not, and by number, and an exact name beats a number", async () => {
  const names = [
    "First",
    "Tom's plan",
    "Plan-2",
    "1",
    "What!",
    ...Array.from({ length: 35 }, (_, n) => `More${n}`),
  ];
  await using book = await withWorkbook({
    sheets: names.map((name) => ({ name, rows: [[{ text: name }]] })),
  });
  const found = async (cell: string, sheet?: string | number) =>
    await book.excel("get_cell", { cell, sheet });
  assert.equal(await found("'Tom''s plan'!A1"), "Tom's plan");
  assert.equal(await found("plan-2!$a$1"), "Plan-2");
  assert.equal(await found("'What!'!A1"), "What!");
  assert.deepEqual([await found("A1"), await found("A1", 3), await found("A1", 1), await found("A1", 40)], [
    "First",
    "Plan-2",
    "1",
    "More34",
  ]);
  assert.equal(await found("Plan-2!A1", 3), "Plan-2");
  assert.equal((await book.excel("read_range", { range: "A1", sheet: 2 })).address, "'Tom''s plan'!A1");
  await book.fails("invalid_argument", "get_cell", { cell: "Plan-2!A1", sheet: "First" }, /Give only one/);
  await book.fails(
    "target_not_found",
    "get_cell",
    { cell: "Nope!A1" },
    /no sheet "Nope". The sheets are "First"/,
  );
  await book.fails("target_not_found", "get_cell", { cell: "A1", sheet: 41 }, /no sheet 41/);
  await book.fails("invalid_argument", "get_cell", { cell: "A1:B2" }, /more than one cell/);
  for (const range of ["A1,C3", "A0", "A1:", "A1:B2:C3", "A1048577"]) {
    await book.fails("invalid_argument", "read_range", { range });
  }
});

Deno.test("names, tables, table columns and sheet names are ranges", async () => {
  await using book = await withWorkbook({
    sheets: ["Empty", {
      name: "My data",
      rows: [["Item", "Unit cost"], ["Rent", 12], ["Food", 3]],
      tables: [{ name: "Costs", range: "A1:B3" }],
    }],
    names: { Rent: "'My data'!$B$2", Rate: "0.2" },
  });
  assert.equal(await book.excel("get_cell", { cell: "rent" }), 12);
  assert.deepEqual(await book.values("Costs[unit cost]"), [[12], [3]]);
  assert.deepEqual(await book.values("Costs[#Headers]"), [["Item", "Unit cost"]]);
  for (const range of ["Costs", "My data", "'My data'", "Costs[[#All],[Item]:[Unit cost]]"]) {
    assert.equal((await book.excel("read_range", { range })).address, "'My data'!A1:B3", range);
  }
  assert.deepEqual(await book.values("Empty"), []);
  await book.fails("target_not_found", "read_range", { range: "Cots" }, /Did you mean "Costs"/);
  await book.fails("target_not_found", "read_range", { range: "Costs[Price]" }, /It has "Item", "Unit cost"/);
  await book.fails("invalid_argument", "read_range", { range: "Rate" }, /does not stand for one range/);
});

Deno.test("whole columns are cut to the used range, and pages join up", async () => {
  const rows = Array.from({ length: 25 }, (_, r) => [r, r * 2, `row ${r}`]);
  await using book = await withWorkbook({ sheets: [{ name: "Sheet1", rows }, "Other"] });
  const pages = [await book.excel("read_range", { range: "A:XFD", max_cells: 30 })];
  while (pages.at(-1).next) {
    pages.push(await book.excel("read_range", { range: "A:XFD", max_cells: 30, cursor: pages.at(-1).next }));
  }
  assert.deepEqual(pages.map(({ address }) => address), [
    "Sheet1!A1:C10",
    "Sheet1!A11:C20",
    "Sheet1!A21:C25",
  ]);
  assert.deepEqual(pages.flatMap(({ values }) => values), rows);
  assert.deepEqual(await book.values("2:2"), [rows[1]]);
  assert.deepEqual(await book.values("F:G"), []);
  await book.fails(
    "invalid_argument",
    "read_range",
    { range: "Other!A1:A99", cursor: pages[0].next },
    /another sheet/,
  );
  await book.fails("invalid_argument", "read_range", { range: "A1:A2", cursor: pages[0].next }, /outside/);
  await book.fails("invalid_argument", "read_range", { range: "A:A", cursor: "2" });
});

Deno.test("a reply holds at most 200,000 cells, or 2,000 for a model", async () => {
  await using book = await withWorkbook();
  const { address, next } = await book.excel("read_range", { range: "A1:J30000" });
  assert.deepEqual([address, typeof next], ["Sheet1!A1:J20000", "string"]);
  const { data, model } = await book.bridge.call("excel.read_range", { range: "A1:J30000" }, {
    for_model: true,
  });
  assert.equal(data.address, "Sheet1!A1:J200");
  assert.match(model.text, /More rows: repeat with cursor/);
});

Deno.test("a model's grid tells text from numbers, and is cut at a row with the way to the rest", async () => {
  const long = Array.from({ length: 100 }, () => ["x".repeat(1000)]);
  await using book = await withWorkbook({
    sheets: [{ name: "Sheet1", rows: [["a|b", 42, { text: "42" }], [], [null, "=B1*2"]] }, {
      name: "Long",
      rows: long,
    }],
  });
  const text = async (args: object) =>
    (await book.bridge.call("excel.read_range", args, { for_model: true })).model.text;
  assert.equal(await text({ range: "A1:C3" }), 'Sheet1!A1:C3\n|A|B|C\n1|"a|b"|42|"42"\n3||84');
  assert.match(await text({ range: "B3", mode: "detailed" }), /3\|84 \{=B1\*2\}/);
  const cut = await text({ range: "Long" });
  assert.ok(cut.length <= 50_000);
  assert.match(cut, /\n48\|x{1000}\nCut here: read Long!A49:A100 for the rest$/);
});

Deno.test("the overview finds headers below a title, with tables, names and hidden sheets", async () => {
  await using book = await withWorkbook({
    sheets: [
      {
        name: "Report",
        rows: [["Quarterly report"], [], ["Region", 2030, 2031], ["North", 1, 2]],
        protected: true,
      },
      { name: "Data", rows: [["Id", "Cost"], [1, 2]], tables: [{ name: "Costs", range: "A1:B2" }] },
      { name: "Blank", hidden: true },
    ],
    names: { First: "Data!$A$2" },
  });
  const data = {
    name: "Data",
    visibility: "visible",
    used_range: "A1:B2",
    header_row: 1,
    headers: ["Id", "Cost"],
    tables: [{ name: "Costs", range: "A1:B2", columns: ["Id", "Cost"] }],
  };
  assert.deepEqual(await book.excel("get_overview"), {
    active_sheet: "Report",
    calculation_mode: "automatic",
    sheets: [
      {
        name: "Report",
        visibility: "visible",
        used_range: "A1:C4",
        protected: true,
        header_row: 3,
        headers: ["Region", "2030", "2031"],
      },
      data,
      { name: "Blank", visibility: "hidden", used_range: null },
    ],
    names: [{ name: "First", refers_to: "=Data!$A$2" }],
  });
  assert.deepEqual((await book.excel("get_overview", { sheet: 2 })).sheets, [data]);
});

Deno.test("reads that arrive together share round trips, and one's failure is its own", async () => {
  await using book = await withWorkbook(sheetOf([Array.from({ length: 20 }, (_, n) => n)]), {
    latencyMs: 100,
  });
  const cells = Array.from({ length: 20 }, (_, n) => `${String.fromCharCode(65 + n)}1`);
  const values = await Promise.all(cells.map((cell) => book.excel("get_cell", { cell })));
  assert.deepEqual(values, cells.map((_, n) => n));
  assert.ok(book.document.stats.roundTrips < 10, `${book.document.stats.roundTrips} round trips`);
  const mixed = await Promise.all(
    ["A1", "B1", "Nope!A1", "C1"].map((cell) => book.bridge.call("excel.get_cell", { cell })),
  );
  assert.deepEqual(mixed.map(({ data, error_code }) => error_code ?? data), [0, 1, "target_not_found", 2]);
});
