import type { ArgsOf, DataOf } from "../../../src/catalog/define.ts";
import { type Box, boxName, SHEET_COLUMNS, SHEET_ROWS } from "../../../src/catalog/excel/address.ts";
import type { objectOperations } from "../../../src/catalog/excel/objects.ts";
import { BridgeError } from "../../../src/protocol/errors.ts";
import { didYouMean, quote } from "../../../src/protocol/text.ts";
import { backUpAndRead } from "../../runtime/backup.ts";
import { pivot } from "./facets/objects.ts";
import { numberFormatOf } from "./formats.ts";
import { readList } from "./list_edits.ts";
import { assertAction, freeName, invalid } from "./support/actions.ts";
import { locateBlock, locateCell } from "./support/locate.ts";
import { describeAll, findAll, pick, queueDescriptions } from "./support/named_objects.ts";
import { toOfficeName } from "./support/properties.ts";
import {
  type ExcelRun,
  rangeOf,
  readFromSheet,
  sameName,
  type Sheet,
  type SheetChoice,
} from "./support/sheets.ts";
import { editState } from "./support/states.ts";
import { readTogether } from "./support/together.ts";

type Definition = typeof objectOperations.pivot_tables;

function isEmpty(run: ExcelRun, choice: SheetChoice, box: Box): Promise<[Sheet, boolean]> {
  return readFromSheet(run, choice, async (sheet, flush) => {
    const used = rangeOf(sheet, box).getUsedRangeOrNullObject(true).load("address");
    await flush();
    return used.isNullObject;
  });
}

export async function pivot_tables(args: ArgsOf<Definition>, run: ExcelRun): Promise<DataOf<Definition>> {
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
    const [backup, pivot_tables] = await backUpAndRead(
      run,
      subject,
      force,
      () => found.item[action](),
      () => queueDescriptions(pivot, action === "delete" ? [] : [found]),
    );
    return { pivot_tables, backup };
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
  const [all, [source, list], [{ id }, empty]] = await readTogether(
    run,
    true,
    (run) => findAll(run, pivot),
    (run) => readList(run, { ...place, sheet: from }),
    (run) => isEmpty(run, choice, room),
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
}
