import { isValidFormat } from "numfmt";
import type { ArgsOf } from "../../../src/catalog/define.ts";
import {
  addressOf,
  type Box,
  boxName,
  cellName,
  intersect,
  isUnbounded,
  SHEET_COLUMNS,
  SHEET_ROWS,
  splitSheet,
} from "../../../src/catalog/excel/address.ts";
import type { formatOperations } from "../../../src/catalog/excel/formats.ts";
import { BridgeError } from "../../../src/protocol/errors.ts";
import { quote } from "../../../src/protocol/text.ts";
import type { Executors } from "../../runtime/run.ts";
import { conditional_format } from "./conditional_format.ts";
import { EDGES, FORMAT_KEYS, formatEdits, NO_FILL } from "./facets/formats.ts";
import { heights, merges, widths } from "./facets/layout.ts";
import { invalid } from "./support/actions.ts";
import { planCells } from "./support/edit_cells.ts";
import { bandsOf } from "./support/gather.ts";
import { cutToUsed, locate, type Place } from "./support/locate.ts";
import { defined, type State, toOfficeName } from "./support/properties.ts";
import { type ExcelRun, rangeOf, sameName } from "./support/sheets.ts";
import { changedKeys } from "./support/state_snapshot.ts";
import { planStates, type StateEdit } from "./support/states.ts";
import { assertWritable } from "./support/write_values.ts";

type Format = Omit<ArgsOf<typeof formatOperations.format_cells>, "range">;

const STYLES: Record<NonNullable<Format["style"]>, Format> = {
  header: { bold: true, font_color: "#FFFFFF", fill_color: "#1F4E78", wrap_text: true },
  total_row: { bold: true, border_top: "thin", border_bottom: "double" },
  input: { font_color: "#0000FF", fill_color: "#FFF2CC" },
  title: { bold: true, font_size: 16 },
  note: { italic: true, font_color: "#595959" },
};

const NUMBER_FORMATS = new Map(Object.entries({
  general: "General",
  integer: "#,##0",
  number: "#,##0.00",
  percent: "0.0%",
  currency: "$#,##0.00",
  date: "yyyy-mm-dd",
  time: "hh:mm",
  text: "@",
}));

const LINES = {
  thin: ["Continuous", "Thin"],
  medium: ["Continuous", "Medium"],
  thick: ["Continuous", "Thick"],
  dashed: ["Dash", "Thin"],
  dotted: ["Dot", "Thin"],
  double: ["Double", "Thick"],
};

export function numberFormatOf(given: string | undefined): string | undefined {
  const code = given && (NUMBER_FORMATS.get(given) ?? given);
  if (code === undefined || isValidFormat(code)) return code;
  throw invalid(
    `${quote(code)} is no number format. Give a code such as 0.00, or ${
      [...NUMBER_FORMATS.keys()].join(", ")
    }.`,
  );
}

/** Areas are split here, as Excel's own separator depends on its language (OfficeDev/office-js#1985). */
async function locateAreas(run: ExcelRun, reference: string, given?: string | number): Promise<Place[]> {
  const places: Place[] = [];
  let sheet = given;
  for (const part of reference.match(/(?:'(?:[^']|'')*'(?=!)|\[(?:\[.*?\]|.)*?\]|[^,;])+/g) ?? []) {
    const place = await locate(run, part.trim(), sheet);
    if (places[0] && !sameName(String(place.sheet), String(places[0].sheet))) {
      throw invalid("The areas must be on one sheet. Name it in the first, or as sheet.");
    }
    places.push(place);
    sheet ??= splitSheet(part).sheet?.trim();
  }
  if (places.length === 0) throw invalid("range holds no area.");
  return places;
}

function cellEdits(box: Box, format: Format): StateEdit[] {
  const { fill_color, underline, indent, border_color: color = "#000000" } = format;
  const values = defined({
    "format/font/bold": format.bold,
    "format/font/italic": format.italic,
    "format/font/underline": underline === undefined ? undefined : underline ? "Single" : "None",
    "format/font/strikethrough": format.strikethrough,
    "format/font/name": format.font_name,
    "format/font/size": format.font_size,
    "format/font/color": format.font_color,
    "format/fill": fill_color && (fill_color[0] === "#" ? { color: fill_color } : NO_FILL),
    "format/horizontalAlignment": toOfficeName(format.horizontal_alignment),
    "format/verticalAlignment": toOfficeName(format.vertical_alignment),
    "format/wrapText": format.wrap_text,
    "format/indentLevel": indent,
    numberFormat: numberFormatOf(format.number_format),
  });
  const keys = new Set(Object.keys(values));
  // Excel changes each of these two along with the other.
  if (indent !== undefined || format.horizontal_alignment) {
    keys.add("format/horizontalAlignment").add("format/indentLevel");
  }
  for (const edge of EDGES) {
    if (format.borders ?? format[`border_${edge}`]) keys.add(`format/borders/${edge}`);
  }
  if (keys.size > 0) assertWritable(box);
  return formatEdits(box, [...keys], (key, row, column) => {
    if (!key.includes("borders")) return values[key];
    const edge = key.split("/")[2] as typeof EDGES[number];
    const inset = {
      top: row - box.top,
      bottom: box.top + box.rows - 1 - row,
      left: column - box.left,
      right: box.left + box.columns - 1 - column,
    };
    const line = (inset[edge] === 0 ? format[`border_${edge}`] : undefined) ?? format.borders;
    return line &&
      (line === "none" ? { style: "None" } : { style: LINES[line][0], weight: LINES[line][1], color });
  });
}

function sizeEdits(
  asked: Box,
  cut: Box | undefined,
  { column_width, row_height, autofit }: Format,
): StateEdit[] {
  const [across, down] = [asked.columns < SHEET_COLUMNS ? asked : cut, asked.rows < SHEET_ROWS ? asked : cut];
  const edits: StateEdit[] = [];
  const to = (key: string, size: number | undefined, count: number): StateEdit["want"] =>
    size === undefined ? undefined : () => ({ [key]: [[size, count]] });
  if (across && (column_width !== undefined || (autofit && autofit !== "rows"))) {
    edits.push({
      facet: widths,
      box: { ...across, top: 0, rows: 1 },
      want: to("columnWidth", column_width, across.columns),
    });
  }
  if (down && (row_height !== undefined || (autofit && autofit !== "columns"))) {
    for (const box of bandsOf({ ...down, left: 0, columns: 1 }, 120)) {
      edits.push({ facet: heights, box, want: to("rowHeight", row_height, box.rows) });
    }
  }
  return edits;
}

export const formatExecutors: Executors<typeof formatOperations, Excel.RequestContext> = {
  conditional_format,

  async format_cells({ range, sheet: given, ...asked }, run) {
    const format: Format = { ...asked.style && STYLES[asked.style], ...asked };
    const { autofit, merge } = format;
    if (Object.keys(asked).length === 0) throw invalid("Give a format to apply, such as bold.");
    if (format.border_color && !Object.keys(format).some((name) => /^border(s|_(?!color))/.test(name))) {
      throw invalid("border_color needs borders, or an edge such as border_top.");
    }
    if (
      (autofit !== "rows" && format.column_width !== undefined ||
        autofit !== "columns" && format.row_height !== undefined) && autofit
    ) {
      throw invalid("Give a size or autofit, not both.");
    }
    const places = await locateAreas(run, range, given);
    const [choice, boxes, edits]: [Place["sheet"], Box[], StateEdit[]] = [places[0]!.sheet, [], []];
    for (const place of places) {
      const { box } = await cutToUsed(run, place);
      edits.push(...box ? cellEdits(box, format) : [], ...sizeEdits(place.box, box, format));
      if (!box) continue;
      if (merge && boxes.some((other) => intersect(other, box))) {
        throw invalid("Areas to merge must not overlap.");
      }
      boxes.push(box);
      if (merge) assertWritable(box);
      // Merging gives every cell the first one's formats.
      if (merge) edits.push(...formatEdits(box, FORMAT_KEYS));
      if (merge !== undefined) {
        run.dependOnEarlierSteps();
        edits.push({ facet: merges, box, want: (): State => ({ merged: merge ? [boxName(box)] : [] }) });
      }
    }
    if (merge) {
      await planCells(run, {
        sheet: choice,
        areas: boxes,
        change(row, column, { type }) {
          if (type === "Empty" || boxes.some(({ top, left }) => top === row && left === column)) {
            return undefined;
          }
          throw new BridgeError(
            "would_overwrite",
            `Merging would drop the value of ${cellName(row, column)}. Clear it first.`,
          );
        },
      });
    }
    const { sheet, snapshots, apply } = await planStates(run, choice, edits);
    await run.checkpoint(snapshots);
    await apply((proxy) => {
      for (const box of autofit ? boxes : []) {
        if (autofit !== "rows") rangeOf(proxy, box).format.autofitColumns();
        if (autofit !== "columns") rangeOf(proxy, box).format.autofitRows();
      }
    });
    return {
      addresses: boxes.map((box) => addressOf(sheet.name, box)),
      changed: [...new Set(snapshots.flatMap(changedKeys))].map((key) => key.replace("format/", "")),
      note: places.some(({ box }) => isUnbounded(box))
        ? "Whole columns and rows are formatted only as far as they are in use."
        : undefined,
    };
  },
};
