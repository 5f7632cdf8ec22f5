import assert from "node:assert/strict";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { startBridge } from "../support/bridge.ts";
import { until } from "../support/wait.ts";
import { wordWorkload } from "../workloads/word.ts";
import { CONTRACT, control, field, lines, openWord, p, styled } from "./support.ts";

Deno.test("taking back changes to a Word document", async (t) => {
  await using bridge = await startBridge();

  const DESKTOP = ["format_range WordApiDesktop 1.3", "page_setup WordApiDesktop 1.3"];
  const NEWER = [
    "comments WordApi 1.4",
    "footnotes WordApi 1.5",
    "format_range WordApi 1.5",
    "replace_text WordApi 1.4",
    "tables WordApi 1.4",
    "tracked_changes WordApi 1.4",
    "tracked_changes WordApi 1.6",
  ];
  for (const [profile, lacking] of Object.entries({ web: DESKTOP, 2021: [...DESKTOP, ...NEWER].sort() })) {
    await t.step(`on ${profile}, each call works, or names the missing set and changes nothing`, async () => {
      await using doc = await openWord(bridge, wordWorkload.file(0), { profile });
      const contents = () => wordWorkload.contents(doc.document.bytes());
      const original = contents();
      const refused = new Set<string>();
      for (const { op, args } of wordWorkload.calls(0, bridge.folder)) {
        const { ok, error, error_code } = await bridge.call(`word.${op}`, { ...args, document: doc.name });
        if (!ok) {
          assert.equal(error_code, args.style ? "target_not_found" : "unsupported", error);
          refused.add(`${op} ${/(?:needs|Without) (WordApi\w* [\d.]+),/.exec(error)![1]}`);
        } else if (!isDeepStrictEqual(contents(), original)) await doc.undo();
        assert.deepEqual(contents(), original, op);
      }
      assert.deepEqual([...refused].sort(), lacking);
    });
  }

  await t.step("a Word that refuses all markup loses no text, in a write or in a restore", async () => {
    await using doc = await openWord(bridge, CONTRACT);
    for (const find of ["Signed", "buyer"]) await doc.word("replace_text", { find, replace: "x" });
    await doc.word("tracked_changes", { mode: "on" });
    const { entries } = await doc.word("document_history");
    doc.document.faults.failMember("Paragraph.insertOoxml");
    await doc.refuses("host_operation", "insert_page_break", { after_paragraph: 2 }, /rolled back/);
    for (const { snapshot_id } of entries.slice(1)) {
      await doc.refuses(
        "host_operation",
        "document_history",
        { action: "restore", snapshot_id },
        /rolled back/,
      );
    }
    // Here tracking marks the old last paragraph, so the rollback needs markup too.
    await bridge.fails("host_operation", "word.insert_page_break", {}, /may remain/);
    assert.deepEqual([(await doc.texts())[7], (await doc.word("get_overview")).tracking], ["x.", true]);
  });

  await t.step("a restore that Word would carry out only in part is refused", async () => {
    await using doc = await openWord(bridge, CONTRACT);
    await doc.word("replace_text", { find: "buyer", replace: "seller" });
    const { prototype } = doc.pane.window.Word.Paragraph;
    const { insertOoxml } = prototype;
    for (
      const [dropped, named] of [
        [/<w:commentRe?\w+ [^>]*>/g, /without a comment/],
        [/<w:footnoteReference [^>]*>/g, /without a note/],
        [/<w:del .*?<\/w:del>|<\/?w:ins\b[^>]*>/g, /without tracked changes/],
        [/pays/, /without some text/],
      ]
    ) {
      prototype.insertOoxml = function (xml, location) {
        return insertOoxml.call(this, xml.replace(dropped, ""), location);
      };
      await doc.refuses("host_operation", "document_history", { action: "restore" }, named);
    }
  });

  await t.step(
    "a table of contents in a control that Word has no object for is edited and restored",
    async () => {
      const [begin, code, separate, , end] = field("TOC", "").match(/<w:r>.*?<\/w:r>/g)!;
      const entries = p("Contents") + p(begin, code, separate, "One") + p("Two") + p(end);
      await using doc = await openWord(bridge, {
        ...CONTRACT,
        body: control(5, "<w:docPartObj/>", entries) + p(styled("Heading1"), "One") + p("text"),
      });
      await doc.tries("replace_text", { find: "One", replace: "First" });
      await doc.tries("insert_page_break", { location: "start" });
      await doc.tries("table_of_contents", {}, async () => {
        assert.deepEqual(await doc.texts(), ["Contents", "One", "One", "text"]);
      });
      const edits = ["One", "Two", ""].map((expected, at) => ({ paragraph: at + 2, expected, delete: true }));
      await doc.refuses("invalid_argument", "edit_paragraphs", { edits: [edits[0]] }, /2 to 4 are one field/);
      await doc.tries("edit_paragraphs", { edits: [edits[1]] });
      await doc.tries("edit_paragraphs", { edits }, () => assert.doesNotMatch(doc.xml(), /fldChar/));
    },
  );

  await t.step("new page numbers in a footer are not taken for someone's edit", async () => {
    await using doc = await openWord(bridge);
    await doc.word("headers_footers", { footer: "{page} of {pages}" });
    await doc.user((_, { document }) =>
      document.sections.getFirst().getFooter("Primary").search("1").getFirst().insertText("12", "Replace")
    );
    await doc.undo();
    assert.equal((await doc.word("headers_footers")).footer, "");
  });

  await t.step("a checkpoint holds the styles that a paragraph's style rests on", async () => {
    const child = '<w:style w:styleId="Child"><w:name w:val="Child"/><w:basedOn w:val="Legal"/></w:style>';
    await using doc = await openWord(bridge, {
      body: p(styled("Child"), "a"),
      styles: [...CONTRACT.styles!, child],
    });
    await doc.word("format_range", { from: 1, bold: true });
    const [{ snapshot_id }] = (await doc.word("document_history")).entries;
    assert.match(
      await Deno.readTextFile(join(bridge.home, "history", `${snapshot_id}.0.json`)),
      /Legal Text/,
    );
  });

  await t.step("a write whose pane is lost can be restored from its checkpoint", async () => {
    await using doc = await openWord(bridge, lines("a", "b", "a", "", "a"));
    const original = doc.markup();
    const calls: [string, object][] = [["insert_text", {
      text: "# x\n\ny",
      format: "markdown",
      after_paragraph: 2,
    }], ["replace_text", { find: "a", replace: "b" }]];
    for (const [op, args] of calls) {
      // The insertion has landed by then but is not tidied; the replacement has not been sent.
      const held = doc.document.faults.holdRoundTrip(3);
      const reply = bridge.call(`word.${op}`, args);
      await held.reached;
      await doc.pane.reload();
      held.release();
      assert.equal((await reply).error_code, "outcome_unknown");
      await until(async () => (await bridge.call("word.get_overview")).ok, "the pane to return");
      await doc.undo();
      assert.deepEqual(doc.markup(), original);
    }
  });

  await t.step(
    "a restore finds its place after other edits, and never overwrites one unless forced",
    async () => {
      await using doc = await openWord(bridge, lines("intro", "same", "middle", "old", "outro"));
      await doc.word("replace_text", { find: "old", replace: "same" });
      await doc.user((body) => body.insertParagraph("typed", "Start"));
      await doc.userReplaces("outro", "ending");
      await doc.undo();
      assert.equal((await doc.texts()).join(), "typed,intro,same,middle,old,ending");

      await doc.word("replace_text", { find: "old", replace: "same" });
      await doc.user((body) =>
        body.search("middle").getFirst().paragraphs.getFirst().getNext().insertText("!", "End")
      );
      await doc.refuses("stale_content", "document_history", { action: "restore" }, /paragraph 5/);
      await doc.undo({ force: true });
      assert.equal((await doc.texts()).join(), "typed,intro,same,middle,old,ending");
      const [{ snapshot_id }] = (await doc.word("document_history")).entries;
      await doc.undo({ snapshot_id });
      assert.equal((await doc.texts())[4], "same!");

      await doc.word("format_range", { from: 2, bold: true });
      await doc.user((body) => body.search("intro").getFirst().font.italic = true);
      await doc.refuses("stale_content", "document_history", { action: "restore" });
    },
  );

  await t.step("a batch is one entry, each step sees the last, and a failure undoes them all", async () => {
    await using doc = await openWord(bridge);
    const original = doc.markup();
    const steps = [
      ["insert_text", { text: "one\ntwo" }],
      ["tracked_changes", { mode: "on" }],
      ["replace_text", { find: "two", replace: "2" }],
      ["insert_table", { values: [["x"]] }],
      ["find", { find: "2" }],
    ].map(([op, args]) => ({ op: `word.${op}`, args }));
    const failing = [...steps, { op: "word.format_range", args: { from: 99, bold: true } }];
    await bridge.fails("target_not_found", "office.batch", { steps: failing }, /rolled back/);
    assert.deepEqual([doc.markup(), (await doc.word("get_overview")).tracking], [original, false]);
    assert.equal((await bridge.data("office.batch", { steps })).at(-1).count, 1);
    await doc.undo();
    assert.deepEqual([doc.markup(), (await doc.word("get_overview")).tracking], [original, false]);
  });

  await t.step("a bookmark that spans paragraphs comes back whole", async () => {
    const [start, end] = ['<w:bookmarkStart w:id="1" w:name="span"/>', '<w:bookmarkEnd w:id="1"/>'];
    for (
      const body of [
        p("a") + p(start, "b") + p("c") + p("d", end) + p("e"),
        p("a") + start + p("b") + p("c") + end + p("e"),
      ]
    ) {
      await using doc = await openWord(bridge, { body });
      await doc.tries("edit_paragraphs", { edits: [{ paragraph: 2, expected: "b", delete: true }] });
      await doc.tries("format_range", { from: 3, bold: true });
    }
  });

  await t.step("a one-paragraph edit checkpoints that paragraph, not the document", async () => {
    await using doc = await openWord(
      bridge,
      lines(...Array.from({ length: 500 }, (_, n) => `Paragraph number ${n}.`)),
    );
    await doc.word("replace_text", { find: "number 250.", replace: "x" });
    const [{ snapshot_id, summary }] = (await doc.word("document_history")).entries;
    const stored = await Deno.readTextFile(join(bridge.home, "history", `${snapshot_id}.0.json`));
    assert.deepEqual([summary, new Set(stored.match(/number \d+/g))], [
      "paragraph 251",
      new Set(["number 250"]),
    ]);
    assert.ok(stored.length < 3000, `${stored.length} characters`);
  });

  await t.step(
    "where tracking is on and cannot be suspended, a restore is refused rather than tracked",
    async () => {
      await using doc = await openWord(bridge, { ...lines("old"), tracking: true }, { profile: "2021" });
      assert.equal((await doc.word("replace_text", { find: "old", replace: "new" })).tracked, true);
      await doc.refuses(
        "unsupported",
        "document_history",
        { action: "restore" },
        /WordApi 1\.4.*turn Track Changes off/,
      );
    },
  );
});
