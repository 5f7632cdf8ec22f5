import { boxOf, splitSheet } from "../../../../src/catalog/excel/address.ts";
import { bandsOf } from "../support/gather.ts";
import { loadPaths, same, setPaths } from "../support/properties.ts";
import { rangeOf } from "../support/sheets.ts";
import type { Facet } from "../support/states.ts";

export const VIEW_PATHS = "name position showGridlines showHeadings standardWidth tabColor visibility".split(
  " ",
);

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

  write({ pageLayout, names }, _, wanted, now) {
    setPaths(pageLayout, PAGE_PATHS, wanted, now);
    // Office has no call to clear these, but keeps them as names of the sheet.
    if (wanted.area !== now.area) {
      if (wanted.area) pageLayout.setPrintArea(wanted.area as string);
      else names.getItem("Print_Area").delete();
    }
    if (same(wanted.titles, now.titles)) return;
    const [rows, columns] = wanted.titles as string[];
    if (!rows) names.getItem("Print_Titles").delete();
    else pageLayout.setPrintTitleRows(rows);
    if (columns) pageLayout.setPrintTitleColumns(columns);
  },
};

/** A sheet that a write adds, blank or as a copy of `recipe.copyOf`. Its digest shows later edits. */
export const addedSheet: Facet = {
  name: "sheet",
  ofWorkbook: true,

  *read({ context }, { name }, _, written) {
    const sheet = context.workbook.worksheets.getItemOrNullObject(name!).load("position");
    if (!written?.exists) {
      yield;
      if (sheet.isNullObject) return { exists: false };
    }
    const used = sheet.getUsedRange(true).load("address");
    const objects = [sheet.charts.getCount(), sheet.tables.getCount(), sheet.pivotTables.getCount()];
    yield;
    let digest = 0;
    for (const band of bandsOf(boxOf(used.address), 25)) {
      const range = rangeOf(sheet, band).load("formulas");
      yield band.rows * band.columns * 25;
      for (const character of JSON.stringify(range.formulas)) {
        digest = Math.imul(digest, 31) + character.charCodeAt(0) | 0;
      }
    }
    return {
      exists: true,
      position: sheet.position,
      contents: [digest, ...objects.map(({ value }) => value)],
    };
  },

  write({ context: { workbook: { worksheets } } }, { name, recipe }, wanted, now) {
    if (wanted.exists === now.exists) return;
    if (!wanted.exists) return worksheets.getItem(name!).delete();
    const original = recipe && worksheets.getItem(recipe.copyOf as string);
    const sheet = original ? original.copy("After", original) : worksheets.add(name);
    if (original) sheet.name = name!;
    setPaths(sheet, ["position"], wanted);
  },
};
