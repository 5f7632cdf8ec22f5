// @ts-types="@types/papaparse"
import Papa from "papaparse";
import { cellName, isUnbounded } from "../../../src/catalog/excel/address.ts";
import type { cellOperations } from "../../../src/catalog/excel/cells.ts";
import { BridgeError } from "../../../src/protocol/errors.ts";
import { LIMITS } from "../../../src/protocol/limits.ts";
import { quote } from "../../../src/protocol/text.ts";
import type { Executors } from "../../runtime/run.ts";
import { assertFormulaAllowed, copier } from "./support/formulas.ts";
import { locate, locateCell } from "./support/locate.ts";
import { readPage } from "./support/read_page.ts";
import { assertWritable, writeValues } from "./support/write_values.ts";

export const cellExecutors: Executors<typeof cellOperations, Excel.RequestContext> = {
  async get_cell({ sheet, cell }, run) {
    const { values } = await readPage(run, await locateCell(run, cell, sheet), { cells: 1, detailed: false });
    return values[0]![0] ?? null;
  },

  async set_cell({ sheet, cell, value, ...options }, run) {
    await writeValues(run, await locateCell(run, cell, sheet), [[value]], {
      ...options,
      allow_overwrite: true,
    });
  },

  async read_range({ range, sheet, mode, cursor, max_cells: cells = LIMITS.cellsPerRead }, run) {
    const data = await readPage(run, await locate(run, range, sheet), {
      cursor,
      cells,
      detailed: mode === "detailed",
    });
    if (mode !== "csv") return data;
    return { ...data, csv: Papa.unparse(data.values, { newline: "\n", escapeFormulae: /^[=+\-@\t\r]/ }) };
  },

  async write_cells({ start_cell, sheet, values, ...options }, run) {
    return writeValues(run, await locateCell(run, start_cell, sheet), values, options);
  },

  async fill_formula({ range, sheet, formula, ...options }, run) {
    assertFormulaAllowed(formula, options.allow_external);
    const place = await locate(run, range, sheet);
    const { top, left, rows, columns } = place.box;
    if (isUnbounded(place.box)) {
      throw new BridgeError(
        "invalid_argument",
        `${quote(range)} has no end. Give its last cell, as in C2:C99.`,
      );
    }
    assertWritable(place.box);
    const copyTo = copier(formula, cellName(top, left));
    const formulas = Array.from(
      { length: rows },
      (_, r) => Array.from({ length: columns }, (_, c) => copyTo(cellName(top + r, left + c))),
    );
    // The copies differ from the checked formula only in their references.
    return writeValues(run, place, formulas, { ...options, allow_external: true });
  },
};
