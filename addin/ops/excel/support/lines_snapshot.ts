import { type Box, columnName, SHEET_COLUMNS } from "../../../../src/catalog/excel/address.ts";
import { listSome } from "../../../../src/protocol/text.ts";
import { backUp } from "../../../runtime/backup.ts";
import type { Reversal } from "../../../runtime/run.ts";
import { reveal } from "./cells_snapshot.ts";
import { type ExcelRun, rangeOf, readFromSheet, type Sheet, type SheetChoice } from "./sheets.ts";
import { stale } from "./state_snapshot.ts";
import { explainProtection } from "./states.ts";

/** Empty rows or columns that were inserted, or taken out again. Stored in the history: see docs/undo.md. */
export interface LinesSnapshot {
  kind: "lines";
  sheetId: string;
  sheet: string;
  box: Box;
  inserted: boolean;
  /** The used range, which tells whether the write landed and whether cells have shifted since. */
  usedBefore: string;
  usedAfter?: string;
}

export function linesName({ top, left, rows, columns }: Box): string {
  return columns === SHEET_COLUMNS
    ? `${top + 1}:${top + rows}`
    : `${columnName(left)}:${columnName(left + columns - 1)}`;
}

export function shiftLines(sheet: Excel.Worksheet, box: Box, insert: boolean): void {
  const [lines, areRows] = [sheet.getRange(linesName(box)), box.columns === SHEET_COLUMNS];
  if (insert) lines.insert(areRows ? "Down" : "Right");
  else lines.delete(areRows ? "Up" : "Left");
}

function loadUsed(sheet: Excel.Worksheet): () => string {
  const used = sheet.getUsedRange(true).load("address");
  return () => used.address.split("!").pop()!;
}

/** The sheet, its used range, and whether the lines are empty. */
export function readLines(run: ExcelRun, choice: SheetChoice, box: Box): Promise<[Sheet, [string, boolean]]> {
  return readFromSheet(run, choice, async (sheet, flush): Promise<[string, boolean]> => {
    const [used, inside] = [
      loadUsed(sheet),
      rangeOf(sheet, box).getUsedRangeOrNullObject(true).load("address"),
    ];
    await flush();
    return [used(), inside.isNullObject];
  });
}

export async function editLines(
  run: ExcelRun,
  sheet: Sheet,
  box: Box,
  inserted: boolean,
  usedBefore: string,
): Promise<void> {
  const snapshot: LinesSnapshot = {
    kind: "lines",
    sheetId: sheet.id,
    sheet: sheet.name,
    box,
    inserted,
    usedBefore,
  };
  await run.checkpoint([snapshot]);
  shiftLines(sheet.proxy, box, inserted);
  const used = loadUsed(sheet.proxy);
  await run.flush().catch((error) => Promise.reject(explainProtection(error, sheet)));
  snapshot.usedAfter = used();
  run.amend(snapshot);
}

const subjectOf = ({ sheet, box }: LinesSnapshot): string => `${sheet}!${linesName(box)}`;

export const linesReversal: Reversal<LinesSnapshot, Excel.RequestContext> = {
  overlaps: () => true,
  reveal,
  describe: (snapshots) => listSome(snapshots.map(subjectOf), 5),
  compare: (
    { box, inserted },
  ) => [{ place: linesName(box), before: "", after: inserted ? "inserted" : "removed" }],

  async restore(snapshot, run, force) {
    const { sheetId, box, inserted, usedBefore, usedAfter } = snapshot;
    const [sheet, [used, empty]] = await readLines(run, { id: sheetId }, box);
    // A write that was never read back did not land if the cells have not moved.
    if (usedAfter === undefined && used === usedBefore) return;
    const losesCells = inserted && !empty;
    if (!force && (losesCells || used !== (usedAfter ?? used))) {
      throw stale(`The cells around ${subjectOf(snapshot)}`);
    }
    if (losesCells) {
      await backUp(run, `deleting ${subjectOf(snapshot)}`, true, () => shiftLines(sheet.proxy, box, false));
    } else await editLines(run, sheet, box, !inserted, used);
  },
};
