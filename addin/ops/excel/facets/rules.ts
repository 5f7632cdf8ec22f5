import { splitSheet } from "../../../../src/catalog/excel/address.ts";
import { cleaned, loadPaths, same, setPaths, type State } from "../support/properties.ts";
import { rangeOf } from "../support/sheets.ts";
import type { Facet } from "../support/states.ts";
import { EDGES } from "./formats.ts";

const LOOK = [
  ..."font/bold font/italic font/underline font/strikethrough font/color fill/color numberFormat".split(" "),
  ...EDGES.flatMap((edge) => [`borders/${edge}/style`, `borders/${edge}/color`]),
].map((path) => `format/${path}`);

/** For each type of conditional format, the member that holds its details, and their paths. */
const DETAILS: Record<string, [keyof Excel.ConditionalFormat, string[]]> = {
  Custom: ["custom", ["rule/formula", ...LOOK]],
  CellValue: ["cellValue", ["rule", ...LOOK]],
  ContainsText: ["textComparison", ["rule", ...LOOK]],
  TopBottom: ["topBottom", ["rule", ...LOOK]],
  PresetCriteria: ["preset", ["rule", ...LOOK]],
  ColorScale: ["colorScale", ["criteria"]],
  IconSet: ["iconSet", ["style", "criteria", "reverseIconOrder", "showIconOnly"]],
  DataBar: [
    "dataBar",
    ("lowerBoundRule upperBoundRule showDataBarOnly barDirection axisFormat positiveFormat/fillColor " +
      "positiveFormat/borderColor positiveFormat/gradientFill negativeFormat/fillColor").split(" "),
  ],
};

/** All the conditional formats of a sheet, in order of priority. */
export const conditionalFormats: Facet = {
  name: "conditional formats",

  *read(sheet) {
    const all = sheet.getRange().conditionalFormats.load("items/type,items/stopIfTrue");
    yield;
    const loading = all.items.map((rule) => {
      const [member, paths] = DETAILS[rule.type]!;
      const { areas } = rule.getRanges().load("areas/items/address");
      return { rule, areas, details: loadPaths(rule[member] as object, paths) };
    });
    if (loading.length > 0) yield loading.length * 5000;
    const rules = loading.map(({ rule: { type, stopIfTrue }, areas, details }) => {
      const range = areas.items.map(({ address }) => splitSheet(address).rest).join();
      const set = Object.entries(details()).filter(([, value]) => value !== "" && value !== "None");
      return cleaned({ type, range, stopIfTrue, ...Object.fromEntries(set) });
    });
    return { rules };
  },

  write(sheet, _, wanted, now) {
    const [to, from] = [wanted.rules as State[], now.rules as State[]];
    const all = (): Excel.ConditionalFormatCollection => sheet.getRange().conditionalFormats;
    // Rules that are wanted in the order they already have stay untouched.
    const kept = new Set<number>();
    let [next, index] = [0, 0];
    for (const rule of from) {
      const match = to.findIndex((each, at) => at >= next && same(each, rule));
      if (match < 0) all().getItemAt(index).delete();
      else [next, index] = [match + 1, kept.add(match).size];
    }
    for (const [priority, rule] of to.entries()) {
      if (kept.has(priority)) continue;
      const address = rule.range as string;
      const added = (address.includes(",") ? sheet.getRanges(address) : sheet.getRange(address))
        .conditionalFormats.add(rule.type as Excel.ConditionalFormatType);
      const [member, paths] = DETAILS[rule.type as string]!;
      setPaths(added[member] as object, paths, rule);
      setPaths(added, ["stopIfTrue"], rule);
      if (priority > 0) all().getItemAt(0).priority = priority;
    }
  },
};

const VALIDATION_PATHS = ["rule", "ignoreBlanks", "prompt", "errorAlert"];

export const validation: Facet = {
  name: "validation",

  *read(sheet, { box }) {
    const paths = loadPaths(rangeOf(sheet, box!).dataValidation, ["type", ...VALIDATION_PATHS]);
    yield;
    return paths();
  },

  write(sheet, { box }, wanted, now) {
    if (same(wanted, now)) return;
    const { dataValidation } = rangeOf(sheet, box!);
    dataValidation.clear();
    if (wanted.type !== "None") setPaths(dataValidation, VALIDATION_PATHS, wanted);
    // A cell can show a prompt without having a rule.
    else if ((wanted.prompt as Excel.DataValidationPrompt | null)?.message) {
      setPaths(dataValidation, ["prompt"], wanted);
    }
  },
};

function filterOf(sheet: Excel.Worksheet, table?: string): Excel.AutoFilter {
  return (table ? sheet.tables.getItem(table) : sheet).autoFilter;
}

/** The filter of a sheet, or of the table that `name` names. */
export const filter: Facet = {
  name: "filter",

  *read(sheet, { name }) {
    const autoFilter = filterOf(sheet, name).load("criteria");
    const range = autoFilter.getRangeOrNullObject().load("address");
    yield;
    if (range.isNullObject) return { range: "", criteria: [] };
    const criteria = autoFilter.criteria.flatMap((each, column) =>
      each?.criterion1 || each?.values?.length || /Color|Icon|Dynamic/.test(each?.filterOn)
        ? [[column, cleaned(each)]]
        : []
    );
    return { range: splitSheet(range.address).rest, criteria };
  },

  write(sheet, { name }, wanted, now) {
    if (same(wanted, now)) return;
    const [autoFilter, range] = [filterOf(sheet, name), wanted.range as string];
    if (now.range === range) autoFilter.clearCriteria();
    else {
      if (now.range) autoFilter.remove();
      if (range) autoFilter.apply(sheet.getRange(range));
    }
    for (const [column, criteria] of wanted.criteria as [number, Excel.FilterCriteria][]) {
      autoFilter.apply(sheet.getRange(range), column, criteria);
    }
  },
};
