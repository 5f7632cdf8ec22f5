import { cellName } from "../../../../src/catalog/excel/address.ts";
import { BridgeError } from "../../../../src/protocol/errors.ts";
import { quote } from "../../../../src/protocol/text.ts";
import { supports } from "../../../runtime/capabilities.ts";
import { contentOf, isFormula } from "./content.ts";
import { gather, type Reading } from "./gather.ts";
import type { Band } from "./read_cells.ts";
import type { ExcelRun, Sheet } from "./sheets.ts";

type Cell = [row: number, column: number];

const RICH_VALUE = "a linked data type or picture";
const LEGACY_ARRAY = "what may be a legacy array formula";
const BYTES_PER_QUESTION = 700;

/** Finds, among the cells that a write replaces or copies, those that could not be written again exactly. */
export class Irreplaceable {
  readonly #sheet: Sheet;
  /** For each formula that may be a legacy array, one of its cells. */
  readonly #arrays = new Map<string, Cell>();
  /** Data types and pictures can read as the error #VALUE! (`basicValue` in the typings). */
  readonly #valueErrors: Cell[] = [];

  constructor(sheet: Sheet) {
    this.#sheet = sheet;
  }

  consider({ box, range, cells }: Band, r: number, c: number): void {
    const cell = cells[r]![c]!;
    const content = contentOf(cell);
    if (!isFormula(content)) {
      if (cell.type === "RichValue") throw this.#refusal([box.top + r, box.left + c], RICH_VALUE);
      if (
        content !== "" && cell.type === "Error" && cell.value === "#VALUE!" && supports("excel_data_types")
      ) {
        this.#valueErrors.push([box.top + r, box.left + c]);
      }
      return;
    }
    // Every cell of a legacy array reports the same formula. So does a table's column, which cannot hold one.
    const repeated = [cells[r]![c + 1], cells[r + 1]?.[c]].some((next) => next?.formula === content);
    if (!repeated || /\[@|\[#This Row\]/i.test(content) || this.#arrays.has(content)) return;
    if (!supports("excel_array_formulas")) throw this.#refusal([box.top + r, box.left + c], LEGACY_ARRAY);
    if (range.savedAsArray !== false) this.#arrays.set(content, [box.top + r, box.left + c]);
  }

  /** Costs a round trip only if there are suspects. */
  async assertNone(run: ExcelRun): Promise<void> {
    await gather((bytes) => run.flush(bytes), [
      ...[...this.#arrays.values()].map((cell) => this.#assertNoArray(cell)),
      ...this.#valueErrors.map((cell) => this.#assertPlainError(cell)),
    ]);
  }

  *#assertNoArray(cell: Cell): Reading<void> {
    const range = this.#sheet.proxy.getRangeByIndexes(...cell, 1, 1).load("savedAsArray");
    yield BYTES_PER_QUESTION;
    if (range.savedAsArray) throw this.#refusal(cell, LEGACY_ARRAY);
  }

  *#assertPlainError(cell: Cell): Reading<void> {
    const range = this.#sheet.proxy.getRangeByIndexes(...cell, 1, 1).load("valuesAsJson");
    yield BYTES_PER_QUESTION;
    if (range.valuesAsJson[0]![0]!.type !== "Error") throw this.#refusal(cell, RICH_VALUE);
  }

  #refusal(cell: Cell, what: string): BridgeError {
    return new BridgeError(
      "unsupported",
      `${cellName(...cell)} on ${quote(this.#sheet.name)} holds ${what}, which Office cannot write again ` +
        "exactly. Pass force to go on all the same.",
    );
  }
}
