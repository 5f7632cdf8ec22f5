import assert from "node:assert/strict";
import { startBridge } from "../support/bridge.ts";
import { wordWorkload } from "../workloads/word.ts";
import { CLAUSE, CONTRACT, openWord, p, run } from "./support.ts";

const brief = ({ changes }) => changes.map(({ type, author, text }) => `${author} ${type} ${text}`);

Deno.test("reviewing a Word document", async (t) => {
  await using bridge = await startBridge();

  await t.step("a redline marks whole words, and changes are settled by id, by author or all", async () => {
    await using doc = await openWord(bridge, CONTRACT);
    // Word's own list gives this deletion no text.
    assert.deepEqual((await doc.word("tracked_changes")).changes[0], {
      id: 1,
      type: "deletion",
      author: "Ann",
      date: "2030-01-01T00:00:00Z",
      paragraph: 2,
      text: "sixty",
    });
    assert.equal((await doc.word("tracked_changes", { mode: "on" })).tracking, true);
    const text = CLAUSE.replace("pays", "must pay").replace("as the", "when this");
    assert.equal(
      (await doc.word("edit_paragraphs", { edits: [{ paragraph: 2, expected: CLAUSE, text }] })).tracked,
      true,
    );
    await doc.word("format_range", { find: "Signed", bold: true });
    const all = [
      "Sim User deletion pays",
      "Sim User insertion must pay",
      "Ann deletion sixty",
      "Ann insertion thirty",
      "Sim User deletion as the",
      "Sim User insertion when this",
      "Sim User formatting Signed",
    ];
    assert.deepEqual(brief(await doc.word("tracked_changes")), all);
    await doc.tries("tracked_changes", { action: "reject", author: "Ann" }, async (data) => {
      assert.deepEqual([brief(data), (await doc.texts())[1]], [
        all.toSpliced(2, 2),
        text.replace("thirty", "sixty"),
      ]);
    });
    await doc.tries(
      "tracked_changes",
      { action: "accept", ids: [6, 5] },
      (data) => assert.deepEqual(brief(data), all.toSpliced(4, 2)),
    );
    await doc.tries("replace_text", { find: "and clause nine say", replace: "say so or not" }, async () => {
      assert.ok(!brief(await doc.word("tracked_changes")).some((change) => change.includes("say")));
    });
    await doc.refuses("target_not_found", "tracked_changes", { action: "accept", ids: [8] });
    await doc.refuses(
      "target_not_found",
      "tracked_changes",
      { action: "accept", author: "Anne" },
      /Did you mean "Ann"/,
    );
    await doc.refuses("invalid_argument", "tracked_changes", { ids: [1] }, /ids does not go with list/);
    for (let step = 0; step < 3; step++) await doc.undo();
    assert.equal((await doc.word("get_overview")).tracking, false);
  });

  await t.step("with tracking on, rejecting any change to the text brings the old text back", async () => {
    await using doc = await openWord(bridge, wordWorkload.file(0));
    await doc.word("tracked_changes", { mode: "on" });
    await doc.word("tracked_changes", { action: "accept" });
    const shown = async () => (await doc.paragraphs()).map(({ text, style }) => `${style}: ${text}`);
    const old = await shown();
    for (const { op, args } of wordWorkload.calls(0, bridge.folder)) {
      const isTracked = /^(insert_(?!hyper)|replace|edit|format|table)/.test(op);
      if (!isTracked || /read|column|merge|format/.test(String(args.action))) continue;
      await doc.tries(
        op,
        args,
        () =>
          doc.tries(
            "tracked_changes",
            { action: "reject" },
            async () => assert.deepEqual(await shown(), old, op),
          ),
      );
      assert.equal((await doc.word("get_overview")).tracking, true);
    }
    await doc.refuses(
      "invalid_argument",
      "tables",
      { action: "delete_columns", table: 1, column: 1 },
      /does not track/,
    );
  });

  await t.step("settling one half of a move is taken back with the other half", async () => {
    const half = (name: string, id: number) =>
      `<w:${name} w:id="${id}" w:author="Ann">${run("moved ")}</w:${name}>`;
    await using doc = await openWord(bridge, {
      body: p(half("moveFrom", 1), "a") + p("b") + p("c") + p(half("moveTo", 2), "d"),
    });
    await doc.tries("tracked_changes", { action: "reject", ids: [1] }, async () => {
      assert.deepEqual(await doc.texts(), ["moved a", "b", "c", "d"]);
    });
  });

  await t.step(
    "comments are added, answered, resolved and deleted, and each step can be taken back",
    async () => {
      await using doc = await openWord(bridge, CONTRACT);
      const list = async () => (await doc.word("comments")).comments;
      const [added] =
        (await doc.word("comments", { action: "add", find: "ent", paragraph: 5, text: "Why?" })).comments;
      assert.deepEqual([added.quote, added.paragraph, added.author], ["ent", 5, "Sim User"]);
      const [{ id }] = await list();
      const [{ replies }] = (await doc.word("comments", { action: "reply", id, text: "No." })).comments;
      await doc.word("comments", { action: "resolve", id });
      const threads = await list();
      assert.deepEqual(
        threads.map(({ text, resolved, paragraph, replies }) => [text, resolved, paragraph, replies.length]),
        [["Too short?", true, 2, 1], ["Why?", false, 5, 0]],
      );
      assert.equal((await doc.word("comments", { action: "reopen", id })).comments[0].resolved, false);
      await doc.undo();
      await doc.tries(
        "comments",
        { action: "delete", id: replies[0].id },
        ({ comments }) => assert.deepEqual(comments[0].replies, []),
      );
      await doc.tries(
        "comments",
        { action: "delete", id },
        async () => assert.deepEqual(await list(), threads.slice(1)),
      );
      assert.deepEqual(await list(), threads);
      await doc.refuses("target_not_found", "comments", { action: "resolve", id: "0" });
      await doc.refuses("invalid_argument", "comments", { action: "add", text: "Where?" }, /Say where/);
    },
  );
});
