import assert from "node:assert/strict";
import { startBridge } from "../support/bridge.ts";
import { box, CHART, group, openDeck, PNG, run, THREE } from "./deck.ts";

Deno.test("reading presentations", async (t) => {
  await using bridge = await startBridge();

  await t.step("the overview is the same from Office.js and from the file", async () => {
    for (const profile of ["m365", "2024"] as const) {
      await using deck = await openDeck(bridge, [THREE[0], {
        markup: box(10, [0, 0, 9, 9], run("No title")),
      }], profile);
      assert.deepEqual(await deck.ppt("get_overview"), {
        slide_width: 960,
        slide_height: 540,
        slides: [
          { index: 1, title: "One", layout: "Title and Content", shape_count: 2 },
          { index: 2, title: "", layout: "Blank", shape_count: 1 },
        ],
        layouts: [
          { name: "Title Slide", placeholders: ["title", "subtitle"] },
          { name: "Title and Content", placeholders: ["title", "content"] },
          { name: "Two Content", placeholders: ["title", "content", "content"] },
          { name: "Title Only", placeholders: ["title"] },
          { name: "Blank", placeholders: [] },
        ],
      });
    }
  });

  await t.step(
    "a slide with a picture, table, chart and nested group is listed whole, on any Office",
    async () => {
      const markup = group(10, group(11, box(12, [10, 0, 20, 5], run("日本語", 'b="1" sz="1200"'))));
      await using deck = await openDeck(bridge, [{ ...THREE[0], markup }]);
      await deck.ppt("add_image", { slide_index: 1, base64: PNG, x: 1, y: 2, alt_text: "A <picture>" });
      await deck.ppt("tables", { action: "add", slide_index: 1, values: [["a", 1]] });
      await deck.ppt("add_chart", { slide_index: 1, ...CHART });
      const slide = await deck.read(1);
      const [title, body, outer, image, table, chart] = slide.shapes;
      assert.deepEqual(title, {
        ...{ id: "2", name: "Title 1", type: "placeholder", placeholder: "title" },
        ...{ x: 60, y: 30, width: 840, height: 100, text: "One", font_size: 44 },
      });
      assert.equal(body.text, "Alpha\nBeta");
      assert.deepEqual(outer.children[0].children, [{
        ...{ id: "12", name: "Box 12", type: "text_box", x: 340, y: 300, width: 80, height: 20 },
        ...{ text: "日本語", font_size: 12, bold: true },
      }]);
      assert.deepEqual([image.type, image.alt_text, table.values, chart.chart], ["image", "A <picture>", [[
        "a",
        "1",
      ]], CHART]);
      assert.equal(slide.notes, "First notes");
      for (const profile of ["web", "2024"] as const) {
        await using other = await openDeck(bridge, deck.document.bytes(), profile);
        assert.deepEqual(await other.read(1), slide);
      }
    },
  );

  await t.step("reads can share a batch", async () => {
    await using deck = await openDeck(bridge);
    const steps: [string, object][] = [["get_overview", {}], ["read_slide", { slide_index: 2 }], [
      "check_layout",
      {},
    ], ["get_selection", {}]];
    const { data, error } = await deck.batch(steps);
    assert.deepEqual(data, await Promise.all(steps.map((step) => deck.ppt(...step))), error);
  });

  await t.step("a slide, shape or layout that does not exist is an error listing what does", async () => {
    await using deck = await openDeck(bridge);
    const bytes = deck.document.bytes();
    const calls = {
      ...{ read_slide: {}, render_slide: {}, check_layout: {}, notes: {}, add_text_box: { text: "" } },
      ...{
        format_slide: { bold: true },
        slides: { action: "delete" },
        shapes: { action: "add" },
        add_chart: CHART,
      },
      ...{
        add_image: { base64: PNG },
        tables: { action: "add", values: [[1]] },
        replace_text: { find: "a", replace: "" },
      },
    };
    for (const [op, args] of Object.entries(calls)) {
      await deck.fails("target_not_found", op, { slide_index: 4, ...args }, /no slide 4.*slides 1 to 3/);
    }
    const shapes = /id "9".*2 "Title 1", 3 "Content 2"/;
    await deck.fails(
      "target_not_found",
      "shapes",
      { action: "delete", slide_index: 1, shape_ids: [9] },
      shapes,
    );
    await deck.fails(
      "target_not_found",
      "format_slide",
      { slide_index: 1, shape_ids: ["9"], bold: true },
      shapes,
    );
    await deck.fails(
      "target_not_found",
      "tables",
      { action: "add_rows", slide_index: 1, shape_id: 9 },
      shapes,
    );
    const layouts = /no layout "Nope".*"Title Slide".*"Blank"/;
    await deck.fails("target_not_found", "add_slide", { layout: "Nope" }, layouts);
    await deck.fails(
      "target_not_found",
      "slides",
      { action: "apply_layout", slide_index: 1, layout: "Nope" },
      layouts,
    );
    await deck.fails("target_not_found", "add_slide", { position: 5 }, /from 1 to 4/);
    assert.deepEqual(deck.document.bytes(), bytes);
  });

  await t.step("the selection is reported, and stays on a slide that is rewritten", async () => {
    await using deck = await openDeck(bridge);
    assert.deepEqual(await deck.ppt("get_selection"), { slides: [1], shapes: [] });
    await deck.asUser(({ slides }) =>
      slides.getItemAt(1).shapes.getItem("3").textFrame.textRange.getSubstring(1, 3).setSelected()
    );
    assert.deepEqual(await deck.ppt("get_selection"), {
      slides: [2],
      shapes: [{ id: "3", name: "Content 2" }],
      text: "amm",
    });
    await deck.ppt("notes", { slide_index: 2, text: "New" });
    assert.deepEqual((await deck.ppt("get_selection")).slides, [2]);
  });

  await t.step("check_layout finds planted faults, and passes cards and captions", async () => {
    await using deck = await openDeck(bridge, [
      THREE[0],
      {
        markup: box(10, [900, 10, 100, 50]) + box(11, [10, 10, 200, 50], run("a")) +
          box(12, [100, 30, 200, 50], run("b")),
      },
      { title: "Empty body" },
      {
        title: "Long",
        body: "A bullet that goes on and on, well past the end of its first line in this size\n".repeat(9),
      },
      { markup: box(10, [10, 10, 100, 60], run("日本語".repeat(10))) },
      { markup: box(10, [10, 10, 300, 200], "", false) + box(11, [20, 20, 200, 40], run("On a card")) },
    ]);
    const found = async (args?: object) =>
      (await deck.ppt("check_layout", args)).issues.map(({ slide_index, kind, shape_ids }) =>
        `${slide_index} ${kind} ${shape_ids}`
      );
    assert.deepEqual(await found(), [
      "2 off_slide 10",
      "2 overlap 11,12",
      "3 empty_placeholder 3",
      "4 text_overflow 3",
      "5 text_overflow 10",
    ]);
    await deck.ppt("format_slide", { slide_index: 4, shape_ids: [3], font_size: 16 });
    assert.deepEqual(await found({ slide_index: 4 }), []);
    await deck.ppt("shapes", { action: "update", slide_index: 6, shape_ids: [10], rotation: 90 });
    assert.ok((await found({ slide_index: 6 })).includes("6 off_slide 10"));
  });

  await t.step("round trips do not grow with the slides", async () => {
    for (const count of [2, 30]) {
      await using deck = await openDeck(
        bridge,
        Array(count).fill({ ...THREE[0], markup: group(10, box(11, [0, 0, 9, 9], run("Alpha"))) }),
      );
      assert.equal((await deck.call("get_overview")).stats.syncs, 4);
      assert.equal((await deck.call("read_slide", { slide_index: count })).stats.syncs, 2);
      const { stats, data } = await deck.call("replace_text", { find: "Alpha", replace: "A" });
      assert.deepEqual([stats.syncs, data.count], [4, 2 * count]);
    }
  });

  await t.step("an Office that is too old is told which set it lacks", async () => {
    await using old = await openDeck(bridge, THREE, "2021");
    await old.fails("unsupported", "get_overview", {}, /PowerPointApi 1\.4.*only 1\.2/);
    await using newer = await openDeck(bridge, THREE, "2024");
    await newer.fails("unsupported", "render_slide", { slide_index: 1 }, /PowerPointApi 1\.8/);
    await newer.fails(
      "unsupported",
      "add_text_box",
      { slide_index: 1, text: "a\n\tb" },
      /PowerPointApi 1\.10/,
    );
  });
});
