import assert from "node:assert/strict";
import { blankDocument, blankPresentation } from "../sim/mod.ts";
import { startBridge, type TestBridge } from "../support/bridge.ts";
import { attach, attachWorkbook, openWindow, sheetOf } from "../support/office.ts";
import { attachScripted, fileNamed } from "../support/scripted_pane.ts";
import { pause, until } from "../support/wait.ts";

const listed = (bridge: TestBridge) => bridge.data("office.list_documents");
const idOf = async (bridge: TestBridge, name: string) =>
  (await listed(bridge)).find((each) => each.name === name)?.id;
const reached = (bridge: TestBridge, targeting = {}) =>
  bridge.data("excel.get_cell", { cell: "A1", ...targeting });

function hasFocus(bridge: TestBridge, name: string) {
  return until(
    async () => (await listed(bridge)).some((each) => each.name === name && each.focused),
    `focus on ${name}`,
  );
}

Deno.test("with three workbooks, one in two windows, and a Word document, every targeting rule holds", async (t) => {
  await using bridge = await startBridge();
  const open = (name: string) =>
    attachWorkbook(bridge, sheetOf([[name]]), { name, url: `C:\\Work\\${name}` });
  const [budget, sales, twice] = [
    await open("Budget.xlsx"),
    await open("Sales 2031.xlsx"),
    await open("Twice.xlsx"),
  ];
  const secondWindow = await openWindow(bridge, twice.document);
  const word = await attach(bridge, { name: "Letter.docx", bytes: blankDocument() });
  const [budgetId, salesId] = [await idOf(bridge, "Budget.xlsx"), await idOf(bridge, "Sales 2031.xlsx")];
  const read = { cell: "A1" };

  await t.step("the list has ids and window counts, and no paths", async () => {
    const all = await listed(bridge);
    assert.deepEqual(all.map(({ id: _, ...rest }) => rest), [
      { name: "Budget.xlsx", host: "excel", focused: false, windows: 1 },
      { name: "Sales 2031.xlsx", host: "excel", focused: false, windows: 1 },
      { name: "Twice.xlsx", host: "excel", focused: false, windows: 2 },
      { name: "Letter.docx", host: "word", focused: false, windows: 1 },
    ]);
    assert.match(all.map(({ id }) => id).join(" "), /^(book[0-9a-f]{16} ){3}doc[0-9a-f]{16}$/);
  });

  await t.step("without focus a call must name its document, unless its host has only one", async () => {
    await bridge.fails(
      "ambiguous_target",
      "excel.get_cell",
      read,
      new RegExp(`"Budget.xlsx" \\(${budgetId}\\).*Sales`),
    );
    await bridge.fails(
      "ambiguous_target",
      "excel.get_cell",
      { ...read, document: "Twice.xlsx" },
      /2 windows/,
    );
    assert.equal(await bridge.data("excel.get_target"), null);
    assert.equal((await bridge.data("word.get_target")).name, "Letter.docx");
  });

  await t.step(
    "an id or a whole name in any case finds it; part of a name or another host's does not",
    async () => {
      for (
        const targeting of [{ document: salesId }, { doc_id: salesId }, { document: "#sales 2031.XLSX" }]
      ) {
        assert.equal(await reached(bridge, targeting), "Sales 2031.xlsx");
      }
      for (
        const targeting of [{ document: "Sales" }, { document: "Letter.docx" }, { doc_id: "Budget.xlsx" }]
      ) {
        await bridge.fails(
          "target_not_found",
          "excel.get_cell",
          { ...read, ...targeting },
          /Attached: "Budget.xlsx"/,
        );
      }
    },
  );

  await t.step("selecting, activating and entering the pane each take the focus, one per host", async () => {
    budget.pane.userSelects("B2");
    await hasFocus(bridge, "Budget.xlsx");
    assert.equal(await reached(bridge), "Budget.xlsx");
    sales.pane.userActivates();
    await hasFocus(bridge, "Sales 2031.xlsx");
    word.pane.userSelects();
    await hasFocus(bridge, "Letter.docx");
    assert.equal(await reached(bridge, { document: "active" }), "Sales 2031.xlsx");
    secondWindow.userEntersPane();
    await hasFocus(bridge, "Twice.xlsx");
    assert.equal(await reached(bridge, { document: "twice.xlsx" }), "Twice.xlsx");
    assert.deepEqual((await bridge.get("/health")).panes.map(({ focused }) => focused), [
      false,
      false,
      false,
      true,
      true,
    ]);
  });

  await t.step("a selection that moves during or just after a write does not take the focus", async () => {
    const hold = budget.document.faults.holdRoundTrip(2);
    const writing = bridge.data("excel.set_cell", { cell: "C1", value: 1, document: budgetId });
    await hold.reached;
    budget.pane.userSelects("C1");
    await pause(50);
    hold.release();
    await writing;
    budget.pane.userSelects("C2");
    await pause(400);
    assert.equal(await reached(bridge), "Twice.xlsx");
  });

  await t.step("expected_target binds a write, and every key must match", async () => {
    const set = (more: object) => ({ cell: "B1", value: "here", ...more });
    const expected_target = { doc_id: budgetId, name: "Budget.xlsx", path: "C:\\Work\\Budget.xlsx" };
    const { resource_id } = await bridge.call("excel.set_cell", set({ expected_target }));
    assert.equal(resource_id, `excel:book:${budgetId}`);
    await bridge.fails(
      "target_not_found",
      "excel.set_cell",
      set({ expected_target: { ...expected_target, name: "Twice.xlsx" } }),
    );
    await bridge.fails("target_not_found", "excel.set_cell", set({ expected_target, document: salesId }));
    await bridge.fails("target_not_found", "excel.set_cell", set({ expected_target, document: "active" }));
    await bridge.fails("invalid_argument", "excel.set_cell", set({ expected_target: {} }));
    await bridge.fails("invalid_argument", "excel.set_cell", set({ expected_target: { title: "x" } }));
    const cells = [budgetId, salesId, "Twice.xlsx"].map((document) =>
      reached(bridge, { cell: "B1", document })
    );
    assert.deepEqual(await Promise.all(cells), ["here", null, null]);
  });

  await t.step("activate moves the target and raises the window, or hands the target back", async () => {
    assert.deepEqual(await bridge.data("excel.activate", { doc_id: budgetId }), { raised: true });
    assert.ok(budget.document.stats.calledMembers.has("Window.activate"));
    sales.document.faults.failMember("Window.activate");
    await bridge.fails("host_operation", "excel.activate", { doc_id: salesId });
    const path = "C:\\Work\\Budget.xlsx";
    assert.deepEqual(await bridge.data("excel.get_target"), {
      app: "excel",
      doc_id: budgetId,
      name: "Budget.xlsx",
      path,
    });
    const docs = await bridge.data("excel.list_docs");
    assert.deepEqual([docs[budgetId], docs[salesId].active], [
      { name: "Budget.xlsx", path, active: true },
      false,
    ]);
    assert.deepEqual(await bridge.data("word.activate", { document: "Letter.docx" }), { raised: true });
  });

  await t.step("closing one pane fails its own call and disturbs no other", async () => {
    const holds = [budget, sales].map(({ document }) => document.faults.holdRoundTrip(1));
    const [staying, closing] = [budgetId, salesId].map((document) =>
      bridge.call("excel.get_cell", { ...read, document })
    );
    await Promise.all(holds.map(({ reached }) => reached));
    await sales.pane.close();
    assert.match((await closing).error, /disconnected during the call/);
    holds.forEach((hold) => hold.release());
    assert.equal((await staying).data, "Budget.xlsx");
  });
});

Deno.test("where Office cannot raise a window, activate still moves the target and says why", async () => {
  await using bridge = await startBridge();
  await attachWorkbook(bridge, {}, { name: "Old.xlsx", profile: "2021" });
  await attachWorkbook(bridge, {}, { name: "Other.xlsx" });
  await attach(bridge, { name: "Deck.pptx", bytes: blankPresentation() });
  const { raised, reason } = await bridge.data("excel.activate", { document: "Old.xlsx" });
  assert.equal(raised, false);
  assert.match(reason, /ExcelApiDesktop 1\.1/);
  assert.equal((await bridge.data("excel.get_target")).name, "Old.xlsx");
  assert.equal((await bridge.data("ppt.activate", { document: "Deck.pptx" })).raised, false);
});

Deno.test("the id and history outlast a reload, the first save, Save As and a restart; the original gets a new id", async () => {
  await using bridge = await startBridge();
  const { document, pane } = await attachWorkbook(bridge, {}, { name: "Book1", host: "excel", url: null });
  const other = await attachWorkbook(bridge, {}, { name: "Book1", host: "excel", url: null });
  const [{ id }, second] = await listed(bridge);
  assert.notEqual(second.id, id);
  await bridge.fails("ambiguous_target", "excel.get_cell", { cell: "A1", document: "Book1" });
  await other.pane.close();
  await bridge.data("excel.set_cell", { cell: "A1", value: 1, doc_id: id });
  const isBackAs = (name: string) =>
    until(async () => await idOf(bridge, name) === id, `${name} to have the id`);

  await pane.reload();
  await isBackAs("Book1");
  document.saveAs("C:\\Work\\First.xlsx");
  await isBackAs("First.xlsx");
  await bridge.kill();
  document.saveAs("https://files.example/Shared%20Documents/Second%20+1.xlsx?token=secret");
  await pause(2200);
  await bridge.start();
  await isBackAs("Second +1.xlsx");
  assert.doesNotMatch((await bridge.data("excel.get_target")).path, /secret/);
  await bridge.data("excel.workbook_history", { action: "restore" });
  assert.equal(await reached(bridge), null);

  await attachWorkbook(bridge, {}, { name: "First.xlsx", url: "C:\\Work\\First.xlsx" });
  assert.notEqual(await idOf(bridge, "First.xlsx"), id);
});

Deno.test("focus follows prompts, ends when given up, and returns with a reconnecting pane", async () => {
  await using bridge = await startBridge();
  const a = await attachScripted(bridge, "a.xlsx", { paneId: "pane-a" });
  const b = await attachScripted(bridge, "b.xlsx");
  assert.equal(await reached(bridge, { document: "hash-of-b.xlsx" }), "b.xlsx");
  await a.tell({ type: "user_message", text: "hello" });
  await b.focus(false);
  await a.tell({ type: "pane_state", visible: false });
  assert.equal(await reached(bridge), "a.xlsx");

  const again = await attachScripted(bridge, "a.xlsx", { paneId: "pane-a" });
  await a.closed;
  assert.equal(await reached(bridge), "a.xlsx");
  await again.focus(false);
  await bridge.fails("ambiguous_target", "excel.get_cell", { cell: "A1" });
});

Deno.test("a waiting call stays with its document when the focus moves", async () => {
  await using bridge = await startBridge();
  const [a, b] = [await attachScripted(bridge, "a.xlsx"), await attachScripted(bridge, "b.xlsx")];
  await a.focus();
  a.answer = undefined;
  const calls = [1, 2].map((value) => bridge.data("excel.set_cell", { cell: "A1", value }));
  const first = await a.next("tool_call");
  await pause(100);
  await b.focus();
  a.answer = () => ({});
  a.reply(first);
  await Promise.all(calls);
  assert.deepEqual([a.calls.length, b.calls.length], [2, 0]);
});

Deno.test("a window that has not followed a Save As is another document until it does", async () => {
  await using bridge = await startBridge();
  const [first, second] = [
    await attachScripted(bridge, "old.xlsx"),
    await attachScripted(bridge, "old.xlsx"),
  ];
  const id = await idOf(bridge, "old.xlsx");
  const renamed = { type: "document_changed", document: fileNamed("new.xlsx") };
  await first.tell(renamed);
  assert.equal(await idOf(bridge, "new.xlsx"), id);
  assert.notEqual(await idOf(bridge, "old.xlsx"), id);
  await second.tell(renamed);
  assert.deepEqual(await listed(bridge), [{
    id,
    name: "new.xlsx",
    host: "excel",
    focused: false,
    windows: 2,
  }]);
});

Deno.test("while the focused document's pane reloads, the other is not taken for the only one", async () => {
  await using bridge = await startBridge();
  await attachScripted(bridge, "other.xlsx");
  const attachMeant = () => attachScripted(bridge, "meant.xlsx", { paneId: "kept across reloads" });
  const leave = async (pane) => {
    await pane.close();
    await until(async () => await bridge.paneCount() === 1);
  };
  const first = await attachMeant();
  await first.focus();
  await leave(first);
  const reading = bridge.data("excel.get_cell", { cell: "A1" });
  assert.equal(await bridge.data("excel.get_cell", { cell: "A1", document: "other.xlsx" }), "other.xlsx");
  const second = await attachMeant();
  assert.equal(await reading, "meant.xlsx");

  await leave(second);
  assert.equal(await bridge.data("excel.get_cell", { cell: "A1" }), "other.xlsx");
});
