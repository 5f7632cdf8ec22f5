import assert from "node:assert/strict";
import { chromium } from "playwright-core";
import { browserPath } from "../support/browser.ts";
import { openOffice, openWorkbook, servePage } from "./harness.ts";
import { blankWorkbook, openDocument, type SimulatedPane } from "./mod.ts";

const WORKBOOK = { name: "Book.xlsx", bytes: blankWorkbook({ sheets: [{ name: "Data", rows: [[42]] }] }) };

function next<T extends Event>(target: EventTarget, type: string): Promise<T> {
  return new Promise((resolve) =>
    target.addEventListener(type, (event) => resolve(event as T), { once: true })
  );
}

async function connect(pane: SimulatedPane): Promise<WebSocket> {
  const socket = new pane.window.WebSocket(`ws://${pane.window.location.host}/socket`);
  await next(socket, "open");
  return socket;
}

Deno.test("a page's sockets carry its origin, and a drop looks like a network fault", async () => {
  await using office = await openOffice(WORKBOOK);
  const socket = await connect(office.pane);
  socket.send("hello");
  assert.equal(
    (await next<MessageEvent>(socket, "message")).data,
    `hello from ${new URL(office.url).origin}`,
  );
  const closing = next<CloseEvent>(socket, "close");
  await office.pane.dropSockets();
  assert.equal((await closing).code, 1006);
  assert.equal(socket.readyState, WebSocket.CLOSED);
});

Deno.test("a reload keeps sessionStorage and nothing else, and another window starts without it", async () => {
  await using office = await openOffice(
    WORKBOOK,
    "sessionStorage.setItem('loads', +sessionStorage.getItem('loads') + 1)",
  );
  const socket = await connect(office.pane);
  const before = office.pane.window;
  await office.pane.reload();
  assert.notEqual(office.pane.window, before);
  assert.equal(socket.readyState, WebSocket.CLOSED);
  assert.equal(office.pane.window.sessionStorage.getItem("loads"), "2");
  assert.equal((await office.document.openPane(office.url)).window.sessionStorage.getItem("loads"), "1");
});

Deno.test({
  name: "closing a pane releases its timers, sockets and unanswered calls",
  sanitizeOps: true,
  sanitizeResources: true,
  async fn() {
    await using excel = await openWorkbook();
    let ticks = 0;
    await connect(excel.pane);
    new excel.pane.window.WebSocket(`ws://${excel.pane.window.location.host}/socket`);
    excel.document.latencyMs = 60_000;
    excel.read("A1");
    await new Promise((resolve) => setTimeout(resolve, 0));
    excel.pane.window.setInterval(() => ticks++, 1);
    await excel.pane.close();
    await new Promise((resolve) => setTimeout(resolve, 10));
    assert.equal(ticks, 0);
  },
});

Deno.test("uncaught errors and rejections are collected instead of ending the process", async () => {
  const script = "Promise.reject('rejected'); setTimeout(() => { throw 'timer'; }); throw 'script';";
  await using office = await openOffice(WORKBOOK, script);
  await new Promise((resolve) => setTimeout(resolve, 20));
  assert.deepEqual(office.pane.errors.toSorted(), ["rejected", "script", "timer"]);
});

Deno.test("a URL that is not on loopback is refused", async () => {
  await using office = await openOffice(WORKBOOK);
  // The server is this test's own; only the way its address is written makes it foreign.
  const foreign = office.url.replace("127.0.0.1", "0.0.0.0");
  await assert.rejects(office.document.openPane(foreign), /only reaches loopback/);
  await assert.rejects(office.pane.window.fetch(foreign), /only reaches loopback/);
  assert.throws(
    () => new office.pane.window.WebSocket(foreign.replace("http", "ws")),
    /only reaches loopback/,
  );
  await assert.rejects(office.document.openPane(`${office.url}missing`), /answered 404/);
});

Deno.test("the user's activation of the workbook and entry into the pane arrive as events", async () => {
  await using excel = await openWorkbook();
  const activated = Promise.withResolvers<Excel.WorkbookActivatedEventArgs>();
  await excel.run((workbook) =>
    void workbook.onActivated.add((event) => Promise.resolve(activated.resolve(event)))
  );
  excel.pane.userActivates();
  assert.equal((await activated.promise).type, "WorkbookActivated");
  const focused = next(excel.pane.window, "focus");
  excel.pane.userEntersPane();
  assert.equal((await focused).type, "focus");
});

Deno.test("Chromium runs office.js against the host under a strict policy, across a reload", async () => {
  await using server = servePage();
  await using document = await openDocument(WORKBOOK);
  await using browser = await chromium.launch({
    executablePath: await browserPath(),
  });
  const page = await browser.newPage();
  const problems: string[] = [];
  page.on("pageerror", ({ message }) => problems.push(message));
  const inspect = () =>
    page.evaluate(async () => {
      await Office.onReady();
      return await Excel.run(async (context) => {
        const range = context.workbook.getSelectedRange().load("values");
        context.workbook.focus();
        await context.sync();
        return [range.values, Office.context.document.url];
      });
    });

  await document.attachTo(page);
  await page.goto(server.url);
  assert.deepEqual((await inspect())[0], [[42]]);
  document.saveAs("/reports/Final.xlsx");
  await page.reload();
  assert.deepEqual(await inspect(), [[[42]], "/reports/Final.xlsx"]);
  assert.deepEqual(problems, []);
});
