import type { FlatPackage } from "./flat_package.ts";
import { type Content, contentOf, type Field, hasDeletedMark } from "./paragraph.ts";
import { attribute, child, children, descendants, valueOf } from "./xml.ts";

export interface Paragraph extends Content {
  /** From 1. */
  index: number;
  element: Element;
  /** The child of the body that it is, or is in. */
  block: Element;
  /** Its unit's place in `units`. */
  unit: number;
  /** In the innermost table. */
  cell?: { table: number; row: number; column: number };
  depth: number;
  /** Gone once tracked changes are accepted. */
  deleted: boolean;
  /** In a cell that is merged into the one above. */
  covered: boolean;
}

/**
 * The least that can be taken out and put back whole: a paragraph, table or content control, together with
 * any others that a bookmark, comment or field ties it to.
 */
export interface Unit {
  elements: Element[];
  paragraphs: Paragraph[];
}

export interface Table {
  element: Element;
  depth: number;
  /** Those of nested tables too. */
  paragraphs: Paragraph[];
  /** Each cell's own paragraphs. */
  rows: Paragraph[][][];
}

export interface Structure {
  paragraphs: Paragraph[];
  units: Unit[];
  tables: Table[];
}

const RANGE_MARK = /^w:(bookmark|commentRange|moveFromRange|moveToRange|perm)(Start|End)$/;

export function structureOf(flat: FlatPackage, blocks: Element[]): Structure {
  const { paragraphs, units, tables }: Structure = { paragraphs: [], units: [], tables: [] };
  const fields: Field[] = [];
  const marks = blocks.map((block) =>
    [block, ...descendants(block, RANGE_MARK)].filter(({ nodeName }) => RANGE_MARK.test(nodeName))
  );
  const keyOf = (mark: Element): string =>
    mark.nodeName.replace(/(Start|End)$/, "") + attribute(mark, "w:id");
  const ended = new Set(marks.flat().filter(({ nodeName }) => nodeName.endsWith("End")).map(keyOf));
  const open = new Set<string>();

  function visit(
    element: Element,
    within: Pick<Paragraph, "block" | "cell" | "depth" | "deleted" | "covered">,
  ): void {
    const table = within.cell && tables[within.cell.table - 1];
    const first = paragraphs.length;
    let opened: Table | undefined;
    if (element.nodeName === "w:p") {
      const content = contentOf(flat, element, fields);
      const vanishes = hasDeletedMark(element) && content.text === "" && content.objects.length === 0;
      const deleted = within.deleted || vanishes;
      const paragraph = { ...content, ...within, deleted, element, index: first + 1, unit: units.length };
      if (table) table.rows[within.cell!.row - 1]![within.cell!.column - 1]!.push(paragraph);
      return void paragraphs.push(paragraph);
    }
    if (element.nodeName === "w:tbl") {
      opened = { element, depth: within.depth + 1, paragraphs: [], rows: [] };
      within = { ...within, depth: opened.depth, cell: { table: tables.push(opened), row: 0, column: 0 } };
    } else if (element.nodeName === "w:tr") {
      const deleted = within.deleted || child(element, "w:trPr", "w:del") !== undefined;
      within = { ...within, deleted, cell: { ...within.cell!, row: table!.rows.push([]) } };
    } else if (element.nodeName === "w:tc") {
      const covered = child(element, "w:tcPr", "w:vMerge") !== undefined &&
        valueOf(element, "w:tcPr", "w:vMerge") !== "restart";
      within = {
        ...within,
        covered,
        cell: { ...within.cell!, column: table!.rows[within.cell!.row - 1]!.push([]) },
      };
    }
    for (const each of children(element)) if (!each.nodeName.endsWith("Pr")) visit(each, within);
    if (opened) opened.paragraphs = paragraphs.slice(first);
  }

  let [elements, first]: [Element[], number] = [[], 0];
  for (const [at, block] of blocks.entries()) {
    elements.push(block);
    visit(block, { block, depth: 0, deleted: false, covered: false });
    for (const mark of marks[at]!) {
      if (mark.nodeName.endsWith("End")) open.delete(keyOf(mark));
      else if (ended.has(keyOf(mark))) open.add(keyOf(mark));
    }
    if (open.size + fields.length > 0 && at < blocks.length - 1) continue;
    if (paragraphs.length > first) units.push({ elements, paragraphs: paragraphs.slice(first) });
    [elements, first] = [[], paragraphs.length];
  }
  return { paragraphs, units, tables };
}

/** The paragraph, table or content control after or before an element, in the same container. */
export function sibling(element: Element, side: "nextSibling" | "previousSibling"): Element | undefined {
  let node: Node | null = element[side];
  while (node && !/^w:(p|tbl|sdt|customXml)$/.test(node.nodeName)) node = node[side];
  return node as Element ?? undefined;
}

export function textOf(paragraphs: Paragraph[]): string {
  return paragraphs.filter(({ deleted }) => !deleted).map(({ text }) => text).join("\n");
}
