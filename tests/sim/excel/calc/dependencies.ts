import type { Place } from "../formula/references.ts";
import { type Area, cellsAddress, overlaps } from "../model/area.ts";
import type { Formula } from "../model/cell.ts";
import type { Sheet } from "../model/sheet.ts";
import { translate } from "./translate.ts";

/** The formulas that read an area. */
interface Readers {
  area: Area;
  formulas: Formula[];
}

interface SheetIndex {
  byAddress: Map<string, Readers>;
  /** Short areas, under each block of rows that they touch. */
  byBlock: Map<number, Readers[]>;
  tall: Readers[];
}

const BLOCK_ROWS = 8;
const MAX_BLOCKS = 8;

/** Finds the formulas that read given cells, without looking at every formula. */
export class Dependencies {
  private readonly sheets = new Map<Sheet, SheetIndex>();
  private readonly indexed = new WeakSet<Formula>();
  private readonly readingAnything: Formula[] = [];

  add(formula: Formula): void {
    if (this.indexed.has(formula)) return;
    this.indexed.add(formula);
    const { precedents, readsAnything } = translate(formula);
    if (readsAnything) this.readingAnything.push(formula);
    for (const place of precedents) this.readersOf(place).formulas.push(formula);
  }

  /** Formulas such as OFFSET, which Excel recalculates after every change. */
  get volatile(): Formula[] {
    return this.readingAnything.filter(isLive);
  }

  dependents({ sheet, area }: Place): Formula[] {
    const index = this.sheets.get(sheet);
    if (!index) return [];
    const nearby = blocksOf(area).flatMap((block) => index.byBlock.get(block) ?? []);
    return [...nearby, ...index.tall].filter((readers) => overlaps(readers.area, area))
      .flatMap(({ formulas }) => formulas).filter(isLive);
  }

  private readersOf({ sheet, area }: Place): Readers {
    const index: SheetIndex = this.sheets.get(sheet) ??
      { byAddress: new Map(), byBlock: new Map(), tall: [] };
    this.sheets.set(sheet, index);
    const address = cellsAddress(area);
    const existing = index.byAddress.get(address);
    if (existing) return existing;

    const readers = { area, formulas: [] };
    index.byAddress.set(address, readers);
    if (area.bottom - area.top > BLOCK_ROWS * MAX_BLOCKS) index.tall.push(readers);
    else {
      for (const block of blocksOf(area)) {
        if (!index.byBlock.get(block)?.push(readers)) index.byBlock.set(block, [readers]);
      }
    }
    return readers;
  }
}

/** Whether the formula is still in its cell. Removed ones are skipped rather than taken out of the index. */
export function isLive(formula: Formula): boolean {
  return formula.sheet.formulas.has(formula);
}

function blocksOf({ top, bottom }: Area): number[] {
  const first = Math.floor(top / BLOCK_ROWS);
  return Array.from({ length: Math.floor(bottom / BLOCK_ROWS) - first + 1 }, (_, offset) => first + offset);
}
