import type { ArgsOf, DataOf } from "../../../src/catalog/define.ts";
import { type Box, cellName } from "../../../src/catalog/excel/address.ts";
import type { objectOperations } from "../../../src/catalog/excel/objects.ts";
import { backUp, backUpAndRead } from "../../runtime/backup.ts";
import { chart, sourceRange } from "./facets/objects.ts";
import { assertAction, freeName, invalid } from "./support/actions.ts";
import { locate, locateBlock } from "./support/locate.ts";
import { describeAll, findAll, type Found, pick, queueDescriptions } from "./support/named_objects.ts";
import { defined, type State, toOfficeName, toOurName } from "./support/properties.ts";
import { type ExcelRun, findSheet, pickSheet } from "./support/sheets.ts";
import { explainProtection, planStates } from "./support/states.ts";

type Definition = typeof objectOperations.charts;
type Args = ArgsOf<Definition>;

const LOOK = "stacking? series_by? title? x_title? y_title? legend? data_labels? position? width? height?";

const ROUND = /Pie|Doughnut|Radar/;

function chartType({ type, stacking }: Args): string | undefined {
  if (stacking && !/column|bar|line|area/.test(type ?? "")) {
    throw invalid("stacking needs the type column, bar, line or area.");
  }
  if (!type || type === "scatter") return type && "XYScatter";
  const plain = /column|bar/.test(type) ? "Clustered" : "";
  return toOfficeName(type) + (stacking === "percent" ? "Stacked100" : stacking ? "Stacked" : plain);
}

function lookOf({ title, x_title, y_title, legend, data_labels, width, height }: Args): State {
  const titled = (path: string, text?: string): State =>
    text === undefined ? {} : { [`${path}/text`]: text || undefined, [`${path}/visible`]: text !== "" };
  return {
    ...titled("title", title),
    ...titled("axes/categoryAxis/title", x_title),
    ...titled("axes/valueAxis/title", y_title),
    ...legend &&
      {
        "legend/position": legend === "none" ? undefined : toOfficeName(legend),
        "legend/visible": legend !== "none",
      },
    ...defined({ "dataLabels/showValue": data_labels, width, height }),
  };
}

/** The states that a chart has beyond those that are always read. */
function furtherKeys(look: State): string[] {
  return Object.keys(look).filter((key) => /^(axes|dataLabels)/.test(key));
}

function titlesAxes({ x_title, y_title }: Args): boolean {
  return (x_title ?? y_title) !== undefined;
}

function assertAxesFit(args: Args, type: unknown): void {
  if (titlesAxes(args) && ROUND.test(type as string)) throw invalid("That type of chart has no axis titles.");
}

function cornersOf({ top, left, rows, columns }: Box): { from: string; to?: string } {
  return {
    from: cellName(top, left),
    to: rows * columns > 1 ? cellName(top + rows - 1, left + columns - 1) : undefined,
  };
}

function shown(state: State): State {
  const { name, sheet, chartType: type, left, top, width, height } = state;
  const text = (path: string): unknown => state[`${path}/visible`] ? state[`${path}/text`] : undefined;
  return {
    name,
    sheet,
    type,
    title: text("title"),
    x_title: text("axes/categoryAxis/title"),
    y_title: text("axes/valueAxis/title"),
    legend: state["legend/visible"] ? toOurName(state["legend/position"]) : "none",
    data_labels: state["dataLabels/showValue"],
    left,
    top,
    width,
    height,
  };
}

/** Whether setting the old type again would not bring the chart back: it mixed types, or loses its axes. */
function flattens(series: Excel.ChartSeriesCollection, from: unknown, to: string): boolean {
  const types = new Set(series.items.map(({ chartType }) => chartType));
  return from !== to && (!from || ROUND.test(to) && !ROUND.test(from as string)) || types.size > 1;
}

/** New data replaces the series, and Office cannot read all that they had, so there is no point in reading first. */
async function replaceData(
  args: Args,
  run: ExcelRun,
  found: Found<Excel.Chart>,
  { type, seriesBy, from, to, ...source }: State,
): Promise<DataOf<Definition>> {
  const { item, name, sheet } = found;
  const look = lookOf(args);
  if (titlesAxes(args)) assertAxesFit(args, type ?? (await describeAll(run, chart, [found]))[0]!.chartType);
  const setData = (): void => item.setData(sourceRange(sheet, source), seriesBy as "Auto");
  const [backup, states] = await backUpAndRead(
    run,
    `rebuilding the chart ${name}`,
    args.force,
    setData,
    () => {
      if (from) item.setPosition(from as string, to as string);
      chart.update(item, { chartType: type, ...look }, {});
      return queueDescriptions(chart, [found], furtherKeys(look));
    },
  ).catch((error) =>
    Promise.reject(explainProtection(error, { name: sheet.name, protected: sheet.protection.protected }))
  );
  return { charts: states.map(shown), backup };
}

export async function charts(args: Args, run: ExcelRun): Promise<DataOf<Definition>> {
  assertAction(args, {
    list: "",
    create: `source type name? ${LOOK}`,
    update: `name source? type? ${LOOK}`,
    delete: "name",
    image: "name",
  });
  const { action, force } = args;
  const [type, look, creates] = [chartType(args), lookOf(args), action === "create"];
  if (args.series_by && !args.source) throw invalid("series_by needs source.");
  const all = await findAll(run, chart, creates ? undefined : args.sheet);
  if (action === "list") return { charts: (await describeAll(run, chart, all)).map(shown) };
  const found = creates ? undefined : pick(all, chart, args.name!);
  if (action === "delete") {
    return {
      charts: [],
      backup: await backUp(run, `deleting the chart ${found!.name}`, force, () => found!.item.delete()),
    };
  }
  if (action === "image") {
    const image = found!.item.getImage();
    return {
      charts: (await describeAll(run, chart, [found!])).map(shown),
      image_base64: image.value,
      mime_type: "image/png",
    };
  }

  const home = found?.sheet.name ?? args.sheet;
  const source = args.source ? await locateBlock(run, args.source) : undefined;
  const sourceChoice = source?.sheet ?? home;
  const { id: sheetId } = sourceChoice === undefined
    ? await findSheet(run, undefined)
    : pickSheet(run.context.workbook.worksheets.items, sourceChoice);
  const position = args.position ? await locate(run, args.position, home) : undefined;
  const beside = creates
    ? { ...source!.box, left: source!.box.left + source!.box.columns + 1, rows: 1, columns: 1 }
    : undefined;
  const corners = position ?? beside ? cornersOf(position?.box ?? beside!) : undefined;
  const recipe = source &&
    { type, sheetId, box: source.box, seriesBy: toOfficeName(args.series_by) ?? "Auto", ...corners };
  if (found && recipe) return replaceData(args, run, found, recipe);
  const name = found?.name ?? freeName(args.name, "Chart ", all);
  const series = type ? found?.item.series.load("items/chartType") : undefined;
  const { sheet, snapshots, apply } = await planStates(run, position?.sheet ?? home ?? { id: sheetId }, [{
    facet: chart,
    name,
    recipe,
    keys: furtherKeys(look),
    want(now) {
      assertAxesFit(args, type ?? now.chartType);
      return { exists: true, chartType: found && type, ...look };
    },
  }]);
  const rebuilds = series && flattens(series, snapshots[0]!.before.chartType, type!);
  const backup = rebuilds ? await backUp(run, `rebuilding the chart ${name}`, force) : undefined;
  if (!backup) await run.checkpoint(snapshots);
  if (found && corners) found.item.setPosition(corners.from, corners.to);
  return { charts: [shown({ ...(await apply())[0], sheet: sheet.name })], backup };
}
