import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { chromium } from "playwright-core";
import { run } from "../../scripts/bundle.ts";
import { blankDocument } from "../sim/mod.ts";
import { startBridge } from "../support/bridge.ts";
import { browserPath, LOOPBACK_ONLY } from "../support/browser.ts";
import { until } from "../support/wait.ts";

Deno.test("the demo calculates, undoes and exports, and the sim task opens that file without writing to it", async () => {
  const output = await run(Deno.execPath(), ["run", "-A", "tests/demo/main.ts"]);
  assert.deepEqual([...output.matchAll(/Total.* (\d+)$/gm)].map(([, total]) => total), [
    "8030",
    "253550",
    "8030",
  ]);
  assert.match(output, /Office was simulated/);
  const [, path] = /The workbook is in (.*)/.exec(output)!;
  const [exported, letter] = [Deno.readFileSync(path), join(dirname(path), "Letter.docx")];
  Deno.writeFileSync(letter, blankDocument());

  await using bridge = await startBridge();
  const args = ["run", "-A", "tests/sim/main.ts", path, letter, "--profile", "2021", "--latency", "5"];
  const sim = new Deno.Command(Deno.execPath(), { args, env: bridge.env, stdout: "null" }).spawn();
  bridge.defer(() => Deno.remove(dirname(path), { recursive: true }));
  bridge.defer(() => Promise.resolve(sim.kill()).then(() => sim.status));
  await until(async () => await bridge.paneCount() === 2);
  await bridge.data("excel.set_cell", { cell: "D2", value: 0 });
  assert.equal(await bridge.data("excel.get_cell", { cell: "F5" }), 5090);
  assert.equal((await bridge.data("excel.get_capabilities")).requirement_sets.ExcelApi, "1.14");
  assert.deepEqual(Deno.readFileSync(path), exported);
});

Deno.test("demo --open shows the live workbook beside the real pane, whose Redo changes it", async () => {
  const args = ["run", "-A", "tests/demo/main.ts", "--open"];
  // `true` stands in for the user's browser.
  const demo = new Deno.Command(Deno.execPath(), { args, env: { BROWSER: "true" }, stdout: "piped" }).spawn();
  let output = "";
  const reading = demo.stdout.pipeThrough(new TextDecoderStream()).pipeTo(
    new WritableStream({ write: (text) => void (output += text) }),
  );
  try {
    const [url] = await until(
      () => output.includes("Ctrl+C") && /http:\S+key=\w+/.exec(output),
      "the address",
      60_000,
    );
    await using browser = await chromium.launch({ executablePath: await browserPath(), args: LOOPBACK_ONLY });
    const page = await browser.newPage({ viewport: { width: 940, height: 520 } });
    await page.goto(url);
    const pane = page.frameLocator("iframe");
    await page.getByRole("cell", { name: "8030" }).waitFor();
    await pane.getByRole("tab", { name: "Activity" }).click();
    await pane.getByRole("button", { name: /^Changes Fill formula/ }).click();
    await pane.getByRole("cell", { name: "=D4*E4" }).waitFor();
    const folder = Deno.env.get("SCREENSHOTS");
    if (folder) await page.screenshot({ path: join(folder, "demo.png") });
    await pane.getByRole("button", { name: /^Redo/ }).click();
    await page.getByRole("cell", { name: "253550" }).waitFor();
  } finally {
    demo.kill("SIGINT");
    await Promise.all([demo.status, reading]);
  }
});
