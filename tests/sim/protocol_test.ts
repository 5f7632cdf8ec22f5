import assert from "node:assert/strict";
import { openOffice, openSheet, openWorkbook, plain } from "./harness.ts";
import { blankDocument } from "./mod.ts";
import { apiModel } from "./protocol/api_model.ts";
import { runBatch } from "./protocol/batch.ts";
import { HostCollection, HostObject } from "./protocol/host_object.ts";
import { Members } from "./protocol/members.ts";
import { References } from "./protocol/references.ts";
import { ActionType, PathType } from "./protocol/wire.ts";

const firstSheet = (workbook: Excel.Workbook) => workbook.worksheets.getFirst();

/** Calls a method that office.js has but the typings keep to themselves. */
function callInternal(object: object, method: string, argument: unknown): unknown {
  return Reflect.get(object, method).call(object, argument);
}

Deno.test("a failed batch keeps what it applied, its results and its traces", async () => {
  await using excel = await openSheet();
  await excel.run(async (workbook, context) => {
    const sheet = firstSheet(workbook).load("name");
    sheet.getRange("A1").values = [[1]];
    context.trace("first");
    workbook.worksheets.getItem("Missing");
    context.trace("second");
    sheet.getRange("B1").values = [[2]];
    const error: OfficeExtension.Error = await context.sync().then(() => assert.fail(), (error) => error);
    assert.equal(error.code, "ItemNotFound");
    assert.equal(error.debugInfo.errorLocation, "WorksheetCollection.getItem");
    assert.deepEqual(plain(error.traceMessages), ["first"]);
    assert.equal(sheet.name, "Data");
  });
  assert.deepEqual(await excel.read("A1:B1"), [[1, ""]]);
});

Deno.test("unknown, unimplemented and too-new members each fail with their own code", async () => {
  await using excel = await openWorkbook({}, { profile: "2021" });
  await assert.rejects(excel.run((workbook) => workbook.load("nmae")), { code: "InvalidArgument" });
  await assert.rejects(excel.run((workbook) => workbook.customXmlParts.load()), { code: "NotImplemented" });
  await assert.rejects(excel.run((workbook) => workbook.focus()), { code: "ApiNotFound" });
});

Deno.test("members newer than npm's office.js reach the host", async () => {
  await using excel = await openWorkbook();
  await excel.run((workbook) => workbook.application.activeWindow.activate());
  assert.ok(excel.document.stats.calledMembers.has("Window.activate"));

  await using word = await openOffice({ bytes: blankDocument(), name: "Letter.docx" });
  await word.pane.window.Word.run((context) => Promise.resolve(context.document.activate()));
  assert.ok(word.document.stats.calledMembers.has("Document.activate"));
});

Deno.test("selects reach through collections and navigation properties, with paging", async () => {
  await using excel = await openWorkbook({ sheets: ["One", { name: "Two", protected: true }, "Three"] });
  const { items } = await excel.run((workbook) =>
    workbook.worksheets.load({ select: "items/name,items/protection/protected", skip: 1, top: 1 })
  );
  assert.deepEqual(items.map(({ name, protection }) => [name, protection.protected]), [["Two", true]]);
  await excel.run(async (workbook, context) => {
    const range = await context.sync(workbook.getSelectedRange().load("worksheet/name"));
    assert.equal(range.worksheet.name, "One");
  });
});

Deno.test("objects outlive a sync, and null objects swallow what is asked of them", async () => {
  await using excel = await openSheet({ rows: [[7]] });
  const result = await excel.run(async (workbook, context) => {
    const range = firstSheet(workbook).getRange("A1").getResizedRange(0, 1);
    const missing = workbook.worksheets.getItemOrNullObject("Missing").load("name");
    missing.activate();
    await context.sync();
    await context.sync(range.load("values"));
    return [range.values, missing.isNullObject];
  });
  assert.deepEqual(result, [[[7, ""]], true]);
});

Deno.test("recursive loads, retrieve, update and ensureUnchanged are answered", async () => {
  await using excel = await openSheet({ rows: [[1]] });
  const cell = (workbook: Excel.Workbook) => firstSheet(workbook).getRange("A1");
  const loaded = await excel.run(async (workbook, context) => {
    const range = cell(workbook);
    context.loadRecursive(range, { Range: { select: "values", expand: "worksheet" }, Worksheet: "name" }, 2);
    await context.sync();
    return [range.values, range.worksheet.name];
  });
  assert.deepEqual(loaded, [[[1]], "Data"]);

  await excel.run((workbook) => callInternal(cell(workbook), "update", { values: [[2]] }));
  const retrieved = await excel.run((workbook) => callInternal(cell(workbook), "retrieve", "values"));
  assert.deepEqual(retrieved, { values: [[2]] });

  const ensure = (values: number[][]) =>
    excel.run((workbook) => callInternal(cell(workbook), "ensureUnchanged", { values }));
  await ensure([[2]]);
  await assert.rejects(ensure([[1]]), { code: "Conflict" });
});

Deno.test("items that Word cannot look up again travel as references", () => {
  class Paragraph extends HostObject {
    readonly text = "Hello";
  }
  class ParagraphCollection extends HostCollection<Paragraph> {
    readonly items = [new Paragraph()];
  }
  const members = new Members(apiModel("word"), { WordApi: "1.3" }, () => {});
  const scope = { root: new ParagraphCollection(), members, references: new References() };
  const loadText = (ObjectPathType: PathType, Name: string) =>
    runBatch({
      Actions: [{
        Id: 2,
        ActionType: ActionType.Query,
        Name: "",
        ObjectPathId: 1,
        QueryInfo: { Select: ["text"] },
      }],
      ObjectPaths: { 1: { Id: 1, ObjectPathType, Name } },
    }, scope);
  const answer = (Value: unknown) => ({ Results: [{ ActionId: 2, Value }], TraceIds: [] });
  assert.deepEqual(
    loadText(PathType.Root, ""),
    answer({ _Items: [{ Text: "Hello", _ReferenceId: "reference1" }] }),
  );
  assert.deepEqual(loadText(PathType.Reference, "reference1"), answer({ Text: "Hello" }));
});

Deno.test("statistics count the add-in's batches and not office.js's own", async () => {
  await using excel = await openSheet();
  await excel.read("A1");
  await excel.read("A2");
  const { stats } = excel.document;
  assert.equal(stats.roundTrips, 2);
  assert.ok(stats.responseBytes > 0 && stats.requestBytes > stats.largestRequestBytes);
  excel.document.resetStats();
  assert.deepEqual([stats.roundTrips, stats.calledMembers.size], [0, 0]);
});

Deno.test("a planned failure stops the chosen batch after the chosen number of writes", async () => {
  await using excel = await openSheet();
  excel.document.faults.failRoundTrip(2, { afterActions: 1, code: "Timeout" });
  await excel.read("A1");
  const writeTwice = excel.run((workbook) => {
    for (const address of ["A1", "B1"]) firstSheet(workbook).getRange(address).values = [["written"]];
  });
  await assert.rejects(writeTwice, { code: "Timeout" });
  excel.document.faults.failRoundTrip(1);
  await assert.rejects(excel.write("B1", "written"), { code: "GeneralException" });
  assert.deepEqual(await excel.read("A1:B1"), [["written", ""]]);
});

Deno.test("a failing member fails until it is mended", async () => {
  await using excel = await openSheet();
  const mend = excel.document.faults.failMember("Range.text", "AccessDenied");
  await assert.rejects(excel.read("A1", "text"), { code: "AccessDenied" });
  mend();
  assert.deepEqual(await excel.read("A1", "text"), [[""]]);
});

for (const applied of [false, true]) {
  Deno.test(`a batch held ${applied ? "after" : "before"} it runs stays so when the pane reloads`, async () => {
    await using excel = await openSheet();
    const hold = excel.document.faults.holdRoundTrip(1, { applied });
    excel.write("A1", 1);
    await hold.reached;
    await excel.pane.reload();
    await excel.pane.window.Office.onReady();
    hold.release();
    assert.deepEqual(await excel.read("A1"), [[applied ? 1 : ""]]);
  });
}

Deno.test("a held batch completes on release, and latency delays each batch", async () => {
  await using excel = await openSheet();
  const hold = excel.document.faults.holdRoundTrip(1);
  const writing = excel.write("A1", 1);
  await hold.reached;
  hold.release();
  await writing;
  excel.document.latencyMs = 40;
  const start = performance.now();
  assert.deepEqual(await excel.read("A1"), [[1]]);
  assert.ok(performance.now() - start > 30);
});

Deno.test("cell-edit mode refuses a batch unless it asked to wait", async () => {
  await using excel = await openSheet();
  excel.document.editingCell = true;
  await assert.rejects(excel.write("A1", 1), { code: "InvalidOperationInCellEditMode" });
  const waiting = excel.pane.window.Excel.run({ delayForCellEdit: true }, (context) => {
    firstSheet(context.workbook).getRange("B1").values = [[2]];
    return context.sync();
  });
  await new Promise((resolve) => setTimeout(resolve, 20));
  excel.document.editingCell = false;
  await waiting;
  assert.deepEqual(await excel.read("A1:B1"), [["", 2]]);
});

Deno.test("Excel on the web refuses requests and responses over 5 MB", async () => {
  await using excel = await openWorkbook({}, { profile: "web" });
  const rows = (count: number) => Array.from({ length: count }, () => ["x".repeat(30_000)]);
  await assert.rejects(excel.write("A1:A200", rows(200)), { code: "RequestPayloadSizeLimitExceeded" });
  await excel.write("A1:A100", rows(100));
  await excel.write("A101:A200", rows(100));
  await assert.rejects(excel.read("A1:A200"), { code: "ResponsePayloadSizeLimitExceeded" });
});
