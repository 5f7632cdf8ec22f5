import { addChild, child, children } from "../../ooxml/xml.ts";
import { notImplemented } from "../../protocol/errors.ts";
import { fromStoredForm } from "../formula/stored_form.ts";
import { copyFormula } from "../formula/tokens.ts";
import { type Area, areaAt, intersection, mapArea } from "./area.ts";
import { enter } from "./editing.ts";
import { adoptHeaders } from "./renaming.ts";
import { drop, tidyList } from "./sections.ts";
import type { TablePart } from "./table.ts";

/** Assumed: as in the grid, rows inserted into a table get the formulas of its calculated columns. */
export function fillNewRows({ sheet, root, area, body, name }: TablePart, lines: Area): void {
  const columns = children(child(root, "tableColumns"));
  const added = intersection(area, lines)!;
  mapArea(added, (row, column) => {
    const stored = child(columns[column - area.left], "calculatedColumnFormula")?.textContent;
    if (!stored) return;
    const formula = copyFormula(fromStoredForm(stored, name), areaAt(body.top, column), areaAt(row, column));
    enter(sheet, row, column, { value: null, formula });
  });
  sheet.book.calculator.cellsChanged(sheet, added);
}

/** Assumed: as in the grid, columns inserted into a table get headers. */
export function addColumns(table: TablePart, { left, right }: Area): void {
  table.edit((root) => {
    const list = child(root, "tableColumns")!;
    const next = children(list)[left - table.area.left];
    let id = Math.max(...table.columns.map((column) => column.id));
    for (let column = left; column <= right; column++) {
      addChild(list, "tableColumn", { id: ++id, name: `?${id}` }, next);
    }
    tidyList(list);
  });
  if (table.headerRow) adoptHeaders(table, { ...table.headerRow, left, right });
}

export function removeColumns(table: TablePart, { left, right }: Area): void {
  const goes = (_: unknown, index: number) =>
    table.area.left + index >= left && table.area.left + index <= right;
  const formulas = table.sheet.book.sheets.flatMap((sheet) => [...sheet.formulas]);
  if (table.columns.filter(goes).some(({ name }) => formulas.some(({ text }) => text.includes(`${name}]`)))) {
    throw notImplemented("deleting a table's column that formulas name");
  }
  table.edit((root) => {
    const list = child(root, "tableColumns")!;
    children(list).filter(goes).forEach(drop);
    tidyList(list);
  });
}
