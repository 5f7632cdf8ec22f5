import { parseA1Range, stringifyA1Ref, tokenTypes } from "@borgar/fx";
import { attribute, child, children, descendants, type Element } from "../../ooxml/xml.ts";
import { HostError, notImplemented } from "../../protocol/errors.ts";
import type { Place } from "../formula/references.ts";
import { splitSheetPrefix, withSheetPrefix } from "../formula/tokens.ts";
import {
  type Area,
  areaAt,
  areaOf,
  cellsAddress,
  encloses,
  height,
  isUnbounded,
  LAST_COLUMN,
  LAST_ROW,
  mapArea,
  overlaps,
  parseArea,
  size,
  WHOLE_SHEET,
  width,
} from "./area.ts";
import type { Formula } from "./cell.ts";
import { assertAllowed, enter } from "./editing.ts";
import { writeMerges } from "./layout.ts";
import { rewriteFormulas } from "./renaming.ts";
import { areasOf, drop, setAreas, setAttributes, tidyList } from "./sections.ts";
import type { Sheet } from "./sheet.ts";
import { addColumns, fillNewRows, removeColumns } from "./table_lines.ts";

/** Where an area of cells ends up; undefined if they are gone. */
type Move = (area: Area) => Area | undefined;

/** Points every reference to a sheet's cells at where they went, and recalculates those that gained or lost any. */
export function followCells(sheet: Sheet, move: Move, sheetGoes = false): void {
  const { book } = sheet;
  const affected = new Set<Formula>();
  rewriteFormulas(book, ({ type, value }, { cell, home }) => {
    if (cell && type === tokenTypes.FUNCTION && /^(ROW|COLUMN|INDIRECT|OFFSET)$/i.test(value)) {
      affected.add(cell);
    }
    if (cell && (type === tokenTypes.REF_NAMED || type === tokenTypes.REF_STRUCT) && !cell.uncalculable) {
      affected.add(cell);
    }
    if (type !== tokenTypes.REF_RANGE && type !== tokenTypes.REF_BEAM) return value;
    const { sheetName, rest } = splitSheetPrefix(value);
    const range = parseA1Range(rest, false);
    if (!range || (sheetName === undefined ? home : book.findSheet(sheetName)) !== sheet) return value;
    const moved = move(areaOf(range));
    if (cell && (!moved || size(moved) !== size(areaOf(range)) || type === tokenTypes.REF_BEAM)) {
      affected.add(cell);
    }
    if (moved && cellsAddress(moved) === cellsAddress(areaOf(range))) return value;
    const sides = moved && Object.entries(moved).filter(([side]) => range[side as "top"] !== null);
    const text = sides ? stringifyA1Ref({ range: { ...range, ...Object.fromEntries(sides) } }) : "#REF!";
    return sheetName === undefined || sheetGoes ? text : withSheetPrefix(sheetName, "") + text;
  });
  book.calculator.forgetDependencies();
  for (const formula of affected) book.calculator.formulaEntered(formula);
  book.hasStaleCalcChain = true;
}

function moveAttribute(element: Element, move: Move): void {
  const moved = move(parseArea(attribute(element, "ref")));
  if (moved) element.setAttribute("ref", cellsAddress(moved));
  else drop(element);
}

/** What is tied to cells, other than formulas. */
function moveFixtures(sheet: Sheet, move: Move, areRows: boolean): void {
  const { root, book: { contents } } = sheet;
  for (
    const element of [...children(root, "conditionalFormatting"), ...children(child(root, "dataValidations"))]
  ) {
    setAreas(element, areasOf(element).flatMap((area) => move(area) ?? []));
  }
  for (const element of [...children(root, "autoFilter"), ...children(child(root, "hyperlinks"))]) {
    moveAttribute(element, move);
  }
  for (const name of ["dataValidations", "hyperlinks"]) tidyList(child(root, name));
  writeMerges(sheet, sheet.merges.flatMap((merge) => move(merge) ?? []).filter((merge) => size(merge) > 1));
  for (const table of sheet.tables) {
    table.edit((part) =>
      [part, ...descendants(part, "autoFilter")].forEach((element) => moveAttribute(element, move))
    );
  }
  for (
    const [kind, name] of [["threadedComment", "threadedComment"], ["comments", "comment"], [
      "pivotTable",
      "location",
    ]]
  ) {
    for (const path of contents.related(sheet.path, kind!)) {
      for (const element of descendants(contents.edit(path), name!)) moveAttribute(element, move);
    }
  }
  for (const path of contents.related(sheet.path, "drawing")) {
    for (const corner of descendants(contents.edit(path), areRows ? "row" : "col")) {
      const line = Number(corner.textContent);
      const moved = move({ ...WHOLE_SHEET, [areRows ? "top" : "left"]: line });
      if (moved) corner.textContent = String(areRows ? moved.top : moved.left);
    }
  }
}

/** Inserts (1) or deletes (-1) whole rows or columns. New ones take the formats of the one before, as in the grid. */
export function shiftLines({ sheet, area }: Place, kind: "rows" | "columns", sign: 1 | -1): void {
  const areRows = kind === "rows";
  if (areRows ? width(area) <= LAST_COLUMN : height(area) <= LAST_ROW) {
    throw notImplemented("shifting part of a row or column");
  }
  assertAllowed(sheet, `${sign > 0 ? "insert" : "delete"}${areRows ? "Rows" : "Columns"}`);
  const [from, to, last] = areRows
    ? ["top", "bottom", LAST_ROW] as const
    : ["left", "right", LAST_COLUMN] as const;
  const [at, count] = [area[from], area[to] - area[from] + 1];
  const move: Move = (old) => {
    if (old[from] === 0 && old[to] === last) return old;
    const start = old[from] < at ? old[from] : Math.max(at, old[from] + sign * count);
    const end = old[to] < at
      ? old[to]
      : old[to] === last
      ? last
      : Math.min(last, Math.max(at - 1, old[to] + sign * count));
    return start <= end ? { ...old, [from]: start, [to]: end } : undefined;
  };
  sheet.book.calculator.recalculate();
  // application-specific-api-error-handling.md
  if (sign > 0 && sheet.usedArea({ ...WHOLE_SHEET, [from]: last - count + 1 }, true)) {
    throw new HostError("NonBlankCellOffSheet", "That would push non-empty cells off the worksheet.");
  }
  for (const table of sheet.tables) {
    const moved = move(table.area);
    const losesHeader = areRows && sign < 0 && overlaps(area, table.headerRow ?? table.area);
    if (!moved || losesHeader) throw notImplemented("deleting a table or its header this way");
    if (width(moved) < width(table.area)) removeColumns(table, area);
  }
  const grown = sheet.tables.filter((table) => size(move(table.area)!) > size(table.area));
  for (const formula of sheet.formulas) {
    const moved = move(formula.area);
    if (moved && size(moved) !== size(formula.area)) throw notImplemented("shifting part of an array");
  }

  for (const formula of sheet.formulas) {
    const moved = move(formula.area);
    if (moved) formula.area = moved;
    else sheet.formulas.delete(formula);
  }
  const splice = <Item>(items: Item[], inherit: (before: Item) => Item) => {
    const tail = items.splice(at);
    const before = items[at - 1];
    for (let offset = 0; sign > 0 && before && offset < count; offset++) items[at + offset] = inherit(before);
    tail.forEach((item, offset) => {
      if (sign > 0 || offset >= count) items[at + offset + sign * count] = item;
    });
  };
  const emptied = ({ style }: { style: number }) => ({
    value: null,
    style: sheet.book.styles.withQuotePrefix(style, false),
  });
  if (areRows) splice(sheet.rows, (row) => ({ ...row, hidden: false, cells: row.cells.map(emptied) }));
  else {
    sheet.rows.forEach(({ cells }) => splice(cells, emptied));
    for (const span of children(child(sheet.root, "cols"))) {
      const moved = move({
        ...WHOLE_SHEET,
        left: Number(attribute(span, "min")) - 1,
        right: Number(attribute(span, "max")) - 1,
      });
      if (moved) setAttributes(span, { min: moved.left + 1, max: moved.right + 1 });
      else drop(span);
    }
    tidyList(child(sheet.root, "cols"));
  }
  moveFixtures(sheet, move, areRows);
  followCells(sheet, move);
  for (const table of grown) (areRows ? fillNewRows : addColumns)(table, area);
}

/** Cut and paste: references to the moved cells follow them, and those to the cells they replace break. */
export function moveCells({ sheet, area }: Place, destination: Place): void {
  assertAllowed(sheet);
  const target = areaAt(destination.area.top, destination.area.left, height(area), width(area));
  const fixtures = [
    ...sheet.merges,
    ...sheet.tables.map((table) => table.area),
    ...[...sheet.formulas].map(({ area }) => area).filter((each) => size(each) > 1),
  ];
  if (
    destination.sheet !== sheet || isUnbounded(area) ||
    fixtures.some((each) => overlaps(each, area) || overlaps(each, target))
  ) {
    throw notImplemented("moving cells to another sheet, or with merges, tables or arrays");
  }
  sheet.book.calculator.recalculate();
  const [down, across] = [target.top - area.top, target.left - area.left];
  const shifted = (old: Area) => areaAt(old.top + down, old.left + across, height(old), width(old));
  const cells = mapArea(area, (row, column) => sheet.ensureCell(row, column));
  mapArea(area, (row, column) => sheet.rows[row]!.cells[column] = { value: null, style: 0 });
  mapArea(target, (row, column) => {
    enter(sheet, row, column, { value: null });
    const { formula } = sheet.rows[row]!.cells[column] = cells[row - target.top]![column - target.left]!;
    if (formula) formula.area = shifted(formula.area);
  });
  followCells(sheet, (old) => encloses(area, old) ? shifted(old) : encloses(target, old) ? undefined : old);
  for (const each of [area, target]) sheet.book.calculator.cellsChanged(sheet, each);
}
