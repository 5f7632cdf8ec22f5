import { isDeepStrictEqual } from "node:util";
import { notImplemented } from "../../protocol/errors.ts";
import type { Place } from "../formula/references.ts";
import { type Area, areaAt, boundingArea, LAST_ROW, mapArea, overlaps, size } from "../model/area.ts";
import type { Book } from "../model/book.ts";
import { CellError, type Formula, hasContent, type Value } from "../model/cell.ts";
import type { Sheet } from "../model/sheet.ts";
import { isBlocked, SPILL_ERROR } from "./arrays.ts";
import { Dependencies, isLive } from "./dependencies.ts";
import { evaluate, type Outcome, SAFE_DEPTH } from "./evaluate.ts";

/** A spill can change what other spills read, so they settle over several passes. */
const MAX_PASSES = 100;

/** Volatile formulas can feed each other, but those that involve RAND never settle. */
const VOLATILE_ROUNDS = 10;

const CIRCULAR: Outcome = { obstacle: "circular references" };

/** Where a formula that belongs to no cell is calculated. */
const SCRATCH_CELL = areaAt(LAST_ROW - 50_000, 16_000);

/** Keeps results current. Work waits until something is read, and touches only formulas whose inputs changed. */
export class Calculator {
  private readonly entered = new Set<Formula>();
  private readonly changes: Place[] = [];
  private readonly blocked = new Set<Formula>();
  private dependencies: Dependencies | undefined;

  constructor(private readonly book: Book) {}

  formulaEntered(formula: Formula): void {
    this.entered.add(formula);
  }

  cellsChanged(sheet: Sheet, area: Area): void {
    this.changes.push({ sheet, area });
  }

  /** Call when cells have moved or references have changed. */
  forgetDependencies(): void {
    this.dependencies = undefined;
  }

  recalculate(): void {
    if (this.entered.size === 0 && this.changes.length === 0) return;
    const dependencies = this.dependencies ??= this.indexFormulas();
    const changes = this.changes.splice(0);
    const entered = [...this.entered].filter(isLive);
    this.entered.clear();
    for (const formula of entered) dependencies.add(formula);
    // In manual mode Excel calculates a formula when it is entered, and nothing else.
    if (this.book.calculationMode === "manual") return this.settle(entered, () => []);

    const dependents = (place: Place) => dependencies.dependents(place);
    this.settle(
      [...entered, ...changes.flatMap(dependents), ...[...this.blocked].filter(isLive)],
      dependents,
    );
    // Most edits leave volatile results as they were, and then what depends on them is spared.
    for (let round = 0; changes.length > 0 && round < VOLATILE_ROUNDS; round++) {
      const outdated = [...evaluate(this.book, dependencies.volatile)].filter((result) =>
        !isCurrent(...result)
      );
      if (outdated.length === 0) break;
      this.settle(outdated.map(([formula]) => formula), dependents);
    }
  }

  /** The result of a formula that is in no cell, such as a defined name's. */
  calculate(text: string, sheet: Sheet): Value[][] {
    this.recalculate();
    const formula: Formula = { sheet, area: SCRATCH_CELL, text, kind: "dynamic" };
    const outcome = evaluate(this.book, [formula]).get(formula)!;
    if ("obstacle" in outcome) throw notImplemented(outcome.obstacle);
    return outcome.values;
  }

  /** Calculates `stale` and all that depends on it. */
  private settle(stale: Formula[], dependents: (place: Place) => Formula[]): void {
    for (let pass = 1; stale.length > 0; pass++) {
      const { order, longCycles } = precedentsFirst(stale, dependents);
      const calculable = pass > MAX_PASSES ? [] : order.filter((formula) => !longCycles.has(formula));
      const outcomes = evaluate(this.book, calculable);
      const spills: Array<{ formula: Formula; area: Area }> = [];
      for (const formula of order) {
        const outcome = outcomes.get(formula) ?? CIRCULAR;
        // IFERROR must not turn a missing result into a made-up one.
        if ("obstacle" in outcome) {
          for (const dependent of dependents(formula)) outcomes.set(dependent, outcome);
        }
        const area = this.store(formula, outcome);
        if (formula.kind === "dynamic" && size(area) > 1 && pass <= MAX_PASSES) {
          spills.push({ formula, area });
        }
      }
      stale = spills.flatMap(({ formula, area }) =>
        dependents({ sheet: formula.sheet, area }).filter((reader) => reader !== formula)
      );
    }
  }

  private indexFormulas(): Dependencies {
    const dependencies = new Dependencies();
    for (const formula of this.book.sheets.flatMap((sheet) => [...sheet.formulas])) {
      dependencies.add(formula);
      if (isBlocked(formula)) this.blocked.add(formula);
    }
    return dependencies;
  }

  /** Returns the area that covers the formula's old and new cells. */
  private store(formula: Formula, outcome: Outcome): Area {
    const { sheet, area: before } = formula;
    const { top, left } = before;
    let values = "values" in outcome ? outcome.values : [];
    formula.uncalculable = "obstacle" in outcome ? outcome.obstacle : undefined;
    if (formula.kind === "dynamic") {
      sheet.forEachCell(before, (cell, row, column) => {
        if (cell.formula === formula) sheet.put(row, column, { value: null });
      });
      const wanted = areaAt(top, left, values.length || 1, values[0]?.length);
      const fits = size(wanted) === 1 || canSpill(sheet, wanted);
      formula.area = fits ? wanted : areaAt(top, left);
      if (!fits) values = [[new CellError(SPILL_ERROR)]];
    }
    mapArea(formula.area, (row, column) => {
      sheet.put(row, column, { value: values[row - top]?.[column - left] ?? null, formula });
    });
    if (isBlocked(formula)) this.blocked.add(formula);
    else this.blocked.delete(formula);
    return boundingArea(before, formula.area);
  }
}

function isCurrent({ sheet, area, uncalculable }: Formula, outcome: Outcome): boolean {
  if ("obstacle" in outcome) return uncalculable !== undefined;
  return isDeepStrictEqual(outcome.values, mapArea(area, (row, column) => sheet.cell(row, column)?.value));
}

// Assumed: as in the grid, other contents, merged cells and tables all block a spill.
function canSpill(sheet: Sheet, area: Area): boolean {
  let isFree = true;
  sheet.forEachCell(area, (cell) => isFree &&= !hasContent(cell));
  const fixtures = [...sheet.merges, ...sheet.tables.map((table) => table.area)];
  return isFree && !fixtures.some((fixture) => overlaps(fixture, area));
}

/** `seeds` and all that depends on them. Cycles too long for the engine's stack are reported to be cut. */
function precedentsFirst(seeds: Formula[], dependents: (formula: Formula) => Formula[]) {
  const finished: Formula[] = [];
  const longCycles = new Set<Formula>();
  /** A formula's depth while it is on the path, and -1 afterwards. */
  const depths = new Map<Formula, number>();
  const path: Array<{ formula?: Formula; pending: Formula[] }> = [{ pending: [...seeds] }];
  while (path.length > 0) {
    const step = path.at(-1)!;
    const next = step.pending.pop();
    const depth = next && depths.get(next);
    if (!next) {
      path.pop();
      if (step.formula) depths.set(step.formula, -1);
      if (step.formula) finished.push(step.formula);
    } else if (depth === undefined) {
      depths.set(next, path.length);
      path.push({ formula: next, pending: dependents(next) });
    } else if (depth >= 0 && path.length - depth > SAFE_DEPTH) longCycles.add(next);
  }
  return { order: finished.reverse(), longCycles };
}
