import assert from "node:assert/strict";
import * as fc from "fast-check";
import { sheetOf, withWorkbook } from "../support/office.ts";

Deno.test("text that Excel would reinterpret stays exactly that text", async () => {
  await using book = await withWorkbook();
  const texts = [
    "0042",
    "7e5",
    "June 2031",
    "-x",
    "+1",
    "03/04/2031",
    "TRUE",
    "false ",
    "#N/A",
    "'quoted",
    "50%",
    "$5",
  ]
    .concat(" 1", "1/2", "@home", "12:30", "2031-02-30", "2031-4-3", "a\nb", "١٢٣", "😀", "plain");
  await book.excel("write_cells", { start_cell: "A1", values: [texts] });
  const { values, formulas, number_formats } = await book.everything("1:1");
  assert.deepEqual(values, [texts]);
  assert.ok(
    formulas[0].every((formula) => formula === null) &&
      number_formats[0].every((format) => format === "General"),
  );
});

Deno.test("any literal values read back as they were written", async () => {
  await using book = await withWorkbook();
  const tricky = fc.string({ unit: fc.constantFrom(..."0123456789-+=/:.,%$eE'\" #TRUE()"), minLength: 1 });
  const value = fc.oneof(
    tricky,
    fc.string({ unit: "grapheme", minLength: 1 }),
    fc.integer(),
    fc.boolean(),
    fc.constant(null),
  );
  const roundTrip = async (row: unknown[]) => {
    await book.excel("write_cells", {
      start_cell: "A1",
      values: [row],
      literal: true,
      allow_overwrite: true,
    });
    assert.deepEqual(await book.values("A1:T1"), [row]);
  };
  await fc.assert(fc.asyncProperty(fc.array(value, { minLength: 20, maxLength: 20 }), roundTrip), {
    seed: 1,
    numRuns: 40,
  });
});

Deno.test("ISO dates become dates and read back the same, unless literal", async () => {
  await using book = await withWorkbook(sheetOf([[null, null, null, { value: 1, format: "d mmm yyyy" }]]));
  const values = [["2031-04-03", "2031-04-03T08:30", "2031-04-03T08:30:15.250Z", "1900-03-01", "=YEAR(A1)"]];
  await book.excel("write_cells", { start_cell: "A1", values, allow_overwrite: true });
  const read = await book.everything("A1:E1");
  assert.deepEqual(read.values, [[
    "2031-04-03",
    "2031-04-03T08:30:00",
    "2031-04-03T08:30:15.250",
    "1900-03-01",
    2031,
  ]]);
  assert.deepEqual(read.number_formats[0].slice(0, 4), [
    "yyyy-mm-dd",
    "yyyy-mm-dd hh:mm:ss",
    "yyyy-mm-dd hh:mm:ss",
    "d mmm yyyy",
  ]);
  await book.fails(
    "invalid_argument",
    "set_cell",
    { cell: "A2", value: "2031-04-03T08:30+02:00" },
    /no time zones/,
  );
  await book.fails("invalid_argument", "set_cell", { cell: "A2", value: "1899-12-31" }, /literal/);
  await book.excel("set_cell", { cell: "A2", value: "2031-04-03", literal: true });
  assert.deepEqual((await book.everything("A2")).literal_cells, ["A2"]);

  const seconds = fc.integer({ min: Date.UTC(1900, 0, 1) / 1000, max: Date.UTC(9999, 11, 31) / 1000 });
  const moments = (await fc.sample(seconds, { seed: 2, numRuns: 500 }))
    .map((second) => [new Date(second * 1000).toISOString().replace(/(T00:00:00)?\.000Z/, "")]);
  await book.excel("write_cells", { start_cell: "H1", values: moments });
  assert.deepEqual(await book.values("H:H"), moments);
});

Deno.test("a write reports results and errors, and set_cell returns nothing", async () => {
  await using book = await withWorkbook({ sheets: ["Sheet1", "Other"] });
  assert.deepEqual(
    await book.excel("write_cells", {
      start_cell: "B2",
      sheet: "Other",
      values: [[2, "=b2*3"], ["=1/0", "=SUMME(B2)"]],
    }),
    {
      address: "Other!B2:C3",
      cells_written: 4,
      cells_overwritten: 0,
      results: { C2: 6 },
      error_count: 2,
      errors: [{ cell: "B3", error: "#DIV/0!", formula: "=1/0" }, {
        cell: "C3",
        error: "#NAME?",
        formula: "=SUMME(B2)",
      }],
      note: "#NAME? means an unknown function or name. Formulas use English syntax and function names.",
    },
  );
  assert.equal(await book.excel("set_cell", { sheet: 2, cell: "B2", value: 5 }), null);
  assert.equal(await book.excel("get_cell", { cell: "Other!C2" }), 15);
  assert.deepEqual(await book.values("Sheet1"), []);
});

Deno.test("cells in use are shown and kept unless allow_overwrite; short rows leave the rest alone", async () => {
  await using book = await withWorkbook(sheetOf([[1, "keep", "=A1+1"], [4, 5, 6], [7, 8, 9]]));
  const write = { start_cell: "A1", values: [["a"], [], [null, "", "c"]] };
  await book.fails(
    "would_overwrite",
    "write_cells",
    write,
    /4 cells in use: A1 = 1, A3 = 7, B3 = 8, C3 = 9\. .*allow_overwrite/,
  );
  await book.fails("would_overwrite", "fill_formula", { range: "C1:D1", formula: "=1" }, /C1 = =A1\+1/);
  assert.deepEqual(await book.history(), []);
  assert.equal((await book.excel("write_cells", { ...write, allow_overwrite: true })).cells_overwritten, 4);
  assert.deepEqual(await book.values("A1:C3"), [["a", "keep", "#VALUE!"], [4, 5, 6], [null, null, "c"]]);
});

Deno.test("fill_formula adjusts relative references only, and fills a table's column", async () => {
  const rows = [["n", "x", "y"], [1, null, null], [2, null, null]];
  await using book = await withWorkbook({
    sheets: ["First", { name: "S", rows, tables: [{ name: "T", range: "A1:C3" }] }],
  });
  await book.excel("fill_formula", {
    sheet: "S",
    range: "B2:C3",
    formula: '=A2*$A$3+SUM($A$2:A2)+LEN("A2")',
  });
  assert.deepEqual((await book.everything("S!B3:C3")).formulas, [
    ['=A3*$A$3+SUM($A$2:A3)+LEN("A2")', '=B3*$A$3+SUM($A$2:B3)+LEN("A2")'],
  ]);
  const { results } = await book.excel("fill_formula", {
    range: "T[y]",
    formula: "=A2*10",
    allow_overwrite: true,
  });
  assert.deepEqual(results, { C2: 10, C3: 20 });
  await book.fails("invalid_argument", "fill_formula", { range: "E:E", formula: "=1" }, /no end/);
  await book.fails("invalid_argument", "fill_formula", { range: "E1", formula: "SUM(1)" }, /starts with =/);
  await book.fails("too_large", "fill_formula", { range: "E1:Z1000000", formula: "=1" });
});

Deno.test("formulas in another language's syntax, or malformed, are refused with nothing changed", async () => {
  await using book = await withWorkbook();
  await book.fails("invalid_argument", "set_cell", { cell: "A1", value: "=SUM(1;2)" }, /English syntax/);
  await book.fails(
    "invalid_argument",
    "write_cells",
    { start_cell: "A1", values: [[1, "=SUM(1,"]] },
    /"=SUM\(1,".*Nothing was changed/,
  );
  await book.fails("invalid_argument", "set_cell", { cell: "A1", value: "x".repeat(32_768) }, /32767/);
  await book.fails(
    "invalid_argument",
    "write_cells",
    { start_cell: "XFD1", values: [[1, 2]] },
    /edge of the sheet/,
  );
  assert.deepEqual([await book.values("Sheet1"), await book.history()], [[], []]);
  await book.excel("write_cells", { start_cell: "A1", values: [["=SUM({1;2})", '="a;b|c [x]WEBSERVICE("']] });
  assert.deepEqual(await book.values("A1:B1"), [[3, "a;b|c [x]WEBSERVICE("]]);
});

Deno.test("formulas that reach outside the workbook need allow_external", async () => {
  await using book = await withWorkbook(
    sheetOf([["Item"], [1]], { tables: [{ name: "T", range: "A1:A2" }] }),
  );
  const outside = [
    '=WEBSERVICE("u")',
    '=1+_xlfn.image("u")',
    "=cmd|' /c calc'!A0",
    "=[Other.xlsx]Sheet1!A1",
    "=[1]!Name",
  ]
    .concat(
      "='C:\\dir\\[Other.xlsx]S'!A1",
      "='https://host.example/Q1/[Other.xlsx]S'!A1",
      "='Other one.xlsx'!Name",
      "=1+'\\\\server\\share\\[Other.xlsx]My sheet'!A1",
      "=SUM('https://files.example/a!b/[Other.xlsx]S'!A1:A2)",
      "='/Users/me/[Other.xlsx]S'!A1",
      "=MAP(A1:A2,WEBSERVICE)",
      '=WEBSERVICE ("u")',
    );
  for (const formula of outside) {
    await book.fails("invalid_argument", "set_cell", { cell: "C1", value: formula }, /allow_external/);
    await book.fails("invalid_argument", "fill_formula", { range: "C1:C2", formula }, /allow_external/);
  }
  await book.excel("set_cell", { cell: "C1", value: "=SUM(T[Item])" });
  const value = '=IF(TRUE,1,WEBSERVICE("u"))';
  await book.excel("set_cell", { cell: "D1", value, allow_external: true });
  await book.excel("write_cells", { start_cell: "D2", values: [[value]], allow_external: true });
  await book.excel("fill_formula", { range: "D3", formula: value, allow_external: true });
  assert.deepEqual((await book.everything("D1:D3")).formulas, [[value], [value], [value]]);
});

Deno.test("cells formatted as Text take numbers and formulas as such, and keep their format", async () => {
  await using book = await withWorkbook(sheetOf([Array(3).fill({ value: "old", format: "@" })]));
  await book.excel("write_cells", { start_cell: "A1", values: [[5, "=A1*2", "007"]], allow_overwrite: true });
  const { values, number_formats } = await book.everything("A1:C1");
  assert.deepEqual([values, number_formats], [[[5, 10, "007"]], [["@", "@", "@"]]]);
});

Deno.test("a write inside a merged area is refused, naming the cell to write to", async () => {
  await using book = await withWorkbook(sheetOf([["Title"]], { merges: ["A1:B1"] }));
  await book.fails(
    "invalid_argument",
    "write_cells",
    { start_cell: "B1", values: [["x", "y"]] },
    /merged area A1:B1. Write to A1/,
  );
  assert.deepEqual([await book.values("A1:C1"), await book.history()], [[["Title", null, null]], []]);
  await book.excel("write_cells", { start_cell: "A1", values: [["New", null]], allow_overwrite: true });
  assert.deepEqual(await book.values("A1:B1"), [["New", null]]);
});

Deno.test("rows written across a filter each land in their own row, and come back on restore", async () => {
  const rows = [["Head"], ["a"], ["b"], ["c"], ["d"], ["e"]];
  await using book = await withWorkbook(sheetOf(rows, { filteredRows: [3, 5] }));
  const values = [[1], [2], [3], [4], [5]];
  await book.excel("write_cells", { start_cell: "A2", values, allow_overwrite: true });
  assert.deepEqual(await book.values("A2:A6"), values);
  await book.undo();
  assert.deepEqual(await book.values("A:A"), rows);
});

Deno.test("a protected sheet is a clear error", async () => {
  await using book = await withWorkbook(sheetOf([[1]], { protected: true }));
  const { host_code } = await book.fails(
    "host_operation",
    "set_cell",
    { cell: "A1", value: 2 },
    /protected.*Nothing was changed/,
  );
  assert.deepEqual([host_code, await book.values("A1"), await book.history()], ["AccessDenied", [[1]], []]);
});

Deno.test("a legacy array formula, which cannot be put back exactly, is replaced only with force", async () => {
  const arrayFormulas = ["B", "C"].map((column) => ({ range: `${column}1:${column}2`, formula: "=A1:A2*2" }));
  await using book = await withWorkbook(sheetOf([[1], [2]], { arrayFormulas }));
  const writes: [string, object][] = [
    ["write_cells", { start_cell: "B1", values: [[7], [7]], allow_overwrite: true }],
    ["fill_formula", { range: "C1:C2", formula: "=7", allow_overwrite: true }],
  ];
  for (const [op, args] of writes) {
    await book.fails("unsupported", op, args, /legacy array formula.*force/);
    await book.excel(op, { ...args, force: true });
  }
  assert.deepEqual(await book.values("B1:C2"), [[7, 7], [7, 7]]);
});

Deno.test("while the user is typing in a cell a call is busy, and never runs later", async () => {
  await using book = await withWorkbook();
  book.document.editingCell = true;
  await book.fails("busy", "set_cell", { cell: "A1", value: 1 }, /press Enter/);
  await book.fails("busy", "get_cell", { cell: "A1", sheet: 1 });
  book.document.editingCell = false;

  const hold = book.document.faults.holdRoundTrip(2);
  const writing = book.fails("busy", "set_cell", { cell: "A1", value: 1 }, /Nothing was changed/);
  await hold.reached;
  book.document.editingCell = true;
  hold.release();
  await writing;
  book.document.editingCell = false;
  assert.deepEqual([await book.values("A1"), await book.history()], [[[null]], []]);
});

Deno.test("on the web a 20 MB write, its reading and its undoing all stay under 5 MB a round trip", async () => {
  await using book = await withWorkbook({}, { profile: "web" });
  const values = Array.from(
    { length: 2000 },
    (_, r) => Array.from({ length: 10 }, (_, c) => `${r}:${c} ${"x".repeat(1000)}`),
  );
  await book.excel("write_cells", { start_cell: "A1", values });
  const read = [];
  for (let page = { next: undefined, values: [] }; read.length < values.length; read.push(...page.values)) {
    page = await book.excel("read_range", { range: "A:J", cursor: page.next });
  }
  assert.deepEqual(read, values);
  await book.excel("fill_formula", { range: "A1:J2000", formula: "=1", allow_overwrite: true });
  await book.undo();
  assert.equal(await book.excel("get_cell", { cell: "J2000" }), values[1999][9]);
  assert.ok(book.document.stats.largestRequestBytes < 5_000_000);
});
