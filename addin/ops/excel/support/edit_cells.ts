import { addressOf, type Box } from "../../../../src/catalog/excel/address.ts";
import { BridgeError } from "../../../../src/protocol/errors.ts";
import { quote } from "../../../../src/protocol/text.ts";
import { supports } from "../../../runtime/capabilities.ts";
import { hostCodeOf } from "../../../runtime/office_errors.ts";
import { CHUNK_BYTES, type Snapshot } from "../../../runtime/run.ts";
import { type Content, contentOf, isFormula, type Reported } from "./content.ts";
import { Irreplaceable } from "./irreplaceable.ts";
import { type Band, BYTES_PER_CELL, readBands } from "./read_cells.ts";
import { type ExcelRun, readFromSheet, type Sheet, type SheetChoice } from "./sheets.ts";
import { type Block, boxOfSnapshot, TEXT_FORMAT, writeBlock } from "./write_block.ts";

export interface Change {
  content: Content;
  format?: string;
}

export interface CellEdit {
  sheet: SheetChoice;
  /** Every cell to change lies in one of these. */
  areas: Box[];
  /** What the cell should become; undefined leaves it alone. */
  change(row: number, column: number, now: Reported, sheet: Sheet): Change | undefined;
  /** Called once every cell has been seen, before anything is stored or written. It may throw. */
  approve?(sheet: Sheet): void;
  /** Replace what cannot be restored exactly. */
  force?: boolean;
  /** Further snapshots for the same checkpoint. */
  alongside?: Snapshot[];
  /** Hears of each changed cell as Excel reports it afterwards. */
  written?(row: number, column: number, cell: Reported, sheet: Sheet): void;
}

/** What one more write in a request costs, where rows or cells must be written singly. */
const BYTES_PER_REQUEST_ITEM = 700;

function weigh(content: Content): number {
  if (typeof content !== "string") return 40;
  // Text comes back twice, as formula and as value. Outside plain ASCII a character can take six bytes.
  return content.length * (/^[ !#-[\]-~]*$/.test(content) ? 2 : 12);
}

/** Whether writing can disturb the format: Text is lifted for a moment, and Excel picks one for some formulas. */
function formatAtRisk(format: string, content: Content): boolean {
  return format === TEXT_FORMAT || (format === "General" && isFormula(content));
}

/** Cuts a band's changes into blocks that each fit a round trip, forwards or backwards. */
function planBlocks(band: Band, edit: CellEdit, sheet: Sheet, irreplaceable: Irreplaceable): Block[] {
  const { box, range, cells } = band;
  // A write across rows that a filter hides lands in the wrong rows (OfficeDev/office-js#224).
  const unit = range.rowHidden === false ? "block" : range.columnHidden === false ? "row" : "cell";
  const itemsPerRow = { block: 0, row: 1, cell: box.columns }[unit];
  const blocks: Block[] = [];
  for (const [r, row] of cells.entries()) {
    const top = box.top + r;
    const changes = row.map((cell, c) => edit.change(top, box.left + c, cell, sheet));
    const before = row.map((cell, c) => changes[c] ? contentOf(cell) : null);
    const bytes = row.reduce(
      (sum, cell, c) =>
        sum + BYTES_PER_CELL + Math.max(weigh(contentOf(cell)), weigh(changes[c]?.content ?? "")),
      itemsPerRow * BYTES_PER_REQUEST_ITEM,
    );
    if ((blocks.at(-1)?.bytes ?? Infinity) + bytes > CHUNK_BYTES) {
      const place = { sheetId: sheet.id, sheet: sheet.name, top, left: box.left };
      blocks.push({
        snapshot: { kind: "cells", ...place, before: [], after: [], formats: [] },
        formats: [],
        unit,
        bytes: 0,
      });
    }
    const block = blocks.at(-1)!;
    const { snapshot } = block;
    for (const [c, change] of changes.entries()) {
      if (!change) continue;
      if (!edit.force) irreplaceable.consider(band, r, c);
      const { format } = row[c]!;
      const wanted = change.format ?? format;
      if (wanted !== format || formatAtRisk(format, change.content)) {
        snapshot.formats.push([top - snapshot.top, c, format, wanted]);
      }
    }
    block.bytes += bytes;
    block.formats.push(row.map(({ format }) => format));
    snapshot.before.push(before);
    snapshot.after.push(changes.map((change) => change?.content ?? null));
  }
  return blocks;
}

function explainRefusal(error: unknown, sheet: Sheet, { snapshot }: Block): unknown {
  const hostCode = hostCodeOf(error);
  const address = addressOf(sheet.name, boxOfSnapshot(snapshot));
  if (hostCode === "AccessDenied" && sheet.protected) {
    const message = `The sheet is protected, and ${address} has locked cells. Ask the user to unprotect it.`;
    return new BridgeError("host_operation", message, { hostCode });
  }
  const formulas = snapshot.after.flat().filter(isFormula);
  if (hostCode !== "InvalidArgument" || formulas.length === 0) return error;
  return new BridgeError(
    "invalid_argument",
    `Excel refused ${
      formulas.length === 1 ? `the formula ${quote(formulas[0]!)}` : "a formula"
    } for ${address}. ` +
      "Formulas use English syntax; check brackets, quotes and names.",
    { hostCode },
  );
}

/** Reads the cells that an edit replaces. */
export async function planCells(run: ExcelRun, edit: CellEdit): Promise<[Sheet, Block[]]> {
  const properties = [
    "formulas",
    "rowHidden",
    "columnHidden",
    ...supports("excel_array_formulas") ? ["savedAsArray"] : [],
  ];
  const rows = edit.areas.reduce((sum, { rows }) => sum + rows, 0);
  const [sheet, bands] = await readFromSheet(run, edit.sheet, async (proxy, flush) => {
    const bands: Band[] = [];
    let done = 0;
    if (rows === 0) await flush();
    for (const area of edit.areas) {
      for await (const band of readBands(proxy, flush, area, properties)) {
        bands.push(band);
        if ((done += band.box.rows) < rows) run.progress(done, 2 * rows);
      }
    }
    return bands;
  });
  const irreplaceable = new Irreplaceable(sheet);
  const blocks = bands.splice(0).flatMap((band) => planBlocks(band, edit, sheet, irreplaceable));
  edit.approve?.(sheet);
  await irreplaceable.assertNone(run);
  return [sheet, blocks];
}

/** The one way cells are written, restores included: read, checkpoint, write, and read back. */
export async function editCells(run: ExcelRun, edit: CellEdit): Promise<Sheet> {
  const [sheet, blocks] = await planCells(run, edit);
  await run.checkpoint([...edit.alongside ?? [], ...blocks.map(({ snapshot }) => snapshot)]);
  const rows = edit.areas.reduce((sum, { rows }) => sum + rows, 0);
  let done = rows;
  for (const block of blocks) {
    await writeBlock(run, sheet, block, edit.written).catch((error) =>
      Promise.reject(explainRefusal(error, sheet, block))
    );
    run.progress(done += block.formats.length, 2 * rows);
  }
  return sheet;
}
