// Needs OFFICE_BRIDGE_CORPUS (a folder of workbooks saved by Excel), LibreOffice, pdftotext and Python's openpyxl.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { imageMeta } from "image-meta";
import { run } from "../../scripts/bundle.ts";
import { startBridge } from "../support/bridge.ts";
import { connectMcp } from "../support/mcp.ts";
import { attach } from "../support/office.ts";

const CORPUS = Deno.env.get("OFFICE_BRIDGE_CORPUS");
if (!CORPUS) throw new Error("Set OFFICE_BRIDGE_CORPUS to a folder of .xlsx files saved by Excel.");

const ORDERS = `Code;Region;Date;Units;Price
0041;North;15.01.2031;12;4,50
0042;South;03.02.2031;7;12,25
0043;West;21.02.2031;30;1,99
0044;North;04.03.2031;5;40,00
0045;South;18.03.2031;16;8,75
`;

const INDEPENDENT_READER = `import json, sys, openpyxl
book = openpyxl.load_workbook(sys.argv[1])
orders, report = book["Orders"], book["Report"]
print(json.dumps([orders["A2"].value, orders["F2"].value, orders["A1"].font.b, orders.tables["Orders"].ref,
  len(orders.conditional_formatting), len(orders._charts), [pivot.name for pivot in report._pivots]]))`;

Deno.test("an analyst's job, done only through MCP, opens in other programs", async () => {
  await using bridge = await startBridge();
  await attach(bridge, {
    name: "Budget.xlsx",
    bytes: Deno.readFileSync(join(CORPUS, "simple-monthly-budget.xlsx")),
  });
  const client = await connectMcp(bridge, { transport: "http" });
  const tool = async (name: string, args: object) => {
    const { isError, content } = await client.callTool({ name: `excel_${name}`, arguments: args });
    assert.ok(!isError, `${name}: ${content[0].text}`);
    return content;
  };
  const [csv, xlsx, pdf] = ["orders.csv", "job.xlsx", "job.pdf"].map((name) => join(bridge.folder, name));
  Deno.writeTextFileSync(csv, ORDERS);

  for (const new_name of ["Orders", "Report"]) {
    await tool("modify_structure", { action: "add_sheet", new_name });
  }
  await tool("import_csv", { path: csv, start_cell: "Orders!A1" });
  await tool("set_cell", { cell: "Orders!F1", value: "Total" });
  await tool("fill_formula", { range: "Orders!F2:F6", formula: "=D2*E2" });
  await tool("tables", { action: "create", range: "Orders!A1:F6", name: "Orders" });
  await tool("format_cells", { range: "Orders!A1:F1", style: "header" });
  await tool("format_cells", { range: "Orders!E2:F6", number_format: "currency" });
  await tool("format_cells", { range: "Orders!A:F", autofit: "columns" });
  await tool("conditional_format", {
    action: "add",
    range: "Orders!F2:F6",
    type: "cell_value",
    operator: ">",
    value: 100,
    fill_color: "#C6EFCE",
  });
  const values = [{ field: "Total", number_format: "currency" }];
  await tool("pivot_tables", {
    action: "create",
    name: "ByRegion",
    source: "Orders[#All]",
    destination: "Report!A1",
    rows: ["Region"],
    values,
  });
  await tool("format_cells", { range: "Report!A:B", column_width: 90 });
  await tool("charts", {
    action: "create",
    name: "Units",
    source: "Orders!C1:D6",
    type: "column",
    title: "Units sold",
    y_title: "Units",
    position: "A8:G22",
  });
  await tool("page_setup", { sheet: "Orders", fit_wide: 1, footer: "{sheet} & more" });
  assert.deepEqual(JSON.parse((await tool("audit", { sheet: "Orders" }))[0].text).findings, []);
  for (
    const [name, args] of [["render_range", { range: "Orders!A1:H24" }], ["charts", {
      action: "image",
      name: "Units",
    }]]
  ) {
    const { data } = (await tool(name, args)).find(({ type }) => type === "image");
    assert.equal(imageMeta(Buffer.from(data, "base64")).type, "png");
  }
  for (const path of [xlsx, pdf]) await tool("export_file", { path });

  const printed = await run("pdftotext", ["-layout", pdf, "-"]);
  for (
    const expected of [
      /0041 +North +2031-01-15 +12 +\$4\.50 +\$54\.00/,
      /Units sold[^]*2031-02-03/,
      /Orders & more/,
      /North +\$254\.00/,
    ]
  ) assert.match(printed, expected);
  const read = await run(Deno.env.get("PYTHON") ?? "/usr/bin/python3", [
    "-W",
    "ignore",
    "-c",
    INDEPENDENT_READER,
    xlsx,
  ]);
  assert.deepEqual(JSON.parse(read), ["0041", "=D2*E2", true, "A1:F6", 1, 1, ["ByRegion"]]);
});

Deno.test("every corpus workbook can be listed and audited, and takes back formats and inserted rows", async (t) => {
  await using bridge = await startBridge();
  for (const { name } of [...Deno.readDirSync(CORPUS)].filter(({ name }) => name.endsWith(".xlsx"))) {
    await t.step(name, async () => {
      await attach(bridge, { name, bytes: Deno.readFileSync(join(CORPUS, name)) });
      const excel = (op: string, args = {}) => bridge.data(`excel.${op}`, { ...args, document: name });
      const state = () =>
        Promise.all([
          excel("read_range", { range: "A1:P40", mode: "detailed" }),
          excel("audit"),
          excel("view_settings"),
          excel("page_setup"),
          excel("data_validation", { action: "get", range: "A1" }),
          ...["charts", "tables", "pivot_tables", "named_ranges"].map((op) => excel(op, { action: "list" })),
        ]);
      const before = await state();
      await excel("format_cells", {
        range: "A1:F12",
        style: "total_row",
        number_format: "number",
        column_width: 70,
      });
      await excel("modify_structure", { action: "insert_rows", position: 3 });
      for (const _ of [1, 2]) await excel("workbook_history", { action: "restore" });
      assert.deepEqual(await state(), before);
    });
  }
});
