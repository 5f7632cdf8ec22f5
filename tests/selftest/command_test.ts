import assert from "node:assert/strict";
import { blankDocument, blankPresentation, blankWorkbook } from "../sim/mod.ts";
import { withLauncher } from "../support/launcher.ts";
import { attach, sheetOf } from "../support/office.ts";
import { BLANKS, runSelftest } from "./selftest.ts";

Deno.test("the self-test never writes to a document that has content", async () => {
  await using bridge = await withLauncher();
  const files = {
    "a.xlsx": blankWorkbook(sheetOf([[], [null, 0]])),
    "b.docx": blankDocument({ body: "<w:p><w:r><w:t>.</w:t></w:r></w:p>" }),
    "c.pptx": blankPresentation([{ notes: "Only notes" }]),
  };
  for (const [name, bytes] of Object.entries(files)) await attach(bridge, { name, bytes });
  const letterhead = await attach(bridge, { name: "d.docx", bytes: blankDocument() });
  await letterhead.pane.window.Word.run((context) => {
    context.document.sections.getFirst().getHeader("Primary").paragraphs.getFirst().insertText(
      "Acme",
      "Replace",
    );
    return context.sync();
  });
  (await attach(bridge, { name: "e.xlsx", bytes: BLANKS.excel() })).document.editingCell = true;
  const { code, stdout, stderr, report } = await runSelftest(bridge);
  assert.deepEqual([code, report, stdout.match(/was not tested/g).length], [1, undefined, 3]);
  assert.match(stdout, /Excel was not tested: The user is typing/);
  assert.match(stderr, /Open a blank workbook/);
  assert.deepEqual([...Deno.readDirSync(`${bridge.home}/history`)], []);
});

Deno.test("the report has failures and what was skipped, and nothing personal", async () => {
  await using bridge = await withLauncher("exit 1");
  const name = "Jo Private.xlsx";
  const { document } = await attach(bridge, { name, bytes: BLANKS.excel() });
  document.faults.emptyPdf = true;
  document.faults.failMember("ChartCollection.add");
  const { code, text, report: { hosts: [{ results, operations }] } } = await runSelftest(bridge);

  assert.equal(code, 1);
  const failures = results.filter(({ status }) => status === "fail").map(({ detail }) => detail).join("\n");
  for (const cause of [/an empty file/, /GeneralException/, /could not be launched/]) {
    assert.match(failures, cause);
  }
  for (const { detail } of results.filter(({ kind }) => kind === "probe")) {
    assert.match(detail, /--allow-scripts/);
  }
  assert.ok(operations["excel.write_cells"].round_trips > 0);
  const { doc_id } = await bridge.data("excel.get_target");
  for (const personal of ["Private", doc_id, bridge.folder, bridge.token]) {
    assert.ok(!text.includes(personal), personal);
  }
  assert.equal((await bridge.data("excel.workbook_history")).total, 0);
});
