import { HostError, notImplemented } from "../../protocol/errors.ts";
import {
  after,
  attribute,
  child,
  children,
  closest,
  copy,
  type Element,
  make,
  outermost,
  paragraphsIn,
  parentOf,
  storyOf,
} from "./wml.ts";

/** A place between characters, which moves with the text. Deleted text and field marks count as characters. */
export interface Point {
  paragraph: Element;
  offset: number;
  /** Text typed exactly here goes before it. */
  isStart: boolean;
}

export interface Span {
  start: Point;
  end: Point;
  /** Whether it takes in its last paragraph's mark. */
  mark?: boolean;
}

const points = new WeakMap<Element, Point[]>();

export function pointsIn(paragraph: Element): Point[] {
  if (!points.has(paragraph)) points.set(paragraph, []);
  return points.get(paragraph)!;
}

export function spanOf(first: Element, from = 0, last = first, to = lengthOf(last), mark = false): Span {
  const [start, end] = [{ paragraph: first, offset: from, isStart: true }, {
    paragraph: last,
    offset: to,
    isStart: false,
  }];
  pointsIn(first).push(start);
  pointsIn(last).push(end);
  return { start, end, mark };
}

/** Moves the points that `chosen` picks to another paragraph. */
export function movePoints(from: Element, to: Element, shift: number, chosen = (_: Point) => true): void {
  const all = pointsIn(from);
  points.set(from, all.filter((point) => !chosen(point)));
  for (const point of all.filter(chosen)) {
    pointsIn(to).push(Object.assign(point, { paragraph: to, offset: point.offset + shift }));
  }
}

/** Word's characters for elements (the search guide's table of special characters). */
const CHARACTERS: Record<string, string> = {
  tab: "\t",
  br: "\v",
  noBreakHyphen: "\x1e",
  softHyphen: "\x1f",
};
const MARKS: Record<string, string> = {
  cr: "\v",
  ptab: "\t",
  footnoteReference: "\x02",
  endnoteReference: "\x02",
  commentReference: "\x05",
  rPr: "",
  lastRenderedPageBreak: "",
};

function charactersOf(node: Element): string {
  const name = node.localName!;
  if (name === "t" || name === "delText") return node.textContent!;
  return attribute(node, "w:type") === "page" ? "\f" : CHARACTERS[name] ?? MARKS[name] ?? "\0";
}

export function runsIn(root: Element): Element[] {
  return outermost(root, ["r"]);
}

export function textOfRun(run: Element): string {
  return children(run).map(charactersOf).join("");
}

export function rawText(paragraph: Element): string {
  return runsIn(paragraph).map(textOfRun).join("");
}

export function lengthOf(paragraph: Element): number {
  return rawText(paragraph).length;
}

export function isDeleted(run: Element): boolean {
  return closest(run, "del", "moveFrom") !== undefined;
}

/** Each paragraph of a span, with the part of it that is covered. */
export function partsOf({ start, end }: Span): [paragraph: Element, from: number, to: number][] {
  if (!start.paragraph.parentNode || !end.paragraph.parentNode) {
    throw new HostError("ItemNotFound", "The range has been deleted.");
  }
  if (start.paragraph === end.paragraph) {
    return [[start.paragraph, Math.min(start.offset, end.offset), end.offset]];
  }
  const all = paragraphsIn(storyOf(start.paragraph));
  return all.slice(all.indexOf(start.paragraph), all.indexOf(end.paragraph) + 1).map((paragraph) => [
    paragraph,
    paragraph === start.paragraph ? start.offset : 0,
    paragraph === end.paragraph ? end.offset : lengthOf(paragraph),
  ]);
}

/** Tracked deletions are part of `text` (OfficeDev/office-js#1267), and not of reviewed text. */
export function textOf(span: Span, reviewed = false): string {
  const lines = partsOf(span).map(([paragraph, from, to]) =>
    runsIn(paragraph).map((run) =>
      reviewed && isDeleted(run) ? "\0".repeat(textOfRun(run).length) : textOfRun(run)
    ).join("").slice(from, to)
  );
  return lines.join("\r").replaceAll("\0", "") + (span.mark ? "\r" : "");
}

export function setText(node: Element, text: string): Element {
  node.textContent = text;
  node.setAttributeNS("http://www.w3.org/XML/1998/namespace", "xml:space", "preserve");
  return node;
}

function splitRun(run: Element, offset: number): void {
  const tail = after(run, copy(run, false));
  let at = 0;
  for (const node of children(run)) {
    const text = charactersOf(node);
    if (node.localName === "rPr") tail.appendChild(copy(node));
    else if (at >= offset) tail.appendChild(node);
    else if (at + text.length > offset) {
      tail.appendChild(setText(copy(node, false), text.slice(offset - at)));
      setText(node, text.slice(0, offset - at));
    }
    at += text.length;
  }
}

/** The runs that hold exactly those characters, after splitting at both ends. */
export function runsBetween(paragraph: Element, from: number, to: number): Element[] {
  const placed = () => {
    let at = 0;
    return runsIn(paragraph).map((run) => ({ run, start: at, end: at += textOfRun(run).length }));
  };
  for (const offset of [from, to]) {
    const across = placed().find(({ start, end }) => start < offset && offset < end);
    if (across) splitRun(across.run, offset - across.start);
  }
  return placed().filter(({ start, end }) => from <= start && end <= to && start < end).map(({ run }) => run);
}

/** Lifts an element out of its parent, which it cuts in two. */
export function lift(element: Element): void {
  const parent = parentOf(element);
  if (!["ins", "del", "moveTo", "moveFrom", "hyperlink"].includes(parent.localName!)) {
    throw notImplemented(`splitting a ${parent.localName} element`);
  }
  const tail = copy(parent, false);
  while (element.nextSibling) tail.appendChild(element.nextSibling);
  after(parent, element);
  if (tail.firstChild) after(element, tail);
  if (!parent.firstChild) parentOf(parent).removeChild(parent);
}

export function makeRun(near: Element, text: string, properties?: Element): Element {
  const run = make(near, "r");
  if (properties?.firstChild) run.appendChild(properties);
  // deno-lint-ignore no-control-regex
  for (const part of text.match(/[\t\v\f\x1e\x1f]|[^\t\v\f\x1e\x1f]+/g) ?? []) {
    const name = Object.keys(CHARACTERS).find((name) => CHARACTERS[name] === part);
    run.appendChild(
      part === "\f"
        ? make(near, "br", { type: "page" })
        : name
        ? make(near, name)
        : setText(make(near, "t"), part),
    );
  }
  return run;
}

/** A run's or paragraph mark's formatting, for new text. */
export function formatOf(holder: Element | undefined): Element | undefined {
  const properties = child(holder, "rPr") && copy(child(holder, "rPr")!);
  for (const each of children(properties)) {
    if (/^(ins|del|move(From|To)|rPrChange)$/.test(each.localName!)) properties!.removeChild(each);
  }
  return properties;
}

const CODES: Record<string, string> = {
  "^": "^",
  t: "\t",
  l: "\v",
  m: "\f",
  "~": "\x1e",
  "-": "\x1f",
  s: "\xa0",
};

/** Tracked deletions take part, so a phrase with one inside is not found (OfficeDev/office-js#5874). */
export function search(paragraph: Element, query: string, matchCase: boolean): Span[] {
  // application-specific-api-error-handling.md
  if (query === "" || query.length > 255) {
    throw new HostError("SearchStringInvalidOrTooLong", "The search string is invalid or too long.");
  }
  // search-option-guidance.md
  const literal = query.replace(/\^([^]?)/g, (code, letter) => {
    if (CODES[letter]) return CODES[letter];
    throw notImplemented(`the search code ${code}`);
  });
  // Assumed, as in Word's Find dialog: a straight quote also finds curly ones.
  const pattern = literal.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replaceAll("'", "['‘’]").replaceAll(
    '"',
    '["“”]',
  );
  return [...rawText(paragraph).matchAll(new RegExp(pattern, matchCase ? "g" : "gi"))]
    .map(({ index, 0: found }) => spanOf(paragraph, index, paragraph, index + found.length));
}
