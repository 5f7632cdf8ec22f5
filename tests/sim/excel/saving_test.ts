import assert from "node:assert/strict";
import * as fc from "fast-check";
import { strFromU8, unzipSync } from "fflate";
import { openSheet, openWorkbook } from "../harness.ts";
import { FIRST_SHEET, workbookWithCells } from "./fixtures.ts";
import { SPREADSHEET_NAMESPACE } from "./model/styles.ts";

function partText(bytes: Uint8Array, path: string): string {
  return strFromU8(unzipSync(bytes)[path]!);
}

Deno.test("reading changes no byte, and a write changes only its sheet", async () => {
  const original = workbookWithCells('<row r="2" ht="30" customHeight="1"><c r="B2"><v>1</v></c></row>');
  await using excel = await openWorkbook(original);
  await excel.read("A1:C3");
  assert.deepEqual(excel.document.bytes(), original);

  await excel.write("A1", "text");
  const saved = excel.document.bytes();
  assert.deepEqual({ ...unzipSync(saved), [FIRST_SHEET]: null }, {
    ...unzipSync(original),
    [FIRST_SHEET]: null,
  });
  assert.match(partText(saved, FIRST_SHEET), /<row r="2" ht="30" customHeight="1"><c r="B2"><v>1<\/v>/);
});

Deno.test("overwriting a shared formula's first cell spares the rest and drops the calculation chain", async () => {
  const rows =
    '<row><c><f t="shared" si="0" ref="A1:B1">A2</f><v>0</v></c><c><f t="shared" si="0"/><v>0</v></c></row>';
  await using excel = await openWorkbook(workbookWithCells(rows, (contents) => {
    const xml = `<calcChain xmlns="${SPREADSHEET_NAMESPACE}"><c r="A1" i="1"/><c r="B1"/></calcChain>`;
    const contentType = "spreadsheetml.calcChain";
    contents.add({
      path: "xl/calcChain.xml",
      source: contents.mainPart,
      kind: "calcChain",
      contentType,
      xml,
    });
  }));
  await excel.write("A1", 1);
  const saved = excel.document.bytes();
  assert.match(partText(saved, FIRST_SHEET), /<c r="B1"><f>B2<\/f>/);
  for (const [path, part] of Object.entries(unzipSync(saved))) {
    assert.doesNotMatch(path + strFromU8(part), /calcChain/);
  }
});

Deno.test("formulas are stored as files spell them, and come back as they were shown", async () => {
  await using excel = await openSheet({
    rows: [["Net", "Gross"], [1]],
    tables: [{ name: "Orders", range: "A1:B2" }],
  });
  const spellings = {
    "=[@Net]*2": "Orders[[#This Row],[Net]]*2",
    "=SORT(SEQUENCE(2))": "_xlfn._xlws.SORT(_xlfn.SEQUENCE(2))",
    "=LET(n,SUM(C2#),n+1)": "_xlfn.LET(_xlpm.n,SUM(_xlfn.ANCHORARRAY(C2)),_xlpm.n+1)",
    "=@A1:A2": "_xlfn.SINGLE(A1:A2)",
  };
  await excel.write("B2:E2", [Object.keys(spellings)]);
  const saved = excel.document.bytes();
  const stored = [...partText(saved, FIRST_SHEET).matchAll(/<f[^>]*>(.*?)<\/f>/g)].map(([, text]) => text);
  assert.deepEqual(stored, Object.values(spellings));

  await using reopened = await openWorkbook(saved);
  assert.deepEqual(await reopened.read("B2:E2", "formulas"), [Object.keys(spellings)]);
  assert.deepEqual(await reopened.read("B2:E3"), [[2, 1, 4, 1], ["", 2, "", ""]]);
  assert.equal(await reopened.read("C3", "hasSpill"), true);
});

Deno.test("any text, number and format survives saving and reopening", async () => {
  const texts = [
    " padded ",
    "a\r\nb",
    "_x0041_",
    "<&>$&",
    "\u0001",
    ...await fc.sample(fc.string({ unit: "binary" }), { numRuns: 200, seed: 1 }),
  ];
  const finite = fc.double({ noNaN: true, noDefaultInfinity: true }).filter((number) => number !== 0);
  const numbers = await fc.sample(finite, { numRuns: texts.length, seed: 1 });
  const address = `A1:B${texts.length}`;
  await using excel = await openSheet();
  await excel.write(address, texts.map((text, row) => [`'${text}`, numbers[row]]));
  await excel.write("B1", '0.0 "<kg>"', "numberFormat");

  await using reopened = await openWorkbook(excel.document.bytes());
  assert.deepEqual(await reopened.read(address), texts.map((text, row) => [text, numbers[row]]));
  assert.deepEqual(await reopened.read("B1", "numberFormat"), [['0.0 "<kg>"']]);
});
