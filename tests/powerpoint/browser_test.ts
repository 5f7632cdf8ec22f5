import assert from "node:assert/strict";
import { blankPresentation, openDocument } from "../sim/mod.ts";
import { startBridge, type TestBridge } from "../support/bridge.ts";
import { launchBrowser, securePageUrl } from "../support/browser.ts";
import { until } from "../support/wait.ts";
import { CHART, PNG, THREE } from "./deck.ts";

async function openInBrowser(bridge: TestBridge) {
  const document = await openDocument({ name: "Deck.pptx", bytes: blankPresentation(THREE) });
  bridge.defer(() => document.close());
  const page = await (await launchBrowser(bridge)).newPage();
  await document.attachTo(page);
  await page.goto(securePageUrl(bridge));
  await until(async () => await bridge.paneCount() > 0, "the pane to attach");
  const ppt = (op: string, args = {}) => bridge.data(`powerpoint.${op}`, { slide_index: 3, ...args });
  return { page, ppt };
}

Deno.test("a browser's own XML parser and serializer rewrite and restore slides", async () => {
  await using bridge = await startBridge();
  const { ppt } = await openInBrowser(bridge);

  const original = await ppt("read_slide");
  await ppt("add_chart", CHART);
  await ppt("add_image", { base64: PNG, alt_text: "é & <b>" });
  await ppt("notes", { text: " 日本語 & <b>" });
  const { shapes: [, chart, image], notes } = await ppt("read_slide");
  assert.deepEqual([chart.chart, chart.placeholder, image.alt_text, notes], [
    CHART,
    "content",
    "é & <b>",
    " 日本語 & <b>",
  ]);
  for (let writes = 3; writes > 0; writes--) {
    await bridge.data("powerpoint.presentation_history", { action: "restore" });
  }
  assert.deepEqual(await ppt("read_slide"), original);
});

Deno.test("the pane shows what each kind of write changed, and goes to its slide", async () => {
  await using bridge = await startBridge();
  const { page, ppt } = await openInBrowser(bridge);
  await page.getByRole("tab", { name: /Activity/ }).click();
  const writes: [string, object, RegExp, number][] = [
    ["notes", { slide_index: 2, text: "Newer" }, /Slide 2.*Second notes.*Newer/s, 2],
    ["add_text_box", { text: "Boxed" }, /Slide 3.*Boxed/s, 3],
    ["replace_text", { slide_index: 1, find: "One", replace: "Uno" }, /Slide 1.*One.*Uno/s, 1],
    ["slides", { action: "move", position: 2 }, /Slide number.*3.*2/s, 2],
  ];
  for (const [n, [op, args, shown, slide]] of writes.entries()) {
    await ppt(op, args);
    await page.locator("li.entry").nth(n).waitFor();
    const entry = page.locator("li.entry").first();
    await entry.getByRole("button", { name: /^Changes/ }).click();
    await until(async () => shown.test(await entry.textContent()), `the changes of ${op}`);
    await entry.getByRole("button", { name: /^Go to/ }).click();
    await until(
      async () => (await bridge.data("powerpoint.get_selection")).slides[0] === slide,
      `slide ${slide}`,
    );
  }
});
