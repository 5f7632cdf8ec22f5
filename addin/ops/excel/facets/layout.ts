import { type Box, boxName } from "../../../../src/catalog/excel/address.ts";
import { loadMerges } from "../support/merges.ts";
import { same } from "../support/properties.ts";
import { rangeOf } from "../support/sheets.ts";
import type { Facet } from "../support/states.ts";
import { fromRuns, type Runs, toRuns } from "./formats.ts";

/** Sizes in points, with null for the standard one, which follows the sheet and its contents. */
function sizes(across: boolean): Facet {
  const [size, standard] = across
    ? ["columnWidth", "useStandardWidth"] as const
    : ["rowHeight", "useStandardHeight"] as const;
  return {
    name: across ? "widths" : "heights",
    partsOf: fromRuns,

    *read(sheet, { box }) {
      const [range, options] = [rangeOf(sheet, box!), { format: { [size]: true, [standard]: true } }];
      const lines = across ? range.getColumnProperties(options) : range.getRowProperties(options);
      yield (across ? box!.columns : box!.rows) * 120;
      const found = lines.value.map(({ format }) => format as Record<string, unknown>);
      return {
        [size]: toRuns(found.map((format) => format[standard] && format[size] ? null : format[size])),
      };
    },

    write(sheet, { box }, wanted, now) {
      const current = fromRuns(now[size]);
      let offset = 0;
      for (const [value, count] of wanted[size] as Runs) {
        const lines: Box = across
          ? { top: 0, rows: 1, left: box!.left + offset, columns: count }
          : { left: 0, columns: 1, top: box!.top + offset, rows: count };
        if (current.slice(offset, offset += count).every((each) => each === value)) continue;
        const { format } = rangeOf(sheet, lines);
        if (value === null) format[standard] = true;
        else format[size] = value as number;
      }
    },
  };
}

export const widths = sizes(true);
export const heights = sizes(false);

export const merges: Facet = {
  name: "merges",

  *read(sheet, { box }) {
    const merged = loadMerges(sheet, box!);
    yield;
    return { merged: merged().map(boxName).sort() };
  },

  write(sheet, _, wanted, now) {
    if (same(wanted, now)) return;
    for (const address of now.merged as string[]) sheet.getRange(address).unmerge();
    for (const address of wanted.merged as string[]) sheet.getRange(address).merge();
  },
};
