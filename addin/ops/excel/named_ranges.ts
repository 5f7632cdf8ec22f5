import type { ArgsOf, DataOf } from "../../../src/catalog/define.ts";
import { addressOf, boxName } from "../../../src/catalog/excel/address.ts";
import type { rangeOperations } from "../../../src/catalog/excel/ranges.ts";
import { sheetName, workbookName } from "./facets/annotations.ts";
import { assertAction, assertName, notFound } from "./support/actions.ts";
import { assertFormulaAllowed } from "./support/formulas.ts";
import { locate } from "./support/locate.ts";
import { type ExcelRun, findSheet } from "./support/sheets.ts";
import { editState } from "./support/states.ts";

type Definition = typeof rangeOperations.named_ranges;

export async function named_ranges(args: ArgsOf<Definition>, run: ExcelRun): Promise<DataOf<Definition>> {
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
    const found = await findSheet(run, sheet ?? scope);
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
}
