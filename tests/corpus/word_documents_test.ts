// Needs OFFICE_BRIDGE_CORPUS (a folder of documents saved by Word), LibreOffice and Python's python-docx.
import assert from "node:assert/strict";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { unzipSync } from "fflate";
import { run } from "../../scripts/bundle.ts";
import { convertWithLibreOffice } from "../sim/host/libreoffice.ts";
import { startBridge } from "../support/bridge.ts";
import { openWord } from "../word/support.ts";

const CORPUS = Deno.env.get("OFFICE_BRIDGE_CORPUS");
if (!CORPUS) throw new Error("Set OFFICE_BRIDGE_CORPUS to a folder of .docx files saved by Word.");
const DOCUMENTS = [...Deno.readDirSync(CORPUS)].map(({ name }) => name).filter((name) =>
  name.endsWith(".docx")
).sort();
assert.ok(DOCUMENTS.length > 0, "The corpus has no Word documents");

async function independently(path: string) {
  const script = fileURLToPath(new URL("word_paragraphs.py", import.meta.url));
  return JSON.parse(await run(Deno.env.get("PYTHON") ?? "/usr/bin/python3", [script, path]));
}

Deno.test("documents saved by Word are read whole, and come through edits and restores unharmed", async (t) => {
  await using bridge = await startBridge();
  for (const name of DOCUMENTS) {
    await t.step(name, async () => {
      const path = join(CORPUS, name);
      const bytes = await Deno.readFile(path);
      await using doc = await openWord(bridge, bytes);
      const paragraphs = await doc.paragraphs();
      const read = (all) =>
        all.map(({ text, style, heading = null, list, cell = null }) => ({
          text,
          style,
          heading,
          level: list?.level ?? null,
          cell,
        }));
      assert.deepEqual(read(paragraphs), await independently(path));

      const numbered = paragraphs.filter(({ list }) => list?.ordered);
      if (numbered.length > 0) {
        const laidOut = new TextDecoder().decode(await convertWithLibreOffice(bytes, "docx", "txt"));
        for (const { list, text } of numbered) {
          assert.ok(laidOut.includes(`${list.label} ${text}`), `${list.label} ${text}`);
        }
      }

      const standing = paragraphs.filter(({ deleted }) => !deleted);
      await doc.tries("replace_text", { find: "e", replace: "<ë>", match_case: true }, async () => {
        const wanted = paragraphs.map(({ text }) => text.replaceAll("e", "<ë>"));
        const edited = join(bridge.folder, name);
        await doc.word("export_file", { path: edited });
        assert.deepEqual((await independently(edited)).map(({ text }) => text), wanted);
        const [old, now] = [unzipSync(bytes), unzipSync(doc.document.bytes())];
        for (const part in old) {
          if (part !== "word/document.xml") assert.deepEqual(now[part], old[part], part);
        }
      });
      await doc.tries("format_range", { from: 1, to: paragraphs.length, italic: true, alignment: "right" });
      await doc.tries("edit_paragraphs", {
        edits: standing.map(({ index, text }) => ({ paragraph: index, expected: text, delete: true })),
      });
      await doc.word("tracked_changes", { mode: "on" });
      const edits = standing.map(({ index, text }) => ({
        paragraph: index,
        expected: text,
        text: `New ${text.replace(/\S+ /, "")}`,
      }));
      await doc.tries(
        "edit_paragraphs",
        { edits },
        () =>
          doc.tries("tracked_changes", { action: "accept" }, async () => {
            assert.deepEqual(await doc.texts(), edits.map(({ text }) => text));
          }),
      );
      assert.deepEqual(await doc.paragraphs(), paragraphs);
    });
  }
});
