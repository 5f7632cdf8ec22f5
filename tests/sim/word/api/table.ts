import { HostError, invalidArgument, itemNotFound, notImplemented } from "../../protocol/errors.ts";
import { HostObject } from "../../protocol/host_object.ts";
import type { WordFile } from "../model/file.ts";
import { deleteRow, discard, discardBlock } from "../model/removal.ts";
import { formatOf, makeRun, runsIn } from "../model/text.ts";
import { paragraphLike, trackInsertion } from "../model/typing.ts";
import {
  after,
  assign,
  attribute,
  before,
  child,
  children,
  closest,
  copy,
  type Element,
  ensure,
  every,
  find,
  make,
  outermost,
  remove,
  val,
} from "../model/wml.ts";
import { found } from "./collections.ts";
import { hex, oneOf } from "./font.ts";
import { insertBeside, twips } from "./paragraph.ts";

const rowsOf = (table: Element) => outermost(table, ["tr"]);
const cellsOf = (row: Element) => outermost(row, ["tc"]);
const gridOf = (table: Element) => children(child(table, "tblGrid"), "gridCol");

export function parentTable(file: WordFile, element: Element): Table {
  return new Table(file, closest(element, "tbl") ?? itemNotFound());
}

export function parentCell(file: WordFile, element: Element): TableCell {
  return new TableCell(file, closest(element, "tc") ?? itemNotFound());
}

/** Column operations apply to uniform tables only (the typings). */
function uniformRows(table: Element): Element[][] {
  const rows = rowsOf(table).map(cellsOf);
  if (rows.flat().some((cell) => find(cell, "tcPr", "gridSpan") ?? find(cell, "tcPr", "vMerge"))) {
    throw new HostError("GeneralException", "The table is not uniform.");
  }
  return rows;
}

function cellLike(model: Element, text = ""): Element {
  const cell = make(model, "tc");
  if (child(model, "tcPr")) remove(child(cell.appendChild(copy(child(model, "tcPr")!)) as Element, "vMerge"));
  const paragraph = cell.appendChild(paragraphLike(child(model, "p"), model));
  if (text) paragraph.appendChild(makeRun(model, text, formatOf(runsIn(model)[0])));
  return cell;
}

function assertShape(values: string[][] | undefined, rows: number, columns: number): void {
  if (values && (values.length !== rows || values.some(({ length }) => length !== columns))) {
    throw invalidArgument();
  }
}

/** New rows take the row beside them as a template (the typings). */
function insertRows(file: WordFile, model: Element, put: typeof before, count: number, values?: string[][]) {
  assertShape(values, count, cellsOf(model).length);
  const rows = Array.from({ length: count }, (_, at) => {
    const row = make(file.edit(model), "tr");
    if (child(model, "trPr")) {
      every(row.appendChild(copy(child(model, "trPr")!)) as Element, /^(ins|del)$/).forEach(remove);
    }
    cellsOf(model).forEach((cell, column) => row.appendChild(cellLike(cell, values?.[at][column])));
    return row;
  });
  for (const row of put === after ? rows.reverse() : rows) trackInsertion(file, put(model, row));
  return found("TableRow", []);
}

class TableBorder extends HostObject {
  constructor(private readonly edges: () => Element[]) {
    super();
  }

  set type(type: string) {
    for (const edge of this.edges()) {
      assign(edge, { val: oneOf({ None: "nil", Single: "single" }, type), sz: attribute(edge, "w:sz") ?? 4 });
    }
  }

  set color(color: string) {
    for (const edge of this.edges()) assign(edge, { color: hex(color) });
  }

  set width(points: number) {
    for (const edge of this.edges()) assign(edge, { sz: Math.round(points * 8) });
  }
}

class TableCell extends HostObject {
  constructor(private readonly file: WordFile, private readonly element: Element) {
    super();
  }

  private get column(): [table: Element, index: number, cells: Element[]] {
    const [table, index] = [
      closest(this.file.edit(this.element), "tbl")!,
      cellsOf(closest(this.element, "tr")!).indexOf(this.element),
    ];
    return [table, index, uniformRows(table).map((cells) => cells[index])];
  }

  set shadingColor(color: string) {
    remove(find(this.file.edit(this.element), "tcPr", "shd"));
    assign(ensure(this.element, "tcPr", "shd"), { val: "clear", color: "auto", fill: hex(color) });
  }

  set columnWidth(points: number) {
    const [table, index, cells] = this.column;
    assign(gridOf(table)[index], { w: twips(points) });
    for (const cell of cells) assign(ensure(cell, "tcPr", "tcW"), { w: twips(points), type: "dxa" });
  }

  insertRows(location: string, count: number, values?: string[][]) {
    return insertRows(
      this.file,
      closest(this.element, "tr")!,
      oneOf({ Before: before, After: after }, location),
      count,
      values,
    );
  }

  insertColumns(location: string, count: number, values?: string[][]) {
    const [table, index, cells] = this.column;
    const put = oneOf({ Before: before, After: after }, location);
    assertShape(values, cells.length, count);
    const model = gridOf(table)[index];
    for (let nth = 0; nth < count; nth++) {
      put(model, copy(model));
      cells.forEach((cell, row) =>
        put(cell, cellLike(cell, values?.[row][put === after ? count - 1 - nth : nth]))
      );
    }
  }
}

class Table extends HostObject {
  constructor(private readonly file: WordFile, private readonly element: Element) {
    super();
  }

  get parentTable() {
    return parentTable(this.file, this.element);
  }

  insertParagraph(text: string, location: string) {
    return insertBeside(this.file, this.element, text, location);
  }

  addRows(location: string, count: number, values?: string[][]) {
    const [at, put] = oneOf({ Start: [0, before] as const, End: [-1, after] as const }, location);
    return insertRows(this.file, rowsOf(this.element).at(at)!, put, count, values);
  }

  deleteRows(index: number, count = 1) {
    const rows = rowsOf(this.element).slice(index, index + count);
    if (rows.length < count) throw invalidArgument();
    for (const row of rows) deleteRow(this.file, row);
  }

  deleteColumns(index: number, count = 1) {
    const rows = uniformRows(this.element);
    if (index + count > rows[0].length) throw invalidArgument();
    for (const cells of [gridOf(this.element), ...rows]) {
      for (const cell of cells.slice(index, index + count)) {
        discard(this.file, cell);
      }
    }
  }

  delete() {
    if (this.file.tracking) this.deleteRows(0, rowsOf(this.element).length);
    else discardBlock(this.file, this.element);
  }

  getBorder(location: string) {
    const [outside, inside] = [["top", "left", "bottom", "right"], ["insideH", "insideV"]];
    const edges = oneOf({ All: [...outside, ...inside], Outside: outside, Inside: inside }, location);
    return new TableBorder(() =>
      edges.map((edge) => ensure(child(this.file.edit(this.element), "tblPr")!, "tblBorders", edge))
    );
  }

  /** Assumed: the first cell gets the paragraphs of the others that are not empty. */
  mergeCells(topRow: number, firstCell: number, bottomRow: number, lastCell: number) {
    const rows = rowsOf(this.file.edit(this.element)).slice(topRow, bottomRow + 1).map(cellsOf);
    if (
      rows.some((cells) =>
        cells.slice(0, lastCell + 1).some((cell) =>
          val(cell, "tcPr", "gridSpan") ?? find(cell, "tcPr", "vMerge")
        )
      )
    ) {
      throw notImplemented("merging at or after merged cells");
    }
    const merged = rows.map((cells) => cells.slice(firstCell, lastCell + 1));
    const [first, ...others] = merged.flat();
    for (const cell of others.filter((cell) => runsIn(cell).length > 0)) {
      for (const block of children(cell).filter(({ localName }) => localName !== "tcPr")) {
        first.appendChild(block);
      }
      cell.appendChild(make(cell, "p"));
    }
    for (const [cell, ...rest] of merged) {
      const width = [cell, ...rest].reduce(
        (sum, each) => sum + Number(attribute(find(each, "tcPr", "tcW"), "w:w") ?? 0),
        0,
      );
      assign(ensure(cell, "tcPr", "tcW"), { w: width });
      if (rest.length > 0) assign(ensure(cell, "tcPr", "gridSpan"), { val: rest.length + 1 });
      if (rows.length > 1) assign(ensure(cell, "tcPr", "vMerge"), cell === first ? { val: "restart" } : {});
      rest.forEach(remove);
    }
    return new TableCell(this.file, first);
  }
}
