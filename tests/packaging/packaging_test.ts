import assert from "node:assert/strict";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { run } from "../../scripts/bundle.ts";
import { VERSION } from "../../src/protocol/version.ts";
import { startBridge } from "../support/bridge.ts";
import { attachWorkbook, sheetOf, withWorkbook } from "../support/office.ts";

const DIST = fileURLToPath(new URL("../../dist", import.meta.url));

Deno.test("the executable, alone in an empty folder, serves the pane, relays a call and shuts down", async () => {
  const folder = await Deno.makeTempDir();
  const executable = join(folder, "office-bridge");
  await Deno.copyFile(join(DIST, "office-bridge"), executable);
  await using bridge = await startBridge({ program: [executable] });
  bridge.defer(() => Deno.remove(folder, { recursive: true }));

  using client = Deno.createHttpClient({
    caCerts: [Deno.readTextFileSync(join(bridge.home, "certificates/authority.crt"))],
  });
  const page = await fetch(`https://localhost:${bridge.port + 100}/taskpane.html`, { client });
  assert.match(await page.text(), /taskpane\.js/);
  await attachWorkbook(bridge, sheetOf([[20]]));
  await bridge.data("excel.set_cell", { cell: "B1", value: "=A1+22" });
  assert.equal(await bridge.data("excel.get_cell", { cell: "B1" }), 42);
  await (await bridge.fetch("/shutdown", { method: "POST" })).text();
  assert.equal((await bridge.output!).code, 0);
});

Deno.test("the tarball, installed in an empty Node project, has types and edits a workbook", async () => {
  await using book = await withWorkbook();
  const options = { cwd: book.bridge.folder, env: book.bridge.env };
  Deno.writeTextFileSync(join(options.cwd, "package.json"), '{ "type": "module" }');
  await run("npm", ["install", join(DIST, `office-bridge-${VERSION}.tgz`), "typescript@5.9"], options);
  Deno.writeTextFileSync(
    join(options.cwd, "job.ts"),
    `import { connect, WouldOverwriteError } from "office-bridge";
    const { excel } = await connect();
    const report = await excel.writeCells({ start_cell: "A1", values: [[20, "=A1+22"]] });
    const written: number = report.cells_written;
    // @ts-expect-error: results have real types.
    const wrong: string = report.cells_written;
    // @ts-expect-error: so do arguments.
    await excel.getCell({ cel: "A1" }).catch(() => {});
    const book = await excel.bind((await excel.getTarget({ document: "Book.xlsx" }))?.doc_id);
    const refusal = await book.writeCells({ start_cell: "A1", values: [[1]] }).catch((error) => error);
    console.log(written, await book.getCell({ cell: "B1" }), refusal instanceof WouldOverwriteError);`,
  );
  await run("node", [
    "node_modules/typescript/bin/tsc",
    "job.ts",
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
  ], options);
  assert.equal(await run("node", ["job.js"], options), "2 42 true\n");
  assert.deepEqual(await book.values("A1:B1"), [[20, 42]]);
});
