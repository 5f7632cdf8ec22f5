import { loadPaths, same, setPaths } from "../support/properties.ts";
import { rangeOf } from "../support/sheets.ts";
import type { Facet } from "../support/states.ts";

const VALIDATION_PATHS = ["rule", "ignoreBlanks", "prompt", "errorAlert"];

export const validation: Facet = {
  name: "validation",

  *read(sheet, { box }) {
    const paths = loadPaths(rangeOf(sheet, box!).dataValidation, ["type", ...VALIDATION_PATHS]);
    yield;
    return paths();
  },

  write(sheet, { box }, wanted, now) {
    if (same(wanted, now)) return;
    const { dataValidation } = rangeOf(sheet, box!);
    dataValidation.clear();
    if (wanted.type !== "None") setPaths(dataValidation, VALIDATION_PATHS, wanted);
    // A cell can show a prompt without having a rule.
    else if ((wanted.prompt as Excel.DataValidationPrompt | null)?.message) {
      setPaths(dataValidation, ["prompt"], wanted);
    }
  },
};
