import type { Box } from "../../../../src/catalog/excel/address.ts";
import { bandsOf, mapBox } from "../support/gather.ts";
import { cleaned, holderOf, same, type State } from "../support/properties.ts";
import { rangeOf } from "../support/sheets.ts";
import { type Facet, type StateEdit, withAsides } from "../support/states.ts";

/** A list in which equal neighbours are stored once. */
export type Runs = [value: unknown, count: number][];

export function toRuns(values: unknown[]): Runs {
  const runs: Runs = [];
  for (const value of values) {
    const last = runs.at(-1);
    if (last && same(last[0], value)) last[1]++;
    else runs.push([value, 1]);
  }
  return runs;
}

export function fromRuns(runs: unknown): unknown[] {
  return (runs as Runs).flatMap(([value, count]) => Array(count).fill(value));
}

export const EDGES = ["top", "bottom", "left", "right"] as const;

/** Paths into a cell's properties, but for `numberFormat`, which is the range's. */
export const FORMAT_KEYS = [
  "style",
  ...[
    ..."bold italic underline strikethrough subscript superscript name size color".split(" ").map((name) =>
      `font/${name}`
    ),
    ...EDGES.map((edge) => `borders/${edge}`),
    ..."fill horizontalAlignment verticalAlignment wrapText indentLevel textOrientation shrinkToFit".split(
      " ",
    ),
    "protection/locked",
    "protection/formulaHidden",
  ].map((path) => `format/${path}`),
  "numberFormat",
];

export const NO_FILL = { pattern: "None" };

function bytesPerCell(keys: string[]): number {
  return keys.reduce((sum, key) => sum + (/fill|borders/.test(key) ? 130 : 40), 80);
}

function loadOptions(keys: string[]): State {
  const options: State = {};
  for (const key of keys) {
    const [holder, name] = holderOf(options, key.replace(/(borders).*/, "$1"));
    holder[name] = name === "borders"
      ? { style: true, weight: true, color: true }
      : name !== "fill" || { color: true, pattern: true, patternColor: true, tintAndShade: true };
  }
  return options;
}

/** A cell's property in a form that can be set again. */
function settable(cell: Excel.CellProperties, key: string): unknown {
  const [holder, name] = holderOf(cell, key);
  if (name === "fill") {
    // No fill reads as white, and shows only in having no tint (OfficeDev/office-js#4900).
    const { color, pattern, patternColor, tintAndShade = null } = holder.fill as Excel.CellPropertiesFill;
    if (pattern === "None" || !color || (!pattern && color === "#FFFFFF" && tintAndShade === null)) {
      return NO_FILL;
    }
    return !pattern || pattern === "Solid" ? { color } : { color, pattern, patternColor };
  }
  if (!key.includes("borders")) return cleaned(holder[name]) ?? null;
  // Giving a colour to a missing border would draw it (OfficeDev/office-js#2349).
  const { style = "None", weight, color } = (holder[name] ?? {}) as Excel.CellBorder;
  return style === "None" ? { style } : { style, weight, color };
}

export const formats: Facet = {
  name: "formats",
  partsOf: fromRuns,

  *read(sheet, { box }, keys) {
    const range = rangeOf(sheet, box!).load(
      keys.includes("numberFormat") ? "rowHidden,numberFormat" : "rowHidden",
    );
    const ofCells = keys.filter((key) => key !== "numberFormat");
    const cells = ofCells.length > 0 ? range.getCellProperties(loadOptions(ofCells)) : undefined;
    yield box!.rows * box!.columns * bytesPerCell(keys);
    const state = Object.fromEntries(keys.map((key) => [
      key,
      toRuns(
        key === "numberFormat"
          ? range.numberFormat.flat()
          : cells!.value.flat().map((cell) => settable(cell, key)),
      ),
    ]));
    return withAsides(state, { someHidden: range.rowHidden !== false });
  },

  write(sheet, target, wanted, now) {
    const box = target.box!;
    const lists = Object.keys(wanted).map((key) => ({
      key,
      to: fromRuns(wanted[key]),
      from: fromRuns(now[key]),
    }));
    const changes = mapBox({ ...box, top: 0, left: 0 }, (r, c) => {
      const [index, change]: [number, State] = [r * box.columns + c, {}];
      for (const { key, to, from } of lists) {
        // A named style comes first, and resets the rest.
        if (to[index] === null || (!change.style && same(to[index], from[index]))) continue;
        const [holder, name] = holderOf(change, key);
        holder[name] = to[index];
      }
      // These two are one setting, so turning off the other could undo the one.
      const { font } = (change.format ?? {}) as Excel.CellPropertiesFormat;
      if (font?.subscript) delete font.superscript;
      else if (font?.superscript) delete font.subscript;
      return change;
    });
    // A write across rows that a filter hides lands in the wrong rows (OfficeDev/office-js#224).
    for (const [r, rows] of (now.someHidden ? changes.map((row) => [row]) : [changes]).entries()) {
      const range = (): Excel.Range => rangeOf(sheet, { ...box, top: box.top + r, rows: rows.length });
      const has = (key: string): boolean => rows.some((row) => row.some((change) => key in change));
      const each = <Item>(item: (change: State) => Item): Item[][] => rows.map((row) => row.map(item));
      if (has("style")) range().setCellProperties(each(({ style }) => ({ style: style as string })));
      if (has("format")) range().setCellProperties(each(({ format }) => ({ format: format as object })));
      if (has("numberFormat")) range().numberFormat = each(({ numberFormat }) => numberFormat ?? null);
    }
  },
};

/** Edits of a box's formats, a band each. `value` gives a cell's new property, or undefined to leave it. */
export function formatEdits(
  whole: Box,
  keys: string[],
  value?: (key: string, row: number, column: number) => unknown,
): StateEdit[] {
  return (keys.length > 0 ? bandsOf(whole, bytesPerCell(keys), 200) : []).map((box) => ({
    facet: formats,
    box,
    keys,
    want: value && ((now) =>
      Object.fromEntries(keys.map((key) => {
        const current = fromRuns(now[key]);
        const values = mapBox(box, (row, column) => value(key, row, column)).flat();
        return [key, toRuns(values.map((each, index) => each ?? current[index]))];
      }))),
  }));
}
