import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import * as fc from "fast-check";
import { until } from "../support/wait.ts";
import { withWorkbook } from "../support/office.ts";
import { assertHas, PLAN, withSales } from "./workbook.ts";

Deno.test("CSV as people save it", async (t) => {
  await using book = await withWorkbook();
  const path = join(book.bridge.folder, "data.csv");
  const request = (content, args) => {
    Deno.writeFileSync(path, Buffer.from(content));
    return { path, start_cell: "A1", ...args };
  };
  const imported = async (content, args = {}, part = "values") => {
    const { address } = await book.excel("import_csv", request(content, args));
    const found = await book.everything(address);
    assert.deepEqual(found.formulas.flat().filter(Boolean), []);
    await book.undo();
    return found[part];
  };
  const refused = (content, message, args = {}) =>
    book.fails("invalid_argument", "import_csv", request(content, args), message);

  await t.step("separators, decimal commas, encodings and marks give the same cells", async () => {
    const expected = [["Name", "Price"], ["Café, crème", 1234.5], ["two\nlines", -0.25]];
    const [point, comma] = [
      'Name,Price\n"Café, crème","1,234.50"\n"two\nlines",-0.25\n',
      'Name;Price\r\nCafé, crème;1.234,5\r\n"two\r\nlines";-0,25',
    ];
    for (
      const content of [
        point,
        `\ufeff${comma}`,
        `sep=;\n${comma}\n\n`,
        comma.replaceAll(";", "|"),
        'Name, Price\n"Café, crème", "1,234.50"\n"two\nlines", 0.25-\n',
        'Name, Price\n"Café, crème","1,234.50"\n"two\nlines", -0.25\n',
        point.replace("-0.25", "－０．２５"),
        Buffer.from(comma, "latin1"),
        Buffer.from(`\ufeff${comma.replaceAll(";", "\t")}`, "utf16le"),
        Buffer.from(`\ufeff${point}`, "utf16le").swap16(),
      ]
    ) assert.deepEqual(await imported(content), expected);
    assert.deepEqual(await imported("Amount\n1,5\n2,25"), [["Amount"], [1.5], [2.25]]);
    assert.deepEqual(
      await imported(Buffer.from([0xe4, 0x3a, 0x31]), { encoding: "windows-1251", delimiter: ":" }),
      [["д", 1]],
    );
  });

  await t.step("titles and blank rows keep their places, or are skipped", async () => {
    const content = "Sales, by region\n\nRegion;Units\nNorth;1,5\n\nSouth;2\n";
    const [title, blank] = [["Sales, by region", null], [null, null]];
    const body = [["Region", "Units"], ["North", 1.5], blank, ["South", 2]];
    assert.deepEqual(await imported(content), [title, blank, ...body]);
    assert.deepEqual(await imported(content, { skip_rows: 2 }), body);
  });

  await t.step("codes, long digit strings and would-be formulas stay text", async () => {
    assert.deepEqual(
      await imported("00501,12345678901234567890,=1+1,7e5,+4930123456,9\n90210,1,@x,1.5E+3,-4,9", {
        text_columns: [6],
      }),
      [
        ["00501", "12345678901234567890", "=1+1", "7e5", "+4930123456", "9"],
        ["90210", "1", "@x", 1500, -4, "9"],
      ],
    );
  });

  await t.step("percentages, money and dates become values that look the same", async () => {
    const content = '12.5%,"$1,200.00",(3),TRUE,3 Apr 2031,2031-04-03 08:30';
    assert.deepEqual(await imported(content), [[0.125, 1200, -3, true, "2031-04-03", "2031-04-03T08:30:00"]]);
    assert.deepEqual((await imported(content, {}, "text"))[0].slice(0, 2), ["12.5%", "$1,200.00"]);
  });

  await t.step(
    "what can be read two ways is settled by its column, or by the argument that the message names",
    async () => {
      assert.deepEqual(await imported("03/04/2031\n25/04/2031"), [["2031-04-03"], ["2031-04-25"]]);
      await refused("When\n03/04/2031", /"03\/04\/2031" in row 2, column 1.*date_order/);
      await refused("03/04/2031\n25/04/2031\n04/25/2031", /date_order/);
      assert.deepEqual(await imported("03/04/2031 1:05 PM", { date_order: "mdy" }), [[
        "2031-03-04T13:05:00",
      ]]);
      await refused("a;1.234", /Pass decimal/);
      assert.deepEqual(await imported("a;1.234", { decimal: "," }), [["a", 1234]]);
    },
  );

  await t.step("a malformed file changes nothing", async () => {
    const before = book.document.bytes();
    await refused('a,b\n1,"2\n3,4', /Row 2 is malformed.*Nothing was changed/);
    await refused(before, /Nothing was changed/);
    await refused("\n\n", /no rows/);
    await refused("a", /cannot be read/, { encoding: "klingon" });
    await book.fails("too_large", "import_csv", request(",".repeat(2_100_000) + "x"));
    assert.deepEqual(book.document.bytes(), before);
  });

  await t.step("what is exported comes back the same", async () => {
    const text = fc.string({ unit: fc.constantFrom(...'ab ,;"\né😀'), maxLength: 5 }).map((rest) =>
      `x${rest}`
    );
    const cell = fc.oneof(text, fc.integer().map((n) => n / 100), fc.boolean(), fc.constant("2031-04-03"));
    const table = fc.array(fc.tuple(cell, cell, cell), { minLength: 1, maxLength: 4 });
    await fc.assert(
      fc.asyncProperty(table, async (values) => {
        await book.excel("write_cells", { start_cell: "A1", values });
        await book.excel("export_csv", { path, range: "A:C", overwrite: true });
        await book.undo();
        assert.deepEqual(await imported(Deno.readFileSync(path), { delimiter: "," }), values);
      }),
      { seed: 2, numRuns: 15 },
    );
  });

  await t.step(
    "cells in use need leave, and an export cannot start a formula or replace a file",
    async () => {
      await book.excel("import_csv", request("=cmd,-2,25%"));
      await book.fails("would_overwrite", "import_csv", request("x"));
      await book.excel("import_csv", request("@a", { allow_overwrite: true, sheet: 1 }));
      await book.fails("file_conflict", "export_csv", { path, range: "Sheet1" });
      const exported = async (args) => {
        assertHas(await book.excel("export_csv", { path, range: "Sheet1", overwrite: true, ...args }), {
          address: "Sheet1!A1:C1",
          rows: 1,
        });
        return Buffer.from(Deno.readFileSync(path)).toString();
      };
      assert.equal(await exported({}), `"'@a",-2,0.25\r\n`);
      assert.equal(await exported({ delimiter: ";", formatted: true, bom: true }), `\ufeff"'@a";-2;25%\r\n`);
    },
  );

  await t.step("save asks Excel to save, and scripts are off", async () => {
    assert.deepEqual(await book.excel("save"), { name: "Book.xlsx" });
    assert.ok([...book.document.stats.calledMembers].includes("Workbook.save"));
    await book.fails("forbidden", "run_script", { code: "return 1" }, /--allow-scripts/);
    assert.equal((await book.bridge.data("office.describe", { op: "excel.run_script" })).available, false);
  });
});

Deno.test("a script runs after a backup, under a flag that a resumed start keeps", async () => {
  await using book = await withSales(PLAN, {}, { args: ["--allow-scripts"] });
  const code =
    'context.workbook.worksheets.getItem("Empty").getRange("A1").values = [[7]]; await context.sync();';
  assert.deepEqual((await book.withBackup("run_script", { code: `${code} return { done: 1 }` })).result, {
    done: 1,
  });
  assert.deepEqual(await book.values("Empty!A1"), [[7]]);
  await book.fails(
    "invalid_argument",
    "run_script",
    { code: "return (" },
    /does not compile.*Nothing was changed/,
  );
  await book.fails(
    "host_operation",
    "run_script",
    { code: `${code} throw new Error("halfway")` },
    /halfway.*may remain.*copy/,
  );
  assert.equal((await book.history())[0].state, "unknown");

  await book.bridge.kill();
  await book.bridge.cli(["call", "office.list_documents"]);
  await until(async () => await book.bridge.paneCount() > 0, "the pane to return");
  assert.equal((await book.excel("run_script", { code: "return 2" })).result, 2);
});
