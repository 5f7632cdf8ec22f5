import {
  addressOf,
  type Box,
  boxName,
  boxOf,
  intersect,
  parseBox,
} from "../../../src/catalog/excel/address.ts";
import { didYouMean, quote } from "../../../src/protocol/text.ts";
import { backUp } from "../../runtime/backup.ts";
import { supports } from "../../runtime/capabilities.ts";
import type { RangeEdit, RangeReport } from "./edit_range.ts";
import { readThreads } from "./facets/annotations.ts";
import { FORMAT_KEYS, formatEdits, type Runs } from "./facets/formats.ts";
import { filter } from "./facets/filter.ts";
import { invalid } from "./support/actions.ts";
import { gather } from "./support/gather.ts";
import type { Place } from "./support/locate.ts";
import type { State } from "./support/properties.ts";
import { type ExcelRun, rangeOf, readFromSheet, sameName, type Sheet } from "./support/sheets.ts";
import { editState, explainProtection, planStates } from "./support/states.ts";
import { FEW_CELLS, readTogether, togetherIf } from "./support/together.ts";
import { watchCells } from "./support/watch_cells.ts";

/** Above this, reading every format twice costs more than a backup. */
const MOST_WATCHED = 50_000;

interface List {
  headers: string[];
  table?: string;
  /** The table's range, if there is one. */
  box: Box;
  /** The rows of the range, less a table's total row. */
  rows: number;
  hasComments: boolean;
}

/** A range as a list with a header row. */
export function readList(
  run: ExcelRun,
  { sheet: choice, box }: Place,
  withComments = false,
): Promise<[Sheet, List]> {
  run.dependOnEarlierSteps();
  return readFromSheet(run, choice, async (sheet, flush) => {
    const head = rangeOf(sheet, { ...box, rows: 1 }).load("text");
    const tables = sheet.tables.load("items/name,items/showTotals");
    // Notes move with their cells too. One anywhere on the sheet counts, which spares asking where each is.
    const notes = withComments && supports("excel_notes") ? sheet.notes.getCount() : undefined;
    const threads = withComments
      ? (await gather(flush, [readThreads(sheet.comments, box)]))[0]!
      : await flush().then(() => []);
    const ranges = tables.items.map((table) => table.getRange().load("address"));
    if (ranges.length > 0) await flush();
    const index = ranges.findIndex(({ address }) => intersect(boxOf(address), box));
    const whole = index < 0 ? box : boxOf(ranges[index]!.address);
    const totals = Number(tables.items[index]?.showTotals ?? false);
    return {
      headers: head.text[0]!,
      table: tables.items[index]?.name,
      box: whole,
      rows: totals ? Math.min(box.rows, whole.top + whole.rows - 1 - box.top) : box.rows,
      hasComments: threads.length > 0 || Boolean(notes?.value),
    };
  });
}

/** From 0 within the range. A header beats a letter. */
function columnIndex(column: string | number, headers: string[], { left }: Box): number {
  const named = headers.findIndex((header) => sameName(header, String(column)));
  const index = typeof column === "number"
    ? column - 1
    : named >= 0
    ? named
    : (parseBox(`${column}1`)?.left ?? -1) - left;
  if (index >= 0 && index < headers.length) return index;
  throw invalid(`The range has no column ${quote(String(column))}.${didYouMean(String(column), headers)}`);
}

/** Excel sorts and removes duplicates itself, so that it does so by its own rules. */
export async function rearrange(run: ExcelRun, place: Place, args: RangeEdit): Promise<RangeReport> {
  const { columns, descending, has_headers = true, force } = args;
  const sorts = args.action === "sort";
  if (descending && descending.length !== columns!.length) {
    throw invalid("descending has one entry for each of columns.");
  }
  const [sheet, { headers, table, rows, hasComments }] = await readList(run, place, true);
  const box = { ...place.box, rows };
  const keys =
    columns?.map((column) => columnIndex(column, has_headers ? headers : headers.map(() => ""), box)) ??
      [...headers.keys()];
  const address = addressOf(sheet.name, box);
  let result: Excel.RemoveDuplicatesResult | undefined;
  const command = (): void => {
    const range = rangeOf(sheet.proxy, box);
    if (sorts) {
      range.sort.apply(
        keys.map((key, index) => ({ key, ascending: !descending?.[index] })),
        false,
        has_headers,
      );
    } else result = range.removeDuplicates(keys, has_headers).load("removed");
  };

  const watchable = box.rows * box.columns <= MOST_WATCHED && !hasComments && (sorts || !table);
  const few = box.rows * box.columns <= FEW_CELLS;
  const [plan, cells] = !watchable ? [] : await readTogether(
    run,
    few,
    (run) => planStates(run, { id: sheet.id }, formatEdits(box, [...FORMAT_KEYS, "hyperlink"])),
    (run) => watchCells(run, { id: sheet.id }, box, force),
  );
  const hasLinks = plan?.snapshots.some(({ before }) =>
    (before.hyperlink as Runs).some(([link]) =>
      (link as Excel.RangeHyperlink | null)?.address || (link as State | null)?.documentReference
    )
  );
  if (!plan || !cells || hasLinks) {
    const backup = await backUp(run, `rearranging ${address}`, force, command)
      .catch((error) => Promise.reject(explainProtection(error, sheet)));
    return { address, rows_removed: result?.removed, backup };
  }
  await run.checkpoint([...plan.snapshots, ...cells.snapshots]);
  const [, cells_changed] = await togetherIf(run, few, (run) => plan.apply(command, run), cells.readBack);
  return { address, cells_changed, rows_removed: result?.removed };
}

export async function filterRows(
  run: ExcelRun,
  place: Place,
  { action, columns, values, condition }: RangeEdit,
): Promise<RangeReport> {
  const [{ id }, { headers, table, box }] = await readList(run, place);
  let added: [number, Excel.FilterCriteria] | undefined;
  if (action === "filter") {
    if (columns!.length > 1 || !values === !condition) {
      throw invalid("filter takes one column, with either values or condition.");
    }
    const column = columnIndex(columns![0]!, headers, place.box) + place.box.left - box.left;
    added = [column, values ? { filterOn: "Values", values } : { filterOn: "Custom", criterion1: condition }];
  }
  const [sheet, state] = await editState(run, { id }, {
    facet: filter,
    name: table,
    want(now) {
      const [range, criteria] = [now.range as string, now.criteria as [number, unknown][]];
      const filtered = range ? boxOf(range) : box;
      if (added ? filtered.top !== box.top || filtered.left !== box.left : !intersect(filtered, box)) {
        throw invalid(`The sheet's one filter is on ${range}. Give that range, or clear its filter first.`);
      }
      if (!added) return { range: table ? range : "", criteria: [] };
      return {
        range: table && range || boxName(box),
        criteria: [...criteria.filter(([column]) => column !== added[0]), added],
      };
    },
  });
  const filters = (state.criteria as [number, State][]).map(([column, criteria]) => ({
    column: column + 1,
    ...criteria,
  }));
  return { address: addressOf(sheet.name, box), filters };
}
