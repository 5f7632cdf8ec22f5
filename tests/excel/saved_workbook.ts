import { boxOf, cellName } from "../../src/catalog/excel/address.ts";
import { Workbook } from "../sim/excel/api/workbook.ts";
import { cellAddress, WHOLE_SHEET } from "../sim/excel/model/area.ts";
import { Book } from "../sim/excel/model/book.ts";
import { hasContent } from "../sim/excel/model/cell.ts";
import { readFormat } from "../sim/excel/model/cell_format.ts";
import { columnWidth, rowHeight } from "../sim/excel/model/layout.ts";
import type { Sheet } from "../sim/excel/model/sheet.ts";
import { Package } from "../sim/ooxml/package.ts";
import { attribute, child, children, descendants, type Element, serializeXml } from "../sim/ooxml/xml.ts";

/** A saved file, and the simulator's object model over it, with no add-in in between. */
export function openSaved(bytes: Uint8Array): [Book, Workbook] {
  const book = new Book(new Package(bytes));
  return [
    book,
    new Workbook({ documentName: "", subscriptions: new Set(), notifySelectionChanged() {} }, book),
  ];
}

const pick = (object, names: string) =>
  Object.fromEntries(names.split(" ").map((name) => [name, object[name]]));
const upTo = (count: number) => [...Array(count).keys()];

function cellsOf(sheet: Sheet): Record<string, unknown> {
  const formats: string[] = [];
  const formatOf = (style: number) =>
    formats[style] ??= JSON.stringify([readFormat(sheet.book, style), sheet.book.styles.numberFormat(style)]);
  const cells = {};
  sheet.forEachCell(WHOLE_SHEET, (cell, row, column) => {
    const format = formatOf(cell.style) === formatOf(0) ? undefined : formatOf(cell.style);
    if (format || hasContent(cell)) {
      cells[cellAddress(row, column)] = [cell.value, cell.formula?.text, format];
    }
  });
  return cells;
}

function rulesOf({ book, root }: Sheet): unknown[] {
  const looks = children(child(book.contents.xml(book.styles.path), "dxfs"));
  // A setting that is written again is spelled out, where the file may have left it to its default.
  const plain = (element: Element) => serializeXml(element).replace(/ (priority|dxfId)="\d+"| gte="1"/g, "");
  return descendants(root, "cfRule")
    .sort((a, b) => Number(attribute(a, "priority")) - Number(attribute(b, "priority")))
    .map((rule) => [
      attribute(rule.parentNode as Element, "sqref"),
      plain(rule),
      children(looks[Number(attribute(rule, "dxfId"))]).map(plain),
    ]);
}

/** All that a restore must bring back. */
export function contentsOf(bytes: Uint8Array): unknown {
  const [book, workbook] = openSaved(bytes);
  const sheets = workbook.worksheets.items.map((worksheet, index) => {
    const sheet = book.sheets[index];
    const { pageLayout } = worksheet;
    return {
      ...pick(worksheet, "name visibility showGridlines showHeadings tabColor standardWidth"),
      cells: cellsOf(sheet),
      sizes: [
        upTo(20).map((column) => columnWidth(sheet, column)),
        upTo(20).map((row) => rowHeight(sheet, row)),
      ],
      merges: sheet.merges,
      frozen: worksheet.freezePanes.getLocationOrNullObject()?.address,
      page: [
        pick(pageLayout, "orientation paperSize zoom centerHorizontally printGridlines"),
        pick(pageLayout, "topMargin bottomMargin leftMargin rightMargin"),
        pick(pageLayout.headersFooters.defaultForAllPages, "centerHeader centerFooter"),
      ],
      filter: children(sheet.root, "autoFilter").map(serializeXml),
      rules: rulesOf(sheet),
      // By cell, since one rule and its pieces are the same to a user.
      validations: children(child(sheet.root, "dataValidations"))
        .flatMap((each) => attribute(each, "sqref")!.split(" "))
        .flatMap((address) => {
          const rule = pick(
            worksheet.getRange(address).dataValidation,
            "rule ignoreBlanks prompt errorAlert",
          );
          const { top, left, rows, columns } = boxOf(address);
          if (rows * columns > 1000) return [[address, rule]];
          return Array.from(
            { length: rows * columns },
            (_, n) => [cellName(top + n % rows, left + Math.floor(n / rows)), rule],
          );
        }).sort(),
      tables: worksheet.tables.items.map((table) => [
        pick(table, "name style showTotals showBandedRows"),
        pick(table.part, "area columns"),
        table.autoFilter.criteria,
      ]),
      charts: worksheet.charts.items.map((chart) => [
        pick(chart, "name chartType left top width height"),
        [chart.title.text, chart.legend.position, chart.dataLabels.showValue],
      ]),
      pivots: worksheet.pivotTables.items.map(({ name }) => name),
      comments: worksheet.comments.items.map((comment) => [
        comment.getLocation().address,
        pick(comment, "content resolved authorName"),
        comment.replies.items.map(({ content }) => content),
      ]),
    };
  });
  const names = book.names.map((
    { name, text, hidden, scope, element },
  ) => [name, text, hidden, scope?.name, attribute(element, "comment") || ""]);
  return { sheets, names: names.sort() };
}
