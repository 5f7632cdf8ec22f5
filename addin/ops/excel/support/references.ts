import { isFunction, isReference, parseStructRef, tokenize } from "@borgar/fx";
import { type Box, boxOf, intersect, parseBox, splitSheet } from "../../../../src/catalog/excel/address.ts";
import { maskPaths } from "./formulas.ts";
import { locateCell } from "./locate.ts";
import type { Reported } from "./content.ts";
import { reportedCells, VALUE_PROPERTIES } from "./read_cells.ts";
import { type Area, type Survey, survey } from "./scan.ts";
import { type ExcelRun, pickSheet, rangeOf, sameName } from "./sheets.ts";

export interface Input extends Area {
  /** As the formula has it. */
  reference: string;
}

export interface Outline extends Survey {
  start: Area;
  startCell: Reported;
  /** The cells that a formula written at `origin` reads. */
  inputsOf(formula: string, origin: Area): Input[];
  /** References met so far that cannot be followed. */
  unfollowed: Set<string>;
}

function tableBox(table: Excel.Table, whole: Box, reference: string, row: number): Box | undefined {
  const { columns = [], sections = [] } = parseStructRef(reference) ?? {};
  const [head, foot, end] = [Number(table.showHeaders), Number(table.showTotals), whole.top + whole.rows];
  const spans: Record<string, number[]> = {
    all: [whole.top, end],
    data: [whole.top + head, end - foot],
    headers: [whole.top, whole.top + head],
    totals: [end - foot, end],
    "this row": [row, row + 1],
  };
  const rows = (sections.length > 0 ? sections : ["data"]).flatMap((section) => spans[section]!);
  const offsets = columns.map((wanted) =>
    table.columns.items.findIndex(({ name }) => sameName(name, wanted))
  );
  if (offsets.length === 0) offsets.push(0, whole.columns - 1);
  const [top, first] = [Math.min(...rows), Math.min(...offsets)];
  const box = {
    top,
    left: whole.left + first,
    rows: Math.max(...rows) - top,
    columns: Math.max(...offsets) - first + 1,
  };
  return intersect(box, whole);
}

/**
 * Reads one cell, and all that it takes to follow formulas' references. They are parsed here because Excel's
 * own tracing fails a whole round trip for a cell without links, and can miss dependents (OfficeDev/office-js#4609).
 */
export async function outline(run: ExcelRun, cell: string, given?: string | number): Promise<Outline> {
  const place = await locateCell(run, cell, given);
  const { worksheets, names, tables } = run.context.workbook;
  const active = worksheets.getActiveWorksheet().load("id");
  names.load("items/name,items/formula");
  tables.load("items/name,items/showHeaders,items/showTotals,items/columns/items/name");
  let start!: Area, range!: Excel.Range, tableRanges!: Excel.Range[];
  let sheets!: Excel.Worksheet[], allNames!: Excel.NamedItem[], allTables!: Excel.Table[];
  const found = await survey(run, undefined, (loaded) => {
    // Kept, as another step of the same round trips may load these collections anew.
    [sheets, allNames, allTables] = [loaded, names.items, tables.items];
    start = { sheet: pickSheet(sheets, place.sheet ?? { id: active.id }), box: place.box };
    range = rangeOf(start.sheet, start.box).load([...VALUE_PROPERTIES, "formulas"]);
    tableRanges = allTables.map((table) => table.getRange().load("address"));
    for (const sheet of sheets) sheet.names.load("items/name,items/formula");
  });
  const positions = new Map(sheets.map(({ name }, index) => [name.toLowerCase(), index]));
  const tableAreas = tableRanges.map(({ address }) => ({
    sheet: pickSheet(sheets, splitSheet(address).sheet!),
    box: boxOf(address),
  }));
  const unfollowed = new Set<string>();

  function resolve(reference: string, origin: Area, expanding: Excel.NamedItem[]): Area[] {
    const { sheet: prefix = origin.sheet.name, rest } = splitSheet(reference);
    // `Jan:Mar!A1` is that cell on each sheet from one to the other.
    const ends = prefix.split(":").map((name) => positions.get(name.toLowerCase()) ?? -1);
    if (ends.includes(-1) || /^(\[|'[^']*[[\\/]).*!/.test(reference)) {
      unfollowed.add(reference);
      return [];
    }
    const spanned = sheets.slice(Math.min(...ends), Math.max(...ends) + 1);
    const box = parseBox(rest.replace(/\.?:\.?/, ":"));
    if (box) return spanned.map((sheet) => ({ sheet, box }));
    const name = [...spanned[0]!.names.items, ...allNames].find(({ name }) => sameName(name, rest));
    if (name) return expanding.includes(name) ? [] : inputsOf(name.formula, origin, [...expanding, name]);
    const tableName = rest.split("[", 1)[0]!;
    const index = tableName === ""
      ? tableAreas.findIndex(({ sheet, box }) => sheet === origin.sheet && intersect(box, origin.box))
      : allTables.findIndex(({ name }) => sameName(name, tableName));
    const part = index >= 0 && tableBox(allTables[index]!, tableAreas[index]!.box, rest, origin.box.top);
    return part ? [{ sheet: tableAreas[index]!.sheet, box: part }] : [];
  }

  function inputsOf(formula: string, origin: Area, expanding: Excel.NamedItem[] = []): Input[] {
    const [masked, unmask] = maskPaths(formula);
    return tokenize(masked).flatMap((token) => {
      const reference = unmask(token.value);
      if (isFunction(token) && /^(INDIRECT|OFFSET)$/i.test(reference)) unfollowed.add(reference);
      return isReference(token)
        ? resolve(reference, origin, expanding).map((area) => ({ ...area, reference }))
        : [];
    });
  }

  return { ...found, start, startCell: reportedCells(range, true)[0]![0]!, inputsOf, unfollowed };
}
