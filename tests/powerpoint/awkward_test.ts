import assert from "node:assert/strict";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { blankPresentation } from "../sim/mod.ts";
import { Package } from "../sim/ooxml/package.ts";
import type { SlideSpec } from "../sim/powerpoint/blank.ts";
import { Deck } from "../sim/powerpoint/model/deck.ts";
import { placeholderMarkup } from "../sim/powerpoint/model/markup.ts";
import { startBridge } from "../support/bridge.ts";
import { box, CHART, openDeck, run, THREE } from "./deck.ts";

const DATE = placeholderMarkup(10, "Date", 'type="dt" idx="10"', "Monday");

/** A presentation with a text replaced in each of the parts whose paths match. */
function edited(
  bytes: Uint8Array,
  ...edits: [path: RegExp, from: string | RegExp, to: string][]
): Uint8Array {
  const parts = unzipSync(bytes);
  for (const [pattern, from, to] of edits) {
    for (const path of Object.keys(parts).filter((path) => pattern.test(path))) {
      parts[path] = strToU8(strFromU8(parts[path]).replace(from, to));
    }
  }
  return zipSync(parts);
}

Deno.test("PowerPoint at its most awkward", async (t) => {
  await using bridge = await startBridge();
  const retitle = ({ slides }) => slides.getItemAt(1).shapes.getItem("2").textFrame.textRange.text = "My Two";

  await t.step("a slide stays if Office inserts its copy without some of the content", async () => {
    await using deck = await openDeck(bridge);
    const original = deck.contents();
    const dropNotes = () =>
      deck.before("Presentation.insertSlidesFromBase64", (_, args) => {
        args[0] = edited(Uint8Array.fromBase64(args[0]), [/notesSlide\d+\.xml$/, "Second notes", ""])
          .toBase64();
      });
    dropNotes();
    const lost = /without the text "Second notes"\. Pass force.*Nothing was changed/;
    await deck.fails("host_operation", "add_chart", { slide_index: 2, ...CHART }, lost);
    assert.deepEqual(deck.contents(), original);
    dropNotes();
    await deck.ppt("add_chart", { slide_index: 2, ...CHART, force: true });
    assert.equal((await deck.read(2)).notes, "");
  });

  await t.step("a slide stays if Office puts its copy somewhere else", async () => {
    await using deck = await openDeck(bridge);
    deck.before("Presentation.insertSlidesFromBase64", (_, args) => args[1].targetSlideId = undefined);
    await deck.fails("host_operation", "notes", { slide_index: 2, text: "x" }, /where it belongs/);
    assert.deepEqual(await deck.titles(), ["One", "Two", "Three"]);
  });

  await t.step("what the user types while the file is being read is kept", async () => {
    await using deck = await openDeck(bridge);
    deck.before("Presentation.insertSlidesFromBase64", retitle);
    await deck.fails("busy", "notes", { slide_index: 2, text: "x" }, /Slide 2 was edited/);
    assert.deepEqual(await deck.titles(), ["One", "My Two", "Three"]);

    await using other = await openDeck(bridge);
    other.before("SlideCollection.getItemAt", retitle);
    await other.fails("busy", "replace_text", { find: "wo", replace: "x" }, /on slide 2 changed/);
    assert.deepEqual(await other.titles(), ["One", "My Two", "Three"]);
  });

  await t.step("the web lists slides late, and refuses layouts' shapes and date placeholders", async () => {
    await using deck = await openDeck(bridge, [{ ...THREE[0], markup: DATE }], "web");
    const original = deck.contents();
    assert.equal((await deck.ppt("add_slide", { title: "Two", notes: "a" })).slide_index, 2);
    await deck.ppt("notes", { slide_index: 2, text: "b" });
    assert.deepEqual((await deck.ppt("format_slide", { slide_index: 1, bold: true })).skipped, ["10"]);
    assert.deepEqual(await deck.titles(), ["One", "Two"]);
    for (let writes = 3; writes > 0; writes--) await deck.undo();
    assert.deepEqual(deck.contents(), original);
  });

  await t.step(
    "without the whole file, slides are still read and added, and the rest says why not",
    async () => {
      await using deck = await openDeck(bridge);
      deck.document.faults.emptyFile = true;
      await deck.ppt("add_slide", { title: "Four" });
      await deck.ppt("add_text_box", { slide_index: 4, text: "Box" });
      assert.deepEqual(await deck.titles(), ["One", "Two", "Three", "Four"]);
      await deck.fails("host_operation", "notes", { slide_index: 1, text: "x" }, /no readable copy.*label/);
    },
  );

  await t.step("a presentation's first notes bring a notes master, and later ones share it", async () => {
    await using deck = await openDeck(bridge, [{ title: "One" }]);
    await deck.ppt("notes", { slide_index: 1, text: "a" });
    await deck.ppt("add_slide", { notes: "b" });
    const masters = Object.keys(deck.parts()).filter((path) => /notesMasters\/[^/]+$/.test(path));
    assert.equal(masters.length, 1);
    assert.match(deck.text(masters[0]), /type="sldImg".*<a:off.*type="body".*<a:off/);
  });

  await t.step("a new slide has the footers that are on for the presentation, and no others", async () => {
    const footers = DATE + placeholderMarkup(11, "Footer", 'type="ftr" idx="11"', "Confidential");
    const withFooters = edited(blankPresentation(), [/slideLayout\d\.xml$/, "</p:spTree>", `${footers}$&`]);
    const texts = async (bytes: Uint8Array) => {
      await using deck = await openDeck(bridge, bytes, "2024");
      return (await deck.ppt("add_slide", { title: "T", position: 1 })).shapes.map(({ text }) => text);
    };
    assert.deepEqual(await texts(withFooters), ["T"]);
    const switchedOn = edited(withFooters, [/slideMaster1\.xml$/, "<p:txStyles>", '<p:hf dt="0"/>$&']);
    assert.deepEqual(await texts(switchedOn), ["T", "Confidential"]);
  });

  await t.step("a second master's layouts are listed, used and kept", async () => {
    const contents = new Package(blankPresentation(THREE));
    const copy = (path: string) => contents.put(path, contents.take(path));
    const [master, layout, theme] = ["slideMasters/slideMaster1", "slideLayouts/slideLayout4", "theme/theme1"]
      .map((name) => copy(`ppt/${name}.xml`));
    contents.relate(layout, "slideMaster", master);
    const layoutEntry = `<p:sldLayoutId id="2147483661" r:id="${
      contents.relate(master, "slideLayout", layout)
    }"/>`;
    contents.relate(master, "theme", theme);
    const link = contents.relate(contents.mainPart, "slideMaster", master);
    await using deck = await openDeck(
      bridge,
      edited(
        contents.save(),
        [/slideMaster2\.xml$/, /<p:sldLayoutId .*(?=<\/p:sldLayoutIdLst)/, layoutEntry],
        [new RegExp(`${theme}$`), 'name="Plain"', 'name="Other"'],
        [/presentation\.xml$/, "</p:sldMasterIdLst>", `<p:sldMasterId id="2147483660" r:id="${link}"/>$&`],
      ),
    );
    const second = { layout: "Title Only (2)" };
    assert.equal((await deck.ppt("get_overview")).layouts.at(-1).name, second.layout);
    await deck.ppt("add_slide", second);
    await deck.ppt("slides", { action: "apply_layout", slide_index: 2, ...second });
    await deck.ppt("notes", { slide_index: 2, text: "x" });
    const masters = new Deck(new Package(deck.document.bytes())).slides.map(({ page }) =>
      page.parent!.parent!.name
    );
    assert.deepEqual(masters, ["Plain", "Other", "Plain", "Other"]);
  });

  await t.step("a line drawn as a shape is a line, and text around an equation is left alone", async () => {
    const line = box(10, [0, 0, 50, 0], "", false).replace("</p:spPr>", '<a:prstGeom prst="line"/>$&');
    const equation = '<m xmlns="urn:a14"><oMath><r><t>x=1</t></r></oMath></m>';
    const slide: SlideSpec = { markup: line + box(11, [0, 0, 9, 9], equation + run(" if so")) };
    await using deck = await openDeck(bridge, [slide]);
    assert.equal((await deck.read(1)).shapes[0].type, "line");
    assert.deepEqual((await deck.ppt("format_slide", { slide_index: 1, wrap: true })).skipped, ["10"]);
    const { count, skipped } = await deck.ppt("replace_text", { find: "so", replace: "not" });
    assert.deepEqual([count, skipped[0].place], [0, 'text with an equation in 11 "Box 11"']);
  });

  await t.step("on a dark design, the text's colour is read as the light one", async () => {
    const fill = '<a:solidFill><a:schemeClr val="tx1"/></a:solidFill>';
    const light = blankPresentation([{ markup: box(10, [0, 0, 9, 9]).replace("</p:spPr>", `${fill}$&`) }]);
    const dark = edited(light, [/slideMaster1\.xml$/, 'bg1="lt1" tx1="dk1"', 'bg1="dk1" tx1="lt1"']);
    await using deck = await openDeck(bridge, dark);
    assert.equal((await deck.read(1)).shapes[0].fill_color, "light1");
  });
});
