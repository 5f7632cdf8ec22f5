import { cellName } from "../../../../src/catalog/excel/address.ts";
import { BridgeError } from "../../../../src/protocol/errors.ts";
import { quote } from "../../../../src/protocol/text.ts";
import { supports } from "../../../runtime/capabilities.ts";
import { contentOf, isFormula } from "./content.ts";
import type { Band } from "./read_cells.ts";
import type { ExcelRun, Sheet } from "./sheets.ts";

/** Finds, among the cells that a write replaces, those that no checkpoint could put back exactly. */
export class Irreplaceable {
  readonly #sheet: Sheet;
  /** For each formula that may be a legacy array, one of its cells. */
  readonly #suspects = new Map<string, [row: number, column: number]>();

  constructor(sheet: Sheet) {
    this.#sheet = sheet;
  }

  consider({ box, range, cells }: Band, r: number, c: number): void {
    const cell = cells[r]![c]!;
    const content = contentOf(cell);
    if (!isFormula(content)) {
      if (cell.type === "RichValue") {
        throw this.#refusal(box.top + r, box.left + c, "a linked data type or picture");
      }
      return;
    }
    // Every cell of a legacy array reports the same formula. So does a table's column, which cannot hold one.
    const repeated = [cells[r]![c + 1], cells[r + 1]?.[c]].some((next) => next?.formula === content);
    if (!repeated || /\[@|\[#This Row\]/i.test(content) || this.#suspects.has(content)) return;
    if (supports("excel_array_formulas") && range.savedAsArray === false) return;
    this.#suspects.set(content, [box.top + r, box.left + c]);
  }

  /** Costs a round trip only if there are suspects. */
  async assertNone(run: ExcelRun): Promise<void> {
    let arrays = [...this.#suspects.values()];
    if (arrays.length > 0 && supports("excel_array_formulas")) {
      const asked = arrays.map(([row, column]) =>
        this.#sheet.proxy.getRangeByIndexes(row, column, 1, 1).load("savedAsArray")
      );
      await run.flush();
      arrays = arrays.filter((_, index) => asked[index]!.savedAsArray);
    }
    if (arrays[0]) throw this.#refusal(...arrays[0], "what may be a legacy array formula");
  }

  #refusal(row: number, column: number, what: string): BridgeError {
    return new BridgeError(
      "unsupported",
      `${cellName(row, column)} on ${quote(this.#sheet.name)} holds ${what}, which Office cannot put back ` +
        "exactly. Pass force to replace it all the same.",
    );
  }
}
