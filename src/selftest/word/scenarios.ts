import type { DocumentHandle } from "../../client/methods.ts";
import { expect, expectError } from "../expect.ts";
import type { Scenario } from "../suite.ts";

type Document = DocumentHandle<"word">;

const PICTURE =
  "iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAIAAAB7QOjdAAAAD0lEQVR4nGP4z8DA8J8BAAf/Af8Bf4mnAAAAAElFTkSuQmCC";
const ADDRESS = "https://example.com/prices";

async function expectTexts(document: Document, texts: (string | RegExp)[]): Promise<void> {
  const { paragraphs } = await document.readDocument();
  expect(paragraphs.filter(({ deleted }) => !deleted).map(({ text }) => text), texts);
}

/** Makes a change and restores it, after which `read` must give what it gave before. */
async function expectUndone(
  document: Document,
  change: () => Promise<unknown>,
  read: () => Promise<unknown> = () => document.readDocument(),
): Promise<void> {
  const before = await read();
  await change();
  await document.documentHistory({ action: "restore" });
  expect(await read(), before);
}

function insertMarkdown(document: Document, text: string): Promise<unknown> {
  return document.insertText({ text, format: "markdown" });
}

export const scenarios: Record<string, Scenario<"word">> = {
  async "text goes to the end, the start or after a paragraph, with no empty paragraph left"(document) {
    await document.insertText({ text: "two" });
    await document.insertText({ text: "four" });
    await document.insertText({ text: "one", location: "start" });
    expect(await document.insertText({ text: "three", after_paragraph: 2 }), {
      from: 3,
      to: 3,
      tracked: false,
    });
    await expectTexts(document, ["one", "two", "three", "four"]);
  },

  async "awkward text arrives as it is, inserted or typed"(document) {
    const text = 'a<b>& ^p "q"\tvoilà 😀 שלום';
    await document.insertText({ text });
    await document.insertText({ text, after_paragraph: 1 });
    await expectTexts(document, [text, text]);
    expect(await document.replaceText({ find: text, replace: "x\ny" }), { count: 2 });
    await expectTexts(document, ["x\ny", "x\ny"]);
  },

  async "the selection is read and replaced"(document) {
    expect(await document.getSelection(), { text: "", from: 1, to: 1 });
    await document.insertText({ text: "Typed", location: "replace_selection" });
    expect(await document.readDocument({ scope: "selection" }), { paragraphs: [{ text: "Typed" }] });
  },

  async "Markdown becomes headings, lists, links and tables, with styles named in English"(document) {
    await insertMarkdown(
      document,
      `# Plan\n\n1. a\n   - b\n2. [c](${ADDRESS})\n\n|d|e|\n|-|-|\n|1|2|\n\nEnd`,
    );
    expect(await document.readDocument({ to: 5 }), {
      paragraphs: [
        { text: "Plan", style: "Heading 1" },
        { list: { level: 1, label: "1." } },
        { list: { level: 2, ordered: false } },
        { list: { label: "2." }, links: [{ text: "c", url: ADDRESS }] },
        { text: "d", cell: { table: 1, row: 1, column: 1 } },
      ],
    });
    expect(await document.getOverview(), {
      counts: { paragraphs: 9, tables: 1 },
      outline: [{ text: "Plan" }],
    });
  },

  async "blocks, a page break, a picture and a link are added"(document) {
    await document.insertBlocks({
      blocks: [{ type: "heading", level: 2, text: "Risks" }, { text: "See it" }],
    });
    await document.insertPageBreak();
    await document.insertImage({ base64: PICTURE, alt_text: "Logo", width: 40 });
    await document.insertHyperlink({ url: ADDRESS, find: "it" });
    expect(await document.readDocument(), {
      paragraphs: [
        { heading: 2 },
        { text: "See it", links: [{ text: "it", url: ADDRESS }] },
        { text: "\f" },
        { objects: ["picture: Logo"] },
      ],
    });
    await expectUndone(document, () => document.formatRange({ from: 1, to: 4, alignment: "center" }));
  },

  async "text of any length is found literally, and replaced"(document) {
    const long = Array.from({ length: 90 }, (_, n) => `w${n}`).join("^");
    await document.insertText({ text: `${long}\nx^2 a*b? voilà voilàs` });
    expect(await document.find({ find: "VOILÀ", whole_word: true }), {
      matches: [{ paragraph: 2, offset: 9 }],
    });
    await document.replaceText({ find: long, replace: "short" });
    await document.replaceText({ find: "x^2 a*b? ", replace: "" });
    await expectTexts(document, ["short", "voilà voilàs"]);
  },

  async "paragraphs are rewritten and deleted, unless they have changed"(document) {
    await insertMarkdown(document, `Pay **in thirty** days at [our shop](${ADDRESS}).\n\nMiddle\n\nLast`);
    const [expected, text] = ["Pay in thirty days at our shop.", "Pay within ten weeks at the store."];
    await expectError(
      "stale_content",
      document.editParagraphs({ edits: [{ paragraph: 2, expected, text }] }),
    );
    await document.editParagraphs({
      edits: [{ paragraph: 1, expected, text }, { paragraph: 3, expected: "Last", delete: true }],
    });
    expect(await document.readDocument(), {
      paragraphs: [{ text, links: [{ text: "the store", url: ADDRESS }] }, { text: "Middle" }],
    });
  },

  async "a style is applied, and other formatting counts as an edit"(document) {
    await document.insertText({ text: "Title\nsome text" });
    await document.formatRange({ from: 1, style: "Heading 1" });
    expect(await document.getOverview(), { outline: [{ index: 1, level: 1 }] });
    await document.replaceText({ find: "some", replace: "more" });
    const { snapshot_id } = (await document.documentHistory({ action: "list" })).entries![0]!;
    await document.formatRange({ find: "text", bold: true, highlight: "yellow", size: 14, space_after: 3 });
    await expectError("stale_content", document.documentHistory({ action: "restore", snapshot_id }));
    await expectError("target_not_found", document.formatRange({ from: 1, style: "Headnig 1" }));
  },

  async "a restored list item keeps its number, and so do those after it"(document) {
    await insertMarkdown(document, "1. one\n2. two\n3. three");
    await expectUndone(document, () => document.replaceText({ find: "two", replace: "2" }));
  },

  async "a table is filled, reshaped, formatted and deleted"(document) {
    await document.insertTable({ values: [["a", "b"], [1, 2]] });
    const table = 1;
    await document.tables({ action: "set_cells", table, row: 2, values: [["x\ny", null]] });
    await document.tables({ action: "add_rows", table, values: [[3, 4]] });
    await document.tables({ action: "add_columns", table, column: 1, values: [["c"], ["d"], ["e"]] });
    await document.tables({
      action: "format",
      table,
      borders: "outside",
      widths: [50, 60, 70],
      shading: "#EEEEEE",
    });
    await document.tables({ action: "delete_rows", table, row: 1 });
    expect(await document.tables({ action: "delete_columns", table, column: 3 }), {
      tables: [{ values: [["d", "x\ny"], ["e", "3"]] }],
    });
    await expectUndone(document, () => document.tables({ action: "delete", table }));
  },

  async "cells are merged, and those after them are still edited"(document) {
    await document.insertTable({ values: [["a", "b"], ["c", "d"]] });
    await document.tables({ action: "merge", table: 1, row: 1, column: 1, to_row: 2 });
    await document.replaceText({ find: "d", replace: "e" });
    expect(await document.tables(), { tables: [{ values: [["a\nc", "b"], ["", "e"]] }] });
  },

  async "a redline marks whole words, and is accepted or rejected"(document) {
    await document.insertText({ text: "Pay in thirty days.\nGone\nEnd" });
    await document.trackedChanges({ mode: "on" });
    await document.replaceText({ find: "in thirty", replace: "in ten" });
    await document.editParagraphs({ edits: [{ paragraph: 2, expected: "Gone", delete: true }] });
    expect(await document.trackedChanges(), {
      changes: [{ type: "deletion", text: "thirty" }, { type: "insertion", text: "ten" }, { text: "Gone\n" }],
    });
    expect(await document.find({ find: "in ten days" }), { count: 1 });
    const changes = async (): Promise<string[]> =>
      (await document.trackedChanges()).changes.map(({ text }) => text);
    await expectUndone(document, async () => {
      await document.trackedChanges({ action: "reject" });
      await expectTexts(document, ["Pay in thirty days.", "Gone", "End"]);
    }, changes);
    await document.trackedChanges({ action: "accept", ids: [1] });
    expect(await changes(), ["ten", "Gone\n"]);
  },

  async "a comment is added, answered, resolved, kept through an edit and brought back"(document) {
    await document.insertText({ text: "Pay in thirty days." });
    const { comments: [added] } = await document.comments({ action: "add", find: "thirty", text: "Enough?" });
    await document.comments({ action: "reply", id: added!.id, text: "Yes." });
    await document.comments({ action: "resolve", id: added!.id });
    await document.replaceText({ find: "thirty", replace: "ten" });
    expect(await document.comments({ action: "delete", id: added!.id }), { comments: [] });
    await document.documentHistory({ action: "restore" });
    expect(await document.comments(), {
      comments: [{
        text: "Enough?",
        quote: "ten",
        paragraph: 1,
        resolved: true,
        replies: [{ text: "Yes." }],
      }],
    });
  },

  async "notes are added, deleted and brought back"(document) {
    await document.insertText({ text: "Sales rose." });
    await document.footnotes({ action: "add", kind: "endnote", find: "rose", text: "Last." });
    expect(await document.footnotes({ action: "add", find: "Sales", text: "Unaudited." }), {
      notes: [{ number: 1, paragraph: 1, text: "Unaudited." }],
    });
    await expectUndone(
      document,
      () => document.footnotes({ action: "delete", number: 1 }),
      () => document.footnotes(),
    );
  },

  async "a content control is added, filled and brought back"(document) {
    await document.insertText({ text: "Dear name," });
    await document.contentControls({ action: "add", find: "name", tag: "client" });
    await expectUndone(document, async () => {
      await document.contentControls({ action: "fill", values: [{ name: "client", value: "Ann" }] });
      await expectTexts(document, ["Dear Ann,"]);
    }, () => document.contentControls());
  },

  async "a header and a footer with page numbers are set, and replaced only if allowed"(document) {
    const margins = { header: "Draft", footer: "Page {page} of {pages}" };
    expect(await document.headersFooters({ ...margins, alignment: "center" }), margins);
    await expectError("would_overwrite", document.headersFooters({ header: "Final" }));
    await expectUndone(document, async () => {
      expect(await document.headersFooters({ footer: "Final", allow_overwrite: true }), { footer: "Final" });
    }, () => document.headersFooters());
  },

  async "the page is turned, sized and brought back"(document) {
    await expectUndone(document, async () => {
      expect(await document.pageSetup({ paper: "legal", orientation: "landscape", top_margin: 50 }), {
        sections: [{ orientation: "landscape", width: 1008, height: 612, top_margin: 50 }],
      });
    }, () => document.pageSetup());
  },

  async "text is shaded"(document) {
    await document.insertText({ text: "some text" });
    await document.formatRange({ find: "some", shading: "#FFEECC" });
    expect(await document.documentHistory({ action: "list", limit: 1 }), {
      entries: [{ summary: "paragraph 1" }],
    });
  },

  async "a table of contents is added, and rebuilt in its place"(document) {
    await insertMarkdown(document, "# One\n\n## Two");
    expect(await document.tableOfContents({ levels: 1 }), { from: 1, entries: 1 });
    await document.tableOfContents({ levels: 2 });
    expect(await document.readDocument({ to: 2 }), {
      paragraphs: [{ style: "TOC 1", text: /^One(\t1)?$/ }, { style: "TOC 2", text: /^Two(\t1)?$/ }],
    });
    expect(await document.find({ find: "One" }), { count: 2 });
  },
};
