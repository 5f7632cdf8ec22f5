import assert from "node:assert/strict";

import { strFromU8, unzipSync } from "fflate";
import { blankDocument } from "../sim/mod.ts";
import { DOMParser } from "../sim/ooxml/xml.ts";
import type { DocumentSpec } from "../sim/word/blank.ts";
import type { TestBridge } from "../support/bridge.ts";
import { attach } from "../support/office.ts";
import { until } from "../support/wait.ts";

const escaped = (text: string) => text.replace(/[&<]/g, (character) => `&#${character.charCodeAt(0)};`);
const BY_ANN = 'w:author="Ann" w:date="2030-01-01T00:00:00Z"';
let lastId = 100;

export const run = (text: string, format = "") =>
  `<w:r>${format && `<w:rPr>${format}</w:rPr>`}<w:t xml:space="preserve">${escaped(text)}</w:t></w:r>`;
export const bold = (text: string) => run(text, "<w:b/>");
/** Takes markup, or plain text for a run. */
export const p = (...content: string[]) =>
  `<w:p>${content.map((each) => each.startsWith("<w:") ? each : run(each)).join("")}</w:p>`;
export const styled = (id: string) => `<w:pPr><w:pStyle w:val="${id}"/></w:pPr>`;
export const style = (id: string, name: string, type = "paragraph") =>
  `<w:style w:type="${type}" w:styleId="${id}"><w:name w:val="${name}"/></w:style>`;
export const inserted = (text: string, by = BY_ANN) => `<w:ins w:id="${++lastId}" ${by}>${run(text)}</w:ins>`;
export const deleted = (text: string) =>
  `<w:del w:id="${++lastId}" ${BY_ANN}>${run(text).replace(/w:t\b/g, "w:delText")}</w:del>`;
export const bookmark = (name: string, content: string) =>
  `<w:bookmarkStart w:id="${++lastId}" w:name="${name}"/>${content}<w:bookmarkEnd w:id="${lastId}"/>`;
export const field = (code: string, result: string) =>
  `<w:r><w:fldChar w:fldCharType="begin"/></w:r><w:r><w:instrText>${code}</w:instrText></w:r>` +
  `<w:r><w:fldChar w:fldCharType="separate"/></w:r>${run(result)}<w:r><w:fldChar w:fldCharType="end"/></w:r>`;
export const control = (id: number, properties: string, content: string) =>
  `<w:sdt><w:sdtPr>${properties}<w:id w:val="${id}"/></w:sdtPr><w:sdtContent>${content}</w:sdtContent></w:sdt>`;
export const table = (...rows: string[][]) =>
  `<w:tbl><w:tblPr/><w:tblGrid>${'<w:gridCol w:w="2000"/>'.repeat(rows[0].length)}</w:tblGrid>` +
  rows.map((cells) =>
    `<w:tr>${cells.map((cell) => `<w:tc>${cell.startsWith("<w:") ? cell : p(cell)}</w:tc>`).join("")}</w:tr>`
  ).join("") +
  "</w:tbl>";
export const lines = (...texts: string[]) => ({ body: texts.map((text) => p(text)).join("") });

export const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAIAAAB7QOjdAAAAD0lEQVR4nGP4z8DA8J8BAAf/Af8Bf4mnAAAAAElFTkSuQmCC";

/** Paragraph 2 has one of everything that an edit must leave alone. */
export const CONTRACT: DocumentSpec = {
  body: p(styled("Heading1"), bookmark("_Toc1", run("Terms"))) +
    p(
      "The ",
      bold("buyer"),
      " pays ",
      '<w:commentRangeStart w:id="1"/>',
      "within ",
      deleted("sixty"),
      inserted("thirty"),
      " days",
      '<w:commentRangeEnd w:id="1"/><w:r><w:commentReference w:id="1"/></w:r><w:r><w:footnoteReference w:id="2"/></w:r>',
      " as the ",
      `<w:hyperlink r:id="site">${run("price list")}</w:hyperlink>`,
      " of ",
      field("DATE", "May"),
      " and ",
      bookmark("clause", run("clause nine")),
      " say.",
    ) + table(["Item", "Cost"], ["Rent", "1200"]) +
    p("Client: ", control(7, '<w:tag w:val="client"/>', run("Nobody"))) + p("Signed."),
  styles: [
    style("Heading1", "heading 1"),
    style("Legal", "Legal Text"),
    style("Fancy", "Fancy Table", "table"),
  ],
  footnotes: [`<w:footnote w:id="2">${p("Working days.")}</w:footnote>`],
  comments: [`<w:comment w:id="1" ${BY_ANN}>${p("Too short?")}</w:comment>`],
  links: { site: "https://example.com/prices" },
};
export const CLAUSE = "The buyer pays within thirty days as the price list of May and clause nine say.";

export function partOf(bytes: Uint8Array, name: string): string {
  return strFromU8(unzipSync(bytes)[`word/${name}.xml`] ?? new Uint8Array());
}

/** Everything in the body, notes and comments, but for Word's spelling marks and its ids for drawings. */
export function markupOf(bytes: Uint8Array): string[] {
  const show = (node): string => {
    if (node.nodeType === 3) return node.data;
    if (node.localName === "proofErr") return "";
    const values = [...node.attributes].filter(({ name }) =>
      !name.startsWith("xmlns") && !(name === "id" && node.localName === "docPr")
    );
    return `<${node.nodeName}${values.map(({ name, value }) => ` ${name}=${value}`).sort().join("")}>${
      [...node.childNodes].map(show).join("")
    }</>`;
  };
  const entries = (name: string, root = (element) => element) => {
    const xml = partOf(bytes, name);
    return xml
      ? [...root(new DOMParser().parseFromString(xml, "text/xml").documentElement).childNodes].map(show)
      : [];
  };
  const sides = ["footnotes", "endnotes", "comments"].flatMap((name) => entries(name)).filter((entry) =>
    !/^<w:\w+note[^>]*eparator/.test(entry)
  );
  return [...entries("document", (root) => root.getElementsByTagName("w:body")[0]), ...sides.sort()];
}

/** Attaches a simulated document, with short names for calling Word's operations on it. */
export async function openWord(bridge: TestBridge, source: DocumentSpec | Uint8Array = {}, opening = {}) {
  const bytes = source instanceof Uint8Array ? source : blankDocument(source);
  const name = `Doc${++lastId}.docx`;
  const { document, pane } = await attach(bridge, { name, bytes, ...opening });
  const word = (op: string, args?: object) => bridge.data(`word.${op}`, args);
  const paragraphs = async (args = {}) => (await word("read_document", args)).paragraphs;
  const undo = (args?: object) => word("document_history", { action: "restore", ...args });
  /** Acts as the person at the keyboard. */
  const user = (act: (body, context) => unknown) =>
    pane.window.Word.run(async (context) => {
      await act(context.document.body, context);
      await context.sync();
    });
  return {
    name,
    document,
    pane,
    word,
    paragraphs,
    undo,
    user,
    texts: async () => (await paragraphs()).filter(({ deleted }) => !deleted).map(({ text }) => text),
    xml: (name = "document") => partOf(document.bytes(), name),
    markup: () => markupOf(document.bytes()),
    userReplaces: (text: string, by: string) =>
      user((body) => body.search(text).getFirst().insertText(by, "Replace")),
    userSelects: (from: string, to = from) =>
      user((body) => body.search(from).getFirst().expandTo(body.search(to).getFirst()).select()),
    /** The call must fail, and leave the document as it was. */
    async refuses(code: string, op: string, args?: object, message?: RegExp) {
      const before = markupOf(document.bytes());
      await bridge.fails(code, `word.${op}`, args, message);
      assert.deepEqual(markupOf(document.bytes()), before);
    },
    /** Makes a change, lets `inspect` look at it, and checks that restoring brings back exactly what was there. */
    async tries(op: string, args: object, inspect: (data) => unknown = () => {}) {
      const before = markupOf(document.bytes());
      const data = await word(op, args);
      assert.notDeepEqual(
        markupOf(document.bytes()),
        before,
        `${op} ${JSON.stringify(args)} changed nothing`,
      );
      await inspect(data);
      await undo();
      assert.deepEqual(
        markupOf(document.bytes()),
        before,
        `restoring ${op} ${JSON.stringify(args).slice(0, 200)}`,
      );
    },
    async [Symbol.asyncDispose]() {
      const panes = await bridge.paneCount();
      await document.close();
      await until(async () => await bridge.paneCount() < panes, "the pane to leave");
    },
  };
}
