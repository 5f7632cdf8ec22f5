import assert from "node:assert/strict";
import { join } from "node:path";
import { OPERATIONS } from "../../src/catalog/mod.ts";
import { startBridge } from "../support/bridge.ts";
import { until } from "../support/wait.ts";
import { CONTRACT, lines, openWord, p, WRITES } from "./support.ts";

Deno.test("taking back changes to a Word document", async (t) => {
  await using bridge = await startBridge();

  for (const profile of ["m365", "web", "2021"]) {
    await t.step(
      `on ${profile}, each write is restored exactly, or names the missing set and changes nothing`,
      async () => {
        await using doc = await openWord(bridge, CONTRACT, { profile });
        const original = doc.markup();
        const refused = new Set<string>();
        const reads = [...OPERATIONS.values()].filter(({ app, runsIn, name }) =>
          app === "word" && runsIn === "pane" && !/^(insert|edit|replace|format|table_of)/.test(name)
        );
        const calls = [
          ...reads.map(({ name }) => [name, name === "find" ? { find: "a" } : {}, false]),
          ...WRITES,
          ["tracked_changes", { mode: "on" }],
          ["headers_footers", { footer: "{page}" }],
        ];
        for (const [op, args, writes = true] of calls) {
          const { ok, error, error_code, stats } = await bridge.call(`word.${op}`, args);
          if (ok) assert.ok(stats.syncs <= (writes ? 5 : 3), `${op} took ${stats.syncs} round trips`);
          else {
            assert.equal(error_code, args.style ? "target_not_found" : "unsupported", error);
            refused.add(`${op} ${/(?:needs|Without) (WordApi\w* [\d.]+),/.exec(error)![1]}`);
          }
          if (ok && writes) await doc.undo();
          assert.deepEqual(
            doc.markup().map((block) => block.replace(/<w:(head|foot)erReference[^>]*><\/>/g, "")),
            original,
            op,
          );
        }
        const desktop = ["format_range WordApiDesktop 1.3", "page_setup WordApiDesktop 1.3"];
        const newer = [
          "comments WordApi 1.4",
          "footnotes WordApi 1.5",
          "format_range WordApi 1.5",
          "replace_text WordApi 1.4",
          "tables WordApi 1.4",
          "tracked_changes WordApi 1.4",
          "tracked_changes WordApi 1.6",
        ];
        assert.deepEqual(
          [...refused].sort(),
          { m365: [], web: desktop, 2021: [...desktop, ...newer].sort() }[profile],
        );
      },
    );
  }

  await t.step("a write that Word stops halfway is rolled back", async () => {
    await using doc = await openWord(bridge, CONTRACT);
    const original = doc.markup();
    let stopped = 0;
    for (
      const [op, args] of WRITES.filter(([op], at) =>
        op !== "table_of_contents" && op !== WRITES[at - 1]?.[0]
      )
    ) {
      const { stats } = await bridge.call(`word.${op}`, args);
      await doc.undo();
      for (const afterActions of [2, 1000]) {
        doc.document.faults.failRoundTrip(stats.syncs, { afterActions });
        const { error } = await bridge.call(`word.${op}`, args);
        assert.match(error, /rolled back/, op);
        assert.deepEqual(doc.markup(), original, op);
        stopped++;
      }
    }
    assert.ok(stopped > 20);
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
