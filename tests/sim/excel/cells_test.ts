import assert from "node:assert/strict";
import { openSheet } from "../harness.ts";

Deno.test("strings are parsed as if they were typed", async () => {
  await using excel = await openSheet();
  const cases: Array<[input: string, value: unknown, type: string, format?: string]> = [
    ["0042", 42, "Double"],
    ["7e5", 700_000, "Double", "0.00E+00"],
    ["12%", 0.12, "Double", "0%"],
    ["-5", -5, "Double"],
    ["12345678901234567890", 12345678901234500000, "Double"],
    ["June 2031", 48_000, "Double", "mmm-yy"],
    ["03/04/2031", 47_911, "Double", "m/d/yyyy"],
    ["2031-04-03", 47_941, "Double", "m/d/yyyy"],
    ["19-8-2025", "19-8-2025", "String"],
    ["true", true, "Boolean"],
    ["#N/A", "#N/A", "Error"],
    ["+1+1", 2, "Double"],
    ["-x", "#NAME?", "Error"],
    ["-", "-", "String"],
    ["'0042", "0042", "String"],
    ["''quoted", "'quoted", "String"],
    ["'=SUM(A1)", "=SUM(A1)", "String"],
    ["", "", "Empty"],
  ];
  const address = `A1:A${cases.length}`;
  await excel.write(address, cases.map(([input]) => [input]));
  assert.deepEqual(await excel.read(address), cases.map(([, value]) => [value]));
  assert.deepEqual(await excel.read(address, "valueTypes"), cases.map(([, , type]) => [type]));
  assert.deepEqual(
    await excel.read(address, "numberFormat"),
    cases.map(([, , , format = "General"]) => [format]),
  );
});

Deno.test("text that looks like a formula becomes one when its `formulas` are written back", async () => {
  await using excel = await openSheet({ rows: [[{ text: "=1+1" }]] });
  await excel.write("A1", await excel.read("A1", "formulas"), "formulas");
  assert.deepEqual(await excel.read("A1"), [[2]]);
});

Deno.test("a text format turns whatever is written into text, and other formats survive a write", async () => {
  await using excel = await openSheet();
  await excel.write("A1:D1", [["@", "@", "@", "0.0"]], "numberFormat");
  await excel.write("A1:D1", [[5, "=1+1", true, "50%"]]);
  assert.deepEqual(await excel.read("A1:D1"), [["5", "=1+1", "TRUE", 0.5]]);
  await excel.write("C1:D1", [["", null]], "numberFormat");
  assert.deepEqual(await excel.read("C1:D1", "numberFormat"), [["General", "0.0"]]);
});

Deno.test("null skips a cell, an empty string clears it and a bare value fills the range", async () => {
  await using excel = await openSheet({ rows: [[1, 2]] });
  await excel.write("A1:B1", [[null, ""]]);
  await excel.write("A2:B2", "=A1+1");
  assert.deepEqual(await excel.read("A1:B2", "formulas"), [[1, ""], ["=A1+1", "=B1+1"]]);
});

Deno.test("wrong shapes, overlong text and malformed formulas change nothing", async () => {
  await using excel = await openSheet();
  const refused = [null, [1, 2], [[1, 2, 3]], [[1], [2]], [[1, {}]], [[1, "x".repeat(32_768)]], [[
    1,
    "=SUM(1;2)",
  ]]];
  for (const values of refused) {
    await assert.rejects(excel.write("A1:B1", values), { code: "InvalidArgument" });
  }
  await assert.rejects(excel.write("A1:A2", [[1], [2, 3]]), { code: "InvalidArgument" });
  assert.deepEqual(await excel.read("A1:B1"), [["", ""]]);
});

Deno.test("whole rows and columns read as null and refuse writes", async () => {
  await using excel = await openSheet({ rows: [[1]] });
  assert.equal(await excel.read("A:A"), null);
  assert.equal(await excel.read("1:1", "text"), null);
  assert.equal(await excel.read("A:XFD", "cellCount"), -1);
  await assert.rejects(excel.write("A:A", 1), { code: "InvalidArgument" });
});

Deno.test("a write across filtered rows misplaces values, while single rows are right", async () => {
  await using excel = await openSheet({ rows: [["n"], [1], [2], [3]], filteredRows: [3] });
  await excel.write("A2:A4", [["a"], ["b"], ["c"]]);
  assert.deepEqual(await excel.read("A2:A4"), [["a"], [2], ["a"]]);
  await excel.write("A3", [["b"]]);
  assert.deepEqual(await excel.read("A3"), [["b"]]);
  const hidden = await Promise.all(["A2", "A3", "A2:A3"].map((address) => excel.read(address, "rowHidden")));
  assert.deepEqual(hidden, [false, true, null]);
});

Deno.test("a merge drops writes to its other cells and is found only from its first", async () => {
  await using excel = await openSheet({ merges: ["A1:B1"] });
  await excel.write("A1:C1", [[1, 2, 3]]);
  assert.deepEqual(await excel.read("A1:C1"), [[1, "", 3]]);
  const merges = (address: string) =>
    excel.run(async (workbook, context) => {
      const found = workbook.worksheets.getFirst().getRange(address).getMergedAreasOrNullObject();
      await context.sync(found.load("areas/items/address"));
      return found.isNullObject ? null : found.areas.items.map((area) => area.address);
    });
  assert.deepEqual([await merges("A1"), await merges("B1")], [["Data!A1:B1"], null]);
});

Deno.test("a protected sheet denies values and formats", async () => {
  await using excel = await openSheet({ protected: true });
  await assert.rejects(excel.write("A1", 1), { code: "AccessDenied" });
  await assert.rejects(excel.write("A1", "0.0", "numberFormat"), { code: "AccessDenied" });
});

Deno.test("a 1904 workbook has lower serials for the same dates", async () => {
  await using excel = await openSheet({}, { date1904: true });
  await excel.write("A1:D1", [["2000-01-01", "=DATE(2000,1,1)", "=YEAR(EDATE(A1,12))", "12:00"]]);
  assert.deepEqual(await excel.read("A1:D1"), [[35_064, 35_064, 2001, 0.5]]);
  assert.deepEqual(await excel.read("A1", "text"), [["1/1/2000"]]);
  assert.equal(
    (await excel.run((workbook) => workbook.functions.date(2000, 1, 1).load("value"))).value,
    35_064,
  );
});

Deno.test("200,000 cells survive the blocks into which office.js splits a write", async () => {
  await using excel = await openSheet();
  const values = Array.from(
    { length: 20_000 },
    (_, row) => Array.from({ length: 10 }, (_, at) => row * 10 + at),
  );
  await excel.write("A1:J20000", values);
  assert.equal(JSON.stringify(await excel.read("A1:J20000")), JSON.stringify(values));
  await assert.rejects(excel.write("A1:J20001", values), { code: "InvalidArgument" });
});
