import { type Box, columnName, SHEET_COLUMNS } from "../../../../src/catalog/excel/address.ts";
import { listSome } from "../../../../src/protocol/text.ts";
import { backUp } from "../../../runtime/backup.ts";
import type { Reversal } from "../../../runtime/run.ts";
import { reveal } from "./cells_snapshot.ts";
import { digestOf } from "./content.ts";
import { type ExcelRun, rangeOf, readFromSheet, type Sheet, type SheetChoice } from "./sheets.ts";
import { stale } from "./state_snapshot.ts";
import { explainProtection, live } from "./states.ts";

/** Rows or columns that were inserted, or taken out again. Stored in the history: see docs/undo.md. */
export interface LinesSnapshot {
  kind: "lines";
  sheetId: string;
  sheet: string;
  box: Box;
  inserted: boolean;
  /** The used range, which tells whether the write landed and whether cells have shifted since. */
  usedBefore: string;
  usedAfter?: string;
  /** What Excel itself put in the new lines: a table's header for a column, or its formulas for a row. */
  filled?: string;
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

/** What lines hold, in short; `""` for nothing. */
function loadContents(sheet: Excel.Worksheet, box: Box): () => string {
  const used = rangeOf(sheet, box).getUsedRangeOrNullObject(true).load("formulas");
  return () => used.isNullObject ? "" : String(digestOf(used.formulas));
}

async function editLines(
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
  live.add(snapshot);
  await run.checkpoint([snapshot]);
  shiftLines(sheet.proxy, box, inserted);
  const [used, contents] = [loadUsed(sheet.proxy), inserted ? loadContents(sheet.proxy, box) : undefined];
  await run.flush().catch((error) => Promise.reject(explainProtection(error, sheet)));
  snapshot.usedAfter = used();
  snapshot.filled = contents?.();
  run.amend(snapshot);
}

export async function insertLines(run: ExcelRun, choice: SheetChoice, box: Box): Promise<Sheet> {
  const [sheet, used] = await readFromSheet(run, choice, async (proxy, flush) => {
    const used = loadUsed(proxy);
    await flush();
    return used();
  });
  await editLines(run, sheet, box, true, used);
  return sheet;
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
    const { sheetId, box, inserted, usedBefore, usedAfter, filled = "" } = snapshot;
    // In a rollback nobody has had time to type in them.
    const mayBeEdited = inserted && !live.has(snapshot);
    const [sheet, { used, contents }] = await readFromSheet(
      run,
      { id: sheetId, name: snapshot.sheet },
      async (proxy, flush) => {
        const [used, contents] = [loadUsed(proxy), mayBeEdited ? loadContents(proxy, box) : undefined];
        await flush();
        return { used: used(), contents: contents?.() ?? "" };
      },
    );
    // A write that was never read back did not land if the cells have not moved.
    if (usedAfter === undefined && used === usedBefore) return;
    const losesCells = contents !== "" && contents !== filled;
    if (!force && (losesCells || used !== (usedAfter ?? used))) {
      throw stale(`The cells around ${subjectOf(snapshot)}`);
    }
    if (losesCells) {
      await backUp(run, `deleting ${subjectOf(snapshot)}`, true, () => shiftLines(sheet.proxy, box, false));
    } else await editLines(run, sheet, box, !inserted, used);
  },
};
