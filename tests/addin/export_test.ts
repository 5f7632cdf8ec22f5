import assert from "node:assert/strict";
import { join } from "node:path";
import { unzipSync, zipSync } from "fflate";
import { blankDocument, blankPresentation, blankWorkbook } from "../sim/mod.ts";
import { startBridge } from "../support/bridge.ts";
import { attach, withWorkbook } from "../support/office.ts";

const filesIn = (folder: string) => [...Deno.readDirSync(folder)].map(({ name }) => name).sort();

Deno.test("each host exports its live package, however many slices it takes", async () => {
  await using bridge = await startBridge();
  const filler = new Uint8Array(5_000_000).map((_, index) => Math.imul(index, index) >>> 7);
  const large = zipSync({ ...unzipSync(blankDocument()), "word/media/large.bin": filler }, { level: 0 });
  const files = [["excel", "a.xlsm", blankWorkbook({})], ["word", "b.docx", large], [
    "powerpoint",
    "c.pptx",
    blankPresentation(),
  ]] as const;
  for (const [host, name, bytes] of files) {
    const { document } = await attach(bridge, { host, name, bytes });
    const path = join(bridge.folder, `copy ${name}`);
    // A third export fails in Office unless the first two closed their files.
    for (let time = 0; time < 3; time++) {
      const data = await bridge.data(`${host}.export_file`, { path, overwrite: time > 0 });
      assert.deepEqual(data, { path, bytes: Deno.statSync(path).size });
    }
    assert.deepEqual(unzipSync(Deno.readFileSync(path)), unzipSync(document.bytes()));
  }
});

Deno.test("an export never replaces a file unasked, nor writes where or what it should not", async () => {
  await using book = await withWorkbook();
  const { folder, home } = book.bridge;
  Deno.writeTextFileSync(join(folder, "taken.xlsx"), "mine");
  Deno.symlinkSync(home, join(folder, "link"));
  const refused = [
    ["file_conflict", join(folder, "taken.xlsx"), /overwrite/],
    ["invalid_argument", join(folder, "copy.docx"), /\.xlsx or \.pdf/],
    ["invalid_argument", "relative.xlsx", /absolute/],
    ["invalid_argument", join(folder, "missing", "copy.xlsx"), /"missing" does not exist/],
    ["forbidden", join(home, "history", "copy.xlsx"), /bridge's own folder/],
    ["forbidden", join(folder, "link", "copy.xlsx"), /bridge's own folder/],
  ] as const;
  for (const [code, path, message] of refused) {
    const { error } = await book.fails(code, "export_file", { path }, message);
    assert.ok(!error.includes(folder));
  }
  book.document.faults.emptyPdf = true;
  await book.fails("host_operation", "export_file", { path: join(folder, "empty.pdf") }, /empty file/);
  assert.deepEqual(filesIn(folder), ["home", "link", "taken.xlsx"]);
  assert.equal(Deno.readTextFileSync(join(folder, "taken.xlsx")), "mine");
});
