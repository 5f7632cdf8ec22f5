import { boxOf, splitSheet } from "../../../../src/catalog/excel/address.ts";
import { areasAt, learnSeparatorFor } from "../support/areas.ts";
import { digestOf } from "../support/content.ts";
import { bandsOf } from "../support/gather.ts";
import { loadPaths, same, setPaths } from "../support/properties.ts";
import { BYTES_PER_CELL } from "../support/read_cells.ts";
import { rangeOf } from "../support/sheets.ts";
import type { Facet } from "../support/states.ts";
import { search } from "./objects.ts";

const TAB_PATHS = ["name", "position", "visibility"];
const VIEW_PATHS = ["showGridlines", "showHeadings", "standardWidth", "tabColor", ...TAB_PATHS];

/** Apart from the view, which Excel can refuse to tell while another workbook is active. */
export const tab: Facet = {
  name: "tab",

  *read(sheet) {
    const paths = loadPaths(sheet, TAB_PATHS);
    yield;
    return paths();
  },

  write: (sheet, _, wanted, now) => setPaths(sheet, TAB_PATHS, wanted, now),
};

export const view: Facet = {
  name: "view",

  *read(sheet) {
    const paths = loadPaths(sheet, VIEW_PATHS);
    const frozen = sheet.freezePanes.getLocationOrNullObject().load(
      "rowCount,columnCount,isEntireRow,isEntireColumn",
    );
    yield;
    const none = frozen.isNullObject;
    return {
      ...paths(),
      frozen: [
        none || frozen.isEntireColumn ? 0 : frozen.rowCount,
        none || frozen.isEntireRow ? 0 : frozen.columnCount,
      ],
    };
  },

  write(sheet, _, wanted, now) {
    if (!same(wanted.frozen, now.frozen)) {
      const [rows, columns] = wanted.frozen as [number, number];
      sheet.freezePanes.unfreeze();
      if (rows && columns) sheet.freezePanes.freezeAt(sheet.getRangeByIndexes(0, 0, rows, columns));
      else if (rows) sheet.freezePanes.freezeRows(rows);
      else if (columns) sheet.freezePanes.freezeColumns(columns);
    }
    setPaths(sheet, VIEW_PATHS, wanted, now);
  },
};

export const HEADER_PATH = "headersFooters/defaultForAllPages/center";
const PAGE_PATHS = [
  ..."orientation paperSize zoom centerHorizontally printGridlines".split(" "),
  ..."topMargin bottomMargin leftMargin rightMargin".split(" "),
  `${HEADER_PATH}Header`,
  `${HEADER_PATH}Footer`,
];

export const page: Facet = {
  name: "page setup",

  *read({ pageLayout }) {
    const paths = loadPaths(pageLayout, PAGE_PATHS);
    const area = pageLayout.getPrintAreaOrNullObject().load("areas/items/address");
    const titles = [
      pageLayout.getPrintTitleRowsOrNullObject(),
      pageLayout.getPrintTitleColumnsOrNullObject(),
    ];
    for (const range of titles) range.load("address");
    yield;
    const local = ({ address }: Excel.Range): string => splitSheet(address).rest;
    return {
      ...paths(),
      area: area.isNullObject ? "" : area.areas.items.map(local).join(),
      titles: titles.map((range) => range.isNullObject ? "" : local(range)),
    };
  },

  prepare: (run, { area }) => learnSeparatorFor(run, [area as string]),

  write(sheet, _, wanted, now) {
    const { pageLayout } = sheet;
    setPaths(pageLayout, PAGE_PATHS, wanted, now);
    // Office has no call to clear these, but keeps them as names of the sheet.
    if (wanted.area !== now.area) {
      if (wanted.area) pageLayout.setPrintArea(areasAt(sheet, wanted.area as string));
      else sheet.names.getItem("Print_Area").delete();
    }
    if (same(wanted.titles, now.titles)) return;
    const [rows, columns] = wanted.titles as string[];
    if (!rows) sheet.names.getItem("Print_Titles").delete();
    else pageLayout.setPrintTitleRows(rows);
    if (columns) pageLayout.setPrintTitleColumns(columns);
  },
};

/** A sheet that a write adds, blank or as a copy of `recipe.copyOf`. Its digest shows later edits. */
export const addedSheet: Facet = {
  name: "sheet",
  ofWorkbook: true,

  *read({ context: { workbook: { worksheets } } }, target, _, written) {
    const name = written?.exists ? target.name! : yield* search(worksheets, target);
    if (typeof name !== "string") return name;
    const sheet = worksheets.getItem(name).load("position");
    const used = sheet.getUsedRangeOrNullObject(true).load("address");
    const objects = [sheet.charts.getCount(), sheet.tables.getCount(), sheet.pivotTables.getCount()];
    yield;
    let digest = 0;
    for (const band of used.isNullObject ? [] : bandsOf(boxOf(used.address), BYTES_PER_CELL)) {
      const range = rangeOf(sheet, band).load("formulas");
      yield band.rows * band.columns * BYTES_PER_CELL;
      digest = digestOf(range.formulas, digest);
    }
    return {
      exists: true,
      name,
      position: sheet.position,
      contents: [digest, ...objects.map(({ value }) => value)],
    };
  },

  write({ context: { workbook: { worksheets } } }, { name, recipe }, wanted, now) {
    if (wanted.exists === now.exists) return;
    if (!wanted.exists) return worksheets.getItem(now.name as string).delete();
    const original = recipe && worksheets.getItem(recipe.copyOf as string);
    const sheet = original ? original.copy("After", original) : worksheets.add(name);
    if (original) sheet.name = name!;
    setPaths(sheet, ["position"], wanted);
  },
};
