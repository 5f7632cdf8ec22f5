import { parseStructRef } from "@borgar/fx";
import {
  type Box,
  boxOf,
  intersect,
  isUnbounded,
  parseBox,
  SHEET_COLUMNS,
  SHEET_ROWS,
  splitSheet,
} from "../../../../src/catalog/excel/address.ts";
import { BridgeError } from "../../../../src/protocol/errors.ts";
import { didYouMean, listSome, quote } from "../../../../src/protocol/text.ts";
import { type ExcelRun, pickSheet, readFromSheet, sameName, type Sheet, type SheetChoice } from "./sheets.ts";

export interface Place {
  sheet: SheetChoice;
  box: Box;
}

const WHOLE_SHEET: Box = { top: 0, left: 0, rows: SHEET_ROWS, columns: SHEET_COLUMNS };
const COULD_BE_NAMED = /^[^:*?/[\]]+$/;

function placeOf(address: string): Place {
  return { sheet: splitSheet(address).sheet, box: boxOf(address) };
}

function notARange(reference: string): BridgeError {
  return new BridgeError(
    "invalid_argument",
    `${
      quote(reference)
    } is not one range. Write it as A1, Sheet1!A1:C9, A:C, a name, Table1 or Table1[Column].`,
  );
}

function tablePart(table: Excel.Table, reference: string): Excel.Range {
  const { sections = [], columns = [] } = parseStructRef(reference) ?? { sections: ["all"] };
  const section = sections.length === 0 ? "data" : sections.join();
  const partOf = (whole: Excel.Table | Excel.TableColumn): Excel.Range => {
    if (section === "all") return whole.getRange();
    if (section === "data") return whole.getDataBodyRange();
    if (section === "headers") return whole.getHeaderRowRange();
    throw notARange(reference);
  };
  const names = table.columns.items.map(({ name }) => name);
  const [first, last] = columns.map((wanted) => {
    const column = table.columns.items.find(({ name }) => sameName(name, wanted));
    if (column) return partOf(column);
    const known = listSome(names.map((name) => quote(name)));
    throw new BridgeError("target_not_found", `The table has no column ${quote(wanted)}. It has ${known}.`);
  });
  return first && last ? first.getBoundingRect(last) : first ?? partOf(table);
}

async function locateNamed(run: ExcelRun, reference: string, scope: SheetChoice): Promise<Place> {
  const { workbook } = run.context;
  const wanted = parseStructRef(reference)?.table ?? reference;
  if (!COULD_BE_NAMED.test(wanted)) throw notARange(reference);
  const [, localNames] = await readFromSheet(run, scope, async (sheet, flush) => {
    const names = sheet.names.load("items/name,items/type");
    workbook.names.load("items/name,items/type");
    workbook.tables.load(wanted === reference ? "items/name" : "items/name,items/columns/items/name");
    workbook.worksheets.load("items/name");
    await flush();
    return names.items;
  });

  const isWanted = ({ name }: { name: string }): boolean => sameName(name, wanted);
  const names = [...localNames, ...workbook.names.items];
  const [name, table] = [names.find(isWanted), workbook.tables.items.find(isWanted)];
  if (name && name.type !== "Range") {
    throw new BridgeError(
      "invalid_argument",
      `The name ${quote(name.name)} does not stand for one range of cells.`,
    );
  }
  const range = name?.getRange() ??
    (table && (wanted === reference ? table.getRange() : tablePart(table, reference)));
  if (range) {
    range.load("address");
    await run.flush();
    return placeOf(range.address);
  }
  const sheetName = splitSheet(`${reference}!`).sheet!;
  const sheet = workbook.worksheets.items.find(({ name }) => sameName(name, sheetName));
  if (sheet) return { sheet: sheet.name, box: WHOLE_SHEET };
  if (/[,;]|^\$?[A-Z]+\$?\d+$/i.test(reference)) throw notARange(reference);
  const known = [...names, ...workbook.tables.items, ...workbook.worksheets.items].map(({ name }) => name);
  throw new BridgeError(
    "target_not_found",
    `No name, table or sheet is called ${quote(wanted)}.${didYouMean(wanted, known)}`,
  );
}

async function assertSameSheet(run: ExcelRun, given: string | number, inAddress: string): Promise<void> {
  if (sameName(String(given), inAddress)) return;
  const sheets = run.context.workbook.worksheets.load("items/name");
  await run.flush();
  const { name } = pickSheet(sheets.items, given);
  if (sameName(name, inAddress)) return;
  throw new BridgeError(
    "invalid_argument",
    `sheet is ${quote(name)}, but the range is on ${quote(inAddress)}. Give only one.`,
  );
}

/** Where an address, name, table or sheet name points. A plain address costs no round trip. */
export async function locate(run: ExcelRun, reference: string, given?: string | number): Promise<Place> {
  const { sheet = given, rest } = splitSheet(reference.replace(/^=/, ""));
  const box = parseBox(rest);
  const place = box ? { sheet, box } : await locateNamed(run, rest, sheet);
  if (given !== undefined && typeof place.sheet === "string") await assertSameSheet(run, given, place.sheet);
  return place;
}

export async function locateCell(run: ExcelRun, reference: string, given?: string | number): Promise<Place> {
  const place = await locate(run, reference, given);
  if (place.box.rows * place.box.columns === 1) return place;
  throw new BridgeError(
    "invalid_argument",
    `${quote(reference)} is more than one cell. Give one, such as B2.`,
  );
}

/** A place with whole columns or rows cut to the used range; no box if nothing is left. `found` if that took a look. */
export async function cutToUsed(
  run: ExcelRun,
  { sheet, box }: Place,
  valuesOnly = false,
): Promise<Partial<Place> & { found?: Sheet }> {
  if (!isUnbounded(box)) return { sheet, box };
  run.dependOnEarlierSteps();
  const [found, used] = await readFromSheet(run, sheet, async (proxy, flush) => {
    const used = proxy.getUsedRangeOrNullObject(valuesOnly).load("address");
    await flush();
    return used;
  });
  return {
    sheet: { id: found.id },
    found,
    box: used.isNullObject ? undefined : intersect(box, boxOf(used.address)),
  };
}

/** A place that must be a block of cells. */
export async function locateBlock(run: ExcelRun, reference: string, given?: string | number): Promise<Place> {
  const { sheet, box } = await cutToUsed(run, await locate(run, reference, given));
  if (box) return { sheet, box };
  throw new BridgeError(
    "invalid_argument",
    `${quote(reference)} has no cells in use. Give a range such as A1:C9.`,
  );
}
