import {
  attribute,
  child,
  children,
  descendants,
  type Element,
  isTrue,
  relationshipId,
} from "../../ooxml/xml.ts";
import { notImplemented } from "../../protocol/errors.ts";
import type { Sheet } from "./sheet.ts";

export interface ChartPart {
  id: string;
  name: string;
  path: string;
  drawing: string;
  frame: Element;
}

const STACKING: Record<string, string> = { stacked: "Stacked", percentStacked: "Stacked100" };

export function chartsOf({ book: { contents }, path }: Sheet): ChartPart[] {
  return contents.related(path, "drawing").flatMap((drawing) => {
    const links = contents.relationships(drawing);
    return descendants(contents.xml(drawing), "graphicFrame").flatMap((frame) => {
      const link = links.find(({ id }) => id === relationshipId(descendants(frame, "chart")[0]));
      const [properties] = descendants(frame, "cNvPr");
      if (!link) return [];
      return {
        id: attribute(properties, "id") ?? "",
        name: attribute(properties, "name") ?? "",
        path: link.path,
        drawing,
        frame,
      };
    });
  });
}

/** The `Excel.ChartType` of a chart part. Assumed: a combination has the type of its first plot. */
export function chartTypeOf(
  chartSpace: Element,
  plot = children(descendants(chartSpace, "plotArea")[0]).find(({ localName }) =>
    localName?.endsWith("Chart")
  ),
): string {
  const setting = (parent: Element | undefined, name: string) => attribute(child(parent, name), "val");
  const series = child(plot, "ser");
  const grouping = setting(plot, "grouping") ?? "";
  const stacking = STACKING[grouping] ?? "";
  const direction = setting(plot, "barDir") === "bar" ? "Bar" : "Column";
  const hasMarkers = setting(child(series, "marker"), "symbol") !== "none";
  const exploded = Number(setting(series, "explosion") ?? 0) > 0 ? "Exploded" : "";

  switch (plot?.localName) {
    case "barChart":
      return direction + (stacking || "Clustered");
    case "bar3DChart":
      if ((setting(plot, "shape") ?? "box") !== "box") break;
      return grouping === "standard" ? "3DColumn" : `3D${direction}${stacking || "Clustered"}`;
    case "lineChart":
      return `Line${hasMarkers ? "Markers" : ""}${stacking}`;
    case "line3DChart":
      return "3DLine";
    case "areaChart":
      return `Area${stacking}`;
    case "area3DChart":
      return `3DArea${stacking}`;
    case "pieChart":
      return `Pie${exploded}`;
    case "pie3DChart":
      return `3DPie${exploded}`;
    case "doughnutChart":
      return `Doughnut${exploded}`;
    case "bubbleChart":
      return "Bubble";
    case "radarChart":
      return setting(plot, "radarStyle") === "filled" ? "RadarFilled" : `Radar${hasMarkers ? "Markers" : ""}`;
    case "scatterChart":
      if (child(child(child(series, "spPr"), "ln"), "noFill")) return "XYScatter";
      return `XYScatter${isTrue(setting(series, "smooth")) ? "Smooth" : "Lines"}${
        hasMarkers ? "" : "NoMarkers"
      }`;
  }
  throw notImplemented("this kind of chart");
}
