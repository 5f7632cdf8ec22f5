import type { ArgsOf, DataOf } from "../../../src/catalog/define.ts";
import { addressOf } from "../../../src/catalog/excel/address.ts";
import type { rangeOperations } from "../../../src/catalog/excel/ranges.ts";
import { backUp } from "../../runtime/backup.ts";
import { operatorOf } from "./conditional_format.ts";
import { validation } from "./facets/validation.ts";
import { assertTakes, invalid } from "./support/actions.ts";
import { parseIso } from "./support/dates.ts";
import { assertFormulaAllowed } from "./support/formulas.ts";
import { locate } from "./support/locate.ts";
import { type State, toOfficeName, toOurName } from "./support/properties.ts";
import type { ExcelRun } from "./support/sheets.ts";
import { planStates } from "./support/states.ts";

type Definition = typeof rangeOperations.data_validation;

/** Excel's limit for a list that is typed into the rule. */
const LONGEST_LIST = 255;

function validationRule(args: ArgsOf<Definition>): State {
  const { type, values, value, value2 } = args;
  const compares = type !== "list" && type !== "custom";
  const own = compares ? "operator value value2?" : values && type === "list" ? "values" : "value";
  assertTakes(`A rule of type ${type}`, args, `range type ${own} allow_blank? prompt? error_message?`);
  for (const each of [value, value2].filter((each) => each !== undefined).map(String)) {
    if (each.startsWith("=")) assertFormulaAllowed(each, false);
    else if (!compares || (type === "date" ? !parseIso(each) : Number.isNaN(Number(each)))) {
      throw invalid(
        `value is ${
          !compares ? "" : type === "date" ? "an ISO date or " : "a number or "
        }a formula that starts with =.`,
      );
    }
  }
  if (type === "custom") return { custom: { formula: value } };
  if (type === "list") {
    if (
      values &&
      (values.some((each) => each.includes(",")) || /^=/.test(values[0]!) ||
        values.join().length > LONGEST_LIST)
    ) {
      throw invalid(
        `Such a list has at most ${LONGEST_LIST} characters, no commas and no leading =. Put it in cells, and give their range as value.`,
      );
    }
    return { list: { inCellDropDown: true, source: values?.join() ?? value } };
  }
  const operator = operatorOf(args).replace(/Equal$/, "EqualTo");
  return { [type![0] + toOfficeName(type)!.slice(1)]: { operator, formula1: value, formula2: value2 } };
}

export async function data_validation(args: ArgsOf<Definition>, run: ExcelRun): Promise<DataOf<Definition>> {
  const { action, prompt = "", error_message = "" } = args;
  if (action !== "set") assertTakes(action, args, "range");
  else if (!args.type) throw invalid("set needs type.");
  const wanted = {
    type: action === "set" ? toOfficeName(args.type) : "None",
    rule: action === "set" ? validationRule(args) : {},
    ignoreBlanks: args.allow_blank ?? true,
    prompt: { showPrompt: prompt !== "", title: "", message: prompt },
    errorAlert: { showAlert: true, style: "Stop", title: "", message: error_message },
  };
  const { sheet: choice, box } = await locate(run, args.range, args.sheet);
  const { sheet, snapshots, apply } = await planStates(run, choice, [{
    facet: validation,
    box,
    want: () => wanted,
  }]);
  const address = addressOf(sheet.name, box);
  let [state, backup]: [State, string?] = [snapshots[0]!.before];
  if (action !== "get") {
    // Excel does not tell the rules of a range that has several.
    if (/Inconsistent|Mixed/.test(state.type as string)) {
      backup = await backUp(run, `changing the validation of ${address}`, args.force);
    } else await run.checkpoint(snapshots);
    state = (await apply())[0]!;
  }
  const { type, rule, ignoreBlanks } = state;
  const messageOf = (key: string): unknown => (state[key] as State | null)?.message || undefined;
  return {
    address,
    type: toOurName(type),
    ...type !== "None" &&
      {
        rule,
        allow_blank: ignoreBlanks,
        prompt: messageOf("prompt"),
        error_message: messageOf("errorAlert"),
      },
    backup,
  };
}
