import assert from "node:assert/strict";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Browser, Page } from "playwright-core";
import { blankWorkbook, openDocument } from "../sim/mod.ts";
import type { TestBridge } from "./bridge.ts";
import { securePageUrl } from "./browser.ts";
import type { WorkbookPlan } from "./office.ts";

const AXE = Deno.readTextFileSync(fileURLToPath(import.meta.resolve("axe-core/axe.min.js")));

interface PaneSetup {
  name?: string;
  plan?: WorkbookPlan;
  key?: string;
  /** Runs before the page loads. */
  prepare?(page: Page): Promise<unknown>;
}

/** The real pane in a 320 px page, in a simulated workbook. */
export async function openBrowserPane(
  bridge: TestBridge,
  browser: Browser,
  { name = "Budget.xlsx", plan, key, prepare }: PaneSetup = {},
) {
  const document = await openDocument({
    name,
    host: "excel",
    bytes: blankWorkbook(plan ?? { sheets: ["Sheet1"] }),
  });
  bridge.defer(() => document.close());
  const page = await browser.newPage({ viewport: { width: 320, height: 640 } });
  const problems: string[] = [];
  page.on("pageerror", ({ message }) => problems.push(message));
  await document.attachTo(page);
  await prepare?.(page);
  await page.goto(securePageUrl(bridge, key));

  const pane = {
    document,
    page,
    problems,
    message: page.getByRole("textbox", { name: "Message" }),
    button: (name: string | RegExp) => page.getByRole("button", { name }).first(),
    sees: (text: string | RegExp) => page.getByText(text).first().waitFor(),
    isIn: (state: string) => page.locator("header").getByText(state, { exact: true }).waitFor(),
    openTab: (name: string) => page.getByRole("tab", { name }).click(),

    async say(text: string) {
      await page.locator(".composer .agent:not(:empty)").waitFor();
      await pane.message.fill(text);
      await pane.message.press("Enter");
    },

    /** In both themes: axe-core finds nothing and nothing overflows. SCREENSHOTS names a folder for pictures. */
    async audit(state: string) {
      for (const colorScheme of ["light", "dark"] as const) {
        await page.emulateMedia({ colorScheme });
        await page.locator(`html[data-theme=${colorScheme}]`).waitFor();
        const folder = Deno.env.get("SCREENSHOTS");
        if (folder) await page.screenshot({ path: join(folder, `${state}-${colorScheme}.png`) });
        const { violations } = await page.evaluate(`${AXE}; axe.run()`);
        assert.deepEqual(
          violations.map(({ id, nodes }) => `${state}, ${colorScheme}: ${id} at ${nodes[0].html}`),
          [],
        );
        const overflowing =
          `[...document.querySelectorAll("html, .content")].some((each) => each.scrollWidth > each.clientWidth)`;
        assert.equal(await page.evaluate(overflowing), false, state);
      }
      assert.deepEqual(problems, []);
    },
  };
  if (!key && !prepare) await pane.isIn("Connected");
  return pane;
}
