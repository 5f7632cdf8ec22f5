import { HostError, notImplemented } from "../../protocol/errors.ts";
import { USER, type WordFile } from "./file.ts";
import {
  isDeleted,
  lengthOf,
  movePoints,
  partsOf,
  pointsIn,
  runsBetween,
  runsIn,
  type Span,
  textOfRun,
} from "./text.ts";
import {
  attribute,
  child,
  children,
  closest,
  type Element,
  ensure,
  every,
  find,
  make,
  neighbour,
  outermost,
  paragraphsIn,
  parentOf,
  place,
  remove,
  storyOf,
  wrap,
} from "./wml.ts";
import { notePropertyChange } from "./formatting.ts";

const RANGE_MARK = /^(bookmark|commentRange)(Start|End)$/;
const pairOf = (mark: Element) => mark.localName!.replace(/Start|End/, "") + attribute(mark, "w:id");

export function isOwn(revision: Element | undefined): boolean {
  return attribute(revision, "w:author") === USER;
}

export function commentState(file: WordFile, comment: Element): Element | undefined {
  const id = attribute(children(comment, "p").at(-1), "w14:paraId");
  return children(file.side("commentsExtended")).find((state) => attribute(state, "w15:paraId") === id);
}

/** Takes an element out, with the notes and comments whose marks it holds. */
export function discard(file: WordFile, element: Element): void {
  const story = storyOf(element);
  let parent = parentOf(file.edit(element));
  remove(element);
  for (; /^(ins|del|move(From|To)|hyperlink)$/.test(parent.localName!) && !parent.firstChild;) {
    const empty = parent;
    parent = parentOf(empty);
    remove(empty);
  }
  for (const reference of every(element, /^(footnote|endnote|comment)Reference$/)) {
    const [kind, id] = [reference.localName!.replace("Reference", ""), attribute(reference, "w:id")];
    const remark = file.remark(kind, id);
    const state = kind === "comment" && remark && commentState(file, remark);
    for (const each of [remark, state]) if (each) remove(file.edit(each));
    if (kind === "comment") {
      every(story, /^commentRange/).filter((mark) => attribute(mark, "w:id") === id).forEach(remove);
    }
  }
}

/** Assumed: a bookmark or comment that reaches beyond a deleted block shrinks, and one within it goes. */
export function discardBlock(file: WordFile, block: Element): void {
  // `cannotDelete` in the typings.
  if (every(block, /^lock$/).some((lock) => /^sdt/.test(attribute(lock, "w:val") ?? ""))) {
    throw new HostError("AccessDenied", "A content control here cannot be deleted.");
  }
  const loose = (side: "nextSibling" | "previousSibling") => {
    const marks: Element[] = [];
    for (
      let node = block[side] as Element;
      node && RANGE_MARK.test(node.localName!);
      node = node[side] as Element
    ) marks.push(node);
    return marks;
  };
  const inside = every(block, RANGE_MARK);
  const covering = [
    ...loose("previousSibling").filter(({ localName }) => /Start/.test(localName!)),
    ...inside,
    ...loose("nextSibling").filter(({ localName }) => /End/.test(localName!)),
  ];
  const next = neighbour(block, "nextSibling") ?? neighbour(block, "previousSibling");
  for (const marks of Map.groupBy(covering, pairOf).values()) {
    if (marks.length === 2) marks.forEach(remove);
    else if (next && inside.includes(marks[0])) prepend(paragraphsIn(next)[0], marks);
  }
  const holder = parentOf(block);
  discard(file, block);
  // A control goes with the last of its blocks (OfficeDev/office-js#4975).
  if (holder.localName === "sdtContent" && paragraphsIn(holder).length === 0) {
    discardBlock(file, parentOf(holder));
  }
}

export function prepend(paragraph: Element, elements: Element[]): void {
  const first = contentOf(paragraph)[0] ?? null;
  for (const element of elements) paragraph.insertBefore(element, first);
}

export function contentOf(paragraph: Element): Element[] {
  return children(paragraph).filter(({ localName }) => localName !== "pPr");
}

export function rename(run: Element, from: string, to: string): void {
  for (const old of children(run, from)) {
    const renamed = run.insertBefore(make(run, to), old) as Element;
    renamed.textContent = old.textContent;
    renamed.setAttributeNS("http://www.w3.org/XML/1998/namespace", "xml:space", "preserve");
    remove(old);
  }
}

export function discardRun(file: WordFile, run: Element): void {
  const paragraph = closest(run, "p")!;
  const runs = runsIn(paragraph);
  const start = runs.slice(0, runs.indexOf(run)).map(textOfRun).join("").length;
  const { length } = textOfRun(run);
  for (const point of pointsIn(paragraph)) {
    if (point.offset > start) point.offset = Math.max(start, point.offset - length);
  }
  discard(file, run);
}

/** With tracking on, only the user's own insertions really go. */
export function deleteRun(file: WordFile, run: Element): void {
  if (!run.parentNode) return;
  if (!file.tracking || isOwn(closest(run, "ins"))) return discardRun(file, run);
  if (isDeleted(run)) return;
  wrap(file.edit(run), file.revision(run, "del"));
  rename(run, "t", "delText");
  rename(run, "instrText", "delInstrText");
}

/** The later paragraph's mark is the one that stays, and with it its formatting. */
export function joinWithNext(file: WordFile, paragraph: Element): void {
  const next = neighbour(paragraph, "nextSibling");
  if (next?.localName !== "p") {
    if (runsIn(paragraph).length === 0 && next) return discardBlock(file, paragraph);
    return void every(ensure(file.edit(paragraph), "pPr", "rPr"), /^(ins|del|move(From|To))$/).forEach(
      remove,
    );
  }
  for (const point of pointsIn(next)) point.offset += lengthOf(paragraph);
  movePoints(paragraph, next, 0);
  prepend(next, contentOf(paragraph));
  discard(file, paragraph);
}

function deleteMark(file: WordFile, paragraph: Element): void {
  if (!file.tracking || isOwn(find(paragraph, "pPr", "rPr", "ins"))) return joinWithNext(file, paragraph);
  const mark = ensure(file.edit(paragraph), "pPr", "rPr");
  if (!child(mark, "del")) place(mark, file.revision(mark, "del"));
}

/** A bookmark goes with the last of its text (Microsoft's "Add or delete bookmarks"). */
export function dropCoveredBookmarks(file: WordFile, paragraph: Element, from: number, to: number): void {
  if (file.tracking) return;
  let at = 0;
  const marks = outermost(paragraph, ["r", "bookmarkStart", "bookmarkEnd"]).flatMap((node) => {
    if (node.localName === "r") at += textOfRun(node).length;
    return node.localName !== "r" && from <= at && at <= to ? [{ node, at }] : [];
  });
  for (const [start, end] of Map.groupBy(marks, ({ node }) => pairOf(node)).values()) {
    if (end && start.at < end.at) [start.node, end.node].forEach(remove);
  }
}

/** Word treats a field as one thing, and nothing documents what becomes of it when only one end is deleted. */
function refuseHalfField(paragraphs: Element[]): void {
  const types = paragraphs.flatMap((each) => every(each, /^fldChar$/)).map((mark) =>
    attribute(mark, "w:fldCharType")
  );
  if (types.filter((type) => type === "begin").length !== types.filter((type) => type === "end").length) {
    throw notImplemented("deleting one end of a field");
  }
}

/** The paragraph, or the outermost control around it that holds nothing but paragraphs of `all`. */
function coveredBlock(paragraph: Element, all: Set<Element>): Element {
  const holder = parentOf(paragraph);
  const isCovered = holder.localName === "sdtContent" && paragraphsIn(holder).every((each) => all.has(each));
  return isCovered ? coveredBlock(parentOf(holder), all) : paragraph;
}

export function deleteSpan(file: WordFile, span: Span): void {
  const parts = partsOf(span);
  const paragraphs = new Set(parts.map(([paragraph]) => paragraph));
  const isWhole = span.mark && span.start.offset === 0 && span.end.offset === lengthOf(span.end.paragraph);
  const blocks = [...new Set([...paragraphs].map((each) => isWhole ? coveredBlock(each, paragraphs) : each))];
  if (blocks.some((block) => parentOf(block) !== parentOf(blocks[0]))) {
    throw notImplemented("deleting across cells or controls");
  }
  if (isWhole) refuseHalfField([...paragraphs]);
  // Assumed: a range of whole paragraphs takes the controls around them along.
  if (isWhole && !file.tracking && (neighbour(blocks.at(-1)!, "nextSibling") || closest(blocks[0], "sdt"))) {
    return blocks.forEach((block) => discardBlock(file, block));
  }
  for (const [paragraph, from, to] of parts) {
    dropCoveredBookmarks(file, paragraph, from, to);
    for (const run of runsBetween(paragraph, from, to).reverse()) deleteRun(file, run);
  }
  for (const [paragraph] of span.mark ? parts : parts.slice(0, -1)) {
    if (neighbour(paragraph, "nextSibling")) deleteMark(file, paragraph);
  }
}

/** Assumed: the last paragraph of a story, cell or control is only emptied, unless it is empty and follows another. */
export function deleteParagraph(file: WordFile, paragraph: Element): void {
  refuseHalfField([paragraph]);
  const isLast = !neighbour(paragraph, "nextSibling");
  if (!isLast && !file.tracking) return discardBlock(file, paragraph);
  const previous = neighbour(paragraph, "previousSibling");
  if (!isLast || runsIn(paragraph).length > 0 || previous?.localName !== "p") {
    for (const run of runsIn(paragraph).reverse()) deleteRun(file, run);
    return isLast ? undefined : deleteMark(file, paragraph);
  }
  const inserted = find(previous, "pPr", "rPr", "ins");
  if (file.tracking && !isOwn(inserted)) return deleteMark(file, previous);
  if (file.tracking) {
    remove(inserted);
    notePropertyChange(file, ensure(previous, "pPr"), child(paragraph, "pPr") ?? make(paragraph, "pPr"));
  }
  for (const mark of contentOf(paragraph)) previous.appendChild(mark);
  discard(file, paragraph);
}

export function deleteRow(file: WordFile, row: Element): void {
  if (file.tracking && !isOwn(find(row, "trPr", "ins"))) {
    place(ensure(file.edit(row), "trPr"), file.revision(row, "del"));
    return runsIn(row).forEach((run) => deleteRun(file, run));
  }
  discardRow(file, row);
}

export function discardRow(file: WordFile, row: Element): void {
  const table = closest(row, "tbl")!;
  if (outermost(table, ["tr"]).length === 1) discardBlock(file, table);
  else discard(file, row);
}
