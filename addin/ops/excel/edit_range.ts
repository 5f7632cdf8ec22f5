import type { ArgsOf, DataOf } from "../../../src/catalog/define.ts";
import { addressOf, boxName, cellName, intersect } from "../../../src/catalog/excel/address.ts";
import type { rangeOperations } from "../../../src/catalog/excel/ranges.ts";
import { BridgeError } from "../../../src/protocol/errors.ts";
import { FORMAT_KEYS, formatEdits, fromRuns } from "./facets/formats.ts";
import { filterRows, rearrange } from "./list_edits.ts";
import { assertAction } from "./support/actions.ts";
import { changeWithBackup } from "./support/breaking_change.ts";
import { type Content, contentOf, isFormula, type Reported } from "./support/content.ts";
import { editCells, planCells } from "./support/edit_cells.ts";
import { copier } from "./support/formulas.ts";
import { mapBox } from "./support/gather.ts";
import { locate, locateBlock, type Place } from "./support/locate.ts";
import { type ExcelRun, rangeOf, readSheets } from "./support/sheets.ts";
import { planStates } from "./support/states.ts";
import { FEW_CELLS, readTogether } from "./support/together.ts";
import { assertWritable, writeRows } from "./support/write_values.ts";

export type RangeEdit = ArgsOf<typeof rangeOperations.edit_range>;
export type RangeReport = DataOf<typeof rangeOperations.edit_range>;

/** With `exactly`, refuses cells that a copy would not reproduce. */
async function readSource(run: ExcelRun, { sheet, box }: Place, exactly: boolean): Promise<Reported[][]> {
  const cells: Reported[][] = [];
  await planCells(run, {
    sheet,
    areas: [box],
    change(row, _, now) {
      (cells[row - box.top] ??= []).push(now);
      return exactly ? { content: "" } : undefined;
    },
  });
  return cells;
}

async function clear(
  run: ExcelRun,
  { sheet: choice, box }: Place,
  { what = "contents", force }: RangeEdit,
): Promise<RangeReport> {
  const [formats, contents] = [what === "all" || what === "formats", what !== "formats"];
  // The Normal style resets every format. Excel's own clearing would also drop merges and rules.
  const plan = formats ? await planStates(run, choice, formatEdits(box, FORMAT_KEYS)) : undefined;
  let cleared = 0;
  const { name } = await editCells(run, {
    sheet: plan ? { id: plan.sheet.id } : choice,
    areas: contents ? [box] : [],
    force,
    alongside: plan?.snapshots,
    change: (_, __, now) => contentOf(now) !== "" && ++cleared ? { content: "" } : undefined,
  });
  await plan?.apply((sheet) => rangeOf(sheet, box).style = "Normal");
  return { address: addressOf(name, box), cells_changed: contents ? cleared : undefined };
}

async function copy(
  run: ExcelRun,
  from: Place,
  to: Place,
  { what = "all", ...options }: RangeEdit,
): Promise<RangeReport> {
  const keys = what === "all" || what === "formats" ? FORMAT_KEYS : [];
  run.dependOnEarlierSteps();
  const [cells, { snapshots }, plan] = await readTogether(
    run,
    from.box.rows * from.box.columns <= FEW_CELLS / 2,
    (run) => readSource(run, from, (what === "all" || what === "contents") && !options.force),
    (run) => planStates(run, from.sheet, formatEdits(from.box, keys)),
    (run) => planStates(run, to.sheet, formatEdits(to.box, keys)),
  );
  const [down, across] = [to.box.top - from.box.top, to.box.left - from.box.left];
  const formats = new Map(keys.map((key) => [key, snapshots.flatMap(({ before }) => fromRuns(before[key]))]));
  plan.aim(
    formatEdits(
      to.box,
      keys,
      (key, row, column) => formats.get(key)![(row - to.box.top) * to.box.columns + column - to.box.left],
    ),
  );
  if (what === "formats") {
    await run.checkpoint(plan.snapshots);
    await plan.apply(undefined, run);
    return { address: addressOf(plan.sheet.name, to.box) };
  }
  const contents = mapBox(from.box, (row, column): Content => {
    const cell = cells[row - from.box.top]![column - from.box.left]!;
    const content = contentOf(what === "values" ? { ...cell, formula: cell.value } : cell);
    return isFormula(content)
      ? copier(content, cellName(row, column))(cellName(row + down, column + across))
      : content;
  });
  const report = await writeRows(run, { ...to, sheet: { id: plan.sheet.id } }, contents, {
    ...options,
    alongside: plan.snapshots,
  }, (content) => ({ content }));
  await plan.apply(undefined, run);
  return { address: report.address, cells_changed: report.cells_written, error_count: report.error_count };
}

async function move(
  run: ExcelRun,
  from: Place,
  to: Place,
  { allow_overwrite, force }: RangeEdit,
): Promise<RangeReport> {
  // Which sheet is the source is known only afterwards, so the first cell in use is noted both ways.
  const inUse: { within?: string; outside?: string } = {};
  const [[source, sheets], [target]] = await readTogether(
    run,
    // A sheet given by number may need the list of sheets, which two works cannot both load.
    to.box.rows * to.box.columns <= FEW_CELLS && typeof to.sheet !== "number",
    (run) => readSheets(run, from.sheet),
    (run) =>
      planCells(run, {
        sheet: to.sheet,
        areas: allow_overwrite ? [] : [to.box],
        change(row, column, { type }) {
          if (type === "Empty") return undefined;
          const isWithin = intersect(from.box, { top: row, left: column, rows: 1, columns: 1 });
          inUse[isWithin ? "within" : "outside"] ??= cellName(row, column);
        },
      }),
  );
  const inTheWay = inUse.outside ?? (source.id === target.id ? undefined : inUse.within);
  if (inTheWay) {
    throw new BridgeError(
      "would_overwrite",
      `${inTheWay} is in use. Move elsewhere, or pass allow_overwrite.`,
    );
  }
  const command = (): void => rangeOf(source.proxy, from.box).moveTo(rangeOf(target.proxy, to.box));
  const report = await changeWithBackup(
    run,
    [source, sheets],
    `moving ${source.name}!${boxName(from.box)}`,
    force,
    command,
  );
  return { address: addressOf(target.name, to.box), ...report };
}

export async function edit_range(args: RangeEdit, run: ExcelRun): Promise<RangeReport> {
  assertAction(args, {
    clear: "range what?",
    copy: "range destination what? allow_overwrite?",
    move: "range destination allow_overwrite?",
    sort: "range columns descending? has_headers?",
    remove_duplicates: "range columns? has_headers?",
    filter: "range columns values? condition?",
    clear_filter: "range",
  });
  const { action, destination } = args;
  const place = await locateBlock(run, args.range, args.sheet);
  if (action.endsWith("filter")) return filterRows(run, place, args);
  assertWritable(place.box);
  if (!destination) return (action === "clear" ? clear : rearrange)(run, place, args);
  const { sheet = place.sheet, box: { top, left } } = await locate(run, destination);
  const to = { sheet, box: { ...place.box, top, left } };
  assertWritable(to.box);
  return (action === "copy" ? copy : move)(run, place, to, args);
}
