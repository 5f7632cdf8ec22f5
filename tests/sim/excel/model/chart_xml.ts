import { child, children, descendants, type Element, escapeXml } from "../../ooxml/xml.ts";
import { notImplemented } from "../../protocol/errors.ts";
import type { Place } from "../formula/references.ts";
import { type Area, height, sheetAddress, width } from "./area.ts";
import { showsDate } from "./dates.ts";
import { valueAt } from "./display.ts";
import { addXml, drop } from "./sections.ts";

export const CHART_NAMESPACES = 'xmlns="http://schemas.openxmlformats.org/drawingml/2006/chart" ' +
  'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"';

/** References, as formulas. */
export interface Series {
  name?: string;
  categories?: string;
  /** The categories are numbers or dates. */
  numbered?: boolean;
  /** The categories' number format, which LibreOffice does not take from the cells. */
  format?: string;
  values: string;
}

// The Office theme's accents. A package may have no theme to refer to.
const COLORS = ["4472C4", "ED7D31", "A5A5A5", "FFC000", "5B9BD5", "70AD47"];

/** Assumed, as in the grid: leading text or dates are labels, and series run along the longer side. */
export function seriesOf({ sheet, area }: Place, seriesBy: string, type: string): Series[] {
  sheet.book.calculator.recalculate();
  const isLabel = (row: number, column: number) =>
    typeof valueAt(sheet, row, column) !== "number" ||
    showsDate(sheet.book.styles.numberFormat(sheet.styleAt(row, column)));
  const top = area.top + Number(height(area) > 1 && isLabel(area.top, area.right));
  const left = area.left +
    Number(width(area) > 1 && (isLabel(area.bottom, area.left) || type === "XYScatter"));
  const byColumns = seriesBy === "Auto" ? area.bottom - top > area.right - left : seriesBy === "Columns";
  const reference = (part: Area) =>
    sheetAddress(sheet.name, part).replace(/([A-Z]+)(\d+)(?=:|$)/g, "$$$1$$$2");
  const body = { ...area, top, left };
  const [side, head] = [{ left: area.left, right: area.left }, { top: area.top, bottom: area.top }];
  const [hasSide, hasHead] = [left > area.left, top > area.top];
  const firstCategory: [number, number] = byColumns ? [top, area.left] : [area.top, left];
  return Array.from({ length: byColumns ? width(body) : height(body) }, (_, index) => {
    const line = byColumns
      ? { ...body, left: left + index, right: left + index }
      : { ...body, top: top + index, bottom: top + index };
    return {
      name: (byColumns ? hasHead : hasSide) ? reference({ ...line, ...byColumns ? head : side }) : undefined,
      categories: (byColumns ? hasSide : hasHead)
        ? reference({ ...body, ...byColumns ? side : head })
        : undefined,
      numbered: typeof valueAt(sheet, ...firstCategory) === "number",
      format: sheet.book.styles.numberFormat(sheet.styleAt(...firstCategory)),
      values: reference(line),
    };
  });
}

export function readSeries(chartSpace: Element): Series[] {
  return descendants(chartSpace, "ser").map((series) => {
    const formula = (...names: string[]) =>
      names.flatMap((name) => child(series, name) ? descendants(child(series, name)!, "f") : [])[0]
        ?.textContent ?? undefined;
    return {
      name: formula("tx"),
      categories: formula("cat", "xVal"),
      numbered: Boolean(child(child(series, "cat"), "numRef")),
      values: formula("val", "yVal") ?? "",
    };
  });
}

function seriesXml(family: string, { name, categories, numbered, values }: Series, index: number): string {
  const solid = (at: number) => `<a:solidFill><a:srgbClr val="${COLORS[at % COLORS.length]}"/></a:solidFill>`;
  const reference = (element: string, kind: string, formula?: string) =>
    formula ? `<${element}><${kind}Ref><f>${escapeXml(formula)}</f></${kind}Ref></${element}>` : "";
  const look = family === "XYScatter"
    ? `<spPr><a:ln><a:noFill/></a:ln></spPr><marker><symbol val="circle"/><spPr>${
      solid(index)
    }</spPr></marker>`
    : /Line|Radar/.test(family)
    ? `<spPr><a:ln w="28575">${solid(index)}</a:ln></spPr><marker><symbol val="none"/></marker>`
    : /Pie|Doughnut/.test(family)
    ? COLORS.map((_, at) => `<dPt><idx val="${at}"/><spPr>${solid(at)}</spPr></dPt>`).join("")
    : `<spPr>${solid(index)}</spPr>`;
  const data = family === "XYScatter"
    ? reference("xVal", "num", categories) + reference("yVal", "num", values)
    : reference("cat", numbered ? "num" : "str", categories) + reference("val", "num", values);
  return `<ser><idx val="${index}"/><order val="${index}"/>${reference("tx", "str", name)}${look}${data}${
    family === "Line" ? '<smooth val="0"/>' : ""
  }</ser>`;
}

/** Replaces the plot. Axis titles and data labels are kept. */
export function drawPlot(chartSpace: Element, type: string, series: Series[]): void {
  const [, family, stacking] =
    /^(Column|Bar|Line|Area|Pie|Doughnut|XYScatter|Radar)(Clustered|Stacked|Stacked100)?$/.exec(type) ?? [];
  if (!family) throw notImplemented(`drawing a chart of type ${type}`);
  const grouping = `<grouping val="${
    { Clustered: "clustered", Stacked: "stacked", Stacked100: "percentStacked" }[stacking!] ?? "standard"
  }"/>`;
  const [isRound, isBar] = [/Pie|Doughnut/.test(family), /Column|Bar/.test(family)];
  const head = isBar ? `<barDir val="${family === "Bar" ? "bar" : "col"}"/>${grouping}` : {
    Line: grouping,
    Area: grouping,
    Radar: '<radarStyle val="marker"/>',
    XYScatter: '<scatterStyle val="lineMarker"/>',
  }[family] ?? "";
  const tail = isRound
    ? family === "Doughnut" ? '<holeSize val="60"/>' : ""
    : `${isBar && stacking !== "Clustered" ? '<overlap val="100"/>' : ""}<axId val="1"/><axId val="2"/>`;
  const element = `${isBar ? "bar" : family.replace("XY", "").toLowerCase()}Chart`;
  const [{ format = "General" } = {}] = series;
  const axis = (name: string, id: number, side: string, more = "") =>
    `<${name} ${CHART_NAMESPACES}><axId val="${id}"/><scaling/><delete val="0"/><axPos val="${side}"/>${more}` +
    `<numFmt formatCode="${
      escapeXml(id === 1 ? format : "General")
    }" sourceLinked="0"/><majorTickMark val="none"/><minorTickMark val="none"/><crossAx val="${
      3 - id
    }"/></${name}>`;

  const plotArea = descendants(chartSpace, "plotArea")[0]!;
  const titles = axesOf(chartSpace).map((each) => child(each, "title"));
  const labels = children(plotArea).map((each) => child(each, "dLbls")).find(Boolean);
  children(plotArea).forEach(drop);
  const all = series.map((each, index) => seriesXml(family, each, index)).join("");
  const plot = addXml(
    plotArea,
    `<${element} ${CHART_NAMESPACES}>${head}<varyColors val="${Number(isRound)}"/>${all}${tail}</${element}>`,
  );
  if (labels) plot.insertBefore(labels, children(plot, "ser").at(-1)!.nextSibling);
  if (isRound) return;
  const axes = [
    axis(family === "XYScatter" ? "valAx" : "catAx", 1, family === "Bar" ? "l" : "b"),
    axis("valAx", 2, family === "Bar" ? "b" : "l", "<majorGridlines/>"),
  ].map((xml) => addXml(plotArea, xml));
  axes.forEach((each, index) => titles[index] && each.insertBefore(titles[index], child(each, "numFmt")!));
}

/** The category axis, then the value axis. */
export function axesOf(chartSpace: Element): Element[] {
  const axes = children(descendants(chartSpace, "plotArea")[0]).filter(({ localName }) =>
    localName!.endsWith("Ax")
  );
  return axes.sort((a, b) => Number(a.localName === "valAx") - Number(b.localName === "valAx"));
}
