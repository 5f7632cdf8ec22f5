import type { WordFile } from "./file.ts";
import { discardRow, discardRun, joinWithNext, rename } from "./removal.ts";
import { runsIn } from "./text.ts";
import {
  attribute,
  child,
  children,
  closest,
  type Element,
  every,
  paragraphsIn,
  parentOf,
  place,
  remove,
  storyOf,
  unwrap,
} from "./wml.ts";

const REVISION = /^(ins|del|moveFrom|moveTo|\w+PrChange)$/;

export interface Revision {
  type: string;
  author: string;
  marks: Element[];
}

function typeOf({ localName }: Element): string {
  return /^(ins|moveTo)$/.test(localName!)
    ? "Added"
    : /^(del|moveFrom)$/.test(localName!)
    ? "Deleted"
    : "Formatted";
}

/** Assumed: neighbouring changes of one type by one author are one change, even across paragraphs. */
export function revisionsIn(story: Element): Revision[] {
  const all: Revision[] = [];
  let open = new Map<string, Revision>();
  const within = (properties?: Element) => properties ? every(properties, REVISION) : [];
  for (const paragraph of paragraphsIn(story)) {
    const row = closest(paragraph, "tr");
    const ofRow = row
      ? [
        ...within(child(row, "trPr")),
        ...within(child(closest(paragraph, "tc"), "tcPr")),
        ...within(child(closest(row, "tbl"), "tblPr")),
      ]
      : [];
    const ofRun = (run: Element) => {
      const marks = within(child(run, "rPr"));
      for (let at = parentOf(run); at !== paragraph; at = parentOf(at)) {
        if (REVISION.test(at.localName!)) marks.push(at);
      }
      return marks;
    };
    for (const marks of [...runsIn(paragraph).map(ofRun), within(child(paragraph, "pPr"))]) {
      const still = new Map<string, Revision>();
      for (const mark of [...ofRow, ...marks]) {
        const [type, author] = [typeOf(mark), attribute(mark, "w:author") ?? ""];
        const revision = still.get(type + author) ?? open.get(type + author) ??
          (all[all.length] = { type, author, marks: [] });
        revision.marks.push(mark);
        still.set(type + author, revision);
      }
      open = still;
    }
  }
  return all;
}

/** The halves of a move are settled together (OfficeDev/office-js#5535). They are paired here by their text. */
export function withOtherHalves(marks: Element[]): Element[] {
  return marks.flatMap((mark) =>
    mark.localName!.startsWith("move")
      ? every(storyOf(mark), /^move(From|To)$/).filter(({ textContent }) => textContent === mark.textContent)
      : [mark]
  );
}

export function settle(file: WordFile, marks: Element[], accept: boolean): void {
  // Text and rows first, so that a paragraph joins what is left after it.
  const rank = (mark: Element) =>
    typeOf(mark) === "Formatted" ? 0 : ({ trPr: 2, rPr: 3 }[parentOf(mark)?.localName!] ?? 1);
  for (const mark of [...new Set(marks)].sort((a, b) => rank(a) - rank(b))) {
    if (!closest(mark, "body", "hdr", "ftr")) continue;
    const holder = parentOf(file.edit(mark));
    const stays = accept === (typeOf(mark) === "Added");
    if (typeOf(mark) === "Formatted") {
      remove(mark);
      if (accept) continue;
      for (const each of children(holder)) {
        if (!/^(rPr|sectPr|ins|del|moveFrom|moveTo)$/.test(each.localName!)) remove(each);
      }
      for (const each of children(children(mark)[0])) {
        if (!REVISION.test(each.localName!)) place(holder, each);
      }
    } else if (holder.localName === "rPr" || holder.localName === "trPr") {
      remove(mark);
      if (stays) continue;
      if (holder.localName === "trPr") discardRow(file, parentOf(holder));
      else joinWithNext(file, closest(holder, "p")!);
    } else {
      for (const run of runsIn(mark)) {
        if (!stays) discardRun(file, run);
        else if (typeOf(mark) === "Deleted") {
          rename(run, "delText", "t");
          rename(run, "delInstrText", "instrText");
        }
      }
      if (mark.parentNode) unwrap(mark);
    }
  }
}
