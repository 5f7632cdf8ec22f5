import type { ParagraphData } from "../../../src/catalog/word/document_data.ts";
import { type Span, WORD_LIMITS } from "../../../src/catalog/word/fields.ts";
import type { readOperations } from "../../../src/catalog/word/read.ts";
import { BridgeError } from "../../../src/protocol/errors.ts";
import { didYouMean, listSome, quote } from "../../../src/protocol/text.ts";
import { supports } from "../../runtime/capabilities.ts";
import type { Executors } from "../../runtime/run.ts";
import { matchesIn, readable } from "./support/matches.ts";
import { textIn } from "./support/paragraph.ts";
import { invalid, notFound } from "./support/refusals.ts";
import { revisionsOf } from "./support/revisions.ts";
import { roleOf } from "./support/role.ts";
import { locateSelection, selectedIn } from "./support/selection.ts";
import { paragraphsIn, readStory, readText, type Story } from "./support/story.ts";
import type { Paragraph } from "./support/structure.ts";
import { attribute, child, descendants } from "./support/xml.ts";

const CONTEXT_CHARACTERS = 40;
/** Keeps a reply far below the size of a frame. */
const PAGE_CHARACTERS = 4_000_000;

function outlineOf({ flat, paragraphs }: Story): { index: number; level: number; text: string }[] {
  return paragraphs.flatMap(({ element, index, text }) => {
    const level = roleOf(flat, element).heading;
    return level && text.trim() ? [{ index, level, text }] : [];
  });
}

function under(story: Story, heading: string): Span {
  const outline = outlineOf(story);
  const found = outline.filter(({ text }) => text.trim().toLowerCase() === heading.trim().toLowerCase());
  const [first] = found;
  if (!first) {
    throw notFound(
      `There is no heading ${quote(heading)}.${didYouMean(heading, outline.map(({ text }) => text))}`,
    );
  }
  if (found.length > 1) {
    const places = listSome(found.map(({ index }) => String(index)));
    throw new BridgeError("ambiguous_target", `Paragraphs ${places} are all that heading. Use from and to.`);
  }
  const next = outline.find(({ index, level }) => index > first.index && level <= first.level);
  return { from: first.index, to: next && next.index - 1 };
}

/** Says what each object is, in document order, since notes are numbered by it. */
function describeObjects({ flat, paragraphs }: Story): Map<Element, string> {
  const notes: Record<string, number> = {};
  return new Map(
    paragraphs.flatMap(({ objects }) => objects).map((object) => {
      const kind = /^w:(\w+)Reference$/.exec(object.nodeName)?.[1];
      const [box] = descendants(object, /^w:txbxContent$/);
      const alt = attribute(descendants(object, /^wp:docPr$/)[0], "descr");
      if (kind) {
        return [object, kind === "comment" ? kind : `${kind} ${notes[kind] = (notes[kind] ?? 0) + 1}`];
      }
      if (box) return [object, `text box: ${textIn(flat, box)}`];
      if (object.prefix === "m") return [object, `equation: ${object.textContent}`];
      if (object.nodeName === "w:ruby") {
        return [object, `annotated text: ${child(object, "w:rubyBase")?.textContent}`];
      }
      return [object, object.nodeName === "w:sym" ? "symbol" : alt ? `picture: ${alt}` : "picture"];
    }),
  );
}

function firstPage(paragraphs: Paragraph[], most: number): Paragraph[] {
  let room = PAGE_CHARACTERS;
  return paragraphs.slice(0, most).filter(({ text }, at) => (room -= text.length) >= 0 || at === 0);
}

export const readExecutors: Executors<typeof readOperations, Word.RequestContext> = {
  async get_overview(_, run) {
    const story = await readStory(run);
    const { flat, paragraphs, tables, units, tracking } = story;
    const objects = [...describeObjects(story).values()];
    const countOf = (kind: string): number => objects.filter((object) => object.startsWith(kind)).length;
    const blocks = units.flatMap(({ elements }) => elements);
    const elements = (name: string): number =>
      blocks.flatMap((block) => [block, ...descendants(block, /^w:(sdt|sectPr)$/)]).filter(({ nodeName }) =>
        nodeName === name
      ).length;
    return {
      tracking,
      counts: {
        paragraphs: paragraphs.length,
        words: paragraphs.reduce((sum, { text }) => sum + (text.match(/\S+/g)?.length ?? 0), 0),
        sections: elements("w:sectPr") + 1,
        tables: tables.length,
        pictures: countOf("picture"),
        text_boxes: countOf("text box"),
        footnotes: countOf("footnote"),
        endnotes: countOf("endnote"),
        comments: countOf("comment"),
        content_controls: elements("w:sdt"),
        tracked_changes: revisionsOf(story).length,
      },
      styles: [...new Set(paragraphs.map(({ element }) => roleOf(flat, element).style))],
      outline: outlineOf(story),
    };
  },

  async read_document(
    { scope, from, to, heading, cursor, max_paragraphs = WORD_LIMITS.paragraphsPerRead },
    run,
  ) {
    if ([scope === "selection", from ?? to, heading].filter(Boolean).length > 1) {
      throw invalid("Choose one of the selection, from and to, and heading.");
    }
    const selection = scope === "selection" ? await locateSelection(run) : undefined;
    const story = await readText(run);
    const chosen = selection
      ? selectedIn(story, selection)
      : paragraphsIn(story, heading ? under(story, heading) : { from, to });
    const rest = chosen.filter(({ index }) => index >= Number(cursor ?? 0));
    const names = describeObjects(story);
    const labels: [{ label?: string }, Word.ListItem][] = [];
    const paragraphs = firstPage(rest, max_paragraphs).map((paragraph): ParagraphData => {
      const { index, text, cell, links, objects, deleted } = paragraph;
      const role: Omit<ParagraphData, "index" | "text"> = roleOf(story.flat, paragraph.element);
      const item = role.list?.ordered &&
        story.proxies.get(paragraph)?.listItemOrNullObject.load("listString");
      if (item) labels.push([role.list!, item]);
      return {
        index,
        text,
        ...role,
        cell,
        ...links.length > 0 && { links },
        ...objects.length > 0 && { objects: objects.map((object) => names.get(object)!) },
        ...deleted && { deleted },
      };
    });
    if (labels.length > 0) await run.flush();
    for (const [list, item] of labels) if (!item.isNullObject) list.label = item.listString;
    return { paragraphs, next: rest[paragraphs.length]?.index.toString() };
  },

  async find({ find, max_results = 100, ...options }, run) {
    const matches = [];
    let count = 0;
    for (
      const { paragraph, start, end } of matchesIn(paragraphsIn(await readText(run), options), find, options)
    ) {
      if (++count > max_results) continue;
      const context = paragraph.text.slice(Math.max(0, start - CONTEXT_CHARACTERS), end + CONTEXT_CHARACTERS)
        .replace(/\p{Cs}/gu, "");
      matches.push({
        paragraph: paragraph.index,
        offset: start,
        text: paragraph.text.slice(start, end),
        context,
      });
    }
    return { count, matches };
  },

  async get_selection(_, run) {
    const place = await locateSelection(run);
    const selection = place.range.load("text");
    const reviewed = supports("word_tracking") ? selection.getReviewedText("Current") : undefined;
    const paragraphs = selectedIn(await readText(run), place);
    const text = readable(reviewed?.value ?? selection.text);
    return { text, from: paragraphs[0]!.index, to: paragraphs[paragraphs.length - 1]!.index };
  },

  async save(_, run) {
    const { url } = await run.request<Office.FileProperties>((done) =>
      Office.context.document.getFilePropertiesAsync(done)
    );
    if (!/[\\/]/.test(url ?? "")) {
      throw invalid("This document has no file yet. Ask the user to save it, or use export_file.");
    }
    const { document } = run.context;
    document.save();
    document.load("saved");
    await run.flush();
    return { saved: document.saved };
  },
};
