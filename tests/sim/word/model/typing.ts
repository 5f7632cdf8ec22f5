import { notImplemented } from "../../protocol/errors.ts";
import type { WordFile } from "./file.ts";
import { contentOf, deleteSpan, dropCoveredBookmarks, prepend } from "./removal.ts";
import {
  formatOf,
  lengthOf,
  lift,
  makeRun,
  movePoints,
  partsOf,
  pointsIn,
  runsBetween,
  runsIn,
  type Span,
  spanOf,
  textOfRun,
} from "./text.ts";
import {
  after,
  before,
  child,
  children,
  closest,
  copy,
  type Element,
  ensure,
  every,
  make,
  neighbour,
  outermost,
  paragraphsIn,
  parentOf,
  place,
  remove,
  wrap,
} from "./wml.ts";

/** What new content at an offset is attached to: the character on its left or right, or the paragraph itself. */
export type Side = "left" | "right" | "paragraph";

function trackMark(file: WordFile, paragraph: Element): void {
  if (file.tracking) place(ensure(paragraph, "pPr", "rPr"), file.revision(paragraph, "ins"));
}

/** Marks everything in new content as inserted, if changes are tracked. */
export function trackInsertion(file: WordFile, content: Element): void {
  if (!file.tracking) return;
  for (const run of content.localName === "r" ? [content] : runsIn(content)) {
    wrap(run, file.revision(run, "ins"));
  }
  for (const paragraph of content.localName === "r" ? [] : paragraphsIn(content)) trackMark(file, paragraph);
  for (const row of every(content, /^tr$/)) place(ensure(row, "trPr"), file.revision(row, "ins"));
}

function runBeside(paragraph: Element, offset: number, side: Side): [Element | undefined, boolean] {
  const left = offset > 0 && (side !== "right" || offset === lengthOf(paragraph));
  return [
    left ? runsBetween(paragraph, 0, offset).at(-1) : runsBetween(paragraph, offset, Infinity)[0],
    left,
  ];
}

/** Puts an element between two characters, outside any revision. */
export function putAt(
  file: WordFile,
  paragraph: Element,
  offset: number,
  side: Side,
  element: Element,
): Element {
  const [run, left] = runBeside(file.edit(paragraph), offset, side);
  if (run && side !== "paragraph") (left ? after : before)(run, element);
  else if (offset === 0) prepend(paragraph, [element]);
  else paragraph.appendChild(element);
  while (/^(ins|del|move(From|To))$/.test(parentOf(element).localName!)) lift(element);
  const length = element.localName === "r" ? textOfRun(element).length : lengthOf(element);
  for (const point of pointsIn(paragraph)) {
    if (point.offset > offset || point.offset === offset && point.isStart) point.offset += length;
  }
  return element;
}

/** An empty paragraph formatted like another. */
export function paragraphLike(model: Element | undefined, near = model!): Element {
  const paragraph = make(near, "p");
  if (child(model, "pPr")) paragraph.appendChild(copy(child(model, "pPr")!));
  every(paragraph, /^(sectPr|ins|del|move(From|To)|\w+Change)$/).forEach(remove);
  return paragraph;
}

/** Gives what comes before an offset a paragraph of its own, and returns that. */
export function splitOff(file: WordFile, paragraph: Element, offset: number): Element {
  const cut = putAt(file, paragraph, offset, "left", make(paragraph, "proofErr"));
  while (parentOf(cut) !== paragraph) lift(cut);
  const head = before(paragraph, paragraphLike(paragraph));
  for (const element of contentOf(paragraph).slice(0, contentOf(paragraph).indexOf(cut))) {
    head.appendChild(element);
  }
  remove(cut);
  movePoints(paragraph, head, 0, (point) => point.offset < offset);
  for (const point of pointsIn(paragraph)) point.offset -= offset;
  trackMark(file, head);
  return head;
}

/** "\n" starts a paragraph and "\v" a line, as in Word's own text. */
export function typeText(
  file: WordFile,
  paragraph: Element,
  offset: number,
  side: Side,
  text: string,
  model?: Element,
): Span {
  model ??= runBeside(paragraph, offset, side)[0];
  if (
    model && side === "paragraph" && (closest(model, "hyperlink", "p") !== paragraph || !child(model, "t"))
  ) model = undefined;
  const format = formatOf(model ?? child(paragraph, "pPr"));
  const [from, lines] = [offset, text.split(/\r\n?|\n/)];
  let first: Element | undefined;
  for (const [at, line] of lines.entries()) {
    if (line) {
      trackInsertion(
        file,
        putAt(file, paragraph, offset, side, makeRun(paragraph, line, format && copy(format))),
      );
    }
    offset += line.length;
    if (at === lines.length - 1) break;
    const head = splitOff(file, paragraph, offset);
    [first, offset] = [first ?? head, 0];
  }
  return spanOf(first ?? paragraph, from, paragraph, offset);
}

/** Assumed: the new text has the formatting of the first character that it replaces, and follows the old. */
export function replaceText(file: WordFile, span: Span, text: string): Span {
  const parts = partsOf(span);
  const [[first, from, firstEnd], [last, lastStart, to]] = [parts[0], parts.at(-1)!];
  dropCoveredBookmarks(file, first, from, firstEnd);
  const model = runsBetween(first, from, firstEnd)[0];
  const old = spanOf(first, from, last, to, span.mark);
  const [line, ...more] = text.split(/\r\n?|\n/);
  const typed = typeText(file, last, to, lastStart < to || to > 0 ? "left" : "right", line, model);
  if (parts.length > 1 || from < to || span.mark) deleteSpan(file, old);
  if (more.length === 0) return typed;
  const rest = typeText(file, typed.end.paragraph, typed.end.offset, "left", `\n${more.join("\n")}`);
  return { start: line ? typed.start : rest.start, end: rest.end };
}

/** Assumed: it is formatted like the paragraph beside it, and at the very end it is the older mark that is tracked. */
export function addParagraph(
  file: WordFile,
  block: Element,
  where: "Before" | "After",
  text: string,
): Element {
  const isParagraph = block.localName === "p";
  const paragraph = paragraphLike(isParagraph ? block : undefined, file.edit(block));
  let last = block;
  while (/End$/.test((last.nextSibling as Element)?.localName ?? "")) last = last.nextSibling as Element;
  const takesLastMark = where === "After" && isParagraph && !neighbour(block, "nextSibling");
  if (where === "Before") before(block, paragraph);
  else after(last, paragraph);
  trackMark(file, takesLastMark ? block : paragraph);
  const model = isParagraph
    ? children(block, "r").filter((run) => child(run, "t")).at(where === "After" ? -1 : 0)
    : undefined;
  if (text) typeText(file, paragraph, 0, "left", text, model);
  return paragraph;
}

/** Puts a span's runs inside a new element. */
export function enclose(file: WordFile, span: Span, wrapper: Element, holder = wrapper): Element[] {
  const [[paragraph, from, to], ...others] = partsOf(span);
  if (others.length > 0) throw notImplemented("enclosing several paragraphs");
  const runs = runsBetween(paragraph, from, to);
  const [start, end] = [make(paragraph, "proofErr"), make(paragraph, "proofErr")];
  putAt(file, paragraph, to, "left", end);
  if (runs.length > 0) before(runs[0], start);
  else before(end, start);
  for (const edge of [start, end]) while (!/^(p|sdtContent)$/.test(parentOf(edge).localName!)) lift(edge);
  if (parentOf(start) !== parentOf(end)) throw notImplemented("enclosing part of a content control");
  while (start.nextSibling !== end) holder.appendChild(start.nextSibling!);
  before(start, wrapper);
  [start, end].forEach(remove);
  return runs;
}

/** Puts a pair of marks around a span. */
export function bracket(file: WordFile, span: Span, start: Element, end: Element): void {
  const parts = partsOf(span);
  putAt(file, parts.at(-1)![0], parts.at(-1)![2], "left", end);
  if (parts.length === 1 && parts[0][1] === parts[0][2]) before(end, start);
  else putAt(file, parts[0][0], parts[0][1], "right", start);
}

/** The span between two elements inside paragraphs, each included. */
export function spanBetween(first: Element, last: Element): Span {
  const offsetOf = (element: Element, inclusive: boolean): [Element, number] => {
    const paragraph = closest(element, "p");
    if (!paragraph) throw notImplemented("a range that starts or ends between paragraphs");
    const nodes = outermost(paragraph, ["r", element.localName!]);
    const earlier = nodes.slice(0, nodes.indexOf(element) + Number(inclusive));
    return [
      paragraph,
      earlier.map((node) => node.localName === "r" ? textOfRun(node).length : lengthOf(node)).reduce(
        (a, b) => a + b,
        0,
      ),
    ];
  };
  return spanOf(...offsetOf(first, false), ...offsetOf(last, true));
}
