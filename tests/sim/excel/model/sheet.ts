import { attribute, child, children, type Element, isTrue, parseXml, serializeXml } from "../../ooxml/xml.ts";
import { type Area, areaAt, boundingArea, cellsAddress, contains, parseArea, WHOLE_SHEET } from "./area.ts";
import type { Book } from "./book.ts";
import { type Cell, type Formula, hasContent } from "./cell.ts";
import { readCells } from "./read_cells.ts";
import { elementPattern } from "./strings.ts";
import { TablePart } from "./table.ts";
import { writeCells } from "./write_cells.ts";

export interface Row {
  /** Sparse. */
  cells: Cell[];
  hidden: boolean;
  style?: number;
  /** Height, outline level and the like, as XML. */
  otherAttributes: string;
}

interface ColumnSpan {
  first: number;
  last: number;
  hidden: boolean;
  style: number;
}

const SHEET_DATA = elementPattern("sheetData");

/** A worksheet: its cells as plain objects, and the rest of its part as a DOM. */
export class Sheet {
  /** Sparse. */
  readonly rows: Row[] = [];
  readonly formulas = new Set<Formula>();
  readonly root: Element;
  readonly tables: TablePart[];
  merges: Area[] = [];
  selection: Area;
  /** Set by whatever changes `rows` or `root`; an unchanged sheet keeps its bytes. */
  changed = false;
  private columns: ColumnSpan[] = [];

  /** `entry` is the sheet's element in the workbook part. */
  constructor(readonly book: Book, readonly path: string, readonly entry: Element, sharedStrings: string[]) {
    let cellsXml = "";
    this.root = parseXml(
      book.contents.text(path).replace(SHEET_DATA, (_, _attributes, content = "") => {
        cellsXml = content;
        return "<sheetData/>";
      }),
    );
    this.tables = book.contents.related(path, "table").map((tablePath) => new TablePart(this, tablePath));
    this.readLayout();
    const selection = children(child(child(this.root, "sheetViews"), "sheetView"), "selection").at(-1);
    this.selection = parseArea(attribute(selection, "sqref")?.split(" ")[0] ?? "A1");
    readCells(this, cellsXml, sharedStrings);
  }

  /** Call after changing the elements for merges or columns. */
  readLayout(): void {
    this.merges = children(child(this.root, "mergeCells")).map((merge) => parseArea(attribute(merge, "ref")));
    this.columns = children(child(this.root, "cols")).map((span) => ({
      first: Number(attribute(span, "min")) - 1,
      last: Number(attribute(span, "max")) - 1,
      hidden: isTrue(attribute(span, "hidden")),
      style: Number(attribute(span, "style") ?? 0),
    }));
  }

  get name(): string {
    return attribute(this.entry, "name") ?? "";
  }

  get isVisible(): boolean {
    return (attribute(this.entry, "state") ?? "visible") === "visible";
  }

  get protection(): Element | undefined {
    const protection = child(this.root, "sheetProtection");
    return isTrue(attribute(protection, "sheet")) ? protection : undefined;
  }

  cell(row: number, column: number): Cell | undefined {
    return this.rows[row]?.cells[column];
  }

  /** An empty cell takes the format of its row or column. */
  styleAt(row: number, column: number): number {
    return this.cell(row, column)?.style ?? this.rows[row]?.style ?? this.columnSpan(column)?.style ?? 0;
  }

  ensureRow(row: number): Row {
    return this.rows[row] ??= { cells: [], hidden: false, otherAttributes: "" };
  }

  ensureCell(row: number, column: number): Cell {
    const { cells } = this.ensureRow(row);
    return cells[column] ??= { value: null, style: this.styleAt(row, column) };
  }

  /** Replaces a cell's contents and keeps its format. */
  put(row: number, column: number, contents: Pick<Cell, "value" | "formula">): Cell {
    const { style } = this.ensureCell(row, column);
    this.changed = true;
    return this.rows[row]!.cells[column] = { value: contents.value, style, formula: contents.formula };
  }

  /** Visits the cells that exist, so even a whole sheet costs only what is on it. */
  forEachCell(area: Area, visit: (cell: Cell, row: number, column: number) => void): void {
    for (let row = area.top; row <= Math.min(area.bottom, this.rows.length - 1); row++) {
      const cells = this.rows[row]?.cells;
      for (let column = area.left; cells && column <= Math.min(area.right, cells.length - 1); column++) {
        const cell = cells[column];
        if (cell) visit(cell, row, column);
      }
    }
  }

  usedArea(within: Area, valuesOnly: boolean): Area | undefined {
    const isUsed = (cell: Cell | undefined) => (!valuesOnly && Boolean(cell?.style)) || hasContent(cell);
    let used: Area | undefined;
    for (let row = within.top; row <= Math.min(within.bottom, this.rows.length - 1); row++) {
      const cells = this.rows[row]?.cells;
      if (!cells) continue;
      let [left, right] = [within.left, Math.min(within.right, cells.length - 1)];
      while (left <= right && !isUsed(cells[left])) left++;
      while (left < right && !isUsed(cells[right])) right--;
      if (left > right) continue;
      const span = { top: row, bottom: row, left, right };
      used = boundingArea(used ?? span, span);
    }
    return used;
  }

  isRowHidden(row: number): boolean {
    return this.rows[row]?.hidden ?? false;
  }

  isColumnHidden(column: number): boolean {
    return this.columnSpan(column)?.hidden ?? false;
  }

  /** Files do not say why a row is hidden, so any hidden row under a filter with criteria counts. */
  filteredRows(within: Area): Set<number> {
    const filtered = new Set<number>();
    for (const owner of [this.root, ...this.tables.map((table) => table.root)]) {
      const filter = child(owner, "autoFilter");
      if (!child(filter, "filterColumn")) continue;
      const { top, bottom } = parseArea(attribute(filter, "ref"));
      for (let row = Math.max(top, within.top); row <= Math.min(bottom, within.bottom); row++) {
        if (this.isRowHidden(row)) filtered.add(row);
      }
    }
    return filtered;
  }

  /** The table that holds the area's top-left cell. */
  tableAt({ top, left }: Area): TablePart | undefined {
    return this.tables.find((table) => contains(table.area, top, left));
  }

  /** Writes the sheet into the package if it has changed. */
  flush(): void {
    if (!this.changed) return;
    const used = this.usedArea(WHOLE_SHEET, false) ?? areaAt(0, 0);
    child(this.root, "dimension")?.setAttribute("ref", cellsAddress(used));
    const namespace = this.root.prefix ? ` xmlns="${this.root.namespaceURI}"` : "";
    const sheetData = `<sheetData${namespace}>${writeCells(this)}</sheetData>`;
    this.book.contents.write(this.path, serializeXml(this.root).replace(SHEET_DATA, () => sheetData));
    this.changed = false;
  }

  private columnSpan(column: number): ColumnSpan | undefined {
    return this.columns.find(({ first, last }) => first <= column && column <= last);
  }
}
