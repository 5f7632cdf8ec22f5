import assert from "node:assert/strict";
import * as fc from "fast-check";
import { linearMatcher } from "../../addin/ops/excel/support/linear_regex.ts";
import { attachWorkbook, sheetOf, withWorkbook } from "../support/office.ts";
import { PLAN, SALES } from "./workbook.ts";

const addresses = (list) => list.map(({ address }) => address);
const PLAN_SHEET = "'Tom''s plan'";

Deno.test("searching, tracing and explaining", async (t) => {
  await using book = await withWorkbook(PLAN);
  const search = (args) => book.excel("search_workbook", args);

  await t.step("a search covers every sheet, or one, in pages", async () => {
    assert.deepEqual(addresses((await search({ query: "JAM" })).matches), [
      "Sales!B4",
      "Sales!B5",
      `${PLAN_SHEET}!A4`,
    ]);
    assert.equal((await search({ query: "jam", sheet: 2 })).total, 1);
    assert.deepEqual(await search({ query: "jam", offset: 1, max_results: 1 }), {
      matches: [{ address: "Sales!B5", value: "Jam" }],
      total: 3,
      next_offset: 2,
    });
    assert.equal((await search({ query: "sum(" })).total, 0);
    assert.equal(
      (await search({ query: "sum(", search_formulas: true })).matches[0].formula,
      "=SUM(Sales!E2:E5)",
    );
    const [{ context }] =
      (await search({ query: "^(east|west)$", use_regex: true, context_rows: 1 })).matches;
    assert.deepEqual(context, {
      address: "Sales!A4:E5",
      values: [["North", "Jam", 7, 4, 28], ["East", "Jam", 2, 4, 8]],
    });
  });

  await t.step("a bad or unsupported regular expression is named", async () => {
    for (
      const [query, message] of [
        ["(", /Correct query/],
        ["(a)\\1", /back-references/],
        ["a(?=b)", /Look-around/],
        ["(a{999}){999}", /repeats too much/],
        ["(){999999999}", /repeats too much/],
      ]
    ) {
      await book.fails("invalid_argument", "search_workbook", { query, use_regex: true }, message);
    }
  });

  await t.step("precedents cross sheets, names and ranges, at a round trip a level", async () => {
    const trace = (depth) =>
      book.bridge.call("excel.trace_dependencies", { cell: `${PLAN_SHEET}!B2`, depth });
    const { data: { links }, stats } = await trace(3);
    assert.deepEqual(links.slice(0, 4), [
      {
        address: `${PLAN_SHEET}!B1`,
        level: 1,
        via: `${PLAN_SHEET}!B2`,
        value: 46,
        formula: "=SUM(Sales!E2:E5)",
      },
      { address: `${PLAN_SHEET}!B3`, level: 1, via: `${PLAN_SHEET}!B2`, value: 0.2 },
      { address: "Sales!E2:E5", level: 2, via: `${PLAN_SHEET}!B1` },
      { address: "Sales!C2", level: 3, via: "Sales!E2:E5", value: 3 },
    ]);
    assert.deepEqual([links.length, stats.syncs, (await trace(1)).data.links.length], [11, 5, 2]);
  });

  await t.step("dependents are found to a depth, and a cell without links gives an empty list", async () => {
    const { links } = await book.excel("trace_dependencies", {
      cell: "C4",
      sheet: "Sales",
      direction: "dependents",
      depth: 5,
    });
    assert.deepEqual(links.map(({ address, level }) => `${level} ${address}`), [
      "1 Sales!E4",
      `2 ${PLAN_SHEET}!B1`,
      `2 ${PLAN_SHEET}!B4`,
      `3 ${PLAN_SHEET}!B2`,
    ]);
    for (const direction of ["precedents", "dependents"]) {
      for (const cell of ["Sales!A2", "Empty!Z9"]) {
        assert.deepEqual((await book.excel("trace_dependencies", { cell, direction })).links, []);
      }
    }
  });

  await t.step("a formula is explained by its inputs' labels and values", async () => {
    const { label, value, inputs } = await book.excel("explain_formula", { cell: "E4", sheet: 1 });
    assert.deepEqual([label, value, inputs[0]], ["Jam / Total", 28, {
      reference: "C4",
      address: "Sales!C4",
      label: "Jam / Units",
      value: 7,
    }]);
    assert.deepEqual((await book.excel("explain_formula", { cell: `${PLAN_SHEET}!B1` })).inputs[0].values, [
      7.5,
      2.5,
      28,
      8,
    ]);
    assert.match((await book.excel("explain_formula", { cell: "A1" })).note, /no formula/);
  });

  await t.step("the selection is told", async () => {
    await book.pane.userSelects("Empty!B2:C3");
    assert.deepEqual(await book.excel("get_selection"), { sheet: "Empty", ranges: ["Empty!B2:C3"] });
  });

  await t.step("table references are followed, and computed ones are owned up to", async () => {
    const rows = [...SALES.map((row, r) => r ? [...row.slice(0, 4), "=[@Units]*[@Price]"] : row), [], [
      '=SUM(T_[Total])+INDIRECT("C2")',
    ]];
    await attachWorkbook(book.bridge, sheetOf(rows, { tables: [{ name: "T_", range: "A1:E5" }] }), {
      name: "Table.xlsx",
    });
    const { links, note } = await book.excel("trace_dependencies", { cell: "A7", document: "Table.xlsx" });
    assert.deepEqual(addresses(links).slice(0, 3), ["Sheet1!E2:E5", "Sheet1!C2", "Sheet1!D2"]);
    assert.match(note, /INDIRECT/);
  });
});

Deno.test("a runaway regular expression does not freeze the pane", async () => {
  await using book = await withWorkbook(sheetOf([["a".repeat(30_000) + "!"]]));
  for (const query of ["(a+)+$", "(a|aa)*b", "a*a*a*a*a*a*b"]) {
    const { data } = await book.bridge.call("excel.search_workbook", { query, use_regex: true }, {
      timeout_ms: 20_000,
    });
    assert.equal(data.total, 0);
  }
});

Deno.test("the linear matcher agrees with JavaScript's own", () => {
  const { pattern } = fc.letrec((tie) => ({
    atom: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom("a", "B", ".", "[ab]", "[^a\\]]", "\\d", "\\s", "\\p{L}", "é", "😀", "\\."),
      tie("pattern").map((inner) => `(?:${inner})`),
      tie("pattern").map((inner) => `(${inner})`),
    ),
    piece: fc.oneof(
      fc.constantFrom("^", "$", "\\b"),
      fc.tuple(tie("atom"), fc.constantFrom("", "", "*", "+?", "?", "{2}", "{1,2}", "{2,}")).map((parts) =>
        parts.join("")
      ),
    ),
    pattern: fc.array(fc.array(tie("piece"), { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 2 })
      .map((branches) => branches.map((pieces) => pieces.join("")).join("|")),
  }));
  const text = fc.string({ unit: fc.constantFrom(..."abA1 .]É😀"), maxLength: 6 });
  fc.assert(
    fc.property(
      pattern,
      text,
      (source, subject) => linearMatcher(source)(subject) === new RegExp(source, "iu").test(subject),
    ),
    { seed: 7, numRuns: 3000 },
  );
});

Deno.test("an audit finds each kind of fault, and leaves totals and codes alone", async () => {
  const column = ["=A1*2", "=A2*2", "=A3*3", "=A4*2", "=A5*2", 12, "=A7*2", "=A8*2", "=A9*2", "=SUM(B1:B9)"];
  const notes = ["=1/0", { text: "12.5" }, { text: "0042" }];
  await using book = await withWorkbook({
    sheets: [{ name: "S", rows: column.map((cell, r) => [r + 1, cell, null, notes[r] ?? null]) }, {
      name: "Clean",
      rows: SALES,
    }],
  });
  const { findings, counts } = await book.excel("audit");
  assert.deepEqual(findings.map(({ kind, address, expected }) => [kind, address, expected]), [
    ["error", "S!D1", undefined],
    ["number_as_text", "S!D2", undefined],
    ["inconsistent_formula", "S!B3", "=A3*2"],
    ["constant_among_formulas", "S!B6", "=A6*2"],
  ]);
  assert.deepEqual(await book.excel("audit", { max_results: 1 }), { findings: findings.slice(0, 1), counts });
  assert.deepEqual(await book.excel("audit", { sheet: "Clean" }), { findings: [], counts: {} });
});
