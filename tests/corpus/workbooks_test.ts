// Needs OFFICE_BRIDGE_CORPUS (a folder of workbooks saved by Excel), LibreOffice and Python's openpyxl.
import assert from "node:assert/strict";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { run } from "../../scripts/bundle.ts";
import { boxOf, cellName } from "../../src/catalog/excel/address.ts";
import { startBridge, type TestBridge } from "../support/bridge.ts";
import { attach, withWorkbook } from "../support/office.ts";

const CORPUS = Deno.env.get("OFFICE_BRIDGE_CORPUS");
if (!CORPUS) throw new Error("Set OFFICE_BRIDGE_CORPUS to a folder of .xlsx files saved by Excel.");
const WORKBOOKS = [...Deno.readDirSync(CORPUS)].map(({ name }) => name).filter((name) =>
  name.endsWith(".xlsx")
).sort();
assert.ok(WORKBOOKS.length > 0, "The corpus has no workbooks");

type Cells = Record<string, Record<string, unknown>>;

async function storedValues(path: string): Promise<Cells> {
  const script = fileURLToPath(new URL("stored_values.py", import.meta.url));
  return JSON.parse(await run(Deno.env.get("PYTHON") ?? "/usr/bin/python3", [script, path]));
}

async function liveValues(bridge: TestBridge): Promise<Cells> {
  const book: Cells = {};
  for (const { name } of (await bridge.data("excel.get_overview")).sheets) {
    const { address, values, next } = await bridge.data("excel.read_range", { range: "A:XFD", sheet: name });
    assert.equal(next, undefined);
    const { top, left } = boxOf(address);
    const cells = values.flatMap((row, r) => row.map((value, c) => [cellName(top + r, left + c), value]));
    // openpyxl does not tell an empty result from an empty cell.
    book[name] = Object.fromEntries(cells.filter(([, value]) => value !== null && value !== ""));
  }
  return book;
}

function agrees(live: unknown, other): boolean {
  if (other?.serial !== undefined && typeof live === "string") {
    return Math.abs(Date.parse(`${other.iso}Z`) - Date.parse(live + (live.includes("T") ? "Z" : ""))) <= 1;
  }
  const value = other?.serial ?? other;
  if (typeof live === "number" && typeof value === "number") {
    return Math.abs(live - value) <= Math.max(Math.abs(value) * 1e-12, other?.serial ? 2e-8 : 0);
  }
  return (live ?? "") === (value ?? "");
}

function differences(live: Cells, other: Cells, only?: (sheet: string, cell: string) => boolean): string[] {
  return Object.keys(live).flatMap((sheet) =>
    [...new Set([...Object.keys(live[sheet]), ...Object.keys(other[sheet])])]
      .filter((cell) => (only?.(sheet, cell) ?? true) && !agrees(live[sheet][cell], other[sheet][cell]))
      .map((cell) =>
        `${sheet}!${cell}: ${JSON.stringify(live[sheet][cell])}, not ${JSON.stringify(other[sheet][cell])}`
      )
  ).slice(0, 10);
}

/** The stored results are taken out first, so that LibreOffice cannot just repeat them. */
async function calculatedByLibreOffice(folder: string, bytes: Uint8Array): Promise<Cells> {
  const parts = unzipSync(bytes);
  for (const name of Object.keys(parts).filter((name) => /^xl\/worksheets\/[^/]+\.xml$/.test(name))) {
    parts[name] = strToU8(strFromU8(parts[name]).replace(/(<\/f>|<f\b[^>]*\/>)<v>[^<]*<\/v>/g, "$1"));
  }
  Deno.writeFileSync(join(folder, "bare.xlsx"), zipSync(parts));
  const profile = `-env:UserInstallation=${pathToFileURL(join(folder, "profile"))}`;
  await run(
    "soffice",
    [profile, "--headless", "--convert-to", "xlsx", "--outdir", "calculated", "bare.xlsx"],
    { cwd: folder },
  );
  return storedValues(join(folder, "calculated", "bare.xlsx"));
}

for (const name of WORKBOOKS) {
  Deno.test(`${name} reads as Excel stored it, and survives an edit`, async () => {
    await using bridge = await startBridge();
    const bytes = Deno.readFileSync(join(CORPUS, name));
    await attach(bridge, { name, bytes });
    const [before, stored] = [await liveValues(bridge), await storedValues(join(CORPUS, name))];
    assert.deepEqual(Object.keys(before), Object.keys(stored));
    assert.deepEqual(differences(before, stored), []);

    // New formulas below the first sheet's data, which read that data.
    const [{ name: sheet, used_range }] = (await bridge.data("excel.get_overview")).sheets;
    const { top, rows } = boxOf(used_range ?? "A1");
    const row = top + rows + 3;
    const values = [[
      1.5,
      "0042",
      "2031-04-03",
      `=A${row}*7`,
      `=COUNTA(${used_range ?? "A1"})+YEAR(C${row})`,
      `=B${row}&"!"`,
    ]];
    const report = await bridge.data("excel.write_cells", { sheet, start_cell: `A${row}`, values });
    assert.deepEqual([report.error_count, report.results[`D${row}`]], [0, 10.5]);

    const path = join(bridge.folder, "export.xlsx");
    await bridge.data("excel.export_file", { path });
    const [after, exported] = [await liveValues(bridge), Deno.readFileSync(path)];
    assert.deepEqual(differences(after, await storedValues(path)), []);
    const isNew = (inSheet: string, cell: string) => inSheet === sheet && boxOf(cell).top === row - 1;
    assert.deepEqual(differences(after, await calculatedByLibreOffice(bridge.folder, exported), isNew), []);

    const [original, edited] = [unzipSync(bytes), unzipSync(exported)];
    const changed = Object.keys(original).filter((part) => String(original[part]) !== String(edited[part]));
    const [, ...otherSheets] = changed.filter((part) => part.startsWith("xl/worksheets/"));
    const concerned =
      /^xl\/(worksheets\/[^/]+|sharedStrings|styles|calcChain)\.xml$|^\[Content_Types\]|workbook\.xml\.rels$/;
    assert.deepEqual([otherSheets, changed.filter((part) => !concerned.test(part))], [[], []]);

    await bridge.data("excel.workbook_history", { action: "restore" });
    assert.deepEqual(await liveValues(bridge), before);
  });
}

Deno.test("changing an input of a real budget gives the results that LibreOffice calculates, on every cell", async () => {
  await using bridge = await startBridge();
  const name = "simple-monthly-budget.xlsx";
  await attach(bridge, { name, bytes: Deno.readFileSync(join(CORPUS, name)) });
  const before = await liveValues(bridge);
  await bridge.data("excel.fill_formula", {
    range: "tblIncome[Amount]",
    formula: "=1234.5+ROW()",
    allow_overwrite: true,
  });
  const path = join(bridge.folder, "export.xlsx");
  await bridge.data("excel.export_file", { path });
  const after = await liveValues(bridge);
  assert.ok(differences(after, before).length > 4);
  assert.deepEqual(
    differences(after, await calculatedByLibreOffice(bridge.folder, Deno.readFileSync(path))),
    [],
  );
});

Deno.test("a PDF export is a PDF", async () => {
  await using book = await withWorkbook({ sheets: [{ name: "Sheet1", rows: [["Hello"]] }] });
  const path = join(book.bridge.folder, "report.PDF");
  await book.excel("export_file", { path });
  assert.equal(strFromU8(Deno.readFileSync(path).subarray(0, 5)), "%PDF-");
});
