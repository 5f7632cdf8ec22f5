import type { Box } from "../../../../src/catalog/excel/address.ts";
import { BridgeError } from "../../../../src/protocol/errors.ts";
import { listSome, quote } from "../../../../src/protocol/text.ts";
import { hostCodeOf } from "../../../runtime/office_errors.ts";
import type { Run } from "../../../runtime/run.ts";
import { type DateShift, UNIX_EPOCH } from "./dates.ts";

export type ExcelRun = Run<Excel.RequestContext>;

/**
 * A name, a number from 1, Excel's own id, or undefined for the active sheet. An id's `name` stands in where
 * no sheet has the id any more, as can happen once the file is opened again (OfficeDev/office-js#1390).
 */
export type SheetChoice = string | number | { id: string; name?: string } | undefined;

export interface Sheet {
  id: string;
  name: string;
  protected: boolean;
  dateShift: DateShift;
  proxy: Excel.Worksheet;
}

/** Excel has no "sheet at position": it is reached by stepping, which is worth it only near the front. */
const MOST_STEPS = 30;

function isNoSuchSheet(error: unknown, choice: SheetChoice): boolean {
  // The typings do not say which of these stepping past the last sheet gives.
  const codes = typeof choice === "number"
    ? ["ItemNotFound", "InvalidArgument", "GeneralException"]
    : ["ItemNotFound"];
  return choice !== undefined && codes.includes(hostCodeOf(error) ?? "");
}

export function rangeOf(sheet: Excel.Worksheet, { top, left, rows, columns }: Box): Excel.Range {
  return sheet.getRangeByIndexes(top, left, rows, columns);
}

export function sameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

/** An exact name beats a number. */
export function pickSheet(sheets: Excel.Worksheet[], choice: NonNullable<SheetChoice>): Excel.Worksheet {
  const sheet = typeof choice === "object"
    ? sheets.find(({ id }) => id === choice.id) ?? sheets.find(({ name }) => name === choice.name)
    : sheets.find(({ name }) => sameName(name, String(choice))) ??
      (typeof choice === "number" ? sheets[choice - 1] : undefined);
  if (sheet) return sheet;
  const missing = typeof choice === "object"
    ? "That sheet has been deleted"
    : `There is no sheet ${typeof choice === "number" ? choice : quote(choice)}`;
  throw new BridgeError(
    "target_not_found",
    `${missing}. The sheets are ${listSome(sheets.map(({ name }) => quote(name)))}.`,
  );
}

function guess(sheets: Excel.WorksheetCollection, choice: SheetChoice): Excel.Worksheet | undefined {
  if (choice === undefined) return sheets.getActiveWorksheet();
  if (typeof choice !== "number") return sheets.getItem(typeof choice === "object" ? choice.id : choice);
  if (choice > MOST_STEPS) return undefined;
  let sheet = sheets.getFirst();
  for (let position = 1; position < choice; position++) sheet = sheet.getNext();
  return sheet;
}

/** Reads from a sheet. `flush` stands in for the run's, so that the first round trip also finds the sheet. */
export type SheetReader<Result> = (sheet: Excel.Worksheet, flush: ExcelRun["flush"]) => Promise<Result>;

async function readIdentified<Result>(
  run: ExcelRun,
  proxy: Excel.Worksheet,
  position: number | undefined,
  read: SheetReader<Result>,
): Promise<{ sheet: Sheet; result: Result; hasNamesake: boolean }> {
  const { worksheets } = run.context.workbook;
  let found: { hasNamesake: boolean; dateSerial: number } | undefined;
  const result = await read(proxy, async (bytes) => {
    if (found) return run.flush(bytes);
    proxy.load("id,name").protection.load("protected");
    const namesake = position === undefined ? undefined : worksheets.getItemOrNullObject(String(position));
    // `use1904DateSystem` is only in preview, so the date system is told from a known date.
    const date = run.context.workbook.functions.date(1970, 1, 1).load("value");
    await run.flush(bytes);
    found = { hasNamesake: namesake?.isNullObject === false, dateSerial: date.value };
  });
  const { id, name, protection } = proxy;
  const dateShift = UNIX_EPOCH - found!.dateSerial;
  let byId: Excel.Worksheet | undefined;
  const sheet = {
    id,
    name,
    protected: protection.protected,
    dateShift,
    // By id, so that the user changing sheets cannot move a write; on demand, as even this is a request.
    get proxy(): Excel.Worksheet {
      return byId ??= worksheets.getItem(id);
    },
  };
  return { sheet, result, hasNamesake: found!.hasNamesake };
}

/** Guesses the sheet, to save a round trip. `read` must change nothing: after a wrong guess it runs again. */
export async function readFromSheet<Result>(
  run: ExcelRun,
  choice: SheetChoice,
  read: SheetReader<Result>,
): Promise<[Sheet, Result]> {
  const { worksheets } = run.context.workbook;
  const guessed = guess(worksheets, choice);
  try {
    const found = guessed &&
      await readIdentified(run, guessed, typeof choice === "number" ? choice : undefined, read);
    if (found && !found.hasNamesake) return [found.sheet, found.result];
  } catch (error) {
    if (!isNoSuchSheet(error, choice)) throw error;
  }
  worksheets.load("items/id,items/name");
  await run.flush();
  const picked = worksheets.getItem(pickSheet(worksheets.items, choice!).id);
  const { sheet, result } = await readIdentified(run, picked, undefined, read);
  return [sheet, result];
}

/** The chosen sheet, and all of them. */
export function readSheets(run: ExcelRun, choice: SheetChoice): Promise<[Sheet, Excel.Worksheet[]]> {
  run.dependOnEarlierSteps();
  return readFromSheet(run, choice, async (_, flush) => {
    const sheets = run.context.workbook.worksheets.load(
      "items/id,items/name,items/visibility,items/protection/protected",
    );
    await flush();
    return sheets.items;
  });
}

export async function findSheet(run: ExcelRun, choice: SheetChoice): Promise<Sheet> {
  return (await readFromSheet(run, choice, (_, flush) => flush()))[0];
}
