import type { DataOf } from "../../../src/catalog/define.ts";
import { type Box, boxOf, splitSheet } from "../../../src/catalog/excel/address.ts";
import type { overviewOperations } from "../../../src/catalog/excel/overview.ts";
import { CHUNK_BYTES, type Executors } from "../../runtime/run.ts";
import { BYTES_PER_CELL } from "./support/read_cells.ts";
import { pickSheet, rangeOf } from "./support/sheets.ts";

type SheetOverview = DataOf<typeof overviewOperations.get_overview>["sheets"][number];

const SAMPLE = { rows: 10, columns: 50 };

/** A title fills fewer cells than this share of the fullest row. */
const HEADER_FULLNESS = 0.6;
const LONGEST_HEADER = 100;
const NAME_PROPERTIES = "items/name,items/formula,items/visible";
const VISIBILITY: Record<string, SheetOverview["visibility"]> = {
  Visible: "visible",
  Hidden: "hidden",
  VeryHidden: "very_hidden",
};

function unlessEmpty<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined;
}

function namesOf({ items }: Excel.NamedItemCollection): SheetOverview["names"] {
  return unlessEmpty(
    items.filter(({ visible }) => visible).map(({ name, formula }) => ({ name, refers_to: formula })),
  );
}

function headersOf({ values, text }: Excel.Range, box: Box): Pick<SheetOverview, "header_row" | "headers"> {
  const filled = values.map((row) => row.filter((value) => value !== ""));
  const fullest = Math.max(...filled.map(({ length }) => length));
  const index = filled.findIndex(({ length }) => length >= fullest * HEADER_FULLNESS);
  if (!filled[index]?.some((value) => typeof value === "string")) return {};
  const headers = text[index]!.map((header) => header.slice(0, LONGEST_HEADER));
  while (headers.at(-1) === "") headers.pop();
  return { header_row: box.top + index + 1, headers };
}

/** Each stage queues one round trip's questions about the sheet, and gives the next stage. */
function surveySheet(sheet: Excel.Worksheet): () => { bytes: number; finish(): SheetOverview } {
  const used = sheet.getUsedRangeOrNullObject(true).load("address");
  sheet.protection.load("protected");
  sheet.tables.load("items/name");
  sheet.charts.load("items/name,items/chartType");
  sheet.pivotTables.load("items/name");
  sheet.names.load(NAME_PROPERTIES);

  return () => {
    const box = used.isNullObject ? undefined : boxOf(used.address);
    const top = box &&
      { ...box, rows: Math.min(box.rows, SAMPLE.rows), columns: Math.min(box.columns, SAMPLE.columns) };
    const sample = top && rangeOf(sheet, top).load("values,text");
    const tables = sheet.tables.items.map((table) => ({
      name: table.name,
      range: table.getRange().load("address"),
      columns: table.columns.load("items/name"),
    }));
    return {
      bytes: top ? top.rows * top.columns * BYTES_PER_CELL : 0,
      finish: () => ({
        name: sheet.name,
        visibility: VISIBILITY[sheet.visibility]!,
        used_range: box ? splitSheet(used.address).rest : null,
        protected: sheet.protection.protected || undefined,
        ...(sample && headersOf(sample, top)),
        tables: unlessEmpty(tables.map(({ name, range, columns }) => ({
          name,
          range: splitSheet(range.address).rest,
          columns: columns.items.map((column) => column.name),
        }))),
        // Newer kinds of chart can have no type (OfficeDev/office-js#2971).
        charts: unlessEmpty(
          sheet.charts.items.map(({ name, chartType }) => ({ name, type: chartType ?? "Unknown" })),
        ),
        pivots: unlessEmpty(sheet.pivotTables.items.map(({ name }) => name)),
        names: namesOf(sheet.names),
      }),
    };
  };
}

export const overviewExecutors: Executors<typeof overviewOperations, Excel.RequestContext> = {
  async get_overview({ sheet: only }, run) {
    const { worksheets, names, application } = run.context.workbook;
    worksheets.load("items/id,items/name,items/visibility");
    const active = worksheets.getActiveWorksheet().load("name");
    names.load(NAME_PROPERTIES);
    application.load("calculationMode");
    await run.flush();

    const surveys = (only === undefined ? worksheets.items : [pickSheet(worksheets.items, only)]).map(
      surveySheet,
    );
    await run.flush();

    const samples = [];
    let queued = 0;
    for (const [index, takeSample] of surveys.entries()) {
      const sample = takeSample();
      samples.push(sample);
      queued += sample.bytes;
      if (queued < 2 * CHUNK_BYTES && index < surveys.length - 1) continue;
      if (queued > 0) await run.flush(queued);
      queued = 0;
    }
    return {
      active_sheet: active.name,
      calculation_mode: application.calculationMode.toLowerCase(),
      sheets: samples.map(({ finish }) => finish()),
      names: namesOf(names),
    };
  },
};
