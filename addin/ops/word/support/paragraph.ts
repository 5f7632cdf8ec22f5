import { fingerprint } from "./fingerprint.ts";
import type { FlatPackage } from "./flat_package.ts";
import { attribute, child, children, descendants, isOn, valueOf } from "./xml.ts";

export interface Extent {
  start: number;
  end: number;
}

/** Text that one edit can replace without touching anything else, or something that a reader does not see as text. */
export interface Piece {
  text: string;
  /** Where it is in the paragraph's visible text. */
  start: number;
  hidden: boolean;
  /** In a link, field or content control, which text typed next to it might join. */
  enclosed: boolean;
}

export interface Content {
  /** What a reader sees with tracked changes accepted. */
  text: string;
  pieces: Piece[];
  bookmarks: (Extent & { name: string })[];
  links: { text: string; url: string }[];
  /** Pictures, note marks and the like. */
  objects: Element[];
  /** The fields that it holds a part of. */
  fields: Field[];
}

export interface Field {
  code: string;
  /** Where it begins, in its first paragraph. */
  start: number;
  /** Unset while its code is being read. */
  result?: string;
}

/** The characters that stand for elements. */
const SPECIAL: Record<string, string> = {
  "w:tab": "\t",
  "w:ptab": "\t",
  "w:br": "\n",
  "w:cr": "\n",
  "w:noBreakHyphen": "\x1e",
  "w:softHyphen": "\x1f",
};

const IGNORED = /^w:(\w+Pr|proofErr|lastRenderedPageBreak)$/;
const OBJECT = /^(w:(drawing|pict|object|sym|ruby|\w+Reference)|mc:AlternateContent|m:oMath(Para)?)$/;
const OPAQUE = "\x01";

export function textOfNode(node: Element): string | undefined {
  if (/^w:(t|delText)$/.test(node.nodeName)) return node.textContent!;
  return attribute(node, "w:type") === "page" ? "\f" : SPECIAL[node.nodeName];
}

/** `open` is the stack of fields, which can run on from one paragraph to the next. */
export function contentOf(flat: FlatPackage, paragraph: Element, open: Field[] = []): Content {
  const content: Content = { text: "", pieces: [], bookmarks: [], links: [], objects: [], fields: [...open] };
  const { pieces } = content;
  const bookmarkStarts = new Map<string | undefined, { name: string; start: number }>();
  /** The format of the piece that more text may join. */
  let joinable: string | undefined;

  function add(text: string, hidden: boolean, enclosed: boolean, format?: string): void {
    if (text === "") return;
    if (!hidden && format === joinable) pieces[pieces.length - 1]!.text += text;
    else pieces.push({ text, start: content.text.length, hidden, enclosed: enclosed || open.length > 0 });
    joinable = hidden ? undefined : format;
    if (hidden) return;
    content.text += text;
    for (const field of open) field.result += text;
  }

  const ownStyles = flat.lineage(valueOf(paragraph, "w:pPr", "w:pStyle"));

  function isHidden(run: Element): boolean {
    const deciding = [run, ...flat.lineage(valueOf(run, "w:rPr", "w:rStyle")), ...ownStyles]
      .find((each) => child(each, "w:rPr", "w:vanish"));
    return isOn(deciding, "w:rPr", "w:vanish");
  }

  function fieldMark(type: string | undefined): void {
    if (type === "begin") content.fields.push(open[open.length] = { code: "", start: content.text.length });
    else if (type === "separate" && open.length > 0) open[open.length - 1]!.result = "";
    else if (type === "end") {
      const { code = "", result } = open.pop() ?? {};
      const url = /^\s*HYPERLINK\s+"([^"]+)"/.exec(code)?.[1];
      if (url && result) content.links.push({ text: result, url });
    }
  }

  function visit(parent: Element, hidden: boolean, enclosed: boolean, format = ""): void {
    for (const node of children(parent).filter(({ nodeName }) => !IGNORED.test(nodeName))) {
      const name = node.nodeName;
      const text = textOfNode(node);
      const start = content.text.length;
      if (name === "w:r") {
        const format = fingerprint(flat, children(node, "w:rPr"));
        visit(node, hidden || isHidden(node), enclosed, format);
      } else if (text !== undefined) {
        add(text, hidden || open.some(({ result }) => result === undefined), enclosed, format);
      } else if (parent.nodeName === "w:r" || OBJECT.test(name)) {
        if (name === "w:fldChar") fieldMark(attribute(node, "w:fldCharType"));
        if (name === "w:instrText" && open.length > 0) open[open.length - 1]!.code += node.textContent;
        if (OBJECT.test(name) && !hidden) content.objects.push(node);
        add(OPAQUE, true, enclosed);
      } else {
        joinable = undefined;
        visit(
          node,
          hidden || /^w:(del|moveFrom)$/.test(name),
          enclosed || /^w:(hyperlink|fldSimple|sdt)$/.test(name),
        );
        joinable = undefined;
        if (name === "w:fldSimple") {
          content.fields.push({
            code: attribute(node, "w:instr")!,
            start,
            result: content.text.slice(start),
          });
        }
        const id = attribute(node, "w:id");
        if (name === "w:bookmarkStart") bookmarkStarts.set(id, { name: attribute(node, "w:name")!, start });
        const bookmark = name === "w:bookmarkEnd" && bookmarkStarts.get(id);
        if (bookmark && bookmark.name !== "_GoBack") content.bookmarks.push({ ...bookmark, end: start });
        const url = name === "w:hyperlink" && flat.outsideTarget(attribute(node, "r:id"));
        const place = attribute(node, "w:anchor");
        if (url && content.text.length > start) {
          content.links.push({ text: content.text.slice(start), url: place ? `${url}#${place}` : url });
        }
      }
    }
  }

  visit(paragraph, false, false);
  return content;
}

/** The visible text of a note, text box or the like, a line for each paragraph. */
export function textIn(flat: FlatPackage, container: Element | undefined): string {
  return descendants(container, /^w:p$/).map((paragraph) => contentOf(flat, paragraph).text).join("\n");
}

export function hasDeletedMark(paragraph: Element): boolean {
  return ["w:del", "w:moveFrom"].some((name) => child(paragraph, "w:pPr", "w:rPr", name));
}
