// The main job, end to end: HTTP → bridge → the real add-in → Microsoft's office.js → simulated Excel.
import { join } from "node:path";
import { table } from "../../src/cli/readable.ts";
import { startBridge } from "../support/bridge.ts";
import { attachWorkbook } from "../support/office.ts";

await using bridge = await startBridge();
await attachWorkbook(bridge, { sheets: ["Report"] }, { name: "Sales.xlsx" });
console.log(`A bridge is listening on ${bridge.url}, with Sales.xlsx open in simulated Excel.`);

async function call(id: string, args: object) {
  const { ok, data, error, stats } = await bridge.call(id, args);
  if (!ok) throw new Error(error);
  console.log(`  POST /call ${id} (round trips to Office: ${stats.syncs})`);
  return data;
}

async function showReport(): Promise<void> {
  const { values: [headings, ...rows] } = await call("excel.read_range", { range: "Report" });
  console.log(`\n${table(rows, headings).map((line) => `    ${line}`).join("\n")}`);
}

console.log("\n1. Build a report");
await call("excel.write_cells", {
  start_cell: "A1",
  values: [
    ["Code", "Product", "Shipped", "Units", "Price", "Revenue"],
    ["0042", "Kettle", "2031-03-03", 120, 24.5],
    ["0107", "Toaster", "2031-03-11", 80, 31],
    ["0315", "Blender", "2031-03-24", 45, 58],
    ["Total", null, null, "=SUM(D2:D4)", null, "=SUM(F2:F4)"],
  ],
});
await call("excel.fill_formula", { range: "F2:F4", formula: "=D2*E2" });
await showReport();

console.log("\n2. Make a mistake: 8,000 toasters");
await call("excel.set_cell", { cell: "D3", value: 8000 });
await showReport();

console.log("\n3. Undo it");
await call("excel.workbook_history", { action: "restore" });
await showReport();

console.log("\n4. Export it");
const { path } = await call("excel.export_file", {
  path: join(await Deno.makeTempDir({ prefix: "office-bridge-demo-" }), "Sales.xlsx"),
});
console.log(`\nThe workbook is in ${path}`);
console.log("Office was simulated: Microsoft's own office.js ran against a stand-in for Excel.");
