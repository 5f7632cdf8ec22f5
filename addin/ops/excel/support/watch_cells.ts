import type { Box } from "../../../../src/catalog/excel/address.ts";
import { contentOf } from "./content.ts";
import { planCells } from "./edit_cells.ts";
import { eachCell, scan } from "./scan.ts";
import type { ExcelRun, SheetChoice } from "./sheets.ts";
import { boxOfSnapshot, type CellsSnapshot } from "./write_block.ts";

export interface WatchedCells {
  snapshots: CellsSnapshot[];
  /** Corrects the snapshots, and gives how many cells changed. */
  readBack(run: ExcelRun): Promise<number>;
}

/** Snapshots of cells that Excel itself is about to change. */
export async function watchCells(
  run: ExcelRun,
  choice: SheetChoice,
  box: Box,
  force?: boolean,
): Promise<WatchedCells> {
  const [sheet, blocks] = await planCells(run, {
    sheet: choice,
    areas: [box],
    force,
    change: (_, __, now) => ({ content: contentOf(now) }),
  });
  const snapshots = blocks.map(({ snapshot }): CellsSnapshot => ({
    ...snapshot,
    formats: [],
    pending: true,
  }));
  return {
    snapshots,
    async readBack(run) {
      let changed = 0;
      const areas = snapshots.map((snapshot) => ({
        sheet: sheet.proxy,
        box: boxOfSnapshot(snapshot),
        snapshot,
      }));
      await scan(
        run,
        areas,
        (cells, band, { snapshot: { top, left, before, after } }) =>
          eachCell(cells, band, (cell, row, column) => {
            const [r, c] = [row - top, column - left];
            if (contentOf(cell) === before[r]![c]) before[r]![c] = after[r]![c] = null;
            else [after[r]![c], changed] = [contentOf(cell), changed + 1];
          }),
      );
      for (const snapshot of snapshots) {
        delete snapshot.pending;
        run.amend(snapshot);
      }
      return changed;
    },
  };
}
