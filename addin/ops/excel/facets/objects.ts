import { type Box, splitSheet } from "../../../../src/catalog/excel/address.ts";
import type { Reading } from "../support/gather.ts";
import { loadPaths, setPaths, type State } from "../support/properties.ts";
import { rangeOf, sameName } from "../support/sheets.ts";
import { type Facet, type Target, withAsides } from "../support/states.ts";

interface Collection<Item> {
  items: Item[];
  load(properties: string): unknown;
  getItem(name: string): Item;
}

/** A kind of named object on a sheet. */
export interface ObjectKind<Item> {
  name: string;
  member: "charts" | "tables" | "pivotTables";
  /** Queues loads, and gives the state after a flush. `keys` are further paths to read. */
  load(item: Item, keys: string[]): () => State;
  create(sheet: Excel.Worksheet, name: string, recipe: State): Item;
  update(item: Item, wanted: State, now: State): void;
  remove(item: Item): void;
}

/** The name under which a collection holds the target, or else the state of its not existing. */
export function* search(
  collection: Collection<{ name: string }>,
  { name, alias = name, siblings }: Target,
): Reading<string | State> {
  collection.load("items/name");
  yield;
  const names = collection.items.map((item) => item.name);
  return names.find((each) => sameName(each, name!) || sameName(each, alias!)) ??
    names.find((each) => siblings?.includes(each) === false) ??
    withAsides({ exists: false }, { siblings: names });
}

function facetOf<Item extends { name: string }>(kind: ObjectKind<Item>): Facet & ObjectKind<Item> {
  const collectionOf = (sheet: Excel.Worksheet) => sheet[kind.member] as unknown as Collection<Item>;
  return {
    ...kind,

    *read(sheet, target, keys, written): Reading<State> {
      const collection = collectionOf(sheet);
      const found = written?.exists
        ? (written.name ?? target.name) as string
        : yield* search(collection, target);
      if (typeof found !== "string") return found;
      const state = kind.load(collection.getItem(found), keys);
      yield;
      return { exists: true, name: found, ...state() };
    },

    write(sheet, { name, recipe }, wanted, now) {
      const item = now.exists
        ? collectionOf(sheet).getItem(now.name as string)
        : wanted.exists && kind.create(sheet, name!, recipe!);
      if (item && wanted.exists) kind.update(item as Item, wanted, now);
      else if (item) kind.remove(item as Item);
    },
  };
}

export function sourceRange({ context }: Excel.Worksheet, recipe: State): Excel.Range {
  return rangeOf(context.workbook.worksheets.getItem(recipe.sheetId as string), recipe.box as Box);
}

// Setting a title's text or the legend's position also shows it, so `visible` comes after.
const CHART_PATHS = "chartType title/text title/visible legend/position legend/visible left top width height"
  .split(" ");

export const chart = facetOf<Excel.Chart>({
  name: "chart",
  member: "charts",
  // A pie has no axes, and fails when asked about them, so those are read only where they are written.
  load: (chart, keys) => loadPaths(chart, [...CHART_PATHS, ...keys]),
  create(sheet, name, recipe) {
    const chart = sheet.charts.add(
      recipe.type as Excel.ChartType,
      sourceRange(sheet, recipe),
      recipe.seriesBy as "Auto",
    );
    chart.name = name;
    // Excel would show a placeholder.
    chart.title.visible = false;
    if (recipe.from) chart.setPosition(recipe.from as string, recipe.to as string);
    return chart;
  },
  update(chart, wanted, now) {
    const more = Object.keys(wanted).filter((key) => key.includes("/") && !CHART_PATHS.includes(key)).sort();
    // What is hidden has no text or position to set, and Excel alone gives a position of these kinds.
    const isSettable = (path: string): boolean =>
      path.endsWith("/visible") || (wanted[path.replace(/\w+$/, "visible")] !== false &&
        !(path === "legend/position" && /Custom|Invalid/.test(wanted[path] as string)));
    setPaths(chart, [...CHART_PATHS, ...more].filter(isSettable), wanted, now);
  },
  remove: (chart) => chart.delete(),
});

const TABLE_PATHS = ["name", "style", "showBandedRows", "showTotals"];

export const table = facetOf<Excel.Table>({
  name: "table",
  member: "tables",
  load(table) {
    const [paths, range] = [loadPaths(table, TABLE_PATHS), table.getRange().load("address")];
    return () => ({ ...paths(), range: splitSheet(range.address).rest });
  },
  create(sheet, name, recipe) {
    const table = sheet.tables.add(rangeOf(sheet, recipe.box as Box), true);
    table.name = name;
    return table;
  },
  update(table, wanted, now) {
    setPaths(table, TABLE_PATHS, wanted, now);
    // A total row changes the range by itself.
    if (wanted.showTotals !== now.showTotals || wanted.range === now.range) return;
    table.resize(table.worksheet.getRange(wanted.range as string));
  },
  remove(table) {
    // Converting would leave the total row behind, and the style as plain formatting.
    table.showTotals = false;
    table.style = "";
    table.convertToRange();
  },
});

export interface PivotValue {
  field: string;
  summarizeBy: Excel.AggregationFunction;
  numberFormat?: string;
}

const AXES = { rows: "rowHierarchies", columns: "columnHierarchies", filters: "filterHierarchies" } as const;

export const pivot = facetOf<Excel.PivotTable>({
  name: "pivot table",
  member: "pivotTables",
  load(pivot) {
    const range = pivot.layout.getRange().load("address");
    const axes = Object.entries({ ...AXES, values: "dataHierarchies" } as const)
      .map(([key, member]) => [key, pivot[member].load("items/name")] as const);
    return () => ({
      range: splitSheet(range.address).rest,
      ...Object.fromEntries(axes.map(([key, { items }]) => [key, items.map(({ name }) => name)])),
    });
  },
  create(sheet, name, recipe) {
    const source = recipe.table
      ? sheet.context.workbook.tables.getItem(recipe.table as string)
      : sourceRange(sheet, recipe);
    const pivot = sheet.pivotTables.add(name, source, rangeOf(sheet, recipe.at as Box));
    for (const [key, member] of Object.entries(AXES)) {
      for (const field of recipe[key] as string[]) pivot[member].add(pivot.hierarchies.getItem(field));
    }
    for (const value of recipe.values as PivotValue[]) {
      const added = pivot.dataHierarchies.add(pivot.hierarchies.getItem(value.field));
      // A new function can reset the format.
      setPaths(added, ["summarizeBy", "numberFormat"], { ...value });
    }
    return pivot;
  },
  update() {},
  remove: (pivot) => pivot.delete(),
});
