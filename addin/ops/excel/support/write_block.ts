import { type Box, boxName, cellName } from "../../../../src/catalog/excel/address.ts";
import { BridgeError } from "../../../../src/protocol/errors.ts";
import { supports } from "../../../runtime/capabilities.ts";
import { arrived, type Content, contentOf, inputOf, type Reported, showContent } from "./content.ts";
import { loadMerges } from "./merges.ts";
import { reportedCells, VALUE_PROPERTIES } from "./read_cells.ts";
import { type ExcelRun, rangeOf, type Sheet } from "./sheets.ts";

/** Stored in the history: see docs/undo.md before changing it. */
export interface CellsSnapshot {
  kind: "cells";
  sheetId: string;
  /** The sheet's name at the time. */
  sheet: string;
  top: number;
  left: number;
  /** Null for a cell that the write leaves alone. */
  before: (Content | null)[][];
  after: (Content | null)[][];
  /** The number formats that the write changes and, with the two the same, those that it might disturb. */
  formats: [row: number, column: number, before: string, after: string][];
  /** Excel itself rearranges the cells, and `after` has not been read back yet. */
  pending?: true;
}

/** Rows that are written in one round trip. */
export interface Block {
  snapshot: CellsSnapshot;
  /** Every cell's number format before the write. */
  formats: string[][];
  /** How much can safely be written with one assignment. */
  unit: "block" | "row" | "cell";
  bytes: number;
}

export const TEXT_FORMAT = "@";

export function boxOfSnapshot({ top, left, after }: CellsSnapshot): Box {
  return { top, left, rows: after.length, columns: after[0]!.length };
}

/** Null leaves a cell alone. */
function assign(
  sheet: Sheet,
  block: Block,
  property: "formulas" | "numberFormat",
  rows: (Content | null)[][],
): void {
  const box = boxOfSnapshot(block.snapshot);
  const set = (part: Box, values: (Content | null)[][]): void => {
    if (values.some((row) => row.some((value) => value !== null))) {
      rangeOf(sheet.proxy, part)[property] = values;
    }
  };
  if (block.unit === "block") return set(box, rows);
  for (const [r, row] of rows.entries()) {
    const rowBox = { ...box, top: box.top + r, rows: 1 };
    if (block.unit === "row") set(rowBox, [row]);
    else row.forEach((value, c) => set({ ...rowBox, left: box.left + c, columns: 1 }, [[value]]));
  }
}

function queueWrite(sheet: Sheet, block: Block): void {
  const { snapshot: { before, after, formats: formatChanges }, formats } = block;
  // What a cell already holds is not written again: Excel may refuse, and would drop its mixed formatting.
  const inputs = after.map((row, r) =>
    row.map((content, c) => content === null || content === before[r]![c] ? null : inputOf(content))
  );
  // A cell formatted as Text turns whatever it is given into text, so its format is lifted for the write.
  const lifted = inputs.map((row, r) =>
    row.map((input, c) => input !== null && input !== "" && formats[r]![c] === TEXT_FORMAT ? "General" : null)
  );
  const final: (string | null)[][] = lifted.map((row) => row.map((format) => format && TEXT_FORMAT));
  for (const [r, c, was, wanted] of formatChanges) if (wanted !== was) final[r]![c] = wanted;
  assign(sheet, block, "numberFormat", lifted);
  assign(sheet, block, "formulas", inputs);
  assign(sheet, block, "numberFormat", final);
}

/** Asking about merges clears Excel's own undo (OfficeDev/office-js#5918), so it waits until a write has gone astray. */
async function mergeAround(run: ExcelRun, sheet: Sheet, cell: Box): Promise<Box | undefined> {
  if (!supports("excel_merged_areas")) return undefined;
  const merges = loadMerges(sheet.proxy, cell);
  await run.flush();
  return merges()[0];
}

async function astray(
  run: ExcelRun,
  sheet: Sheet,
  cell: Box,
  asked: Content,
  stored: Content,
): Promise<BridgeError> {
  const merge = stored === "" ? await mergeAround(run, sheet, cell) : undefined;
  if (merge) {
    const anchor = cellName(merge.top, merge.left);
    const message = `${boxName(cell)} is inside the merged area ${
      boxName(merge)
    }. Write to ${anchor} instead.`;
    return new BridgeError("invalid_argument", message);
  }
  return new BridgeError(
    "host_operation",
    `${boxName(cell)} became ${showContent(stored)} instead of ${
      showContent(asked)
    }. Excel does that inside a ` +
      "merged area, and in a table's header row, which takes only unique text.",
  );
}

/** Writes a block and reads it back. The snapshot is corrected to what Excel really stored. */
export async function writeBlock(
  run: ExcelRun,
  sheet: Sheet,
  block: Block,
  written?: (row: number, column: number, cell: Reported, sheet: Sheet) => void,
): Promise<void> {
  const { snapshot, formats } = block;
  const box = boxOfSnapshot(snapshot);
  queueWrite(sheet, block);
  const range = rangeOf(sheet.proxy, box).load([...VALUE_PROPERTIES, "formulas"]);
  await run.flush(block.bytes);

  const formatChanges: CellsSnapshot["formats"] = [];
  let firstAstray: [Box, Content, Content] | undefined;
  for (const [r, row] of reportedCells(range, true).entries()) {
    for (const [c, cell] of row.entries()) {
      const [asked, stored] = [snapshot.after[r]![c]!, contentOf(cell)];
      if (asked === null) continue;
      if (!arrived(asked, stored)) {
        firstAstray ??= [{ top: box.top + r, left: box.left + c, rows: 1, columns: 1 }, asked, stored];
      }
      if (stored !== asked) run.amend(snapshot);
      snapshot.after[r]![c] = stored;
      // Excel picks formats of its own, such as a date format for =TODAY().
      if (cell.format !== formats[r]![c]) formatChanges.push([r, c, formats[r]![c]!, cell.format]);
      written?.(box.top + r, box.left + c, cell, sheet);
    }
  }
  const planned = snapshot.formats.filter(([, , was, wanted]) => wanted !== was);
  if (JSON.stringify(formatChanges) !== JSON.stringify(planned)) run.amend(snapshot);
  snapshot.formats = formatChanges;
  if (firstAstray) throw await astray(run, sheet, ...firstAstray);
}
