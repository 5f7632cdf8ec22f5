import assert from "node:assert/strict";
import * as fc from "fast-check";
import { startBridge } from "../support/bridge.ts";
import { until } from "../support/wait.ts";
import { powerpointWorkload, WRITES } from "../workloads/powerpoint.ts";
import { labelOf, type WorkloadCall } from "../workloads/workload.ts";
import { CHART, openDeck, PNG, THREE } from "./deck.ts";

const SLIDES = powerpointWorkload.file(0);

const write = (label: string): WorkloadCall => WRITES.find((call) => labelOf(call) === label)!;

/** One for each kind of snapshot, and each shape of a change to slides. */
const KINDS = [
  "add_slide",
  "add_text_box",
  "format_slide",
  "slides delete",
  "slides move",
  "notes",
  "replace_text",
  "replace_text with nothing",
].map(write);

Deno.test("PowerPoint's history", async (t) => {
  await using bridge = await startBridge();

  await t.step("restoring a restore redoes the write, and that can be restored again", async () => {
    await using deck = await openDeck(bridge, SLIDES);
    const original = deck.contents();
    for (const { op, args } of KINDS) {
      await deck.ppt(op, args);
      const written = deck.contents();
      assert.notDeepEqual(written, original, op);
      await deck.undo();
      assert.deepEqual(deck.contents(), original, op);
      const { entries: [restore] } = await deck.ppt("presentation_history");
      await deck.undo({ snapshot_id: restore.snapshot_id });
      assert.deepEqual(deck.contents(), written, op);
      await deck.undo();
      assert.deepEqual(deck.contents(), original, op);
    }
  });

  await t.step("after any writes, restoring in reverse gives back the presentation", async () => {
    await using deck = await openDeck(bridge, SLIDES);
    const original = deck.contents();
    const restoresAll = async (writes) => {
      let made = 0;
      for (const { op, args } of writes) {
        const reply = await deck.call(op, args);
        if (!reply.ok) assert.match(reply.error_code, /target_not_found|unsupported/, reply.error);
        if (reply.snapshot_id) made++;
      }
      while (made-- > 0) await deck.undo();
      assert.deepEqual(deck.contents(), original);
    };
    const writes = fc.array(fc.constantFrom(...WRITES), { minLength: 3, maxLength: 7 });
    await fc.assert(fc.asyncProperty(writes, restoresAll), { seed: 7, numRuns: 6, endOnFailure: true });
  });

  await t.step("a pane lost after any round trip loses no slide, and its checkpoint restores", async () => {
    await using deck = await openDeck(bridge, SLIDES);
    const original = deck.contents();
    for (const { op, args } of KINDS) {
      deck.document.resetStats();
      await deck.ppt(op, args);
      const { roundTrips } = deck.document.stats;
      await deck.undo();
      for (let trip = 1; trip <= roundTrips; trip++) {
        const hold = deck.document.faults.holdRoundTrip(trip, { applied: true });
        const pending = deck.call(op, args);
        await hold.reached;
        await deck.pane.reload();
        const { error_code, snapshot_id } = await pending;
        assert.equal(error_code, "outcome_unknown");
        await until(async () => (await deck.call("get_overview")).ok, "the pane to return");
        assert.ok(deck.slidesXml().length >= (args.action === "delete" ? 2 : 3));
        if (snapshot_id) await deck.undo({ snapshot_id });
        assert.deepEqual(deck.contents(), original, `${op}, trip ${trip}`);
      }
    }
  });

  await t.step("a restore does not overwrite the user's later edit unless forced", async () => {
    await using deck = await openDeck(bridge, SLIDES);
    const original = deck.contents();
    for (
      const [label, shape] of Object.entries({
        format_slide: "2",
        notes: "2",
        add_slide: "2",
        add_text_box: "17",
      })
    ) {
      await deck.ppt(write(label).op, write(label).args);
      await deck.asUser(({ slides }) =>
        slides.getItemAt(1).shapes.getItem(shape).textFrame.textRange.font.italic = true
      );
      const edited = deck.contents();
      await deck.fails("stale_content", "presentation_history", { action: "restore" }, /Slide 2 changed/);
      assert.deepEqual(deck.contents(), edited);
      await deck.undo({ force: true });
      assert.deepEqual(deck.contents(), original);
    }
  });

  await t.step("replaced text that the user has retyped is restored only if forced", async () => {
    await using deck = await openDeck(bridge);
    await deck.ppt("replace_text", { find: "Two", replace: "2" });
    await deck.asUser(({ slides }) =>
      slides.getItemAt(1).shapes.getItem("2").textFrame.textRange.text = "Mine"
    );
    await deck.fails("stale_content", "presentation_history", { action: "restore" }, /Slide 2 changed/);
    await deck.undo({ force: true });
    assert.deepEqual(await deck.titles(), ["One", "Two", "Three"]);
  });

  await t.step("a restore finds its slide after the user has moved it, and leaves a twin alone", async () => {
    await using deck = await openDeck(bridge);
    await deck.ppt("notes", { slide_index: 2, text: "2" });
    await deck.ppt("replace_text", { find: "Two", replace: "2" });
    await deck.asUser(({ slides }) => slides.getItemAt(1).moveTo(0));
    await deck.undo();
    await deck.undo();
    assert.deepEqual([await deck.titles(), (await deck.read(1)).notes], [
      ["Two", "One", "Three"],
      "Second notes",
    ]);
    await deck.ppt("slides", { action: "duplicate", slide_index: 1 });
    await deck.asUser(({ slides }) => slides.getItemAt(1).delete());
    await deck.undo();
    assert.deepEqual(await deck.titles(), ["Two", "One", "Three"]);
  });

  await t.step("the only slide can be deleted and brought back", async () => {
    await using deck = await openDeck(bridge, [THREE[0]]);
    const original = deck.contents();
    assert.deepEqual(await deck.ppt("slides", { action: "delete", slide_index: 1 }), { slide_count: 0 });
    await deck.undo();
    assert.deepEqual(deck.contents(), original);
  });

  await t.step("a batch sees its earlier steps, is one entry, and is all or nothing", async () => {
    await using deck = await openDeck(bridge, SLIDES);
    const original = deck.contents();
    const steps: [string, object][] = [
      ["format_slide", { slide_index: 1, bold: true }],
      ["format_slide", { slide_index: 3, bold: true }],
      ["add_slide", { title: "Four" }],
      ["add_image", { slide_index: 4, base64: PNG }],
      ["notes", { slide_index: 4, text: "Last" }],
      ["add_text_box", { slide_index: 4, text: "Box" }],
      ["slides", { action: "move", slide_index: 4, position: 1 }],
      ["read_slide", { slide_index: 1 }],
    ];
    const { data, error } = await deck.batch(steps);
    assert.deepEqual(
      data?.at(-1).shapes.map(({ type }) => type),
      ["placeholder", "image", "text_box"],
      error,
    );
    await deck.undo();
    assert.deepEqual(deck.contents(), original);
    const failed = await deck.batch([...steps, ["notes", { slide_index: 9, text: "" }]]);
    assert.match(failed.error, /Step 9.*rolled back/);
    assert.deepEqual(deck.contents(), original);
  });

  await t.step("a replacement in a batch finds what an earlier step wrote on another slide", async () => {
    await using deck = await openDeck(bridge);
    await deck.batch([
      ["shapes", { action: "update", slide_index: 3, shape_ids: [2], text: "One more" }],
      ["replace_text", { find: "One ", replace: "" }],
      ["shapes", { action: "update", slide_index: 2, shape_ids: [2], text: "One too" }],
      ["replace_text", { find: "One", replace: "" }],
    ]);
    assert.deepEqual(await deck.titles(), ["", " too", "more"]);
  });

  await t.step("what would lose a link or a comment is refused, saying which, unless forced", async () => {
    await using deck = await openDeck(bridge, [{ title: "Agenda", linksTo: 2 }, THREE[1], {
      title: "C",
      hasComment: true,
    }]);
    const original = deck.contents();
    const link = /the link from slide 1 to slide 2\. Pass force/;
    await deck.fails("would_overwrite", "notes", { slide_index: 2, text: "x" }, link);
    await deck.fails("would_overwrite", "add_chart", { slide_index: 1, ...CHART }, link);
    await deck.fails("would_overwrite", "slides", { action: "delete", slide_index: 2 }, link);
    await deck.fails("would_overwrite", "slides", { action: "duplicate", slide_index: 1 }, link);
    const bold = { slide_index: 2, bold: true };
    assert.match(
      (await deck.batch([["format_slide", bold], ["read_slide", { slide_index: 1 }]])).error,
      link,
    );
    await deck.fails("would_overwrite", "add_image", { slide_index: 3, base64: PNG }, /comments on slide 3/);
    await deck.ppt("add_text_box", { slide_index: 2, text: "Needs no copy" });
    await deck.undo();
    assert.equal((await deck.ppt("replace_text", { find: "a", replace: "xy" })).count, 4);
    await deck.undo();
    assert.deepEqual(deck.contents(), original);

    const bytes = deck.document.bytes();
    assert.match((await deck.ppt("format_slide", { slide_index: 2, italic: true })).undo, /gives a copy/);
    const { copies } = await deck.undo({ path: `${bridge.folder}/before.pptx` });
    assert.deepEqual(Deno.readFileSync(copies[0]), bytes);

    await deck.ppt("format_slide", { ...bold, force: true });
    assert.match(deck.slidesXml()[0], /hlinksldjump/);
    await deck.fails("would_overwrite", "presentation_history", { action: "restore" }, link);
    await deck.undo({ force: true });
    assert.equal((await deck.ppt("notes", { slide_index: 3, text: "x", force: true })).notes, "x");
  });

  await t.step(
    "on Office 2024 each write works and is restored, or names its set and changes nothing",
    async () => {
      await using deck = await openDeck(bridge, SLIDES, "2024");
      const original = deck.contents();
      const fixed = [
        {
          op: "format_slide",
          args: {
            slide_index: 1,
            font_name: "Arial",
            font_color: "dark2",
            fill_color: "#FF0000",
            line_width: 2,
          },
        },
        { op: "replace_text", args: { find: "Alpha", replace: "A" } },
      ];
      const worked = new Set();
      for (const { op, args } of [...fixed, ...WRITES]) {
        const reply = await deck.call(op, args);
        if (reply.ok) worked.add(op) && await deck.undo();
        else assert.match(reply.error, /^UnsupportedError: .*needs PowerPointApi 1\.(8|9|10).*has only 1\.5/);
        assert.deepEqual(deck.contents(), original, op);
      }
      const all = "add_chart add_image add_slide add_text_box format_slide notes replace_text shapes slides";
      assert.equal([...worked].sort().join(" "), all);
    },
  );
});
