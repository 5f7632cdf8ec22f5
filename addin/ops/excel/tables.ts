import type { ArgsOf, DataOf } from "../../../src/catalog/define.ts";
import { type Box, boxName, boxOf } from "../../../src/catalog/excel/address.ts";
import type { objectOperations } from "../../../src/catalog/excel/objects.ts";
import { backUp } from "../../runtime/backup.ts";
import { table } from "./facets/objects.ts";
import { assertAction, assertName, freeName, invalid } from "./support/actions.ts";
import { locateBlock } from "./support/locate.ts";
import { describeAll, findAll, pick } from "./support/named_objects.ts";
import type { State } from "./support/properties.ts";
import type { ExcelRun } from "./support/sheets.ts";
import { planStates, type StateEdit } from "./support/states.ts";
import { readTogether, togetherIf } from "./support/together.ts";
import { watchCells } from "./support/watch_cells.ts";

type Definition = typeof objectOperations.tables;

function shownTable({ name, sheet, range, style, showTotals, showBandedRows }: State): State {
  return { name, sheet, range, style, total_row: showTotals, banded_rows: showBandedRows };
}

function losesColumns(from: Box, to: Box): boolean {
  return to.left > from.left || to.left + to.columns < from.left + from.columns;
}

export async function tables(args: ArgsOf<Definition>, run: ExcelRun): Promise<DataOf<Definition>> {
  const look = "style? total_row? banded_rows?";
  assertAction(args, {
    list: "",
    create: `range name? ${look}`,
    update: `name new_name? resize? ${look}`,
    convert_to_range: "name",
  });
  const { action, force, total_row } = args;
  const names = run.context.workbook.names.load("items/name");
  const all = await findAll(run, table, action === "list" ? args.sheet : undefined);
  if (action === "list") return { tables: (await describeAll(run, table, all)).map(shownTable) };
  const found = action === "create" ? undefined : pick(all, table, args.name!);
  if (action === "convert_to_range") {
    return {
      tables: [],
      backup: await backUp(
        run,
        `converting the table ${found!.name}`,
        force,
        () => found!.item.convertToRange(),
      ),
    };
  }
  if (args.resize && total_row !== undefined) throw invalid("Give resize and total_row in separate calls.");
  const asked = found ? args.new_name : args.name;
  if (asked) assertName(asked);
  const alias = found && !asked
    ? undefined
    : freeName(asked, "Table", [...all.filter((each) => each !== found), ...names.items]);
  const reference = args.range ?? args.resize;
  const place = reference ? await locateBlock(run, reference, found?.sheet.name ?? args.sheet) : undefined;
  if (place && place.box.rows < 2) {
    throw invalid("A table needs a header row and at least one row below it.");
  }
  const choice = found ? { id: found.sheet.id } : place!.sheet;
  const edit: StateEdit = {
    facet: table,
    name: found?.name ?? alias,
    alias,
    recipe: found ? undefined : { box: place!.box },
    want: () => ({
      exists: true,
      name: found && alias,
      style: args.style,
      showTotals: total_row,
      showBandedRows: args.banded_rows,
      range: found && place && boxName(place.box),
    }),
  };
  const [{ sheet, snapshots, apply }, headers] = await readTogether(
    run,
    true,
    (run) => planStates(run, choice, [edit]),
    // Excel turns header cells into distinct text.
    async (run) => place && await watchCells(run, choice, { ...place.box, rows: 1 }, force),
  );
  // A total row takes its formulas with it, and a column those that refer to it.
  const { showTotals, range } = snapshots[0]!.before;
  const shrinks = found &&
    (place ? losesColumns(boxOf(range as string), place.box) : total_row === false && showTotals);
  const backup = shrinks ? await backUp(run, `cutting the table ${found.name}`, force) : undefined;
  if (!backup) await run.checkpoint([...headers?.snapshots ?? [], ...snapshots]);
  const [[state]] = await togetherIf(
    run,
    true,
    (run) => apply(undefined, run),
    async (run: ExcelRun) => await headers?.readBack(run),
  );
  return { tables: [shownTable({ ...state, sheet: sheet.name })], backup };
}
