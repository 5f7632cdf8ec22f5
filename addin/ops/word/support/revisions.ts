import { textOfNode } from "./paragraph.ts";
import type { Story } from "./story.ts";
import type { Paragraph } from "./structure.ts";
import { attribute, child, children, descendants } from "./xml.ts";

export interface Revision {
  type: "insertion" | "deletion" | "formatting";
  author: string;
  date?: string;
  text: string;
  paragraphs: Paragraph[];
}

const INSERTION = /^w:(ins|moveTo|cellIns)$/;
const DELETION = /^w:(del|moveFrom|cellDel)$/;
const FORMATTING = /^w:\w+Change$/;

/** From the markup, since Word's own list can give a deletion no text (OfficeDev/office-js#5188). */
export function revisionsOf({ paragraphs, tables }: Story): Revision[] {
  const revisions: Revision[] = [];
  /** Those that the latest content belongs to, and so the next may continue. */
  let running: Revision[] = [];

  function note(marks: Element[], text: string, paragraph: Paragraph): void {
    const current: Revision[] = [];
    for (const mark of marks) {
      const name = mark.nodeName;
      const type = INSERTION.test(name) ? "insertion" : DELETION.test(name) ? "deletion" : "formatting";
      const author = attribute(mark, "w:author") ?? "";
      const same = (other: Revision): boolean => other.type === type && other.author === author;
      if (current.some(same)) continue;
      let revision = running.find(same);
      if (!revision) {
        revisions.push(
          revision = { type, author, date: attribute(mark, "w:date"), text: "", paragraphs: [] },
        );
      }
      revision.text += text;
      if (revision.paragraphs[revision.paragraphs.length - 1] !== paragraph) {
        revision.paragraphs.push(paragraph);
      }
      current.push(revision);
    }
    running = current;
  }

  const isMark = ({ nodeName }: Element): boolean =>
    [INSERTION, DELETION, FORMATTING].some((kind) => kind.test(nodeName));
  const marksIn = (properties: Element | undefined): Element[] => descendants(properties, /./).filter(isMark);

  function visit(parent: Element, marks: Element[], paragraph: Paragraph): void {
    for (const node of children(parent).filter(({ nodeName }) => !nodeName.endsWith("Pr"))) {
      if (node.nodeName !== "w:r") visit(node, isMark(node) ? [...marks, node] : marks, paragraph);
      else {note(
          [...marks, ...marksIn(child(node, "w:rPr"))],
          children(node).map(textOfNode).join(""),
          paragraph,
        );}
    }
  }

  for (const paragraph of paragraphs) {
    const { element, cell } = paragraph;
    const holder = element.parentNode as Element;
    const table = cell && tables[cell.table - 1]!;
    const ofTable = !table ? [] : [
      ...marksIn(child(holder, "w:tcPr")),
      ...marksIn(child(holder.parentNode as Element, "w:trPr")),
      ...marksIn(child(table.element, "w:tblPr")),
    ];
    visit(element, ofTable, paragraph);
    note([...ofTable, ...marksIn(child(element, "w:pPr"))], "\n", paragraph);
  }
  return revisions;
}
