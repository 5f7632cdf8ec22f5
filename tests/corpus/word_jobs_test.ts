// Needs OFFICE_BRIDGE_CORPUS, LibreOffice and pdftotext. OFFICE_BRIDGE_KEEP names a folder for the results.
import assert from "node:assert/strict";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { run } from "../../scripts/bundle.ts";
import { convertWithLibreOffice } from "../sim/host/libreoffice.ts";
import { startBridge, type TestBridge } from "../support/bridge.ts";
import { connectMcp } from "../support/mcp.ts";
import { openWord } from "../word/support.ts";

const REPORT = `# Summary

Revenue rose **12%** on the *same* costs. The [full figures](https://example.com/figures) are online.

## Priorities

1. Open two shops
   - Leeds, in spring
   - York, in autumn
2. Cut delivery times
   1. New depot
   2. Later cut-off

# Results

| Region | Revenue | Change |
|---|--:|--:|
| North | 1,240 | +14% |
| South | 980 | +9% |

## Outlook

> Steady, with room to grow.`;

async function modelOf(bridge: TestBridge) {
  const client = await connectMcp(bridge, { transport: "stdio" });
  const folder = Deno.env.get("OFFICE_BRIDGE_KEEP") ?? bridge.folder;
  async function tool(name: string, args = {}): Promise<string> {
    const { content, isError } = await client.callTool({ name: `word_${name}`, arguments: args });
    assert.ok(!isError, content[0].text);
    return content[0].text;
  }
  /** Exports the document, and gives the text of LibreOffice's rendering of that file. */
  async function rendered(name: string) {
    const [path, pdf] = ["docx", "pdf"].map((extension) => join(folder, `${name}.${extension}`));
    await tool("export_file", { path, overwrite: true });
    await Deno.writeFile(pdf, (await convertWithLibreOffice(await Deno.readFile(path), "docx", "pdf"))!);
    return { path, text: (await run("pdftotext", ["-layout", pdf, "-"])).replace(/\s+/g, " ") };
  }
  return { tool, rendered };
}

Deno.test("a model writes a report from Markdown, through MCP alone", async () => {
  await using bridge = await startBridge();
  await using _ = await openWord(bridge);
  const { tool, rendered } = await modelOf(bridge);
  await tool("insert_text", { text: "Annual report", style: "Title" });
  await tool("insert_page_break");
  await tool("insert_text", { text: REPORT, format: "markdown" });
  const path = fileURLToPath(new URL("../../addin/assets/icon-80.png", import.meta.url));
  await tool("insert_image", { path, alt_text: "Logo", width: 72, alignment: "center" });
  await tool("headers_footers", { footer: "Page {page} of {pages}", alignment: "center" });
  await tool("table_of_contents", { after_paragraph: 1 });
  const { text } = await rendered("report");
  assert.match(
    text,
    /^Annual report Summary Priorities Results Outlook Page 1 of 2 Summary Revenue rose 12%/,
  );
  assert.match(
    text,
    /1\. Open two shops ◦ Leeds, in spring ◦ York, in autumn 2\. Cut delivery times a\. New depot b\. Later/,
  );
  assert.match(text, /Region Revenue Change North 1,240 \+14% South 980 \+9% Outlook Steady.* Page 2 of 2/);
});

Deno.test("a model reviews a real document with tracked words and comments, through MCP alone", async () => {
  await using bridge = await startBridge();
  await using _ = await openWord(
    bridge,
    await Deno.readFile(join(Deno.env.get("OFFICE_BRIDGE_CORPUS")!, "heading123.docx")),
  );
  const { tool, rendered } = await modelOf(bridge);
  const [, number, expected] = /^\[(\d+)\] ([^#].{80,}?)(?: \{.*)?$/m.exec(await tool("read_document"))!;
  const words = expected.split(" ");
  const [paragraph, replaced, dropped] = [Number(number), words[2], words[7]];
  await tool("tracked_changes", { mode: "on" });
  await tool("edit_paragraphs", {
    edits: [{ paragraph, expected, text: `${words.with(2, "REVISED").toSpliced(7, 1).join(" ")} Agreed.` }],
  });
  await tool("comments", { action: "add", find: "REVISED", text: "Clearer this way?" });
  const { changes } = JSON.parse(await tool("tracked_changes"));
  assert.deepEqual(changes.map(({ type, text }) => `${type} ${text.trim()}`), [
    `deletion ${replaced}`,
    "insertion REVISED",
    `deletion ${dropped}`,
    "insertion Agreed.",
  ]);
  const { path, text } = await rendered("review");
  assert.ok(text.includes(`${words[1]} ${replaced}REVISED ${words[3]}`), text);
  const reopened = new TextDecoder().decode(
    await convertWithLibreOffice(await Deno.readFile(path), "docx", "fodt"),
  );
  assert.match(reopened, /<office:annotation[^]*Clearer this way\?/);
  assert.deepEqual([/<text:insertion>/g, /<text:deletion>/g].map((kind) => reopened.match(kind)?.length), [
    2,
    2,
  ]);
});
