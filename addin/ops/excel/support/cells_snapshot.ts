import { addressOf, type Box, cellName, intersect } from "../../../../src/catalog/excel/address.ts";
import { BridgeError } from "../../../../src/protocol/errors.ts";
import { listSome, quote } from "../../../../src/protocol/text.ts";
import type { Reversal } from "../../../runtime/run.ts";
import { type Content, contentOf, isText } from "./content.ts";
import { editCells } from "./edit_cells.ts";
import { type ExcelRun, rangeOf } from "./sheets.ts";
import { boxOfSnapshot, type CellsSnapshot } from "./write_block.ts";

type Placed = CellsSnapshot | { kind: "state" | "lines"; sheetId?: string; box?: Box };

function boxOfPlaced(snapshot: Placed): Box | undefined {
  return snapshot.kind === "cells" ? boxOfSnapshot(snapshot) : snapshot.box;
}

/** Only cells and their formats are confined to their place. A sheet, name or table can bear on anything. */
export function overlaps(a: Placed, b: Placed): boolean {
  const [first, second] = [boxOfPlaced(a), boxOfPlaced(b)];
  return !first || !second || (a.sheetId === b.sheetId && intersect(first, second) !== undefined);
}

export async function reveal(snapshot: Placed, run: ExcelRun): Promise<void> {
  if (snapshot.sheetId === undefined) return;
  const [sheet, box] = [run.context.workbook.worksheets.getItem(snapshot.sheetId), boxOfPlaced(snapshot)];
  sheet.activate();
  if (box) rangeOf(sheet, box).select();
  await run.flush();
}

export const cellsReversal: Reversal<CellsSnapshot, Excel.RequestContext> = {
  family: "excel",
  overlaps,
  reveal,

  describe(snapshots) {
    const places = snapshots.map((snapshot) => ({ sheet: snapshot.sheet, box: boxOfSnapshot(snapshot) }));
    // A large write is many snapshots, one below the other.
    const joined = places.filter(({ sheet, box }, index) => {
      const next = places[index + 1];
      const continues = next?.sheet === sheet && next.box.top === box.top + box.rows &&
        next.box.left === box.left &&
        next.box.columns === box.columns;
      if (continues) Object.assign(next.box, { top: box.top, rows: box.rows + next.box.rows });
      return !continues;
    });
    return listSome([...new Set(joined.map(({ sheet, box }) => addressOf(sheet, box)))], 5);
  },

  *compare({ top, left, before, after }) {
    const plain = (content: Content): string => isText(content) ? content.slice(1) : String(content);
    for (const [r, row] of after.entries()) {
      for (const [c, content] of row.entries()) {
        const was = before[r]![c] ?? null;
        if (was === null || content === null || was === content) continue;
        yield { place: cellName(top + r, left + c), before: plain(was), after: plain(content) };
      }
    }
  },

  async restore(snapshot, run, force) {
    const { top, left, before, after } = snapshot;
    // A format that the write only might have disturbed is put back in a rollback, and otherwise left to the user.
    const changedFormats = snapshot.formats.filter(([, , was, became]) => force || was !== became);
    const formats = new Map(changedFormats.map(([r, c, was, became]) => [`${r}:${c}`, { was, became }]));
    const edited: string[] = [];
    await editCells(run, {
      sheet: { id: snapshot.sheetId, name: snapshot.sheet },
      areas: [boxOfSnapshot(snapshot)],
      force: true,
      change(row, column, now) {
        const [r, c] = [row - top, column - left];
        const content = before[r]![c] ?? null;
        if (content === null) return undefined;
        const format = formats.get(`${r}:${c}`);
        // A cell that is still as it was is no conflict: a write whose outcome is unknown may not have landed.
        const contentEdited = ![content, after[r]![c]].includes(contentOf(now));
        const formatEdited = format !== undefined && ![format.was, format.became].includes(now.format);
        if (contentEdited || formatEdited) edited.push(cellName(row, column));
        return { content, format: format?.was ?? now.format };
      },
      approve(sheet) {
        if (force || snapshot.pending || edited.length === 0) return;
        throw new BridgeError(
          "stale_content",
          `${listSome(edited, 10)} on ${
            quote(sheet.name)
          } changed after that write. Restore the later changes ` +
            "first, or pass force to overwrite them.",
        );
      },
    });
  },
};
