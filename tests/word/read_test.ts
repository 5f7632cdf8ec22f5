import assert from "node:assert/strict";
import { encode } from "gpt-tokenizer";
import { startBridge } from "../support/bridge.ts";
import { connectMcp } from "../support/mcp.ts";
import { CLAUSE, CONTRACT, deleted, lines, openWord, p, run, style, styled, table } from "./support.ts";

Deno.test("reading a Word document", async (t) => {
  await using bridge = await startBridge();

  await t.step("the overview, paragraphs and Markdown show what a reader sees", async () => {
    await using doc = await openWord(bridge, CONTRACT);
    assert.deepEqual(await doc.word("get_overview"), {
      tracking: false,
      counts: {
        paragraphs: 8,
        words: 24,
        sections: 1,
        tables: 1,
        pictures: 0,
        text_boxes: 0,
        footnotes: 1,
        endnotes: 0,
        comments: 1,
        content_controls: 1,
        tracked_changes: 2,
      },
      styles: ["Heading 1", "Normal"],
      outline: [{ index: 1, level: 1, text: "Terms" }],
    });
    assert.deepEqual(await doc.paragraphs({ from: 2, to: 3 }), [
      {
        index: 2,
        text: CLAUSE,
        style: "Normal",
        links: [{ text: "price list", url: "https://example.com/prices" }],
        objects: ["comment", "footnote 1"],
      },
      { index: 3, text: "Item", style: "Normal", cell: { table: 1, row: 1, column: 1 } },
    ]);
    const client = await connectMcp(bridge, { transport: "http" });
    const { content } = await client.callTool({ name: "word_read_document", arguments: {} });
    assert.equal(
      content[0].text,
      `[1] # Terms\n[2] ${CLAUSE} {link: [price list](https://example.com/prices)} {comment} {footnote 1}\n` +
        "Table 1:\n| [3] Item | [4] Cost |\n| [5] Rent | [6] 1200 |\n[7] Client: Nobody\n[8] Signed.",
    );
    const tokens = encode(JSON.stringify((await client.listTools()).tools)).length;
    assert.ok(tokens <= 6000, `the tool list is ${tokens} tokens`);
  });

  await t.step("pages, headings and the selection choose paragraphs", async () => {
    const heading = (level: number, text: string) => p(styled(`Titolo${level}`), text);
    await using doc = await openWord(bridge, {
      body: heading(1, "Uno") + p("a") + heading(2, "Due") + p("b c") + heading(1, "Tre") + heading(2, "Due"),
      styles: [style("Titolo1", "heading 1"), style("Titolo2", "heading 2")],
    });
    const indexes = async (args) => (await doc.paragraphs(args)).map(({ index }) => index);
    assert.deepEqual(await indexes({ heading: "uno" }), [1, 2, 3, 4]);
    assert.deepEqual(await indexes({ from: 5, to: 99 }), [5, 6]);
    const { next } = await doc.word("read_document", { max_paragraphs: 4 });
    assert.deepEqual(await indexes({ cursor: next }), [5, 6]);
    await doc.refuses("ambiguous_target", "read_document", { heading: "Due" }, /3, 6/);
    await doc.refuses("target_not_found", "read_document", { heading: "Tree" }, /Did you mean "Tre"/);
    await doc.refuses("target_not_found", "read_document", { from: 7 }, /only 6 paragraphs/);
    await doc.refuses("invalid_argument", "read_document", { from: 2, heading: "Uno" });
    await doc.userSelects("Due", "b");
    assert.deepEqual(await doc.word("get_selection"), { text: "Due\nb", from: 3, to: 4 });
    assert.deepEqual(await indexes({ scope: "selection" }), [3, 4]);
    await doc.user((_, { document }) =>
      document.sections.getFirst().getHeader("Primary").getRange("Start").select()
    );
    await doc.refuses("invalid_argument", "get_selection", {}, /outside the main text/);

    // The document is Italian, and its Word knows these styles only as Titolo 1 and Titolo 2.
    await doc.word("insert_blocks", { blocks: [{ type: "heading", level: 2, text: "Quattro" }] });
    await doc.word("format_range", { from: 2, style: "Heading 1" });
    const { outline } = await doc.word("get_overview");
    assert.deepEqual(outline.map(({ level, text }) => level + text), [
      "1Uno",
      "1a",
      "2Due",
      "1Tre",
      "2Due",
      "2Quattro",
    ]);
    assert.doesNotMatch(doc.xml() + doc.xml("styles"), /"Heading\d"/);
  });

  await t.step(
    "hidden text is left out, and text boxes and nested tables keep the numbering right",
    async () => {
      const box = `<w:r><w:pict><w:txbxContent>${p("boxed")}</w:txbxContent></w:pict></w:r>`;
      await using doc = await openWord(bridge, {
        body: p("a", run("secret", "<w:vanish/>"), deleted("gone"), "b", box) +
          table([table(["inner"]) + p("outer")]) + p("end", run("advice", '<w:rStyle w:val="Hint"/>')),
        styles: ['<w:style w:type="character" w:styleId="Hint"><w:rPr><w:vanish/></w:rPr></w:style>'],
      });
      assert.deepEqual(
        (await doc.paragraphs()).map(({ text, cell, objects }) => [text, cell?.table, objects]),
        [
          ["ab", undefined, ["text box: boxed"]],
          ["inner", 2, undefined],
          ["outer", 1, undefined],
          ["end", undefined, undefined],
        ],
      );
      await doc.tries(
        "tables",
        { action: "add_rows", table: 1 },
        ({ tables }) => assert.deepEqual(tables[0].values, [["outer"], [""]]),
      );
    },
  );

  await t.step("a selection in a table is in its own cell, not the row's last", async () => {
    await using doc = await openWord(bridge, CONTRACT);
    await doc.userSelects("Rent");
    assert.deepEqual(await doc.word("get_selection"), { text: "Rent", from: 5, to: 5 });
  });

  await t.step("a model gets a long document in pages that lose nothing", async () => {
    const texts = Array.from({ length: 120 }, (_, n) => `${n} ${"word ".repeat(200)}`);
    await using _ = await openWord(bridge, lines(...texts));
    const client = await connectMcp(bridge, { transport: "http" });
    const seen: string[] = [];
    for (let cursor = "1"; cursor;) {
      const { text } =
        (await client.callTool({ name: "word_read_document", arguments: { cursor } })).content[0];
      assert.ok(text.length <= 50_000);
      seen.push(...[...text.matchAll(/^\[\d+\] (.*)/gm)].map(([, line]) => line));
      cursor = /cursor "(\d+)"/.exec(text)?.[1];
    }
    assert.deepEqual(seen, texts);
  });

  await t.step("save saves a document that has a file, and refuses one that has none", async () => {
    {
      await using doc = await openWord(bridge);
      await doc.word("insert_text", { text: "x" });
      assert.deepEqual(await doc.word("save"), { saved: true });
    }
    await using doc = await openWord(bridge, {}, { url: null });
    await doc.refuses("invalid_argument", "save", {}, /no file yet/);
  });
});
