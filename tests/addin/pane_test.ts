import assert from "node:assert/strict";
import { join } from "node:path";
import { gzipSync } from "fflate";
import { startBridge } from "../support/bridge.ts";
import { launchBrowser } from "../support/browser.ts";
import { openBrowserPane } from "../support/browser_pane.ts";
import { sheetOf } from "../support/office.ts";
import { attachAgent } from "../support/scripted_agent.ts";
import { until } from "../support/wait.ts";

const REPLY = `## Totals
Revenue is **8,030**, from \`=SUM(F2:F4)\`. See [the notes](https://example.com/notes).

| Product | Revenue |
| --- | --: |
| Kettle | 2,940 |

- One &amp; two
  1. Nested

<img src="https://example.com/a.png" onerror="window.ran=1"> ![chart](https://example.com/b.png) [bad](javascript:window.ran=1)`;

Deno.test("chat", async (t) => {
  await using bridge = await startBridge();
  const pane = await openBrowserPane(bridge, await launchBrowser(bridge));
  const { page } = pane;
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));

  await t.step("with no Pi it says how to start one and keeps the text, across a reload too", async () => {
    await pane.message.fill("Total the revenue");
    await pane.message.press("Enter");
    await pane.sees("office-bridge install pi");
    await pane.audit("chat-no-pi");
    await page.reload();
    assert.equal(await pane.message.inputValue(), "Total the revenue");
    await pane.isIn("Connected");
  });

  const agent = await attachAgent(bridge);
  await t.step(
    "a prompt carries the selection, and the reply streams in with its tools, as inert Markdown",
    async () => {
      await agent.report({ type: "model", model: "large-2" });
      await pane.sees("Pi in reports · large-2");
      await pane.message.press("Enter");
      const { key, text, selection } = await agent.next("prompt");
      assert.deepEqual([text, selection, await pane.message.inputValue()], [
        "Total the revenue",
        "Sheet1!A1",
        "",
      ]);
      const tool = (callId: string, name: string, status: string, summary?: string) => ({
        type: "tool",
        key,
        callId,
        tool: `office_excel_${name}`,
        status,
        summary,
      });
      await agent.report(
        { type: "started", key },
        tool("1", "read_range", "start", "A1:F5"),
        tool("1", "read_range", "end"),
      );
      await agent.report(
        tool("2", "write_cells", "start", "F5"),
        tool("2", "write_cells", "error", "WouldOverwriteError: F5 is in use."),
      );
      await agent.report(tool("3", "set_cell", "start", "F5"));
      await pane.sees("Working…");
      await pane.audit("chat-working");

      await agent.report(tool("3", "set_cell", "end"), { type: "delta", key, text: REPLY }, {
        type: "final",
        key,
        text: REPLY,
        outcome: "done",
      });
      await page.getByRole("cell", { name: "2,940" }).waitFor();
      assert.deepEqual(
        await page.locator(".markdown a").evaluateAll((links) => links.map(({ href }) => href)),
        ["https://example.com/notes"],
      );
      await pane.sees("One & two");
      await pane.sees("<img src=");
      assert.deepEqual([await page.locator("img").count(), await page.evaluate("window.ran")], [
        0,
        undefined,
      ]);
      assert.deepEqual(requests.filter((url) => url.includes("example.com")), []);
      await pane.audit("chat-reply");
    },
  );

  await t.step("with several Pis the user chooses one, and Stop reaches it", async () => {
    const second = await attachAgent(bridge, "scratch");
    await page.getByRole("combobox", { name: "Talking to" }).selectOption(second.id);
    await pane.say("Now chart it");
    const { key } = await second.next("prompt");
    await pane.button("Stop").click();
    assert.equal((await second.next("stop")).key, key);
    await second.report({ type: "final", key, text: "", outcome: "stopped" });
    await pane.sees("Stopped.");
    await pane.audit("chat-stopped");
    assert.deepEqual(agent.orders, []);
    second.close();
    await pane.sees("Pi in reports · large-2");
  });

  await t.step("losing the bridge mid-reply is said plainly, and the prompt can be sent again", async () => {
    await pane.say("Sort by revenue");
    await agent.report({ type: "delta", key: (await agent.next("prompt")).key, text: "Sorting by" });
    await pane.message.fill("half a thought");
    await bridge.kill();
    await pane.sees("The connection to the bridge was lost.");
    await pane.sees("No bridge is running");
    await pane.audit("chat-offline");
    await bridge.start();
    await page.getByRole("button", { name: "Send again" }).last().click();
    assert.deepEqual([(await agent.next("prompt")).text, await pane.message.inputValue()], [
      "Sort by revenue",
      "half a thought",
    ]);
  });
});

Deno.test("activity and modes", async (t) => {
  await using bridge = await startBridge();
  const pane = await openBrowserPane(bridge, await launchBrowser(bridge), {
    name: "Budget for the coming financial year.xlsx",
    plan: { sheets: ["First", ...sheetOf([["Rent", 1200]]).sheets] },
  });
  const { page } = pane;
  const cell = (cell: string) => bridge.data("excel.get_cell", { sheet: "Sheet1", cell });
  const write = { start_cell: "Sheet1!B1", values: [[1250, "=B1*12"]], allow_overwrite: true };

  await t.step("the tabs work from the keyboard", async () => {
    await page.getByRole("tab", { name: "Chat" }).focus();
    await page.keyboard.press("ArrowRight");
    await pane.sees("No changes yet");
    await pane.audit("activity-empty");
  });

  await t.step("a change shows who made it, what differs, and where it is", async () => {
    await bridge.data("excel.write_cells", write, { client: "mcp Claude Desktop" });
    await pane.sees("Claude Desktop");
    await pane.button(/^Changes/).click();
    await page.getByRole("row", { name: "B1 1200 1250" }).waitFor();
    await page.getByRole("row", { name: "C1 empty =B1*12" }).waitFor();
    await pane.button(/^Go to/).click();
    const selected =
      `Excel.run(async (c) => { const r = c.workbook.getSelectedRange().load("address"); await c.sync(); return r.address; })`;
    await until(async () => await page.evaluate(selected) === "Sheet1!B1:C1");
  });

  await t.step("Undo asks before overwriting a later edit, and can be redone", async () => {
    pane.document.userTypes("Sheet1", "B1", 1300);
    await pane.button(/^Undo/).click();
    await pane.sees("edited since");
    await pane.audit("activity-stale");
    await pane.button("Undo anyway").click();
    await pane.sees("Undone");
    assert.equal(await cell("B1"), 1200);
    await pane.audit("activity-undone");
    await pane.button(/^Redo/).click();
    await until(async () => await cell("B1") === 1300);
  });

  await t.step("in Ask the user sees what a write will do, and approves or denies it", async () => {
    await page.getByRole("radio", { name: "Ask" }).check();
    await pane.sees("You approve or deny");
    await until(() => Deno.readTextFile(join(bridge.home, "modes.json")).catch(() => ""));
    for (
      const [button, code, value] of [["Deny", "forbidden", 1300], ["Approve", undefined, 1250]] as const
    ) {
      const reply = bridge.call("excel.write_cells", write, { client: "pi" });
      await page.getByRole("region", { name: "Pi wants to make a change" }).getByRole("cell", {
        name: "=B1*12",
      }).waitFor();
      if (button === "Deny") await pane.audit("approval");
      await pane.button(button).click();
      assert.deepEqual([(await reply).error_code, await cell("B1")], [code, value]);
    }
  });

  await t.step("Read-only refuses clients, but not the user's own Undo", async () => {
    await page.getByRole("radio", { name: "Read-only" }).check();
    await pane.button(/^Undo/).click();
    await until(async () => await cell("B1") === 1300);
    await bridge.fails("forbidden", "excel.write_cells", write);
  });

  await t.step("2,000 entries are drawn a page at a time", async () => {
    await bridge.kill("SIGTERM");
    const folder = join(bridge.home, "history");
    const { name } = [...Deno.readDirSync(folder)].find(({ name }) => /^snap\w+\.json$/.test(name))!;
    const entry = JSON.parse(Deno.readTextFileSync(join(folder, name)));
    for (let n = 1000; n < 3000; n++) {
      Deno.writeTextFileSync(
        join(folder, `snap${n}.json`),
        JSON.stringify({ ...entry, id: `snap${n}`, sequence: n, summary: `Sheet1!A${n}` }),
      );
    }
    await bridge.start();
    await pane.sees("Sheet1!A2999");
    assert.equal(await page.locator(".entry").count(), 50);
    await pane.button(/^Show older \(19\d\d\)/).click();
    await pane.sees("Sheet1!A2900");
  });
});

Deno.test("the connection card", async (t) => {
  await using bridge = await startBridge({ args: ["--read-only"] });
  const browser = await launchBrowser(bridge);
  const pane = await openBrowserPane(bridge, browser);
  const { page } = pane;
  await pane.openTab("Connection");
  const finds = async (title: string | RegExp, on = pane) => {
    await on.button("Test connection").click();
    await on.page.getByRole("tabpanel").getByText(title).waitFor();
  };

  await t.step("a read-only bridge locks the mode, and tests as current", async () => {
    await pane.sees("started read-only");
    assert.ok(await page.getByRole("radio", { name: "Auto" }).isDisabled());
    await pane.sees(`https://localhost:${bridge.port + 100}`);
    await finds("The bridge is current");
    await pane.audit("connection");
  });

  await t.step("the switch needs no reload, and off outlasts one", async () => {
    const enabled = page.getByRole("switch", { name: /^Enabled/ });
    await enabled.uncheck();
    await until(async () => await bridge.paneCount() === 0);
    await page.reload();
    await pane.isIn("Switched off");
    await pane.openTab("Connection");
    await pane.audit("connection-off");
    await enabled.check();
    await until(async () => await bridge.paneCount() === 1);
  });

  await t.step("start with this document is Office's own setting", async () => {
    await page.getByRole("switch", { name: /^Start with this document/ }).check();
    await until(async () => await page.evaluate("Office.addin.getStartupBehavior()") === "Load");
  });

  await t.step("an outdated bridge, a silent one and a wrong key are told apart", async () => {
    await page.route(
      "**/health?*",
      (route) => route.fulfill({ json: { ok: true, service: "pi-office-bridge", serverVersion: "0.0.1" } }),
    );
    await finds(/The bridge is version 0\.0\.1.*update office-bridge/);
    await page.unroute("**/health?*");
    bridge.process!.kill("SIGSTOP");
    await finds("did not answer in time").finally(() => bridge.process!.kill("SIGCONT"));

    const stranger = await openBrowserPane(bridge, browser, { key: "another-key" });
    await stranger.sees("does not know this pane's key");
    await stranger.audit("wrong-key");
  });

  await t.step(
    "when the browser denies local network access the pane says so, and how to allow it",
    async () => {
      const blocked = await openBrowserPane(bridge, browser, {
        async prepare(page) {
          await page.route("**/health?*", (route) => route.abort("blockedbyclient"));
          await page.routeWebSocket(/./, (socket) => socket.close());
          await page.addInitScript(`navigator.permissions.query = async () => ({ state: "denied" })`);
        },
      });
      await blocked.sees(/The browser is blocking.*allow local network access/);
    },
  );

  await t.step("in each host the pane's scripts are at most 200 KB gzipped", async () => {
    const size = async (name: string) =>
      gzipSync(await (await fetch(`${bridge.url}/${name}.js`)).bytes()).length;
    for (const host of ["excel", "word", "powerpoint"]) {
      const bytes = await size("taskpane") + await size(host);
      assert.ok(bytes > 50_000 && bytes <= 200_000, `${host}: ${bytes} bytes`);
    }
  });
});
