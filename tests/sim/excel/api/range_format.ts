import { attribute, child, children } from "../../ooxml/xml.ts";
import { notImplemented } from "../../protocol/errors.ts";
import { HostObject } from "../../protocol/host_object.ts";
import type { Place } from "../formula/references.ts";
import { type Area, contains, mapArea, parseArea } from "../model/area.ts";
import { changedFormat, type Properties, readFormat } from "../model/cell_format.ts";
import { assertAllowed } from "../model/editing.ts";
import { columnWidth, fitColumn, rowHeight, setColumnWidth, setRowHeight } from "../model/layout.ts";
import { checkShape, readGrid } from "./grid.ts";

export type Options = Properties;

function selected(all: Properties, options: Options): Properties {
  return Object.fromEntries(
    Object.entries(options).map(([key, wanted]) => {
      if (!(key in all)) throw notImplemented(`reading the property ${key}`);
      if (key !== "borders") return [key, wanted === true ? all[key] : selected(all[key], wanted)];
      return [
        key,
        Object.fromEntries(
          Object.entries<Properties>(all[key]).map(([side, edge]) => [side, selected(edge, wanted)]),
        ),
      ];
    }),
  );
}

export function getCellProperties({ sheet, area }: Place, { hyperlink, ...options }: Options): unknown {
  const byStyle: Properties[] = [];
  const links = hyperlink ? children(child(sheet.root, "hyperlinks")) : [];
  return readGrid(area, (row, column) => {
    const style = sheet.styleAt(row, column);
    const properties = byStyle[style] ??= selected(readFormat(sheet.book, style), options);
    const link = links.find((each) => contains(parseArea(attribute(each, "ref")), row, column));
    if (link && !link.hasAttribute("location")) throw notImplemented("links out of the workbook");
    return link
      ? { ...properties, hyperlink: { documentReference: attribute(link, "location") } }
      : properties;
  });
}

export function setCellProperties({ sheet, area }: Place, cells: Options[][]): void {
  for (const row of cells) checkShape(area, cells.length, row.length);
  assertAllowed(sheet, "formatCells");
  mapArea(area, (row, column) => {
    const before = sheet.styleAt(row, column);
    const after = changedFormat(sheet.book, before, cells[row - area.top]![column - area.left]!);
    if (after !== before) sheet.ensureCell(row, column).style = after;
  });
  sheet.changed = true;
}

function linesOf({ top, left, bottom, right }: Area, kind: "rows" | "columns"): number[] {
  const [first, last] = kind === "rows" ? [top, bottom] : [left, right];
  return Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
}

export function lineProperties({ sheet, area }: Place, kind: "rows" | "columns", options: Options): unknown {
  return linesOf(area, kind).map((line) => {
    const { size, standard } = (kind === "rows" ? rowHeight : columnWidth)(sheet, line);
    const format = kind === "rows"
      ? { rowHeight: size, useStandardHeight: standard }
      : { columnWidth: size, useStandardWidth: standard };
    return selected({ format }, options);
  });
}

export class RangeFormat extends HostObject {
  constructor(private readonly place: Place) {
    super();
  }

  set columnWidth(points: number | undefined) {
    for (const column of linesOf(this.place.area, "columns")) {
      setColumnWidth(this.place.sheet, column, points);
    }
  }

  set rowHeight(points: number | undefined) {
    for (const row of linesOf(this.place.area, "rows")) setRowHeight(this.place.sheet, row, points);
  }

  /** False has no effect (the typings). */
  set useStandardWidth(use: boolean) {
    if (use) this.columnWidth = undefined;
  }

  set useStandardHeight(use: boolean) {
    if (use) this.rowHeight = undefined;
  }

  autofitColumns(): void {
    for (const column of linesOf(this.place.area, "columns")) fitColumn(this.place, column);
  }

  /** A row with no height of its own is fitted by whatever opens the file. */
  autofitRows(): void {
    this.rowHeight = undefined;
  }
}
