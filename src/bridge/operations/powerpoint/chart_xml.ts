import type { ArgsOf } from "../../../catalog/define.ts";
import { cellName } from "../../../catalog/excel/address.ts";
import type { contentOperations } from "../../../catalog/powerpoint/content.ts";
import { escapeXml } from "../../../catalog/powerpoint/markup.ts";
import { BridgeError, UNCHANGED } from "../../../protocol/errors.ts";
import { count, quote } from "../../../protocol/text.ts";

export type Chart = ArgsOf<typeof contentOperations.add_chart>;

export const SCHEMAS = "http://schemas.openxmlformats.org";
const MOST_VALUES = 100_000;

function faultOf({ type, categories, series }: Chart): string | undefined {
  const uneven = series.find(({ values }) => values.length !== categories.length);
  if (uneven) {
    return `The series ${quote(uneven.name)} has ${
      count(uneven.values.length, "value")
    } for ${categories.length} ` +
      "categories. Give one for each, with null for a gap.";
  }
  if (categories.length * series.length > MOST_VALUES) return `A chart takes up to ${MOST_VALUES} values.`;
  if (type === "pie" && series.length > 1) return "A pie shows one series. Use a doughnut for more.";
  if (type === "scatter" && categories.some((category) => typeof category !== "number")) {
    return "A scatter chart's categories are its x values, and must be numbers.";
  }
}

export function assertPlottable(chart: Chart): void {
  const fault = faultOf(chart);
  if (fault) throw new BridgeError("invalid_argument", `${fault} ${UNCHANGED}`);
}

/** Elements that have only a `val`, in the order given. */
function settings(values: Record<string, string | number>): string {
  return Object.entries(values).map(([name, value]) => `<c:${name} val="${value}"/>`).join("");
}

/** The theme's six accents, then darker and lighter rounds of them. */
function accent(index: number): string {
  const shade = ["", '<a:lumMod val="60000"/>', '<a:lumMod val="60000"/><a:lumOff val="40000"/>'];
  return `<a:solidFill><a:schemeClr val="accent${index % 6 + 1}">${
    shade[Math.floor(index / 6) % 3]
  }</a:schemeClr></a:solidFill>`;
}

/** Cells down one column of the chart's workbook, with a copy of their values. */
function reference(
  kind: "str" | "num",
  column: number,
  top: number,
  values: (string | number | null)[],
): string {
  const absolute = (row: number): string => cellName(row, column).replace(/[A-Z]+|\d+/g, "$$$&");
  const range = absolute(top) + (values.length > 1 ? `:${absolute(top + values.length - 1)}` : "");
  const points = values.map((value, index) =>
    value === null ? "" : `<c:pt idx="${index}"><c:v>${escapeXml(String(value))}</c:v></c:pt>`
  );
  return `<c:${kind}Ref><c:f>Sheet1!${range}</c:f><c:${kind}Cache>${settings({ ptCount: values.length })}` +
    `${points.join("")}</c:${kind}Cache></c:${kind}Ref>`;
}

function isRound({ type }: Chart): boolean {
  return type === "pie" || type === "doughnut";
}

function numberFormat({ number_format = "General" }: Chart): string {
  return `<c:numFmt formatCode="${escapeXml(number_format)}" sourceLinked="0"/>`;
}

function lookOf(chart: Chart, index: number): string {
  if (isRound(chart)) {
    return chart.categories.map((_, idx) =>
      `<c:dPt>${settings({ idx })}<c:spPr>${accent(idx)}</c:spPr></c:dPt>`
    ).join("");
  }
  const fill = `<c:spPr>${accent(index)}</c:spPr>`;
  if (chart.type === "area") return fill;
  if (chart.type !== "line" && chart.type !== "scatter") return fill + settings({ invertIfNegative: 0 });
  return `<c:spPr><a:ln w="28575">${chart.type === "line" ? accent(index) : "<a:noFill/>"}</a:ln></c:spPr>` +
    `<c:marker>${settings({ symbol: "circle", size: 6 })}${fill}</c:marker>`;
}

function seriesXml(chart: Chart): string {
  const { type, categories, data_labels } = chart;
  const shown = {
    showLegendKey: 0,
    showVal: 1,
    showCatName: 0,
    showSerName: 0,
    showPercent: 0,
    showBubbleSize: 0,
  };
  const labels = data_labels ? `<c:dLbls>${numberFormat(chart)}${settings(shown)}</c:dLbls>` : "";
  const [across, up] = type === "scatter" ? ["xVal", "yVal"] : ["cat", "val"];
  return chart.series.map(({ name, values }, index) =>
    `<c:ser>${settings({ idx: index, order: index })}<c:tx>${reference("str", index + 1, 0, [name])}</c:tx>` +
    lookOf(chart, index) + labels +
    `<c:${across}>${reference(type === "scatter" ? "num" : "str", 0, 1, categories)}</c:${across}>` +
    `<c:${up}>${reference("num", index + 1, 1, values)}</c:${up}>` +
    `${type === "line" || type === "scatter" ? settings({ smooth: 0 }) : ""}</c:ser>`
  ).join("");
}

function axesXml(chart: Chart): string {
  const isSideways = chart.type.endsWith("bar");
  const line =
    '<c:spPr><a:ln w="9525"><a:solidFill><a:schemeClr val="tx1"><a:alpha val="20000"/></a:schemeClr>' +
    "</a:solidFill></a:ln></c:spPr>";
  const crossBetween = chart.type === "area" || chart.type === "scatter" ? "midCat" : "between";
  const axis = (name: string, axId: 1 | 2, axPos: string, content: string): string =>
    // Bars read from the top down, as their categories were given.
    `<c:${name}>${settings({ axId })}<c:scaling>` +
    `${settings({ orientation: isSideways && axId === 1 ? "maxMin" : "minMax" })}</c:scaling>` +
    settings({ delete: 0, axPos }) + content +
    settings({ majorTickMark: "none", minorTickMark: "none", tickLblPos: axId === 1 ? "low" : "nextTo" }) +
    line +
    settings({ crossAx: 3 - axId, crosses: isSideways && axId === 2 ? "max" : "autoZero" }) +
    `${name === "valAx" ? settings({ crossBetween }) : ""}</c:${name}>`;
  return axis(chart.type === "scatter" ? "valAx" : "catAx", 1, isSideways ? "l" : "b", "") +
    axis(
      "valAx",
      2,
      isSideways ? "b" : "l",
      `<c:majorGridlines>${line}</c:majorGridlines>${numberFormat(chart)}`,
    );
}

function plotXml(chart: Chart): string {
  const { type } = chart;
  const plot = (name: string, before: Record<string, string>, after: Record<string, number> = {}): string =>
    `<c:${name}Chart>${settings({ ...before, varyColors: Number(isRound(chart)) })}${seriesXml(chart)}${
      settings(after)
    }` +
    (isRound(chart)
      ? `</c:${name}Chart>`
      : `<c:axId val="1"/><c:axId val="2"/></c:${name}Chart>${axesXml(chart)}`);
  switch (type) {
    case "pie":
      return plot(type, {}, { firstSliceAng: 0 });
    case "doughnut":
      return plot(type, {}, { firstSliceAng: 0, holeSize: 55 });
    case "line":
      return plot(type, { grouping: "standard" }, { marker: 1 });
    case "area":
      return plot(type, { grouping: "standard" });
    case "scatter":
      return plot(type, { scatterStyle: "lineMarker" });
  }
  const isStacked = type.startsWith("stacked");
  return plot(
    "bar",
    { barDir: type.endsWith("bar") ? "bar" : "col", grouping: isStacked ? "stacked" : "clustered" },
    { gapWidth: 80, overlap: isStacked ? 100 : 0 },
  );
}

/** A chart part. It refers to its workbook as rId1, and takes colours and fonts from the slide's theme. */
export function chartXml(chart: Chart): string {
  const { title, legend = isRound(chart) || chart.series.length > 1 } = chart;
  const heading = title
    ? `<c:title><c:tx><c:rich><a:bodyPr/><a:p><a:r><a:rPr sz="1800" b="0"/><a:t>${
      escapeXml(title)
    }</a:t></a:r></a:p>` +
      `</c:rich></c:tx>${settings({ overlay: 0 })}</c:title>`
    : "";
  return '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>' +
    `<c:chartSpace xmlns:c="${SCHEMAS}/drawingml/2006/chart" xmlns:a="${SCHEMAS}/drawingml/2006/main" ` +
    `xmlns:r="${SCHEMAS}/officeDocument/2006/relationships">${settings({ roundedCorners: 0 })}` +
    `<c:chart>${heading}${settings({ autoTitleDeleted: title ? 0 : 1 })}<c:plotArea>${
      plotXml(chart)
    }</c:plotArea>` +
    (legend ? `<c:legend>${settings({ legendPos: "b", overlay: 0 })}</c:legend>` : "") +
    `${settings({ plotVisOnly: 1, dispBlanksAs: "gap" })}</c:chart>` +
    '<c:txPr><a:bodyPr/><a:p><a:pPr><a:defRPr sz="1400"><a:solidFill><a:schemeClr val="tx1"/></a:solidFill></a:defRPr>' +
    `</a:pPr></a:p></c:txPr><c:externalData r:id="rId1">${
      settings({ autoUpdate: 0 })
    }</c:externalData></c:chartSpace>`;
}
