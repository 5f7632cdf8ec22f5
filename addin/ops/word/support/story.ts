import type { Span } from "../../../../src/catalog/word/fields.ts";
import { BridgeError } from "../../../../src/protocol/errors.ts";
import { supports } from "../../../runtime/capabilities.ts";
import type { Run } from "../../../runtime/run.ts";
import { releaseAtEnd } from "../../../runtime/word_context.ts";
import { FlatPackage } from "./flat_package.ts";
import { levelPageNumbers } from "./page_numbers.ts";
import { invalid, numbered } from "./refusals.ts";
import { type Paragraph, type Structure, structureOf, type Table } from "./structure.ts";
import { isTrackingInFile } from "./tracking_in_file.ts";
import { descendants } from "./xml.ts";

export type WordRun = Run<Word.RequestContext>;

/** A header or footer. */
export interface Margin {
  side: "header" | "footer";
  section: number;
  type: "Primary" | "FirstPage" | "EvenPages";
}

/** The main text, or a header or footer, as read at one moment. */
export interface Story extends Structure {
  margin?: Margin;
  body: Word.Body;
  flat: FlatPackage;
  tracking: boolean;
  /** Unset where Word cannot switch it. */
  trackingMode?: Word.Document["changeTrackingMode"];
  /** Word's object for each paragraph; empty if its list could not be matched with the markup. */
  proxies: Map<Paragraph, Word.Paragraph>;
}

function bodyAt({ document }: Word.RequestContext, margin?: Margin): Word.Body {
  if (!margin) return document.body;
  let section = document.sections.getFirst();
  for (let number = 1; number < margin.section; number++) section = section.getNext();
  return margin.side === "header" ? section.getHeader(margin.type) : section.getFooter(margin.type);
}

function letters(text: string): string {
  return text.replace(/[^\p{L}\p{N}]/gu, "").toUpperCase();
}

/** Word's text may or may not have hidden text, deletions, field codes and placeholders. */
function agrees({ text, pieces }: Paragraph, item: Word.Paragraph): boolean {
  return text === item.text || pieces.some(({ hidden, enclosed }) => hidden || enclosed) ||
    letters(text) === letters(item.text);
}

/** Nothing documents whether Word lists deleted paragraphs and merged cells, so each way is tried. */
function pair(paragraphs: Paragraph[], items: Word.Paragraph[]): Story["proxies"] {
  for (const skips of [0, 1, 2, 3]) {
    const listed = paragraphs.filter(({ covered, deleted }) =>
      !(skips & 1 && covered) && !(skips & 2 && deleted)
    );
    if (listed.length !== items.length) continue;
    // Lists that are out of step disagree twice running. One odd paragraph must not lock the whole document.
    const odd = listed.map((paragraph, at) => !agrees(paragraph, items[at]!));
    if (odd.some((isOdd, at) => isOdd && odd[at + 1]) || odd.every(Boolean)) continue;
    return new Map(listed.map((paragraph, at) => [paragraph, items[at]!]));
  }
  return new Map();
}

function parse(
  xml: string,
  items: Word.Paragraph[],
  margin?: Margin,
): Structure & Pick<Story, "flat" | "proxies"> {
  const flat = new FlatPackage(xml);
  const { body, blocks } = flat;
  if (!body) throw new BridgeError("host_operation", "Word gave markup that cannot be read.");
  if (margin) levelPageNumbers(body);
  const last = blocks[blocks.length - 1]!;
  // Word usually ends the markup with an empty paragraph that the document does not have.
  const mayBeExtra = blocks.length > 1 && last.nodeName === "w:p" && descendants(last, /^w:r$/).length === 0;
  const read = (some: Element[]) => {
    const structure = structureOf(flat, some);
    return { ...structure, flat, proxies: pair(structure.paragraphs, items) };
  };
  const shorter = mayBeExtra ? read(blocks.slice(0, -1)) : undefined;
  if (!shorter?.proxies.size) return read(blocks);
  last.parentNode!.removeChild(last);
  return shorter;
}

/** Where Word's objects cannot tell, whether its file says that changes are tracked. */
const trackingInFile = new WeakMap<Word.RequestContext, boolean>();

function ask(context: Word.RequestContext, margin?: Margin): () => Story {
  const body = bodyAt(context, margin);
  const xml = body.getOoxml();
  const listed = body.paragraphs.load("items/text");
  const document = supports("word_tracking") ? context.document.load("changeTrackingMode") : undefined;
  let story: Story | undefined;
  return () => {
    if (story) return story;
    releaseAtEnd(context, listed.items);
    const trackingMode = document?.changeTrackingMode;
    const tracking = trackingMode ? trackingMode !== "Off" : trackingInFile.get(context) === true;
    return story = { ...parse(xml.value, listed.items, margin), margin, body, tracking, trackingMode };
  };
}

/** Reads of the main text that are queued and not yet sent, which executors in one round trip share. */
const queued = new WeakMap<Word.RequestContext, () => Story>();

/** For reading that does not ask whether changes are tracked, which can cost a copy of the file. */
export async function readText(run: WordRun, margin?: Margin): Promise<Story> {
  const answer = !margin && queued.get(run.context) || ask(run.context, margin);
  if (!margin) queued.set(run.context, answer);
  try {
    await run.flush();
  } finally {
    if (queued.get(run.context) === answer) queued.delete(run.context);
  }
  return answer();
}

/** Sends whatever is queued too, so it is also how a write is read back. */
export async function readStory(run: WordRun, margin?: Margin): Promise<Story> {
  if (!supports("word_tracking") && !trackingInFile.has(run.context)) {
    trackingInFile.set(run.context, await isTrackingInFile(run));
  }
  return readText(run, margin);
}

export function proxyOf(story: Story, paragraph: Paragraph): Word.Paragraph {
  const proxy = story.proxies.get(paragraph);
  if (proxy) return proxy;
  throw new BridgeError(
    "host_operation",
    `Word's list of paragraphs does not agree with the document about paragraph ${paragraph.index}, so it ` +
      "cannot be edited safely. Have the user switch to All Markup, and try again.",
  );
}

export function tableProxyOf(story: Story, { paragraphs, depth }: Table): Word.Table {
  const paragraph = paragraphs.find((each) => story.proxies.has(each)) ?? paragraphs[0]!;
  let table = proxyOf(story, paragraph).parentTable;
  for (let level = paragraph.depth; level > depth; level--) table = table.parentTable;
  return table;
}

export function paragraphsIn({ paragraphs }: Story, { from = 1, to }: Span): Paragraph[] {
  if (to !== undefined && to < from) throw invalid(`to (${to}) comes before from (${from}).`);
  numbered(paragraphs, from, "paragraph");
  return paragraphs.slice(from - 1, to);
}
