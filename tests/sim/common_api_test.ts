import assert from "node:assert/strict";
import { openOffice, plain } from "./harness.ts";
import { blankDocument, blankPresentation, blankWorkbook, openDocument, type SimulatedPane } from "./mod.ts";

const HOSTS = [
  { host: "Excel", name: "Book.xlsx", bytes: blankWorkbook({ sheets: [{ name: "Data", rows: [[1]] }] }) },
  { host: "Word", name: "Letter.docx", bytes: blankDocument() },
  { host: "PowerPoint", name: "Deck.pptx", bytes: blankPresentation() },
];
const WORKBOOK = { name: "Book.xlsx", bytes: blankWorkbook() };

function call<T>(start: (callback: (result: Office.AsyncResult<T>) => void) => void): Promise<T> {
  return new Promise((resolve, reject) =>
    start(({ error, value }) => error ? reject(error) : resolve(value))
  );
}

function openFile({ window: { Office } }: SimulatedPane, type: "Compressed" | "Pdf", sliceSize = 500) {
  return call<Office.File>((done) =>
    Office.context.document.getFileAsync(Office.FileType[type], { sliceSize }, done)
  );
}

async function liveUrl({ window: { Office } }: SimulatedPane): Promise<string> {
  return (await call<Office.FileProperties>((done) => Office.context.document.getFilePropertiesAsync(done)))
    .url;
}

for (const { host, name, bytes } of HOSTS) {
  Deno.test(`${host} starts, describes itself and reports selections`, async () => {
    await using office = await openOffice({ bytes, name });
    const { context, EventType } = office.pane.window.Office;
    assert.deepEqual(plain(context.diagnostics), { host, platform: "PC", version: "16.0.20000.20000" });
    assert.equal(context.displayLanguage, "en-US");
    assert.deepEqual(["1.9", "1.99"].map((v) => context.requirements.isSetSupported(`${host}Api`, v)), [
      true,
      false,
    ]);

    const selected = Promise.withResolvers<{ type: string }>();
    await call((done) =>
      context.document.addHandlerAsync(EventType.DocumentSelectionChanged, selected.resolve, done)
    );
    office.pane.userSelects();
    assert.equal((await selected.promise).type, "documentSelectionChanged");
    assert.deepEqual(office.pane.errors, []);
  });

  Deno.test(`${host} exports its package in slices`, async () => {
    await using office = await openOffice({ bytes, name });
    const file = await openFile(office.pane, "Compressed");
    const exported: number[] = [];
    for (let index = 0; index < file.sliceCount; index++) {
      exported.push(...(await call<Office.Slice>((done) => file.getSliceAsync(index, done))).data);
    }
    assert.ok(file.sliceCount > 1);
    assert.deepEqual(Uint8Array.from(exported), bytes);
  });

  Deno.test(`${host} gives a PDF from LibreOffice, or fails where that is missing`, async () => {
    await using office = await openOffice({ bytes, name });
    const isInstalled = await Promise.try(() => new Deno.Command("soffice", { args: ["--version"] }).output())
      .then(() => true, () => false);
    if (!isInstalled) return await assert.rejects(openFile(office.pane, "Pdf"), { code: 5001 });
    const file = await openFile(office.pane, "Pdf", 5);
    const { data } = await call<Office.Slice>((done) => file.getSliceAsync(0, done));
    assert.equal(String.fromCharCode(...data), "%PDF-");
  });

  Deno.test(`an unsaved ${host} document has no URL until Save As, and document.url stays stale`, async () => {
    await using office = await openOffice({ bytes, name, url: null });
    if (host === "Excel") await assert.rejects(liveUrl(office.pane), { code: 5001 });
    else assert.equal(await liveUrl(office.pane), "");
    office.document.saveAs(`/reports/${name}`);
    assert.equal(await liveUrl(office.pane), `/reports/${name}`);
    assert.equal(office.pane.window.Office.context.document.url, "");
  });
}

Deno.test("the web profile reports its platform and lacks the desktop sets", async () => {
  await using office = await openOffice({ ...WORKBOOK, profile: "web" });
  const { Office } = office.pane.window;
  assert.equal((await Office.onReady()).platform, "OfficeOnline");
  assert.equal(Office.context.diagnostics.platform, "OfficeOnline");
  assert.equal(Office.context.requirements.isSetSupported("ExcelApiDesktop", "1.1"), false);
});

Deno.test("a third open file is refused until one is closed", async () => {
  await using office = await openOffice(WORKBOOK);
  const first = await openFile(office.pane, "Compressed");
  await openFile(office.pane, "Compressed");
  await assert.rejects(openFile(office.pane, "Compressed"), { code: 11000 });
  await call((done) => first.closeAsync(done));
  assert.equal((await openFile(office.pane, "Compressed")).size, WORKBOOK.bytes.length);
});

Deno.test("the empty-PDF fault succeeds with no bytes", async () => {
  await using office = await openOffice(WORKBOOK);
  office.document.faults.emptyPdf = true;
  assert.equal((await openFile(office.pane, "Pdf")).size, 0);
});

Deno.test("saved settings reach the document's other windows, and unsaved ones do not", async () => {
  await using office = await openOffice(WORKBOOK);
  const { settings } = office.pane.window.Office.context.document;
  settings.set("saved", { count: 1 });
  await call((done) => settings.saveAsync(done));
  settings.set("unsaved", true);
  const { Office } = (await office.document.openPane(office.url)).window;
  await Office.onReady();
  assert.deepEqual(plain(["saved", "unsaved"].map((key) => Office.context.document.settings.get(key))), [
    { count: 1 },
    null,
  ]);
});

Deno.test("a corrupt, mislabelled or unknown file is refused with its name", async () => {
  await assert.rejects(
    openDocument({ bytes: new Uint8Array(50), name: "a.xlsx" }),
    /Excel cannot open a\.xlsx/,
  );
  await assert.rejects(openDocument({ bytes: blankDocument(), name: "a.xlsx" }), /holds no workbook/);
  await assert.rejects(openDocument({ bytes: blankDocument(), name: "a.txt" }), /a\.txt is not named like/);
});
