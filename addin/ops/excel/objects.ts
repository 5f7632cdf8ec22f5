import { type Box, boxName, boxOf, SHEET_COLUMNS, SHEET_ROWS } from "../../../src/catalog/excel/address.ts";
import type { objectOperations } from "../../../src/catalog/excel/objects.ts";
import { BridgeError } from "../../../src/protocol/errors.ts";
import { didYouMean, quote } from "../../../src/protocol/text.ts";
import { backUp } from "../../runtime/backup.ts";
import type { Executors } from "../../runtime/run.ts";
import { charts } from "./charts.ts";
import { pivot, table } from "./facets/objects.ts";
import { numberFormatOf } from "./formats.ts";
import { readList } from "./list_edits.ts";
import { assertAction, assertName, freeName, invalid } from "./support/actions.ts";
import { readLines } from "./support/lines_snapshot.ts";
import { locateBlock, locateCell } from "./support/locate.ts";
import { describeAll, findAll, pick } from "./support/named_objects.ts";
import { type State, toOfficeName } from "./support/properties.ts";
import { type ExcelRun, sameName } from "./support/sheets.ts";
import { editState, planStates } from "./support/states.ts";
import { readTogether, togetherIf } from "./support/together.ts";
import { watchCells } from "./support/watch_cells.ts";

function shownTable({ name, sheet, range, style, showTotals, showBandedRows }: State): State {
  return { name, sheet, range, style, total_row: showTotals, banded_rows: showBandedRows };
}

export const objectExecutors: Executors<typeof objectOperations, Excel.RequestContext> = {
  charts,

  async tables(args, run) {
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
    const { sheet, snapshots, apply } = await planStates(run, found ? { id: found.sheet.id } : place!.sheet, [
      {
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
      },
    ]);
    // Excel turns header cells into distinct text.
    const headers = place && await watchCells(run, { id: sheet.id }, { ...place.box, rows: 1 }, force);
    // A total row takes its formulas with it, and a column those that refer to it.
    const { showTotals, range } = snapshots[0]!.before;
    const shrinks = found &&
      (place ? place.box.columns < boxOf(range as string).columns : total_row === false && showTotals);
    const backup = shrinks ? await backUp(run, `cutting the table ${found.name}`, force) : undefined;
    if (!backup) await run.checkpoint([...headers?.snapshots ?? [], ...snapshots]);
    const [[state]] = await togetherIf(
      run,
      true,
      (run) => apply(undefined, run),
      async (run: ExcelRun) => await headers?.readBack(run),
    );
    return { tables: [shownTable({ ...state, sheet: sheet.name })], backup };
  },

  async pivot_tables(args, run) {
    assertAction(args, {
      list: "",
      create: "source destination values name? rows? columns? filters?",
      refresh: "name",
      delete: "name",
    });
    const { action, force, rows = [], columns = [], filters = [] } = args;
    if (action !== "create") {
      const all = await findAll(run, pivot, args.sheet);
      if (action === "list") return { pivot_tables: await describeAll(run, pivot, all) };
      const found = pick(all, pivot, args.name!);
      const subject = `${action === "delete" ? "deleting" : "refreshing"} the pivot table ${found.name}`;
      const backup = await backUp(run, subject, force, () => found.item[action]());
      return { pivot_tables: await describeAll(run, pivot, action === "delete" ? [] : [found]), backup };
    }

    const place = await locateBlock(run, args.source!);
    const from = place.sheet ?? args.sheet;
    const { sheet: choice = from, box: at } = await locateCell(
      run,
      args.destination!,
      args.sheet,
    );
    const top = at.top - (filters.length && filters.length + 1);
    if (top < 0) throw invalid(`Filters go above destination: put it in row ${filters.length + 2} or lower.`);
    const room: Box = { top, left: at.left, rows: SHEET_ROWS - top, columns: SHEET_COLUMNS - at.left };
    const [all, [source, list], [{ id }, [, empty]]] = await readTogether(
      run,
      true,
      (run) => findAll(run, pivot),
      (run) => readList(run, { ...place, sheet: from }),
      (run) => readLines(run, choice, room),
    );
    if (list.headers.includes("") || place.box.rows < 2) {
      throw invalid("source needs a header for every column, and rows below.");
    }
    const header = (field: string): string => {
      const found = list.headers.find((each) => sameName(each, field));
      if (found) return found;
      throw invalid(`source has no column ${quote(field)}.${didYouMean(field, list.headers)}`);
    };
    const axes = { rows: rows.map(header), columns: columns.map(header), filters: filters.map(header) };
    const used = Object.values(axes).flat();
    if (new Set(used).size < used.length) {
      throw invalid("A field can be in only one of rows, columns and filters.");
    }
    const values = args.values!.map(({ field, summarize = "sum", number_format }) => (
      {
        field: header(field),
        summarizeBy: toOfficeName(summarize),
        numberFormat: numberFormatOf(number_format),
      }
    ));
    if (!empty) {
      throw new BridgeError(
        "would_overwrite",
        "Cells below or right of destination are in use. Choose a place with room, such as a new sheet.",
      );
    }
    const recipe = {
      sheetId: source.id,
      box: place.box,
      table: boxName(list.box) === boxName(place.box) ? list.table : undefined,
      at,
      ...axes,
      values,
    };
    const name = freeName(args.name, "PivotTable", all);
    const [sheet, { exists: _, ...state }] = await editState(run, { id }, {
      facet: pivot,
      name,
      recipe,
      want: () => ({ exists: true }),
    });
    return { pivot_tables: [{ sheet: sheet.name, ...state }] };
  },
};
