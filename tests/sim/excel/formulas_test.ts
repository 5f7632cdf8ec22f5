import assert from "node:assert/strict";
import { openSheet, openWorkbook } from "../harness.ts";
import { workbookWithCells } from "./fixtures.ts";

Deno.test("formulas are respelled on entry", async () => {
  await using excel = await openSheet({}, { names: { Rate: "=0.5" } });
  await excel.write("A1:C1", [["=sum(e2:d1, data!$f$1)*rate", '=_xlfn.concat("a",true)', "=nosuch(1)"]]);
  assert.deepEqual(await excel.read("A1:C1", "formulas"), [
    ["=SUM(D1:E2, Data!$F$1)*Rate", '=CONCAT("a",TRUE)', "=nosuch(1)"],
  ]);
  assert.deepEqual(await excel.read("A1:C1"), [[0, "aTRUE", "#NAME?"]]);
});

Deno.test("inputs and results keep their type and every bit of their precision", async () => {
  const inputs = [
    1 / 3,
    -1e-300,
    1.2345678901234567e250,
    2 ** 53 - 1,
    true,
    "007",
    "=text",
    "'quote",
    "TRUE",
  ];
  const rows = inputs.map((
    input,
    row,
  ) => [typeof input === "string" ? { text: input } : input, `=A${row + 1}`]);
  await using excel = await openSheet({ rows: [...rows, [null, "=A1/7"], [null, "=1/0"], [null, '=""']] });
  assert.deepEqual((await excel.read("B1:B12") as unknown[][]).flat(), [...inputs, 1 / 3 / 7, "#DIV/0!", ""]);
});

Deno.test("stored results stand until an input changes, and missing ones are calculated", async () => {
  await using excel = await openWorkbook(workbookWithCells(
    '<row><c><v>1</v></c><c><f t="shared" si="0" ref="B1:B2">A1*2</f><v>99</v></c><c><f>B1+1</f></c></row>' +
      '<row><c><v>2</v></c><c><f t="shared" si="0"/><v>98</v></c><c><f>A1:A2*10</f><v>97</v></c></row>',
  ));
  assert.deepEqual(await excel.read("B1:C2"), [[99, 100], [98, 97]]);
  assert.deepEqual(await excel.read("B2", "formulas"), [["=A2*2"]]);
  excel.document.userTypes("Sheet1", "A1", "5");
  assert.deepEqual(await excel.read("B1:C2"), [[10, 11], [98, 20]]);
});

Deno.test("names and table references are calculated, and follow renames", async () => {
  await using excel = await openWorkbook({
    sheets: [
      {
        name: "Sales",
        rows: [["Net", "Gross"], [10, "=[@Net]*(1+Rate)"], [20, "=[@Net]*(1+Rate)"]],
        tables: [{ name: "Orders", range: "A1:B3" }],
      },
      { name: "Summary", rows: [[0.5, "=SUM(Orders[Gross])", "=Twice(Sales!A2)"]] },
    ],
    names: { Rate: "=Summary!$A$1", Twice: "=LAMBDA(x,x*2)" },
  });
  await excel.write("B1", "Total");
  excel.document.userRenamesSheet("Sales", "Tom's plan");
  excel.document.userRenamesSheet("Summary", "Plan-2");
  excel.document.userTypes("Plan-2", "A1", "100%");
  excel.document.userTypes("Tom's plan", "A2", 15);
  excel.pane.userSelects("'Plan-2'!A1");
  assert.deepEqual(await excel.read("B1:C1", "formulas"), [[
    "=SUM(Orders[Total])",
    "=Twice('Tom''s plan'!A2)",
  ]]);
  assert.deepEqual(await excel.read("B1:C1"), [[70, 30]]);
});

Deno.test("a spill grows, is blocked by a value and returns when that is cleared", async () => {
  await using excel = await openSheet({ rows: [[2, "=SEQUENCE(A1)", "=SUM(B1#)", "=B3"]] });
  assert.deepEqual(await excel.read("B1:B2", "formulas"), [["=SEQUENCE(A1)"], [""]]);
  assert.deepEqual([await excel.read("B1:B2", "hasSpill"), await excel.read("B1:B3", "hasSpill")], [
    true,
    null,
  ]);
  await excel.write("A1", 3);
  assert.deepEqual(await excel.read("B1:D1"), [[1, 6, 3]]);
  await excel.write("B2", "x");
  assert.deepEqual(await excel.read("B1:B3"), [["#SPILL!"], ["x"], [""]]);
  await excel.write("B2", "");
  assert.deepEqual(await excel.read("B1:D1"), [[1, 6, 3]]);
  await excel.write("B1", "");
  assert.deepEqual(await excel.read("B1:D2"), [["", "#REF!", 0], ["", "", ""]]);
});

Deno.test("a legacy array recalculates, and can only be replaced whole", async () => {
  await using excel = await openSheet({
    rows: [[1], [2]],
    arrayFormulas: [{ range: "B1:B2", formula: "=A1:A2*2" }],
  });
  await excel.write("A2", 5);
  assert.deepEqual(await excel.read("B1:B2"), [[2], [10]]);
  assert.deepEqual([await excel.read("B2", "savedAsArray"), await excel.read("B2", "hasSpill")], [
    true,
    false,
  ]);
  await assert.rejects(excel.write("B2", 0), { code: "InvalidOperation" });
  await excel.write("B1:B2", [[7], [8]]);
  assert.deepEqual(await excel.read("B1:B2", "formulas"), [[7], [8]]);
});

Deno.test("what cannot be calculated is NotImplemented, even behind IFERROR, until it is replaced", async () => {
  await using excel = await openSheet();
  for (
    const formula of [
      '=CUBEVALUE("cube")',
      "=A1+1",
      "=SUM(Jan:Mar!A1)",
      "=SUM((D1,D2))",
      "=COUNTIF(D1:D2,D1:D2)",
    ]
  ) {
    await excel.write("A1:B1", [[formula, "=IFERROR(A1,0)"]]);
    await assert.rejects(excel.read("B1"), { code: "NotImplemented" }, formula);
    assert.deepEqual(await excel.read("A1", "formulas"), [[formula]]);
  }
  await excel.write("A1", 4);
  assert.deepEqual(await excel.read("B1"), [[4]]);
});

Deno.test("references made at run time see every change", async () => {
  await using excel = await openSheet({ rows: [[1, '=INDIRECT("A"&2)', "=SUM(OFFSET(A1,0,0,2))"], [2]] });
  await excel.write("A2", 5);
  assert.deepEqual(await excel.read("B1:C1"), [[5, 6]]);
});

Deno.test("a long chain or cycle does not overflow the engine's stack", async () => {
  await using excel = await openSheet();
  await excel.write("A1:A5000", "=A2+1");
  assert.deepEqual(await excel.read("A1"), [[5000]]);
  await excel.write("A5001", "=A1");
  await assert.rejects(excel.read("A1"), { code: "NotImplemented" });
});
