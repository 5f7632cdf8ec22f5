// Needs OFFICE_BRIDGE_CORPUS (a folder of files saved by PowerPoint and Excel) and LibreOffice.
import assert from "node:assert/strict";
import { join } from "node:path";
import { imageMeta } from "image-meta";
import { CHART, openDeck } from "../powerpoint/deck.ts";
import { convertWithLibreOffice } from "../sim/host/libreoffice.ts";
import { attribute, children, descendants, parseXml } from "../sim/ooxml/xml.ts";
import { startBridge } from "../support/bridge.ts";
import { connectMcp } from "../support/mcp.ts";
import { attachWorkbook, sheetOf } from "../support/office.ts";

const CORPUS = Deno.env.get("OFFICE_BRIDGE_CORPUS");
if (!CORPUS) throw new Error("Set OFFICE_BRIDGE_CORPUS to a folder of .pptx files saved by PowerPoint.");
const FILES = [...Deno.readDirSync(CORPUS)].map(({ name }) => name).filter((name) => name.endsWith(".pptx"))
  .sort();
assert.ok(FILES.length > 0, "The corpus has no presentations");

const bytesOf = (name: string) => Deno.readFileSync(join(CORPUS, name));
const flatten = (shapes) => shapes.flatMap((shape) => [shape, ...flatten(shape.children ?? [])]);
const squeezed = (texts: string[]) => texts.map((text) => text.replace(/\s/g, "")).filter(Boolean);

/** Each slide as LibreOffice reads it. */
async function independently(bytes: Uint8Array) {
  const flat = await convertWithLibreOffice(bytes, "pptx", "fodp");
  assert.ok(flat, "LibreOffice could not open the presentation");
  const [root] = descendants(parseXml(new TextDecoder().decode(flat)), "presentation");
  return children(root, "page").map(
    (page) => {
      const [notesPage] = children(page, "notes");
      if (notesPage) page.removeChild(notesPage);
      const charts = descendants(page, "object");
      for (const chart of charts) chart.parentNode!.removeChild(chart);
      const paragraphs = (parent) =>
        squeezed(descendants(parent, "p").map(({ textContent }) => textContent!));
      const notes = children(notesPage, "frame").filter((frame) =>
        attribute(frame, "presentation:class") === "notes"
      );
      const footers = children(root, "footer-decl").filter((footer) =>
        attribute(footer, "presentation:name") === attribute(page, "presentation:use-footer-name")
      );
      return {
        // A slide number is a field, which LibreOffice shows as its own marker.
        paragraphs: [...paragraphs(page), ...squeezed(footers.map(({ textContent }) => textContent!))].filter(
          (text) => text !== "<number>",
        ).sort(),
        notes: notes.flatMap(paragraphs),
        rows: descendants(page, "table-row").length,
        charts: charts.length,
        groups: descendants(page, "g").length,
      };
    },
  );
}

function asRead({ shapes, notes }) {
  const all = flatten(shapes);
  const texts = all.filter(({ placeholder }) => placeholder !== "slide_number")
    .flatMap(({ text, values }) => text ?? values?.flat() ?? []);
  const count = (...types: string[]) => all.filter(({ type }) => types.includes(type)).length;
  return {
    paragraphs: squeezed(texts.flatMap((text) => text.split("\n"))).sort(),
    notes: squeezed(notes.split("\n")),
    rows: all.flatMap(({ values }) => values ?? []).length,
    charts: count("chart"),
    groups: count("group", "smart_art"),
  };
}

Deno.test("presentations saved by PowerPoint", async (t) => {
  await using bridge = await startBridge();
  for (const name of FILES) {
    await t.step(`${name} reads as LibreOffice reads it, on any Office`, async () => {
      await using deck = await openDeck(bridge, bytesOf(name));
      await using older = await openDeck(bridge, bytesOf(name), "2024");
      const slides = await deck.readAll();
      assert.deepEqual(slides.map(asRead), await independently(bytesOf(name)));
      assert.deepEqual(await older.readAll(), slides);
      assert.deepEqual(await older.ppt("get_overview"), await deck.ppt("get_overview"));
      assert.equal((await deck.ppt("check_layout")).slides_checked, slides.length);
    });

    await t.step(`${name} is the same after writes to its first slide are restored`, async () => {
      await using deck = await openDeck(bridge, bytesOf(name));
      const slides = await deck.readAll();
      const writes = {
        notes: { text: "Notes" },
        add_chart: CHART,
        format_slide: { font_size: 11, fill_color: "accent3" },
        add_text_box: { text: "Here" },
        replace_text: { find: "e", replace: "é!" },
        slides: { action: "delete" },
      };
      for (const [op, args] of Object.entries(writes)) await deck.ppt(op, { slide_index: 1, ...args });
      for (const _ in writes) await deck.undo();
      for (const { name: layout, placeholders } of (await deck.ppt("get_overview")).layouts) {
        const added = await deck.ppt("add_slide", { layout });
        const roles = added.shapes.map(({ placeholder }) => placeholder);
        assert.deepEqual([added.layout, roles.slice(0, placeholders.length)], [layout, placeholders]);
        await deck.undo();
      }
      assert.deepEqual(await deck.readAll(), slides);
      assert.deepEqual(await independently(deck.document.bytes()), slides.map(asRead));
    });
  }
});

Deno.test("through MCP alone, a workbook's figures become a six-slide deck in a corpus theme", async () => {
  await using bridge = await startBridge();
  await attachWorkbook(
    bridge,
    sheetOf([["Region", "2030", "2031"], ["North", 120, 150], ["South", 80, 95], ["West", 60, 110]]),
  );
  await using _deck = await openDeck(bridge, bytesOf("table_test2.pptx"));
  const client = await connectMcp(bridge, { transport: "http" });
  const tool = async (name: string, args = {}) => {
    const result = await client.callTool({ name, arguments: args });
    assert.ok(!result.isError, JSON.stringify(result.content));
    return result;
  };
  const data = async (name: string, args = {}) => {
    const { structuredContent, content } = await tool(name, args);
    return structuredContent ?? JSON.parse(content[0].text);
  };
  const ppt = (op: string, args = {}) => data(`powerpoint_${op}`, args);
  const picture = async (slide_index: number) =>
    (await tool("powerpoint_render_slide", { slide_index, width: 800 })).content.find(({ type }) =>
      type === "image"
    ).data;

  const { values } = await data("excel_read_range", { range: "A1:C4" });
  const [[, ...years], ...rows] = values;
  await ppt("add_slide", { layout: "Title Slide", title: "Regional sales", body: years.join(" and ") });
  await ppt("slides", { action: "delete", slide_index: 1 });
  const growth = rows.map(([region, was, is]) => `\t${region}: up ${Math.round(100 * (is / was - 1))}%`);
  await ppt("add_slide", {
    title: "Every region grew",
    body: ["Growth on last year", ...growth].join("\n"),
    notes: "Lead with West.",
  });
  for (const title of ["The figures", "Sales by region", "For the handout"]) {
    await ppt("add_slide", { layout: "Title and Content", title });
  }
  await ppt("tables", { action: "add", slide_index: 3, values });
  const series = years.map((name, n) => ({ name, values: rows.map((row) => row[n + 1]) }));
  await ppt("add_chart", {
    slide_index: 4,
    type: "column",
    categories: rows.map(([region]) => region),
    series,
    data_labels: true,
  });
  await ppt("notes", { slide_index: 4, text: "West has passed South." });
  const chart = await picture(4);
  const { type, width, height } = imageMeta(Uint8Array.fromBase64(chart));
  assert.deepEqual([type, width, height], ["png", 800, 450]);
  await ppt("add_image", { slide_index: 5, base64: chart, alt_text: "The chart" });
  await ppt("add_slide", {
    title: "Next steps",
    body: "Hire in the West",
    second_body: "Review prices in the South",
  });
  assert.deepEqual(await ppt("check_layout"), { slides_checked: 6, issues: [] });

  const path = join(Deno.env.get("OFFICE_BRIDGE_KEEP") ?? bridge.folder, "sales.pptx");
  await ppt("export_file", { path, overwrite: true });
  const slides = await independently(Deno.readFileSync(path));
  assert.deepEqual(slides.map(({ rows, charts, notes }) => [rows, charts, notes.length]), [
    [0, 0, 0],
    [0, 0, 1],
    [4, 0, 0],
    [0, 1, 1],
    [0, 0, 0],
    [0, 0, 0],
  ]);
  assert.ok(slides[1].paragraphs.includes("West:up83%"));
  assert.ok(await convertWithLibreOffice(Deno.readFileSync(path), "pptx", "pdf"));
});
