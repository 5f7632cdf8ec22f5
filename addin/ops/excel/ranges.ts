import { addressOf, boxName } from "../../../src/catalog/excel/address.ts";
import type { rangeOperations } from "../../../src/catalog/excel/ranges.ts";
import { BridgeError } from "../../../src/protocol/errors.ts";
import { backUp } from "../../runtime/backup.ts";
import type { Executors } from "../../runtime/run.ts";
import { operatorOf } from "./conditional_format.ts";
import { edit_range } from "./edit_range.ts";
import { readThreads, sheetName, thread, workbookName } from "./facets/annotations.ts";
import { validation } from "./facets/rules.ts";
import { assertAction, assertName, assertTakes, invalid, notFound } from "./support/actions.ts";
import { parseIso } from "./support/dates.ts";
import { assertFormulaAllowed } from "./support/formulas.ts";
import { gather } from "./support/gather.ts";
import { locate, locateCell } from "./support/locate.ts";
import { type State, toOfficeName, toOurName } from "./support/properties.ts";
import { readFromSheet } from "./support/sheets.ts";
import { editState, planStates, readState } from "./support/states.ts";
import type { ArgsOf } from "../../../src/catalog/define.ts";

/** Excel's limit for a list that is typed into the rule. */
const LONGEST_LIST = 255;

function validationRule(args: ArgsOf<typeof rangeOperations.data_validation>): State {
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

export const rangeExecutors: Executors<typeof rangeOperations, Excel.RequestContext> = {
  edit_range,

  async data_validation(args, run) {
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
  },

  async named_ranges(args, run) {
    assertAction(args, {
      list: "",
      set: "name refers_to scope? comment? allow_external?",
      delete: "name scope?",
    });
    const { action, name, scope, comment } = args;
    if (action === "list") {
      const { names, worksheets } = run.context.workbook;
      const properties = "items/name,items/formula,items/comment,items/visible";
      names.load(properties);
      worksheets.load(`items/name,${properties.replaceAll("items/", "items/names/items/")}`);
      await run.flush();
      return {
        names: [{ names, name: undefined }, ...worksheets.items].flatMap(({ names, name: scope }) =>
          names.items.filter(({ visible }) => visible)
            .map(({ name, formula, comment }) => ({
              name,
              refers_to: formula,
              scope,
              comment: comment || undefined,
            }))
        ),
      };
    }
    let formula = args.refers_to;
    if (formula?.startsWith("=")) assertFormulaAllowed(formula, args.allow_external);
    else if (formula) {
      const { sheet, box } = await locate(run, formula);
      const [found] = await readFromSheet(run, sheet ?? scope, (_, flush) => flush());
      formula = `=${
        addressOf(found.name, box).replace(/[^!]*$/, boxName(box).replace(/[A-Z]+|\d+/g, "$$$$$&"))
      }`;
    }
    if (action === "set") assertName(name!);
    const [sheet, state] = await editState(run, scope, {
      facet: scope === undefined ? workbookName : sheetName,
      name,
      want(now) {
        if (action === "delete" && !now.exists) throw notFound("name", name!);
        return { exists: action === "set", formula, comment };
      },
    });
    const set = {
      name,
      refers_to: state.formula,
      scope: scope && sheet.name,
      comment: state.comment || undefined,
    };
    return { names: state.exists ? [set] : [] };
  },

  async comments(args, run) {
    const texted = "range text";
    assertAction(args, {
      read: "range?",
      add: texted,
      update: texted,
      reply: texted,
      delete: "range",
      resolve: "range",
      reopen: "range",
    });
    const { action, range, text } = args;
    const { comments } = run.context.workbook;
    if (action === "read") {
      const { sheet = args.sheet, box } = range ? await locate(run, range, args.sheet) : {};
      const [, [threads]] = await readFromSheet(
        run,
        sheet,
        (proxy, flush) => gather(flush, [readThreads(range ?? sheet ? proxy.comments : comments, box)]),
      );
      const said = ({ authorName, content }: Excel.Comment | Excel.CommentReply): State => ({
        author: authorName,
        text: content,
      });
      return {
        comments: threads!.map(({ address, comment }) => (
          { address, ...said(comment), resolved: comment.resolved, replies: comment.replies.items.map(said) }
        )),
      };
    }
    const { sheet: choice, box } = await locateCell(run, range!, args.sheet);
    const want = (now: State): State => {
      if (action !== "add" && !now.exists) {
        throw new BridgeError("target_not_found", `${boxName(box)} has no comment. Add one.`);
      }
      if (action === "add" && now.exists) {
        throw new BridgeError(
          "would_overwrite",
          `${boxName(box)} has a comment already. Reply to it or update it.`,
        );
      }
      if (action === "reply") return { replies: [...now.replies as string[], text] };
      return text ? { exists: true, content: text } : { resolved: action === "resolve" };
    };
    const [sheet, state] = await (action === "delete" ? readState : editState)(run, choice, {
      facet: thread,
      box,
      want,
    });
    const address = addressOf(sheet.name, box);
    if (action === "delete") {
      // Its authors and dates could not be put back.
      const remove = (): void => comments.getItemByCell(sheet.proxy.getRange(boxName(box))).delete();
      return {
        comments: [],
        backup: await backUp(run, `deleting the comment on ${address}`, args.force, remove),
      };
    }
    const replies = (state.replies as string[]).map((text) => ({ text }));
    return { comments: [{ address, text: state.content, resolved: state.resolved, replies }] };
  },
};
