import { boxName, boxOf, splitSheet } from "../../../../src/catalog/excel/address.ts";
import { areasAt, learnSeparatorFor } from "../support/areas.ts";
import type { Reading } from "../support/gather.ts";
import { cleaned, loadPaths, same, setPaths, type State } from "../support/properties.ts";
import { type Facet, withAsides } from "../support/states.ts";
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

const BYTES_PER_RULE = 5000;

/** Whether a detail says nothing, and would do harm if it were set again. */
function isUnset(path: string, details: State): boolean {
  // Giving a colour to a missing border would draw it, and custom icons refuse any order (the typings).
  if (path.includes("borders")) return (details[path.replace(/color$/, "style")] ?? "None") === "None";
  if (path === "reverseIconOrder") return !details[path];
  return details[path] === "" || (path.startsWith("format") && details[path] === "None");
}

/**
 * A sheet's rules in order of priority: type and range, and details where `inDetail` says so. Excel fails
 * to tell the details of some rules that users make (OfficeDev/office-js#6827, #6835).
 */
export function* readRules(
  sheet: Excel.Worksheet,
  inDetail: (type: string, priority: number) => boolean,
): Reading<State[]> {
  const all = sheet.getRange().conditionalFormats.load("items/type,items/stopIfTrue");
  yield;
  const loading = all.items.map((rule, priority) => {
    const [member, paths] = DETAILS[rule.type]!;
    const { areas } = rule.getRanges().load("areas/items/address");
    return {
      rule,
      areas,
      loaded: inDetail(rule.type, priority) ? loadPaths(rule[member] as object, paths) : undefined,
    };
  });
  if (loading.length > 0) yield loading.length * BYTES_PER_RULE;
  return loading.map(({ rule: { type, stopIfTrue }, areas, loaded }) => {
    const range = areas.items.map(({ address }) => splitSheet(address).rest).join();
    const details = loaded?.() ?? {};
    const set = Object.entries(details).filter(([path]) => !isUnset(path, details));
    return cleaned({ type, range, stopIfTrue, ...Object.fromEntries(set) });
  });
}

function ruleAt(sheet: Excel.Worksheet, priority: number): Excel.ConditionalFormat {
  return sheet.getRange().conditionalFormats.getItemAt(priority);
}

/** It takes the top priority. */
function addRule(sheet: Excel.Worksheet, rule: State): void {
  const added = areasAt(sheet, rule.range as string).conditionalFormats.add(
    rule.type as Excel.ConditionalFormatType,
  );
  const [member, paths] = DETAILS[rule.type as string]!;
  setPaths(added[member] as object, paths, rule);
  setPaths(added, ["stopIfTrue"], rule);
}

function isLike(rule: State, recipe: State): boolean {
  const range = rule.range as string;
  return rule.type === recipe.type && !range.includes(",") && boxName(boxOf(range)) === recipe.range;
}

/** The rule that `recipe` describes. Rules have no lasting id, so it is the first of its type and range. */
export const addedRule: Facet = {
  name: "conditional format",

  *read(sheet, { recipe }) {
    const rules = yield* readRules(sheet, (type, priority) => priority === 0 && type === recipe!.type);
    const alike = rules.filter((rule) => isLike(rule, recipe!)).length;
    return withAsides({ alike, first: rules[0] ?? null }, { rules });
  },

  write(sheet, { recipe }, wanted, now) {
    const more = (wanted.alike as number) - (now.alike as number);
    if (more > 0) addRule(sheet, recipe!);
    if (more < 0) ruleAt(sheet, (now.rules as State[]).findIndex((rule) => isLike(rule, recipe!))).delete();
  },
};

export const conditionalFormats: Facet = {
  name: "conditional formats",

  *read(sheet) {
    return { rules: yield* readRules(sheet, () => true) };
  },

  prepare: (run, { rules }) => learnSeparatorFor(run, (rules as State[]).map(({ range }) => range as string)),

  write(sheet, _, wanted, now) {
    const [to, from] = [wanted.rules as State[], now.rules as State[]];
    // Rules that are wanted in the order they already have stay untouched.
    const kept = new Set<number>();
    let next = 0;
    for (const rule of from) {
      const match = to.findIndex((each, at) => at >= next && same(each, rule));
      if (match < 0) ruleAt(sheet, kept.size).delete();
      else {
        kept.add(match);
        next = match + 1;
      }
    }
    for (const [priority, rule] of to.entries()) {
      if (kept.has(priority)) continue;
      addRule(sheet, rule);
      if (priority > 0) ruleAt(sheet, 0).priority = priority;
    }
  },
};
