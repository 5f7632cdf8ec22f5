import assert from "node:assert/strict";
import { blankWorkbook, openDocument } from "../sim/mod.ts";
import { startBridge } from "../support/bridge.ts";
import { launchBrowser, securePageUrl } from "../support/browser.ts";
import { sheetOf } from "../support/office.ts";

Deno.test("in Chromium the pane loads over HTTPS under its policy, connects over wss and answers calls", async () => {
  await using bridge = await startBridge();
  const name = "<img src=x onerror=alert(1)>.xlsx";
  const document = await openDocument({ name, bytes: blankWorkbook(sheetOf([[20]])) });
  bridge.defer(() => document.close());
  const page = await (await launchBrowser(bridge)).newPage();
  const [problems, sockets]: string[][] = [[], []];
  page.on("pageerror", ({ message }) => problems.push(message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("websocket", (socket) => sockets.push(socket.url()));
  await document.attachTo(page);

  const response = await page.goto(securePageUrl(bridge));
  assert.match(response!.headers()["content-security-policy"], /default-src 'none'/);
  await page.getByText("Connected", { exact: true }).waitFor();
  assert.equal(await page.locator("h1").textContent(), name);
  assert.match(sockets[0], /^wss:\/\/localhost:/);
  await bridge.data("excel.set_cell", { cell: "B1", value: "=A1+22" });
  assert.equal(await bridge.data("excel.get_cell", { cell: "B1" }), 42);
  assert.deepEqual(problems, []);

  await page.evaluate(
    `document.body.append(Object.assign(document.createElement("script"), { text: "window.ran = 1" }))`,
  );
  assert.equal(await page.evaluate("window.ran"), undefined);

  await bridge.kill();
  await page.getByText("Not connected").first().waitFor();
  await bridge.start();
  await page.getByText("Connected", { exact: true }).waitFor();
  assert.equal(await bridge.data("excel.get_cell", { cell: "B1" }), 42);
});
