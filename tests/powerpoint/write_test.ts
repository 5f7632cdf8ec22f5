import assert from "node:assert/strict";
import * as fc from "fast-check";
import { strFromU8, unzipSync } from "fflate";
import { OPERATIONS } from "../../src/catalog/mod.ts";
import { formatting } from "../../src/catalog/powerpoint/fields.ts";
import { blankPresentation } from "../sim/mod.ts";
import { Package } from "../sim/ooxml/package.ts";
import { tableMarkup } from "../sim/powerpoint/api/table.ts";
import { startBridge } from "../support/bridge.ts";
import { box, CHART, group, openDeck, PNG, run, THREE } from "./deck.ts";

const AWKWARD = `<a:t>&amp; "x" ]]> $& 日本語 😀`;

const FORMATS = {
  font_name: ['A "B"', 'typeface="A &quot;B&quot;"'],
  font_size: [13.5, 'sz="1350"'],
  font_color: ["accent2", '<a:rPr[^>]*><a:solidFill><a:srgbClr val="446699"'],
  bold: [true, 'b="1"'],
  italic: [true, 'i="1"'],
  underline: [true, 'u="sng"'],
  alignment: ["right", 'algn="r"'],
  vertical_alignment: ["bottom", 'anchor="b"'],
  bullets: [true, "<a:buChar"],
  wrap: [false, 'wrap="none"'],
  autofit: ["shrink_text", "<a:normAutofit"],
  fill_color: ["#abcdef", 'val="ABCDEF"'],
  fill_transparency: [0.25, 'alpha val="75000"'],
  line_color: ["#010203", '<a:ln[^>]*><a:solidFill><a:srgbClr val="010203"'],
  line_width: [2, 'w="25400"'],
  line_dash: ["dash_dot", 'prstDash val="dashDot"'],
};

const frameOf = ({ x, y, width, height }) => [x, y, width, height];

Deno.test("writing presentations", async (t) => {
  await using bridge = await startBridge();

  await t.step("every example works", async () => {
    Deno.writeFileSync(`${bridge.folder}/logo.png`, Uint8Array.fromBase64(PNG));
    await using deck = await openDeck(bridge);
    for (const { app, name, example, needs } of OPERATIONS.values()) {
      // Rendering needs LibreOffice, and is in the corpus tests.
      if (app !== "powerpoint" || !needs || name === "render_slide") continue;
      const data = await deck.ppt(name, {
        ...example,
        ..."path" in example && { path: `${bridge.folder}/logo.png` },
      });
      OPERATIONS.get(`powerpoint.${name}`)!.data.parse(data);
    }
  });

  await t.step("a new slide fills its layout's own placeholders", async () => {
    await using deck = await openDeck(bridge);
    const slide = await deck.ppt("add_slide", {
      title: AWKWARD,
      body: "a\r\n\tb\n\t\tc\nd",
      notes: AWKWARD,
      position: 1,
    });
    assert.deepEqual(slide, await deck.read(1));
    assert.deepEqual([slide.layout, slide.notes], ["Title and Content", AWKWARD]);
    assert.deepEqual(slide.shapes.map(({ placeholder, text, levels }) => [placeholder, text, levels]), [
      ["title", AWKWARD, undefined],
      ["content", "a\nb\nc\nd", [0, 1, 2, 0]],
    ]);
    assert.doesNotMatch(deck.slidesXml()[0], /xfrm|sz=|latin/);
    const added = async (args: object) => {
      const { layout, shapes } = await deck.ppt("add_slide", args);
      return [layout, ...shapes.map(({ text }) => text)];
    };
    assert.deepEqual(await added({ title: "T", body: "L", second_body: "R" }), [
      "Two Content",
      "T",
      "L",
      "R",
    ]);
    assert.deepEqual(await added({ title: "T" }), ["Title Only", "T"]);
    assert.deepEqual(await added({ layout: "title slide", body: "S" }), ["Title Slide", "", "S"]);
    await deck.fails(
      "invalid_argument",
      "add_slide",
      { layout: "Title Only", body: "x" },
      /lacks.*"Two Content"/,
    );
    await deck.fails("invalid_argument", "add_slide", { title: "a\0" }, /control characters/);
  });

  await t.step("slides are moved, duplicated, given a layout and deleted", async () => {
    await using deck = await openDeck(bridge);
    const slides = (action: string, slide_index: number, more = {}) =>
      deck.ppt("slides", { action, slide_index, ...more });
    assert.deepEqual(await slides("move", 1, { position: 3 }), { slide_count: 3, slide_index: 3 });
    assert.equal((await slides("duplicate", 3, { position: 1 })).slide_index, 1);
    await slides("duplicate", 2);
    assert.deepEqual(await deck.titles(), ["One", "Two", "Two", "Three", "One"]);
    assert.deepEqual({ ...await deck.read(1), slide_index: 5 }, await deck.read(5));
    assert.equal((await slides("apply_layout", 2, { layout: "Two Content" })).layout, "Two Content");
    await slides("delete", 4);
    assert.deepEqual(await deck.titles(), ["One", "Two", "Two", "One"]);
    await deck.fails("invalid_argument", "slides", { action: "move", slide_index: 1 }, /move needs position/);
    await deck.fails(
      "invalid_argument",
      "slides",
      { action: "delete", slide_index: 1, position: 2 },
      /takes no position/,
    );
  });

  await t.step("each formatting argument reaches the file, in each operation that takes it", async () => {
    assert.deepEqual(Object.keys(FORMATS), Object.keys(formatting));
    const all = Object.fromEntries(Object.entries(FORMATS).map(([name, [value]]) => [name, value]));
    await using deck = await openDeck(bridge, [{}, {}, THREE[0], THREE[0]]);
    const before = deck.slidesXml();
    const added = await deck.ppt("add_text_box", {
      slide_index: 1,
      text: AWKWARD,
      x: 1,
      y: 2,
      width: 300,
      height: 40,
      ...all,
    });
    assert.deepEqual([added.text, ...frameOf(added)], [AWKWARD, 1, 2, 300, 40]);
    await deck.ppt("shapes", { action: "add", slide_index: 2, text: "a", ...all });
    await deck.ppt("shapes", { action: "update", slide_index: 3, shape_ids: [2], ...all });
    await deck.ppt("format_slide", { slide_index: 4, ...all });
    for (const [n, xml] of deck.slidesXml().entries()) {
      for (const [, expected] of Object.values(FORMATS)) {
        assert.match(xml, new RegExp(expected));
        assert.doesNotMatch(before[n], new RegExp(expected));
      }
    }
    const { shapes } = await deck.ppt("format_slide", {
      slide_index: 4,
      shape_ids: [3],
      fill_color: "none",
      line_color: "none",
      bold: false,
    });
    assert.deepEqual(
      shapes.map(({ id, fill_color, line_color, bold }) => [id, fill_color, line_color, bold]),
      [["3", "none", "none", false]],
    );
    assert.equal((await deck.read(4)).shapes[0].bold, true);
  });

  await t.step("formatting a slide reaches into groups and says what it passed over", async () => {
    await using deck = await openDeck(bridge, [{ markup: group(10, box(11, [0, 0, 9, 9], run("a"))) }]);
    const { id } = await deck.ppt("add_image", { slide_index: 1, base64: PNG });
    const { shapes, skipped, background } = await deck.ppt("format_slide", {
      slide_index: 1,
      italic: true,
      background: "light2",
    });
    assert.deepEqual([shapes.map(({ id, italic }) => [id, italic]), skipped, background], [[["11", true]], [
      id,
    ], "#EEEEEE"]);
    await deck.fails(
      "unsupported",
      "format_slide",
      { slide_index: 1, shape_ids: [id], bold: true },
      /image/,
    );
    await deck.fails("invalid_argument", "format_slide", { slide_index: 1 }, /Give some formatting/);
    await deck.fails(
      "invalid_argument",
      "format_slide",
      { slide_index: 1, font_color: "reddish" },
      /#RRGGBB/,
    );
  });

  await t.step("shapes are added, changed, arranged, grouped and deleted", async () => {
    await using deck = await openDeck(bridge, [{
      markup: box(10, [0, 0, 50, 20]) + box(11, [60, 50, 30, 40]) + box(12, [300, 9, 50, 20]),
    }]);
    const shapes = async (action: string, args: object) =>
      (await deck.ppt("shapes", { action, slide_index: 1, ...args })).shapes;
    const stacking = async () => (await deck.read(1)).shapes.map(({ id }) => +id);
    const three = { shape_ids: [10, 11, 12] };
    assert.deepEqual((await shapes("distribute", { ...three, direction: "horizontal" })).map(({ x }) => x), [
      0,
      160,
      300,
    ]);
    assert.deepEqual((await shapes("distribute", { ...three, direction: "vertical" })).map(({ y }) => y), [
      0,
      50,
      25,
    ]);
    assert.deepEqual((await shapes("align", { ...three, edge: "bottom" })).map(({ y }) => y), [70, 50, 70]);
    assert.equal((await shapes("align", { shape_ids: [10], edge: "center" }))[0].x, 455);
    for (
      const [z_order, order] of Object.entries({
        front: [11, 12, 10],
        backward: [11, 10, 12],
        back: [10, 11, 12],
        forward: [11, 10, 12],
      })
    ) {
      await shapes("update", { shape_ids: [10], z_order });
      assert.deepEqual(await stacking(), order);
    }
    const [grouped] = await shapes("group", { shape_ids: [11, 12] });
    assert.deepEqual([frameOf(grouped), grouped.children.length], [[160, 50, 190, 40], 2]);
    const changes = { text: "Hi", x: 1, y: 2, width: 3, height: 4, rotation: 30, name: "N", alt_text: "A" };
    const [updated] = await shapes("update", { shape_ids: [11], ...changes });
    assert.deepEqual(updated, { ...updated, ...changes });
    assert.deepEqual((await shapes("ungroup", { shape_ids: [grouped.id] }))[0], updated);
    assert.deepEqual(await shapes("delete", three), []);
    assert.deepEqual(await stacking(), []);
    await shapes("add", { shape: "right_arrow" });
    const [line] = await shapes("add", { shape: "line", x: 5, y: 6, width: 70 });
    assert.deepEqual([line.type, frameOf(line)], ["line", [5, 6, 70, 0]]);
    assert.match(deck.slidesXml()[0], /prst="rightArrow"/);
    await deck.fails(
      "invalid_argument",
      "shapes",
      { action: "add", slide_index: 1, shape: "elipse" },
      /mean "ellipse"/,
    );
    await deck.fails("invalid_argument", "shapes", {
      action: "add",
      slide_index: 1,
      shape: "line",
      text: "a",
    }, /no text/);
    await deck.fails(
      "unsupported",
      "shapes",
      { action: "ungroup", slide_index: 1, shape_ids: [line.id] },
      /no group/,
    );
  });

  await t.step("a picture keeps its proportions, and takes an empty placeholder's place", async () => {
    await using deck = await openDeck(bridge, [{ title: "T" }]);
    const add = (args: object) => deck.ppt("add_image", { slide_index: 1, base64: PNG, ...args });
    assert.deepEqual(frameOf(await add({ x: 5, y: 6 })), [5, 6, 3, 1.5]);
    assert.deepEqual(frameOf(await add({ x: 5, y: 6, width: 100 })), [5, 6, 100, 50]);
    assert.deepEqual(frameOf(await add({ x: 5, y: 6, height: 100 })), [5, 6, 200, 100]);
    assert.deepEqual(frameOf(await add({ x: 5, y: 6, width: 7, height: 8 })), [5, 6, 7, 8]);
    const fitted = await add({});
    assert.deepEqual([fitted.id, fitted.placeholder, frameOf(fitted)], ["3", "content", [
      130,
      140,
      700,
      350,
    ]]);
    const media = Object.entries(deck.parts()).filter(([path]) => path.includes("media/"));
    assert.deepEqual(media.map(([, bytes]) => bytes.toBase64()), Array(5).fill(PNG));
  });

  await t.step("a chart is native, with a workbook of its data", async () => {
    await using deck = await openDeck(bridge, [{ title: "T" }]);
    const part = (folder: string) =>
      Object.entries(deck.parts()).find(([path]) => new RegExp(`${folder}/[^/]+$`).test(path))![1];
    for (const type of OPERATIONS.get("powerpoint.add_chart")!.args.shape.type.options) {
      const series = [{ name: AWKWARD, values: [1.5, null] }];
      const { chart } = await deck.ppt("add_chart", { slide_index: 1, type, categories: [1, 2], series });
      assert.deepEqual(chart, { type, categories: ["1", "2"], series });
      assert.doesNotMatch(strFromU8(part("charts")), /<c:title>|dLbls|srgbClr/);
      await deck.undo();
    }
    const options = {
      title: "Sales",
      number_format: '0"%"',
      data_labels: true,
      legend: true,
      alt_text: "Alt",
    };
    const added = await deck.ppt("add_chart", {
      slide_index: 1,
      ...CHART,
      ...options,
      categories: ["=A1", "b"],
      x: 1,
      y: 2,
      width: 30,
      height: 40,
    });
    assert.deepEqual([added.alt_text, ...frameOf(added)], ["Alt", 1, 2, 30, 40]);
    assert.match(
      strFromU8(part("charts")),
      /Sales<\/a:t>.*dLbls.*"0&#34;%&#34;".*Sheet1!\$B\$2:\$B\$3.*<c:legend>/,
    );
    assert.match(
      strFromU8(unzipSync(part("embeddings"))["xl/worksheets/sheet1.xml"]),
      /"A2" t="inlineStr".*>=A1<.*"B3"><v>7</,
    );
    await deck.fails(
      "invalid_argument",
      "add_chart",
      { slide_index: 1, ...CHART, categories: ["a"] },
      /2 values for 1/,
    );
    await deck.fails(
      "invalid_argument",
      "add_chart",
      { slide_index: 1, ...CHART, type: "scatter" },
      /must be numbers/,
    );
  });

  await t.step(
    "a table is added in the deck's style, and its cells, rows and columns are changed",
    async () => {
      await using deck = await openDeck(bridge, [{ title: "T" }]);
      const table = await deck.ppt("tables", {
        action: "add",
        slide_index: 1,
        values: [["Item", "Sum"], [AWKWARD, 1200], ["b"]],
        font_size: 12,
      });
      assert.deepEqual([table.values, frameOf(table)], [[["Item", "Sum"], [AWKWARD, "1200"], ["b", ""]], [
        60,
        140,
        840,
        72,
      ]]);
      assert.match(deck.slidesXml()[0], /tableStyleId.*sz="1200".*algn="r"/);
      assert.deepEqual((await deck.ppt("check_layout")).issues, []);
      const target = { slide_index: 1, shape_id: table.id };
      const edit = async (action: string, args: object) =>
        (await deck.ppt("tables", { action, ...target, ...args })).values.map((row) => row.join()).join(";");
      assert.equal(
        await edit("set_cells", { row: 2, values: [["a", null], [null, 5]] }),
        "Item,Sum;a,1200;b,5",
      );
      assert.equal(await edit("set_cells", { column: 2, values: [["S"]] }), "Item,S;a,1200;b,5");
      assert.equal(await edit("add_rows", { row: 2, count: 2 }), "Item,S;,;,;a,1200;b,5");
      assert.equal(await edit("delete_rows", { row: 2, count: 3 }), "Item,S;b,5");
      assert.equal(await edit("add_columns", {}), "Item,S,;b,5,");
      assert.equal(await edit("delete_columns", { column: 1 }), "S,;5,");
      await deck.undo();
      assert.equal((await deck.read(1)).shapes[1].values[0].join(), "Item,S,");
      await deck.fails("target_not_found", "tables", {
        action: "set_cells",
        ...target,
        row: 3,
        values: [[1]],
      }, /2 rows and 3 columns/);
      await deck.fails(
        "target_not_found",
        "tables",
        { action: "delete_rows", ...target, row: 1, count: 2 },
        /must be 1 to 75/,
      );
      const placed = await deck.ppt("tables", {
        action: "add",
        slide_index: 1,
        values: [[1]],
        x: 1,
        y: 2,
        width: 30,
        height: 40,
      });
      assert.deepEqual(frameOf(placed), [1, 2, 30, 40]);
    },
  );

  await t.step("merged cells and cells of mixed formatting are not written over", async () => {
    const markup = tableMarkup(10, { left: 0, top: 0, width: 90, height: 40 }, [["cat", "covered"], [
      "cat",
      "mixed",
    ]])
      .replace(/<a:tc>(?=(.(?!<a:tc>))*covered)/, '<a:tc hMerge="1">').replace(
        "<a:r><a:t>mixed",
        `${run("cat", 'b="1"')}$&`,
      );
    await using deck = await openDeck(bridge, [{ markup }]);
    await deck.fails("would_overwrite", "tables", {
      action: "set_cells",
      slide_index: 1,
      shape_id: 10,
      values: [[1, 2]],
    }, /Row 1, column 2 is merged/);
    const { count, skipped } = await deck.ppt("replace_text", { find: "cat", replace: "dog" });
    assert.deepEqual([count, skipped[0].place], [2, 'mixed formatting in row 2, column 2 of 10 "Table 9"']);
  });

  await t.step("a rewritten slide stays in its section, and one in a custom show is refused", async () => {
    const section = (name: string, ids: number[]) =>
      `<s:section name="${name}"><s:sldIdLst>${
        ids.map((id) => `<s:sldId id="${id}"/>`).join("")
      }</s:sldIdLst></s:section>`;
    const contents = new Package(blankPresentation(THREE));
    const third = contents.relationships(contents.mainPart).find(({ path }) =>
      path.endsWith("slide3.xml")
    )!.id;
    const lists =
      `<p:custShowLst><p:custShow name="Short" id="0"><p:sldLst><p:sld r:id="${third}"/></p:sldLst></p:custShow></p:custShowLst>` +
      '<p:extLst><p:ext uri="{521415D9-36F7-43E2-AB2F-B90AF26B5E84}"><s:sectionLst xmlns:s="http://schemas.microsoft.com/office/powerpoint/2010/main">' +
      `${section("A", [256])}${section("B", [257, 258])}</s:sectionLst></p:ext></p:extLst>`;
    contents.write(
      contents.mainPart,
      contents.text(contents.mainPart).replace(/^<\?.*\s*/, "").replace("</p:presentation>", `${lists}$&`),
    );
    await using deck = await openDeck(bridge, contents.save());
    await deck.ppt("notes", { slide_index: 2, text: "x" });
    assert.ok(deck.text("ppt/presentation.xml").includes(section("A", [256]) + section("B", [259, 258])));
    await deck.fails(
      "would_overwrite",
      "notes",
      { slide_index: 3, text: "x" },
      /slide 3's place in a custom show/,
    );
  });

  await t.step("notes are found by placeholder type, and setting them changes nothing else", async () => {
    await using deck = await openDeck(bridge);
    const xml = deck.contents().map(({ xml }) => xml);
    assert.equal((await deck.ppt("notes", { slide_index: 2 })).notes, "Second notes");
    for (const [slide_index, text] of [[2, `${AWKWARD}\n\na\vb`], [3, "First ever"], [1, ""]]) {
      assert.deepEqual(await deck.ppt("notes", { slide_index, text }), { slide_index, notes: text });
    }
    assert.deepEqual(deck.contents().map(({ xml }) => xml), xml);
    const pages = Object.keys(deck.parts()).filter((path) => /notesSlides\/[^/]+$/.test(path));
    assert.deepEqual([pages.length, pages.filter((path) => deck.text(path).includes("A header")).length], [
      3,
      2,
    ]);
  });

  await t.step("a rewritten slide keeps the tags that an export would drop", async () => {
    await using deck = await openDeck(bridge);
    await deck.asUser(({ slides }) => slides.getItemAt(0).tags.add("K", "V"));
    await deck.ppt("notes", { slide_index: 1, text: "x" });
    await deck.undo();
    assert.match(deck.contents()[0].parts.join(), /name="K" val="V"/);
  });

  await t.step("replacing keeps formatting, reaches groups and tables, and lists what it left", async () => {
    const field = '<a:fld id="{0}" type="datetime"><a:t>cat</a:t></a:fld>';
    const markup = box(10, [0, 0, 9, 9], run("A c", 'b="1"') + run("at sat", 'i="1"')) +
      group(11, box(12, [0, 0, 9, 9], run("Cat cats bobcat") + field));
    await using deck = await openDeck(bridge, [{ markup, notes: "cat" }, {
      title: "cat a.c (x)",
      body: "voilà voilàs",
    }]);
    await deck.ppt("tables", { action: "add", slide_index: 1, values: [["a cat"]] });
    const count = async (args: object) => {
      const reply = await deck.ppt("replace_text", { find: "cat", replace: "$&", ...args });
      if (reply.count > 0) await deck.undo();
      return reply.count;
    };
    assert.deepEqual(
      [
        await count({}),
        await count({ match_case: true }),
        await count({ whole_word: true }),
        await count({ slide_index: 2 }),
      ],
      [6, 5, 4, 1],
    );
    assert.deepEqual([
      await count({ find: "a.c" }),
      await count({ find: "(x" }),
      await count({ find: "voilà", whole_word: true }),
    ], [1, 1, 1]);
    assert.equal(await count({ find: "absent" }), 0);
    const { slides, skipped } = await deck.ppt("replace_text", { find: "cat", replace: "$&" });
    assert.deepEqual([slides, skipped.map(({ place }) => place)], [[1, 2], [
      'a field in 12 "Box 12"',
      "notes",
    ]]);
    assert.match(
      deck.slidesXml()[0],
      /b="1"\/><a:t>A <.*b="1"\/><a:t>\$&amp;<.*i="1"\/><a:t> sat<.*a \$&amp;</,
    );
  });

  await t.step("any replacement gives what it would in a string, however the runs are split", async () => {
    const text = fc.string({ unit: fc.constantFrom(..."ab😀"), minLength: 1, maxLength: 3 });
    const cases = await Array.fromAsync(
      await fc.sample(fc.array(text, { minLength: 1, maxLength: 5 }), { seed: 1, numRuns: 15 }),
    );
    const markup = cases.map((runs, n) =>
      box(10 + n, [0, 0, 9, 9], runs.map((each, r) => run(each, `b="${r % 2}"`)).join(""))
    ).join("");
    await using deck = await openDeck(bridge, [{ markup }]);
    const agrees = async (find: string, replace: string) => {
      const { count } = await deck.ppt("replace_text", { find, replace });
      assert.deepEqual(
        (await deck.read(1)).shapes.map(({ text }) => text),
        cases.map((runs) => runs.join("").replaceAll(find, replace)),
      );
      if (count > 0) await deck.undo();
    };
    await fc.assert(fc.asyncProperty(text, fc.oneof(text, fc.constantFrom("", "x\ny")), agrees), {
      seed: 2,
      numRuns: 8,
    });
  });
});
