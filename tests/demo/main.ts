// The main job, end to end: HTTP → bridge → the real add-in → Microsoft's office.js → simulated Excel.
import { join } from "node:path";
import open from "open";
import { table } from "../../src/cli/readable.ts";
import { PROGRAM, startBridge } from "../support/bridge.ts";
import { attachWorkbook } from "../support/office.ts";
import { serveLivePage } from "./live_page.ts";

await using bridge = await startBridge();
const { document, pane } = await attachWorkbook(bridge, { sheets: ["Report"] }, { name: "Sales.xlsx" });
console.log(`A bridge is listening on ${bridge.url}, with Sales.xlsx open in simulated Excel.`);

async function call(id: string, args: object) {
  const { ok, data, error, stats } = await bridge.call(id, args, { client: "Demo script" });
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

if (Deno.args.includes("--open")) {
  await pane.close();
  const url = serveLivePage(bridge, document);
  await bridge.cli(["install", "pi"], { env: { PI_CODING_AGENT_DIR: bridge.folder } });
  console.log(`\nThe workbook and the real pane are at ${url}`);
  console.log(
    `To chat there:  pi --no-extensions -e ${join(bridge.folder, "extensions", "office-bridge.js")}`,
  );
  const call = `npx -y deno@${Deno.version.deno} run -A ${
    PROGRAM.at(-1)
  } call excel.set_cell --cell D2 --value 500`;
  console.log(
    `To change it:   OFFICE_BRIDGE_HOME=${bridge.home} ${call} --port ${bridge.port}\nCtrl+C ends the demo.`,
  );
  // The address is printed, so a machine with no browser to launch loses nothing.
  await open(url).catch(() => {});
  await new Promise<void>((resolve) => Deno.addSignalListener("SIGINT", resolve));
  await bridge[Symbol.asyncDispose]();
  Deno.exit();
}
