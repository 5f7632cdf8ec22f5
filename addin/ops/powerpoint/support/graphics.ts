import type { ShapeData } from "../../../../src/catalog/powerpoint/fields.ts";
import type { SlidePart } from "./parts.ts";
import { paragraphText } from "./text.ts";
import { attribute, child, children, descendants, linkId } from "./xml.ts";

/** Excel's rows; a file that claims more points is damaged. */
const MOST_POINTS = 2 ** 20;

function partOf({ file, path }: SlidePart, graphic: Element | undefined, link: string): Element | undefined {
  return file.xml(file.related(path, linkId(children(graphic)[0], link)));
}

/** The values that a chart keeps of its workbook, with "" for gaps. */
function cached(source: Element | undefined): string[] {
  const values: string[] = [];
  for (const point of descendants(descendants(source, "lvl")[0] ?? source, "pt")) {
    const index = Number(attribute(point, "idx"));
    if (index < MOST_POINTS) values[index] = child(point, "v")?.textContent ?? "";
  }
  return Array.from(values, (value) => value ?? "");
}

/** Undefined for the newer kinds, such as waterfalls, whose parts have another form. */
export function chartData(slide: SlidePart, graphic: Element | undefined): ShapeData["chart"] {
  const area = child(partOf(slide, graphic, "id"), "chart", "plotArea");
  const plots = children(area).filter(({ localName }) => localName.endsWith("Chart"));
  if (!plots[0]) return undefined;
  const series = plots.flatMap((plot) => children(plot, "ser"));
  const categories = cached(child(series[0], "cat") ?? child(series[0], "xVal"));
  const kind = attribute(child(plots[0], "barDir"), "val") === "col"
    ? "column"
    : plots[0].localName.slice(0, -5);
  return {
    type: /stacked/i.test(attribute(child(plots[0], "grouping"), "val")!) ? `stacked_${kind}` : kind,
    categories,
    series: series.map((each) => {
      const values = cached(child(each, "val") ?? child(each, "yVal"));
      return {
        name: descendants(child(each, "tx"), "v")[0]?.textContent ?? "",
        values: Array.from(
          { length: Math.max(values.length, categories.length) },
          (_, index) => values[index] && isFinite(Number(values[index])) ? Number(values[index]) : null,
        ),
      };
    }),
  };
}

export function diagramText(slide: SlidePart, graphic: Element | undefined): string {
  return descendants(partOf(slide, graphic, "dm"), "p").map(paragraphText).filter(Boolean).join("\n");
}
