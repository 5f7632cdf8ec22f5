import assert from "node:assert/strict";
import { blankPresentation, openDocument } from "../sim/mod.ts";
import { startBridge } from "../support/bridge.ts";
import { launchBrowser, securePageUrl } from "../support/browser.ts";
import { until } from "../support/wait.ts";
import { CHART, PNG, THREE } from "./deck.ts";

Deno.test("a browser's own XML parser and serializer rewrite and restore slides", async () => {
  await using bridge = await startBridge();
  const document = await openDocument({ name: "Deck.pptx", bytes: blankPresentation(THREE) });
  bridge.defer(() => document.close());
  const page = await (await launchBrowser(bridge)).newPage();
  await document.attachTo(page);
  await page.goto(securePageUrl(bridge));
  await until(async () => await bridge.paneCount() > 0, "the pane to attach");
  const ppt = (op: string, args = {}) => bridge.data(`powerpoint.${op}`, { slide_index: 3, ...args });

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
