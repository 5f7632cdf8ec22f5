import assert from "node:assert/strict";
import { withWorkbook } from "../support/office.ts";

Deno.test("get_capabilities reports the platform, its sets, and what is missing and why", async () => {
  await using book = await withWorkbook({}, { profile: "web" });
  const { platform, locale, requirement_sets, unavailable } = await book.excel("get_capabilities");
  assert.deepEqual([platform, locale, requirement_sets.ExcelApi], ["OfficeOnline", "en-US", "1.21"]);
  assert.deepEqual(unavailable.map(({ capability, needs }) => [capability, needs]), [[
    "excel_raise_window",
    "ExcelApiDesktop 1.1",
  ]]);
});

Deno.test("an Office without a needed set refuses, naming capability, set, platform and remedy", async () => {
  await using book = await withWorkbook();
  const { requirements } = book.pane.window.Office.context;
  requirements.isSetSupported = (set: string, version: string) =>
    set === "ExcelApi" && Number(version.split(".")[1]) <= 4;
  const message =
    /excel_cells\) needs ExcelApi 1\.7, and this Office \(PC [\d.]+\) has only 1\.4\. Open the document in/;
  await book.fails("unsupported", "set_cell", { cell: "A1", value: 1 }, message);
  const steps = [{ op: "excel.get_capabilities" }, { op: "excel.get_overview" }];
  assert.equal((await book.bridge.fails("unsupported", "office.batch", { steps }, message)).step, 2);
  assert.equal(book.document.stats.roundTrips, 0);
  assert.ok((await book.excel("get_capabilities")).unavailable[0].operations.includes("excel.set_cell"));
});

for (const profile of ["m365", "web", "2024", "2021"] as const) {
  Deno.test(`cells are written, read and restored on the ${profile} profile, and stats.syncs is Office's count`, async () => {
    await using book = await withWorkbook({}, { profile });
    const calls: [string, object, number][] = [
      ["write_cells", { start_cell: "A1", values: [["n"], [2]] }, 2],
      ["fill_formula", { range: "B1:B2", formula: "=A1&1" }, 2],
      ["get_overview", {}, 3],
      ["workbook_history", { action: "restore" }, 2],
      ["get_cell", { sheet: 1, cell: "A2" }, 1],
    ];
    for (const [op, args, syncs] of calls) {
      book.document.resetStats();
      const { stats, error } = await book.bridge.call(`excel.${op}`, args);
      assert.deepEqual([error, stats?.syncs, book.document.stats.roundTrips], [undefined, syncs, syncs], op);
    }
    assert.deepEqual(await book.values("A1:B2"), [["n", null], [2, null]]);
  });
}
