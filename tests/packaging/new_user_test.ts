// Needs Chromium, NSS's certutil, LibreOffice and git.
import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { ROOT, run } from "../../scripts/bundle.ts";
import { VERSION } from "../../src/protocol/version.ts";
import { startBridge, TestBridge } from "../support/bridge.ts";
import { browserPath, LOOPBACK_ONLY } from "../support/browser.ts";
import { attachWorkbook, sheetOf } from "../support/office.ts";

function freshAccount(env = {}) {
  const bridge = new TestBridge();
  Object.assign(bridge.env, {
    HOME: bridge.folder,
    XDG_CONFIG_HOME: "",
    XDG_DATA_HOME: "",
    PI_CODING_AGENT_DIR: "",
    CLAUDE_CONFIG_DIR: "",
    ...env,
  });
  return bridge;
}

Deno.test("Chromium accepts the HTTPS port after setup and only then, with no flag that ignores errors", async () => {
  await using bridge = await freshAccount().start();
  const opens = async () => {
    await using browser = await chromium.launch({
      executablePath: await browserPath(),
      args: LOOPBACK_ONLY,
      env: { HOME: bridge.folder },
    });
    const page = await browser.newPage();
    const outcomes = [];
    for (const host of ["localhost", "127.0.0.1"]) {
      outcomes.push(
        await page.goto(`https://${host}:${bridge.port + 100}/health`).then(
          (reply) => reply!.status(),
          ({ message }) => /ERR_CERT\w+/.exec(message)?.[0],
        ),
      );
      await page.waitForTimeout(200);
    }
    return outcomes;
  };
  const refused = Array(2).fill("ERR_CERT_AUTHORITY_INVALID");
  assert.deepEqual(await opens(), refused);
  const { code, stdout, stderr } = await bridge.cli(["setup", "--yes"]);
  assert.deepEqual([code, /Upload My Add-in/.test(stdout)], [0, true], stderr);
  assert.deepEqual([await opens(), (await bridge.cli(["doctor"])).code], [[200, 200], 0]);
  await bridge.cli(["uninstall", "--yes"]);
  await bridge.start();
  assert.deepEqual(await opens(), refused);
});

Deno.test("Microsoft's office-addin-manifest reads the manifest", async () => {
  await using bridge = await startBridge();
  const options = { cwd: bridge.folder };
  Deno.writeTextFileSync(
    join(bridge.folder, "manifest.xml"),
    await (await bridge.fetch("/manifest.xml")).text(),
  );
  await run("npm", ["install", "--prefix", ".", "--ignore-scripts", "office-addin-manifest@3.0.0"], options);
  const script =
    `require("office-addin-manifest").OfficeAddinManifest.readManifestFile("manifest.xml").then((read) => console.log(JSON.stringify(read)))`;
  const { hosts, permissions, officeAppType, version } = JSON.parse(
    (await run("node", ["-e", script], { ...options, env: { HOME: bridge.folder } })).trim().split("\n").at(
      -1,
    )!,
  );
  assert.deepEqual([hosts, permissions, officeAppType, version], [
    ["Workbook", "Document", "Presentation"],
    "ReadWriteDocument",
    "TaskPaneApp",
    `1.${VERSION}`,
  ]);
});

Deno.test("the blank files open in LibreOffice", async () => {
  await using bridge = await freshAccount({ OFFICE_BRIDGE_LAUNCHER: "true" }).start();
  for (
    const [op, name, kind] of [["excel.new_book", "a.xlsx", "calc"], ["word.new_doc", "b.docx", "writer"], [
      "powerpoint.new_pres",
      "c.pptx",
      "impress",
    ]]
  ) {
    await bridge.fails("timeout", op, { path: join(bridge.folder, name), wait_ms: 1 });
    const profile = `-env:UserInstallation=${pathToFileURL(join(bridge.folder, "profile"))}`;
    assert.match(
      await run("soffice", [profile, "--headless", "--convert-to", "pdf", name], { cwd: bridge.folder }),
      new RegExp(`${kind}_pdf_Export`),
    );
  }
});

Deno.test("an install from a git URL serves a call once its clone is gone", async () => {
  const root = await Deno.makeTempDir();
  const clone = join(root, "clone");
  await run("git", ["clone", "--quiet", pathToFileURL(ROOT).href, clone]);
  await run(Deno.execPath(), ["task", "install"], { cwd: clone, env: { DENO_INSTALL_ROOT: root } });
  await Deno.remove(clone, { recursive: true });
  await using bridge = await startBridge({ program: [join(root, "bin", "office-bridge")] });
  bridge.defer(() => Deno.remove(root, { recursive: true }));
  await attachWorkbook(bridge, sheetOf([[42]]));
  assert.deepEqual([
    await bridge.data("excel.get_cell", { cell: "A1" }),
    (await bridge.cli(["--version"])).stdout,
  ], [42, `${VERSION}\n`]);
});
