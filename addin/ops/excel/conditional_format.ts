import type { ArgsOf, DataOf } from "../../../src/catalog/define.ts";
import { addressOf, type Box, boxName, boxOf, intersect } from "../../../src/catalog/excel/address.ts";
import type { formatOperations } from "../../../src/catalog/excel/formats.ts";
import { backUp } from "../../runtime/backup.ts";
import { hostCodeOf, isCellEditing } from "../../runtime/office_errors.ts";
import { addedRule, conditionalFormats, readRules } from "./facets/conditional_formats.ts";
import { assertTakes, invalid } from "./support/actions.ts";
import { assertFormulaAllowed } from "./support/formulas.ts";
import { gather } from "./support/gather.ts";
import { locate } from "./support/locate.ts";
import { defined, type State, toOfficeName, toOurName } from "./support/properties.ts";
import { type ExcelRun, rangeOf, readFromSheet, type SheetChoice } from "./support/sheets.ts";
import { editState, planStates, type StatePlan } from "./support/states.ts";

type Definition = typeof formatOperations.conditional_format;
type Args = ArgsOf<Definition>;

const OPERATORS = {
  ">": "GreaterThan",
  ">=": "GreaterThanOrEqual",
  "<": "LessThan",
  "<=": "LessThanOrEqual",
  "=": "EqualTo",
  "<>": "NotEqualTo",
  between: "Between",
  not_between: "NotBetween",
};
const TEXT_OPERATORS: State = {
  contains: "Contains",
  excludes: "NotContains",
  begins: "BeginsWith",
  ends: "EndsWith",
};
const LOOK = "fill_color? font_color? bold? italic? stop_if_true?";

export function operatorOf({ operator, value2 }: Pick<Args, "operator" | "value2">): string {
  if (operator!.endsWith("between") === (value2 !== undefined)) return OPERATORS[operator!];
  throw invalid("between and not_between take value2, and the other operators do not.");
}

/** Text is compared as text, unless it starts with `=`. */
function asFormula(value: Args["value"]): string | undefined {
  if (typeof value !== "string") return value === undefined ? value : `=${value}`;
  if (!value.startsWith("=")) return `="${value.replaceAll('"', '""')}"`;
  assertFormulaAllowed(value, false);
  return value;
}

function memberOf(choices: object, given: string): string {
  const names = Object.values(choices).filter((name) => name !== "Invalid");
  if (names.includes(toOfficeName(given))) return toOfficeName(given)!;
  throw invalid(`Choose one of ${names.map(toOurName).join(", ")}.`);
}

function ruleOf({ type, range: _, ...args }: Args): State {
  const { value, colors = [] } = args;
  const takes = (usage: string): void => assertTakes(`A rule of type ${type}`, args, usage);
  if (type === "icon_set") {
    takes("icons?");
    return { type: "IconSet", style: memberOf(Excel.IconSet, args.icons ?? "three_traffic_lights1") };
  }
  if (type === "data_bar" || type === "color_scale") {
    takes("colors?");
    if (args.colors && (colors.length === 1) !== (type === "data_bar")) {
      throw invalid("A data bar takes one colour, and a colour scale two or three.");
    }
    if (type === "data_bar") return { type: "DataBar", "positiveFormat/fillColor": colors[0] ?? "#638EC6" };
    const stops = args.colors ?? ["#F8696B", "#FFEB84", "#63BE7B"];
    const criteria = {
      minimum: { type: "LowestValue", color: stops[0] },
      midpoint: stops.length === 3 ? { type: "Percentile", formula: "50", color: stops[1] } : undefined,
      maximum: { type: "HighestValue", color: stops.at(-1) },
    };
    return { type: "ColorScale", criteria };
  }
  const look = defined({
    "format/fill/color": args.fill_color,
    "format/font/color": args.font_color,
    "format/font/bold": args.bold,
    "format/font/italic": args.italic,
    stopIfTrue: args.stop_if_true,
  });
  if (Object.keys(look).length === 0) throw invalid("Give the rule a format, such as fill_color.");
  if (type === "formula") {
    takes(`formula ${LOOK}`);
    return { type: "Custom", "rule/formula": asFormula(args.formula), ...look };
  }
  if (type === "cell_value") {
    takes(`operator value value2? ${LOOK}`);
    const rule = { operator: operatorOf(args), formula1: asFormula(value), formula2: asFormula(args.value2) };
    return { type: "CellValue", rule, ...look };
  }
  if (type === "preset") {
    takes(`preset ${LOOK}`);
    const criterion = memberOf(Excel.ConditionalFormatPresetCriterion, args.preset!);
    return { type: "PresetCriteria", rule: { criterion }, ...look };
  }
  if (type === "top" || type === "bottom") {
    takes(`value? percent? ${LOOK}`);
    const [rank, most] = [Number(value ?? 10), args.percent ? 100 : 1000];
    if (!Number.isInteger(rank) || rank < 1 || rank > most) {
      throw invalid(`value is a whole number from 1 to ${most}.`);
    }
    return {
      type: "TopBottom",
      rule: { rank, type: toOfficeName(`${type}_${args.percent ? "percent" : "items"}`) },
      ...look,
    };
  }
  takes(`value ${LOOK}`);
  return {
    type: "ContainsText",
    rule: { operator: TEXT_OPERATORS[type!.slice(5)], text: String(value) },
    ...look,
  };
}

function touching(rules: unknown, box: Box | undefined): State[] {
  return (rules as State[]).filter(({ range }) =>
    !box || String(range).split(",").some((area) => intersect(boxOf(area), box))
  );
}

/** Undefined where Excel will not tell every rule's details. */
function planAllRules(run: ExcelRun, choice: SheetChoice): Promise<StatePlan | undefined> {
  return planStates(run, choice, [{ facet: conditionalFormats }]).catch((error) =>
    hostCodeOf(error) === undefined || isCellEditing(error) ? Promise.reject(error) : undefined
  );
}

export async function conditional_format(args: Args, run: ExcelRun): Promise<DataOf<Definition>> {
  const { action, range, type, force } = args;
  if (action !== "add") assertTakes(action, args, action === "list" ? "range?" : "range");
  else if (!range || !type) throw invalid("add needs range and type.");
  const rule = action === "add" && ruleOf(args);
  const { sheet: choice = args.sheet, box } = range ? await locate(run, range, args.sheet) : {};
  if (rule) {
    const [{ name }, { rules }] = await editState(run, choice, {
      facet: addedRule,
      recipe: { ...rule, range: boxName(box!) },
      want: ({ alike }) => ({ alike: alike as number + 1 }),
    });
    return { sheet: name, rules: touching(rules, box) };
  }

  const clear = (sheet: Excel.Worksheet): void => rangeOf(sheet, box!).conditionalFormats.clearAll();
  const plan = await planAllRules(run, choice);
  if (plan) {
    if (action === "clear") await run.checkpoint(plan.snapshots);
    const { rules } = action === "clear" ? (await plan.apply(clear))[0]! : plan.snapshots[0]!.before;
    return { sheet: plan.sheet.name, rules: touching(rules, box) };
  }
  const [sheet, [rules]] = await readFromSheet(
    run,
    choice,
    (proxy, flush) => gather(flush, [readRules(proxy, () => false)]),
  );
  if (action === "list") {
    return {
      sheet: sheet.name,
      rules: touching(rules, box),
      note: "Excel would not tell the rules' details.",
    };
  }
  const subject = `clearing the conditional formats of ${addressOf(sheet.name, box!)}`;
  return {
    sheet: sheet.name,
    rules: [],
    backup: await backUp(run, subject, force, () => clear(sheet.proxy)),
  };
}
