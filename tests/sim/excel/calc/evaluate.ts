import type { Model } from "@ironcalc/wasm";
import type { Place } from "../formula/references.ts";
import {
  type Area,
  areaAt,
  cellAddress,
  cellsAddress,
  height,
  mapArea,
  size,
  WHOLE_SHEET,
  width,
} from "../model/area.ts";
import type { Book } from "../model/book.ts";
import { type Cell, CellError, type Formula, type Value } from "../model/cell.ts";
import type { Sheet } from "../model/sheet.ts";
import { SPILL_ERROR } from "./arrays.ts";
import { withModel } from "./ironcalc.ts";
import { engineAddress, translate, type Translation } from "./translate.ts";

/** The values that a formula wants to fill its cells with, or what the simulator lacks to find them. */
export type Outcome = { values: Value[][] } | { obstacle: string };

/** IronCalc recurses into precedents on a small stack; it is led through longer chains in steps of this many. */
export const SAFE_DEPTH = 50;

// The results of IronCalc's `getCellType`, which are those of Excel's TYPE.
const [NUMBER, BOOLEAN, ERROR] = [1, 4, 16];

const ENGINE_FAILURES: Record<string, string> = {
  "#CIRC!": "circular references",
  "#ERROR!": "this formula's syntax or arguments",
  "#N/IMPL!": "this use of a function",
};

/** Calculates `formulas`, given with precedents first, from the current values of all other cells. */
export function evaluate(book: Book, formulas: Formula[]): Map<Formula, Outcome> {
  if (formulas.length === 0) return new Map();
  return withModel((model) => new Evaluation(model, book, formulas).run());
}

/**
 * IronCalc only hands numbers out rounded for display, but joins them to text exactly. So each sheet with
 * formulas has a mirror, whose cells are `=Sheet!A1&""`. Sheet 0, calculated first, sets the order.
 */
class Evaluation {
  private readonly indexes = new Map<Sheet, number>();
  private readonly mirrors = new Map<Sheet, number>();
  private readonly outcomes = new Map<Formula, Outcome>();
  private readonly calculating: Set<Formula>;
  private readonly loadedCells = new Set<Cell>();
  /** For each area that has been loaded, the obstacle of any input in it. */
  private readonly loadedAreas = new Map<string, string | undefined>();

  constructor(private readonly model: Model, private readonly book: Book, formulas: Formula[]) {
    this.calculating = new Set(formulas);
    let count = 0;
    const addSheet = (name: string) => {
      model.newSheet();
      model.renameSheet(++count, name);
      return count;
    };
    model.renameSheet(0, "~order~");
    for (const sheet of book.sheets) this.indexes.set(sheet, addSheet(sheet.name));
    for (const sheet of new Set(formulas.map(({ sheet }) => sheet))) {
      this.mirrors.set(sheet, addSheet(`~mirror ${count}~`));
    }
  }

  run(): Map<Formula, Outcome> {
    const entered: Formula[] = [];
    for (const formula of this.calculating) {
      const translation = translate(formula);
      const obstacle = translation.obstacle ?? this.loadPrecedents(translation);
      if (obstacle) this.outcomes.set(formula, { obstacle });
      else this.enter(formula, translation.text, entered.push(formula));
    }
    this.model.evaluate();

    const results = entered.map((formula) => ({ formula, area: this.resultArea(formula) }));
    const arrays = results.filter(({ area }) => size(area) > 1);
    for (const { formula, area } of arrays) this.mirror(formula.sheet, area);
    if (arrays.length > 0) this.model.evaluate();
    for (const { formula, area } of results) this.outcomes.set(formula, this.outcome(formula, area));
    return this.outcomes;
  }

  private loadPrecedents({ precedents, readsAnything }: Translation): string | undefined {
    const places = readsAnything
      ? this.book.sheets.map((sheet) => ({ sheet, area: WHOLE_SHEET }))
      : precedents;
    return places.map((place) => this.load(place)).find((obstacle) => obstacle !== undefined);
  }

  private load({ sheet, area }: Place): string | undefined {
    const index = this.indexes.get(sheet)!;
    const key = `${index} ${cellsAddress(area)}`;
    if (this.loadedAreas.has(key)) return this.loadedAreas.get(key);
    let obstacle: string | undefined;
    sheet.forEachCell(area, (cell, row, column) => {
      if (cell.formula && this.calculating.has(cell.formula)) return;
      obstacle ??= cell.formula?.uncalculable;
      if (cell.value === null || this.loadedCells.has(cell)) return;
      this.loadedCells.add(cell);
      this.model.setUserInput(index, row + 1, column + 1, asEngineInput(cell.value));
    });
    this.loadedAreas.set(key, obstacle);
    return obstacle;
  }

  private enter({ sheet, area, kind }: Formula, text: string, position: number): void {
    const { model } = this;
    const at = [this.indexes.get(sheet)!, area.top + 1, area.left + 1] as const;
    if (kind === "legacyArray") model.setUserArrayFormula(...at, width(area), height(area), `=${text}`);
    else model.setUserInput(...at, `=${text}`);
    this.mirror(sheet, areaAt(area.top, area.left));
    if (position % SAFE_DEPTH === 0) {
      const address = engineAddress(sheet.name, cellAddress(area.top, area.left));
      model.setUserInput(0, position / SAFE_DEPTH, 1, `=${address}`);
    }
  }

  private mirror(sheet: Sheet, area: Area): void {
    mapArea(area, (row, column) => {
      const source = engineAddress(sheet.name, cellAddress(row, column));
      this.model.setUserInput(this.mirrors.get(sheet)!, row + 1, column + 1, `=${source}&""`);
    });
  }

  private resultArea({ sheet, area, kind }: Formula): Area {
    if (kind === "legacyArray") return area;
    const structure = this.model.getCellArrayStructure(this.indexes.get(sheet)!, area.top + 1, area.left + 1);
    const [columns, rows] = typeof structure === "object" && "DynamicAnchor" in structure
      ? structure.DynamicAnchor
      : [1, 1];
    return areaAt(area.top, area.left, rows, columns);
  }

  private outcome({ sheet, kind }: Formula, area: Area): Outcome {
    const values = mapArea(area, (row, column) => this.read(sheet, row, column));
    const errors = values.flat().filter((value) => value instanceof CellError);
    const failure = errors.map(({ code }) => ENGINE_FAILURES[code]).find(Boolean);
    if (failure) return { obstacle: failure };
    const wantsToSpill = size(area) > 1 || errors.some(({ code }) => code === SPILL_ERROR);
    return kind === "plain" && wantsToSpill ? { obstacle: "implicit intersection of an array" } : { values };
  }

  private read(sheet: Sheet, row: number, column: number): Value {
    const type = this.model.getCellType(this.indexes.get(sheet)!, row + 1, column + 1);
    const text = this.model.getFormattedCellValue(this.mirrors.get(sheet)!, row + 1, column + 1);
    if (type === NUMBER) return Number(text) || 0;
    if (type === BOOLEAN) return text === "TRUE";
    return type === ERROR ? new CellError(text) : text;
  }
}

function asEngineInput(value: NonNullable<Value>): string {
  if (value instanceof CellError) return value.code;
  return typeof value === "string" ? `'${value}` : String(value);
}
