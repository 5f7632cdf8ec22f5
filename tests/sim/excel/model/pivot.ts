import { RELATIONSHIPS_NAMESPACE } from "../../ooxml/package.ts";
import { addChild, attribute, child, children, type Element, escapeXml, parseXml } from "../../ooxml/xml.ts";
import { notImplemented } from "../../protocol/errors.ts";
import { capitalized } from "../api/host_object.ts";
import type { Place } from "../formula/references.ts";
import { type Area, areaAt, cellsAddress, mapArea, parseArea } from "./area.ts";
import type { Value } from "./cell.ts";
import { displayText, valueAt } from "./display.ts";
import { enter, setNumberFormat } from "./editing.ts";
import { WORKBOOK_ORDER } from "./names.ts";
import { addPart, SPREADSHEET_TYPE } from "./parts.ts";
import { drop, ensureChild, linkTo } from "./sections.ts";
import type { Sheet } from "./sheet.ts";
import { SPREADSHEET_NAMESPACE } from "./styles.ts";

export interface DataField {
  field: number;
  summarizeBy: string;
  numberFormat?: string;
}

const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);
const SUMMARIES: Record<string, (numbers: number[], filled: number) => number> = {
  Sum: sum,
  Count: (_, filled) => filled,
  Average: (numbers) => sum(numbers) / numbers.length,
  Max: (numbers) => numbers.reduce((a, b) => Math.max(a, b)),
  Min: (numbers) => numbers.reduce((a, b) => Math.min(a, b)),
};

export function pivotArea(sheet: Sheet, path: string): Area {
  return parseArea(attribute(child(sheet.book.contents.xml(path), "location"), "ref"));
}

/** Empties a pivot table's cells, and those of its filters above. */
export function erasePivot(sheet: Sheet, path: string): void {
  const area = pivotArea(sheet, path);
  const filters = children(child(sheet.book.contents.xml(path), "pageFields")).length;
  for (const part of [area, areaAt(area.top - filters - 1, area.left, filters, 2)]) {
    sheet.forEachCell(part, (_, row, column) => {
      enter(sheet, row, column, { value: null });
      sheet.ensureCell(row, column).style = 0;
    });
    if (part.top >= 0 && part.top <= part.bottom) sheet.book.calculator.cellsChanged(sheet, part);
  }
}

/** A pivot table made in the simulator, in Excel's compact layout. Its parts and cells are redone on each change. */
export class Pivot {
  readonly axes: Record<"rowFields" | "colFields" | "pageFields", number[]> = {
    rowFields: [],
    colFields: [],
    pageFields: [],
  };
  readonly data: DataField[] = [];

  private constructor(
    private readonly name: string,
    private readonly source: () => Place,
    private readonly at: Place,
    readonly path: string,
    private readonly cachePath: string,
    private readonly cacheId: number,
  ) {}

  static add(name: string, source: () => Place, at: Place): Pivot {
    const { contents } = at.sheet.book;
    const blank = (root: string, content = "") =>
      `<${root} xmlns="${SPREADSHEET_NAMESPACE}" xmlns:r="${RELATIONSHIPS_NAMESPACE}">${content}</${root}>`;
    const kind = "pivotCacheDefinition";
    const cache = addPart(
      contents,
      contents.mainPart,
      kind,
      `xl/pivotCache/${kind}1.xml`,
      `${SPREADSHEET_TYPE}.${kind}`,
      blank(kind),
    );
    const caches = ensureChild(contents.edit(contents.mainPart), "pivotCaches", WORKBOOK_ORDER);
    const cacheId = Math.max(0, ...children(caches).map((each) => Number(attribute(each, "cacheId")))) + 1;
    linkTo(addChild(caches, "pivotCache", { cacheId }), cache.id);
    const xml = blank("pivotTableDefinition", `<location ref="${cellsAddress(at.area)}"/>`);
    const path = addPart(
      contents,
      at.sheet.path,
      "pivotTable",
      "xl/pivotTables/pivotTable1.xml",
      `${SPREADSHEET_TYPE}.pivotTable`,
      xml,
    ).path;
    contents.relate(path, kind, cache.path);
    const pivot = new Pivot(name, source, at, path, cache.path, cacheId);
    pivot.refresh();
    return pivot;
  }

  /** Only one that the simulator saved: those of Excel keep their records, and have settings that it lacks. */
  static reopen(sheet: Sheet, path: string): Pivot {
    const { book, book: { contents } } = sheet;
    const [root, cachePath] = [contents.xml(path), contents.related(path, "pivotCacheDefinition")[0]!];
    const cache = contents.xml(cachePath);
    if (attribute(cache, "saveData") !== "0") throw notImplemented("changing a pivot table that Excel saved");
    const cells = child(child(cache, "cacheSource"), "worksheetSource");
    const source = {
      sheet: book.findSheet(attribute(cells, "sheet")!)!,
      area: parseArea(attribute(cells, "ref")),
    };
    const at = { sheet, area: pivotArea(sheet, path) };
    const pivot = new Pivot(
      attribute(root, "name")!,
      () => source,
      at,
      path,
      cachePath,
      Number(attribute(root, "cacheId")),
    );
    const fieldOf = (each: Element) => Number(attribute(each, "x") ?? attribute(each, "fld"));
    for (const [list, fields] of Object.entries(pivot.axes)) {
      fields.push(...children(child(root, list)).map(fieldOf).filter((field) => field >= 0));
    }
    for (const each of children(child(root, "dataFields"))) {
      if (attribute(each, "numFmtId") !== "0") {
        throw notImplemented("reopening a pivot table with number formats");
      }
      pivot.data.push({ field: fieldOf(each), summarizeBy: capitalized(attribute(each, "subtotal")!) });
    }
    return pivot;
  }

  get fields(): string[] {
    const { sheet, area } = this.source();
    return mapArea({ ...area, bottom: area.top }, (row, column) => displayText(sheet, row, column))[0]!;
  }

  nameOf({ field, summarizeBy }: DataField): string {
    return `${summarizeBy} of ${this.fields[field]}`;
  }

  refresh(): void {
    const { sheet, area } = this.source();
    sheet.book.calculator.recalculate();
    const records = mapArea({ ...area, top: area.top + 1 }, (row, column) => valueAt(sheet, row, column));
    const grid = this.layOut(records);
    const { top, left } = this.at.area;
    erasePivot(this.at.sheet, this.path);
    const write = (row: number, column: number, value: Value, format?: string) => {
      enter(this.at.sheet, row, column, { value });
      if (format) setNumberFormat(this.at.sheet, row, column, format);
    };
    const heads = this.axes.colFields.length + 1;
    grid.forEach((cells, r) =>
      cells.forEach((value, c) =>
        write(
          top + r,
          left + c,
          value,
          r >= heads && c > 0 ? this.data[(c - 1) % this.data.length]?.numberFormat : undefined,
        )
      )
    );
    this.axes.pageFields.forEach((field, index, { length }) =>
      [this.fields[field]!, "(All)"].forEach((text, c) => write(top - length - 1 + index, left + c, text))
    );
    const covered = areaAt(top, left, grid.length, Math.max(...grid.map(({ length }) => length)));
    this.at.sheet.book.calculator.cellsChanged(this.at.sheet, covered);
    this.writeParts(records, covered);
  }

  private layOut(records: Value[][]): Value[][] {
    const { rowFields, colFields: [across, another] } = this.axes;
    if (another !== undefined || (across !== undefined && this.data.length > 1)) {
      throw notImplemented("nested pivot columns");
    }
    const columns = across === undefined ? [] : itemsOf(records, across);
    const summarize = (some: Value[][]) =>
      this.data.map(({ field, summarizeBy }) => {
        const values = some.map((record) => record[field]!).filter((value) => value !== null);
        const numbers = values.filter((value) => typeof value === "number");
        return (summarizeBy === "Count" ? values : numbers).length === 0
          ? null
          : SUMMARIES[summarizeBy]!(numbers, values.length);
      });
    const line = (
      label: Value,
      some: Value[][],
    ) => [
      label ?? "(blank)",
      ...columns.flatMap((item) => summarize(some.filter((record) => record[across!] === item))),
      ...summarize(some),
    ];
    const lines = (some: Value[][], [field, ...inner]: number[]): Value[][] =>
      field === undefined ? [] : itemsOf(some, field).flatMap((item) => {
        const group = some.filter((record) => record[field] === item);
        return [line(item, group), ...lines(group, inner)];
      });
    const names = this.data.map((each) => this.nameOf(each));
    const heads = across === undefined ? [["Row Labels", ...names]] : [[names[0] ?? null, "Column Labels"], [
      "Row Labels",
      ...columns.map((item) => item ?? "(blank)"),
      "Grand Total",
    ]];
    return [...heads, ...lines(records, rowFields), line("Grand Total", records)];
  }

  private writeParts(records: Value[][], covered: Area): void {
    const { sheet, area } = this.source();
    const { rowFields, colFields, pageFields } = this.axes;
    const list = (name: string, items: string[]) =>
      items.length > 0 ? `<${name} count="${items.length}">${items.join("")}</${name}>` : "";
    const axisOf = (field: number) =>
      rowFields.includes(field)
        ? "Row"
        : colFields.includes(field)
        ? "Col"
        : pageFields.includes(field) && "Page";
    const items = this.fields.map((_, field) => axisOf(field) ? itemsOf(records, field) : []);
    const item = (value: Value) =>
      value === null ? "<m/>" : `<${typeof value === "number" ? "n" : "s"} v="${escapeXml(String(value))}"/>`;
    this.replace(
      this.cachePath,
      'refreshOnLoad="1" saveData="0"',
      `<cacheSource type="worksheet"><worksheetSource ref="${cellsAddress(area)}" sheet="${
        escapeXml(sheet.name)
      }"/></cacheSource>` +
        list(
          "cacheFields",
          this.fields.map((name, field) =>
            `<cacheField name="${escapeXml(name)}" numFmtId="0"><sharedItems>${
              items[field]!.map(item).join("")
            }</sharedItems></cacheField>`
          ),
        ),
    );
    const fields = items.map((values, field) =>
      `<pivotField${axisOf(field) ? ` axis="axis${axisOf(field)}"` : ""}${
        this.data.some((each) => each.field === field) ? ' dataField="1"' : ""
      } showAll="0">` +
      `${
        axisOf(field)
          ? list("items", [...values.map((_, x) => `<item x="${x}"/>`), '<item t="default"/>'])
          : ""
      }</pivotField>`
    );
    const references = (indexes: number[]) => indexes.map((x) => `<field x="${x}"/>`);
    this.replace(
      this.path,
      `name="${
        escapeXml(this.name)
      }" cacheId="${this.cacheId}" dataCaption="Values" outline="1" outlineData="1"`,
      `<location ref="${cellsAddress(covered)}" firstHeaderRow="${
        Number(this.data.length < 2)
      }" firstDataRow="${colFields.length + 1}" firstDataCol="1"/>` +
        list("pivotFields", fields) + list("rowFields", references(rowFields)) +
        list("colFields", references(this.data.length > 1 ? [-2] : colFields)) +
        list("pageFields", pageFields.map((field) => `<pageField fld="${field}" hier="-1"/>`)) +
        list(
          "dataFields",
          this.data.map((each) =>
            `<dataField name="${
              escapeXml(this.nameOf(each))
            }" fld="${each.field}" subtotal="${each.summarizeBy.toLowerCase()}" ` +
            `numFmtId="${sheet.book.styles.numberFormatId(each.numberFormat ?? "General")}"/>`
          ),
        ),
    );
  }

  private replace(path: string, attributes: string, content: string): void {
    const root = this.at.sheet.book.contents.edit(path);
    const fresh = root.ownerDocument!.importNode(
      parseXml(`<root xmlns="${SPREADSHEET_NAMESPACE}" ${attributes}>${content}</root>`),
      true,
    ) as Element;
    children(root).forEach(drop);
    for (const { name, value } of [...fresh.attributes].filter(({ name }) => name !== "xmlns")) {
      root.setAttribute(name, value);
    }
    for (const element of children(fresh)) root.appendChild(element);
  }
}

function itemsOf(records: Value[][], field: number): Value[] {
  return [...new Set(records.map((record) => record[field]!))]
    .sort((a, b) =>
      typeof a === "number" && typeof b === "number" ? a - b : String(a).localeCompare(String(b), "en")
    );
}
