import type { Span } from "../../../../src/catalog/word/fields.ts";
import { BridgeError } from "../../../../src/protocol/errors.ts";
import { count } from "../../../../src/protocol/text.ts";
import { supports, whyUnavailable } from "../../../runtime/capabilities.ts";
import type { Run } from "../../../runtime/run.ts";
import type { CapabilityName } from "../../../../src/catalog/capabilities.ts";
import { FlatPackage, MAIN_PART } from "./flat_package.ts";
import { type Paragraph, type Structure, structureOf } from "./structure.ts";
import { child, children, descendants, isOn } from "./xml.ts";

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

export function invalid(message: string): BridgeError {
  return new BridgeError("invalid_argument", message);
}

export function notFound(message: string): BridgeError {
  return new BridgeError("target_not_found", message);
}

export function unsupported(capability: CapabilityName): BridgeError {
  return new BridgeError("unsupported", whyUnavailable(capability));
}

export function required<Value>(value: Value | undefined, name: string): Value {
  if (value === undefined) throw invalid(`This action needs ${name}.`);
  return value;
}

/** An argument that would do nothing is refused, so that nobody thinks it did. */
export function allowOnly(args: object, subject: string, allowed: string[]): void {
  const stray = Object.keys(args).find((name) => name !== "action" && !allowed.includes(name));
  if (stray) throw invalid(`${stray} does not go with ${subject}.`);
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

/** Nothing documents whether Word lists deleted paragraphs and merged cells, so each way is tried. */
function pair(paragraphs: Paragraph[], items: Word.Paragraph[]): Story["proxies"] {
  for (const skips of [0, 1, 2, 3]) {
    const listed = paragraphs.filter(({ covered, deleted }) =>
      !(skips & 1 && covered) && !(skips & 2 && deleted)
    );
    const agrees = ({ text, pieces }: Paragraph, at: number): boolean =>
      pieces.some(({ hidden }) => hidden) || text === items[at]!.text ||
      letters(text) === letters(items[at]!.text);
    if (listed.length === items.length && listed.every(agrees)) {
      return new Map(listed.map((paragraph, at) => [paragraph, items[at]!]));
    }
  }
  return new Map();
}

function parse(xml: string, items: Word.Paragraph[]): Structure & Pick<Story, "flat" | "proxies"> {
  const flat = new FlatPackage(xml);
  const blocks = children(child(flat.root(MAIN_PART), "w:body")).filter(({ nodeName }) =>
    nodeName !== "w:sectPr"
  );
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

function ask(context: Word.RequestContext, margin?: Margin): () => Story {
  const body = bodyAt(context, margin);
  const xml = body.getOoxml();
  const listed = body.paragraphs.load("items/text");
  const document = supports("word_tracking") ? context.document.load("changeTrackingMode") : undefined;
  let story: Story | undefined;
  return () => {
    if (story) return story;
    const parsed = parse(xml.value, listed.items);
    const trackingMode = document?.changeTrackingMode;
    const tracking = trackingMode
      ? trackingMode !== "Off"
      : isOn(parsed.flat.root("/word/settings.xml"), "w:trackRevisions");
    return story = { ...parsed, margin, body, tracking, trackingMode };
  };
}

/** Reads of the main text that are queued and not yet sent, which executors in one round trip share. */
const queued = new WeakMap<Word.RequestContext, () => Story>();

/** Sends whatever is queued too, so it is also how a write is read back. */
export async function readStory(run: WordRun, margin?: Margin): Promise<Story> {
  const answer = !margin && queued.get(run.context) || ask(run.context, margin);
  if (!margin) queued.set(run.context, answer);
  try {
    await run.flush();
  } finally {
    if (queued.get(run.context) === answer) queued.delete(run.context);
  }
  return answer();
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

/** The table at `depth` that holds a paragraph. */
export function tableProxyOf(story: Story, paragraph: Paragraph, depth = 1): Word.Table {
  let table = proxyOf(story, paragraph).parentTable;
  for (let level = paragraph.depth; level > depth; level--) table = table.parentTable;
  return table;
}

/** Word lists the newer kinds of control only when asked in the newer way. */
export function controlProxyOf({ body }: Story, id: number): Word.ContentControl {
  return (supports("word_plain_controls") ? body.getContentControls() : body.contentControls).getById(id);
}

export function numbered<Item>(items: Item[], number: number, noun: string): Item {
  const item = items[number - 1];
  if (item !== undefined) return item;
  throw notFound(`There is no ${noun} ${number}, only ${count(items.length, noun)}.`);
}

export function paragraphsIn({ paragraphs }: Story, { from = 1, to }: Span): Paragraph[] {
  if (to !== undefined && to < from) throw invalid(`to (${to}) comes before from (${from}).`);
  numbered(paragraphs, from, "paragraph");
  return paragraphs.slice(from - 1, to);
}
