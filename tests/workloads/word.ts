import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { blankDocument } from "../sim/mod.ts";
import { CLAUSE, CONTRACT, markupOf, p, partOf, PIXEL } from "../word/support.ts";
import type { Workload, WorkloadCall } from "./workload.ts";

/** After the contract's own eight paragraphs. Two in five hold the word "tenant". */
const clauses = (scale: number) =>
  Array.from(
    { length: Math.max(500 * scale - 8, 2) },
    (_, n) => `Section ${n}: the ${n % 5 < 2 ? "tenant" : "agent"} acts in time.`,
  );

const call = (op: string, args = {}, note?: string): WorkloadCall => ({
  op,
  args,
  note,
});

function calls(scale: number, folder: string): WorkloadCall[] {
  const blocks = Array.from(
    { length: 50 * scale || 2 },
    (_, n) => ({ type: n % 2 ? "number" : "heading", text: `Block ${n}` }),
  );
  const markdown = "# A\n\n1. b\n   - [c](https://example.com)\n\n|d|\n|-|\n|e|";
  const table = (action: string, args = {}) => call("tables", { action, table: 1, ...args });
  const thread = (action: string, args = {}) => call("comments", { action, id: "7000001", ...args });
  return [
    ...["get_overview", "read_document", "get_selection", "get_capabilities", "activate"].map((op) =>
      call(op)
    ),
    ...["tracked_changes", "comments", "footnotes", "content_controls"].map((op) =>
      call(op, { action: "list" })
    ),
    ...["headers_footers", "page_setup"].map((op) => call(op, {}, "reading")),
    table("read"),
    call("find", { find: "tenant" }),
    call("export_file", { path: join(folder, "copy.docx"), overwrite: true }),
    call("save"),
    call("replace_text", { find: "tenant", replace: "lodger" }, "throughout"),
    call("replace_text", {
      find: "buyer pays within thirty days as",
      replace: "seller is paid in ten days, as",
    }, "across marks"),
    call("replace_text", { find: "Terms", replace: "Rules" }, "of a bookmark"),
    call(
      "edit_paragraphs",
      { edits: [{ paragraph: 9, expected: clauses(0)[0], text: "Void." }] },
      "rewriting",
    ),
    call("edit_paragraphs", {
      edits: [
        { paragraph: 2, expected: CLAUSE, delete: true },
        { paragraph: 8 + clauses(scale).length, expected: clauses(scale).at(-1), delete: true },
      ],
    }, "deleting"),
    call(
      "format_range",
      { find: "pays within", bold: true, highlight: "yellow", alignment: "center" },
      "words",
    ),
    call("format_range", { from: 1, to: 4, style: "Quote", color: "#112233" }, "paragraphs"),
    call("format_range", { from: 2, style: "Legal Text" }, "unused style"),
    call("format_range", { find: "buyer", shading: "#FFEECC" }, "shading"),
    call("insert_text", { text: "One\nTwo" }, "at the end"),
    call("insert_text", { text: "One", after_paragraph: 4 }, "in a cell"),
    call("insert_text", { text: "Typed", location: "replace_selection" }, "at the selection"),
    call("insert_text", { text: markdown, format: "markdown", location: "start" }, "Markdown"),
    call("insert_blocks", { blocks, after_paragraph: 2 }),
    call("insert_table", { values: [["a", 1]], after_paragraph: 2 }, "before a table"),
    call("insert_table", { values: [["a", 1]], after_paragraph: 6 }, "in a cell"),
    call("insert_table", { values: [["a", 1]] }, "at the end"),
    call("insert_page_break", { after_paragraph: 1 }),
    call("insert_image", { base64: PIXEL }),
    call("insert_hyperlink", { url: "mailto:a@example.com", find: "buyer pays" }),
    table("set_cells", { row: 2, values: [["Rent and\nrates", 1300]] }),
    table("add_rows", { values: [["Tax", 5]] }),
    table("delete_rows", { row: 1 }),
    table("add_columns"),
    table("delete_columns", { column: 1 }),
    table("merge", { row: 1, column: 1, to_row: 2 }),
    table("format", { borders: "all", widths: [50, 60], shading: "#EEEEEE" }),
    table("delete"),
    call("tracked_changes", { mode: "on" }, "mode"),
    call("tracked_changes", { action: "accept" }),
    call("tracked_changes", { action: "reject", ids: [1] }),
    call("comments", { action: "add", find: "price list", text: "Which?" }),
    thread("reply", { text: "No." }),
    thread("resolve"),
    thread("reopen", { id: "7000003" }),
    thread("delete"),
    call("footnotes", { action: "add", find: "buyer", text: "Or agent." }),
    call("footnotes", { action: "delete", number: 1 }),
    call("content_controls", { action: "fill", values: [{ name: "client", value: "Acme" }] }),
    call("content_controls", { action: "add", find: "buyer", tag: "party" }),
    call("headers_footers", { header: "Draft", footer: "{page}" }),
    call("page_setup", { orientation: "landscape", paper: "a4", top_margin: 50 }),
    call("table_of_contents"),
  ];
}

export const wordWorkload: Workload = {
  host: "word",
  size: (scale) => `${8 + clauses(scale).length} paragraphs`,
  file: (scale) =>
    blankDocument({
      ...CONTRACT,
      body: CONTRACT.body +
        clauses(scale).map((text, n) =>
          p(text, ...n === 1 ? ['<w:r><w:commentReference w:id="3"/></w:r>'] : [])
        ).join(""),
      comments: [...CONTRACT.comments!, '<w:comment w:id="3"><w:p w14:paraId="0000000A"/></w:comment>'],
      commentsExtended: ['<w15:commentEx w15:paraId="0000000A" w15:done="1"/>'],
    }),
  calls,
  contents: (bytes) => ({
    // Asking for a header makes an empty one, which nobody sees.
    markup: markupOf(bytes).map((block) => block.replace(/<w:(head|foot)erReference[^>]*><\/>/g, "")),
    margins: Object.entries(unzipSync(bytes)).filter(([name]) => /^word\/(head|foot)er/.test(name))
      .flatMap(([, part]) => strFromU8(part).match(/<w:p>.*<\/w:p>|<w:p\/><w:p\/>/) ?? []),
    settings: partOf(bytes, "settings").match(/<w:(trackRevisions|evenAndOddHeaders)/g),
    resolved: partOf(bytes, "commentsExtended").match(/paraId="\w+"[^>]*done="1"/g)?.sort(),
  }),
};
