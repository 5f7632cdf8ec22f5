import { RELATIONSHIPS_NAMESPACE } from "../../ooxml/package.ts";
import { attribute, child, children, descendants, type Element, escapeXml, isTrue } from "../../ooxml/xml.ts";
import { invalidArgument } from "../../protocol/errors.ts";
import { HostCollection, HostObject, NamedCollection } from "../../protocol/host_object.ts";
import {
  anchorFrame,
  type Bounds,
  boundsOfCells,
  cellsUnder,
  DRAWING_NAMESPACE,
  readAnchor,
} from "../model/anchors.ts";
import { boundingArea } from "../model/area.ts";
import { axesOf, CHART_NAMESPACES, drawPlot, readSeries, seriesOf } from "../model/chart_xml.ts";
import { type ChartPart, chartsOf, chartTypeOf } from "../model/charts.ts";
import { assertAllowed } from "../model/editing.ts";
import { addPart, removePart } from "../model/parts.ts";
import { pictureOf } from "../model/picture.ts";
import { addXml, drop, linkTo, section } from "../model/sections.ts";
import type { Sheet } from "../model/sheet.ts";
import { accessors, hostObject, keyOf } from "./host_object.ts";
import { guid } from "./ids.ts";
import type { Range } from "./range.ts";

const LEGEND_SIDES = { Top: "t", Bottom: "b", Left: "l", Right: "r", Corner: "tr" };
const BEFORE_AN_AXIS_TITLE = ["axId", "scaling", "delete", "axPos", "majorGridlines", "minorGridlines"];

class ChartSeriesCollection extends HostCollection<HostObject> {
  constructor(private readonly root: Element) {
    super();
  }

  get items(): HostObject[] {
    return descendants(this.root, "ser").map(({ parentNode }) =>
      hostObject("ChartSeries", { chartType: chartTypeOf(this.root, parentNode as Element) })
    );
  }
}

class Chart extends HostObject {
  private readonly sheet: Sheet;

  constructor(private readonly home: Range, private readonly part: ChartPart) {
    super();
    this.sheet = home.sheet;
    Object.defineProperties(
      this,
      Object.getOwnPropertyDescriptors(
        accessors<number>(
          ["left", "top", "width", "height"],
          (name) => this.bounds[name as "top"],
          (name, points) => this.place({ [name]: points }),
        ),
      ),
    );
  }

  get id(): string {
    return guid(3, this.part.id);
  }

  get name(): string {
    return attribute(descendants(this.part.frame, "cNvPr")[0], "name") ?? "";
  }

  set name(name: string) {
    this.edit(this.part.drawing);
    descendants(this.part.frame, "cNvPr")[0]!.setAttribute("name", name);
  }

  get chartType(): string {
    return chartTypeOf(this.root);
  }

  set chartType(type: string) {
    drawPlot(this.edit(), type, readSeries(this.root));
  }

  get title(): HostObject {
    return this.titleOf("ChartTitle", this.body);
  }

  get series(): ChartSeriesCollection {
    return new ChartSeriesCollection(this.root);
  }

  /** Assumed: a pie or doughnut has no axes to ask about. */
  get axes(): HostObject {
    return hostObject(
      "ChartAxes",
      accessors(["categoryAxis", "valueAxis"], (name) => {
        const axis = axesOf(this.root)[Number(name === "valueAxis")];
        if (!axis) throw invalidArgument();
        return hostObject("ChartAxis", { title: this.titleOf("ChartAxisTitle", axis) });
      }, () => {}),
    );
  }

  /** Assumed: a hidden legend has no position, and giving it one shows it. */
  get legend(): HostObject {
    const legend = () => child(this.body, "legend");
    const put = (side?: string) => {
      this.edit();
      drop(legend());
      const xml = `<legend ${CHART_NAMESPACES}><legendPos val="${side}"/><overlay val="0"/></legend>`;
      if (side) addXml(this.body, xml, child(this.body, "plotArea")!.nextSibling as Element);
    };
    return hostObject(
      "ChartLegend",
      accessors<boolean>(
        ["visible"],
        () => Boolean(legend()),
        (_, show) => show === Boolean(legend()) || put(show ? "r" : undefined),
      ),
      accessors<"Top">(
        ["position"],
        () => legend() ? keyOf(LEGEND_SIDES, attribute(child(legend(), "legendPos"), "val") ?? "r") : null,
        (_, side) => put(LEGEND_SIDES[side]),
      ),
    );
  }

  get dataLabels(): HostObject {
    const plot = descendants(this.root, "ser")[0]?.parentNode as Element;
    return hostObject(
      "ChartDataLabels",
      accessors<boolean>(
        ["showValue"],
        () => isTrue(attribute(child(child(plot, "dLbls"), "showVal"), "val")),
        (_, show) => {
          this.edit();
          drop(child(plot, "dLbls"));
          const flags = ["LegendKey", "Val", "CatName", "SerName", "Percent", "BubbleSize"].map((name) =>
            `<show${name} val="${Number(name === "Val")}"/>`
          );
          if (show) {
            addXml(
              plot,
              `<dLbls ${CHART_NAMESPACES}>${flags.join("")}</dLbls>`,
              children(plot, "ser").at(-1)!.nextSibling as Element,
            );
          }
        },
      ),
    );
  }

  setData(source: Range, seriesBy = "Auto"): void {
    drawPlot(this.edit(), this.chartType, seriesOf(source, seriesBy, this.chartType));
  }

  setPosition(start: string, end?: string): void {
    const cells = (address: string) => this.home.worksheet.getRange(address).area;
    const { left, top, ...size } = boundsOfCells(this.sheet, boundingArea(cells(start), cells(end ?? start)));
    this.place({ left, top, ...end && size });
  }

  getImage(): string {
    return pictureOf({ sheet: this.sheet, area: cellsUnder(this.sheet, this.bounds) });
  }

  delete(): void {
    this.edit(this.part.drawing);
    drop(this.part.frame.parentNode as Element);
    removePart(this.sheet.book.contents, this.part.drawing, this.part.path);
  }

  private get root(): Element {
    return this.sheet.book.contents.xml(this.part.path);
  }

  private get body(): Element {
    return child(this.root, "chart")!;
  }

  private get bounds(): Bounds {
    return readAnchor(this.sheet, this.part.frame.parentNode as Element);
  }

  private edit(path = this.part.path): Element {
    assertAllowed(this.sheet, "objects");
    return this.sheet.book.contents.edit(path);
  }

  private place(change: Partial<Bounds>): void {
    this.edit(this.part.drawing);
    anchorFrame(this.sheet, this.part.frame, { ...this.bounds, ...change });
  }

  /** Assumed: giving a title text shows it, and a hidden one has none. */
  private titleOf(apiClass: string, owner: Element): HostObject {
    const title = () => child(owner, "title");
    const put = (text?: string) => {
      this.edit();
      drop(title());
      const xml = `<title ${CHART_NAMESPACES}><tx><rich><a:bodyPr/><a:p><a:r><a:t>${
        escapeXml(text ?? "")
      }</a:t></a:r></a:p></rich></tx><overlay val="0"/></title>`;
      if (text) {
        addXml(
          owner,
          xml,
          children(owner).find(({ localName }) => !BEFORE_AN_AXIS_TITLE.includes(localName!)),
        );
      }
    };
    return hostObject(
      apiClass,
      accessors<string>(
        ["text"],
        () => title() ? descendants(title()!, "t").map(({ textContent }) => textContent).join("") : "",
        (_, text) => put(text),
      ),
      accessors<boolean>(
        ["visible"],
        () => Boolean(title()),
        (_, show) => show === Boolean(title()) || put(show ? "Title" : undefined),
      ),
    );
  }
}

export class ChartCollection extends NamedCollection<Chart> {
  constructor(private readonly home: Range) {
    super();
  }

  get items(): Chart[] {
    return chartsOf(this.home.sheet).map((part) => new Chart(this.home, part));
  }

  /** Assumed: a new chart measures 360 by 216 points, and has a legend and a placeholder for its title. */
  add(type: string, source: Range, seriesBy = "Auto"): Chart {
    const { sheet, sheet: { book: { contents } } } = this.home;
    assertAllowed(sheet, "objects");
    const kind = "openxmlformats-officedocument.drawing";
    if (contents.related(sheet.path, "drawing").length === 0) {
      const { id } = addPart(
        contents,
        sheet.path,
        "drawing",
        "xl/drawings/drawing1.xml",
        kind,
        `<wsDr xmlns="${DRAWING_NAMESPACE}"/>`,
      );
      linkTo(section(sheet, "drawing"), id);
    }
    const drawing = contents.related(sheet.path, "drawing")[0]!;
    const xml =
      `<chartSpace ${CHART_NAMESPACES}><roundedCorners val="0"/><chart><autoTitleDeleted val="1"/><plotArea/>` +
      '<legend><legendPos val="b"/><overlay val="0"/></legend><plotVisOnly val="1"/></chart></chartSpace>';
    const { path, id } = addPart(contents, drawing, "chart", "xl/charts/chart1.xml", `${kind}ml.chart`, xml);
    drawPlot(contents.edit(path), type, seriesOf(source, seriesBy, type));
    const root = contents.edit(drawing);
    const number = Math.max(1, ...descendants(root, "cNvPr").map((each) => Number(attribute(each, "id")))) +
      1;
    const chartNamespace = "http://schemas.openxmlformats.org/drawingml/2006/chart";
    const anchor = addXml(
      root,
      `<oneCellAnchor xmlns="${DRAWING_NAMESPACE}" xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"><graphicFrame>` +
        `<nvGraphicFramePr><cNvPr id="${number}" name="Chart ${
          number - 1
        }"/><cNvGraphicFramePr/></nvGraphicFramePr>` +
        `<xfrm><a:off x="0" y="0"/><a:ext cx="0" cy="0"/></xfrm><a:graphic><a:graphicData uri="${chartNamespace}">` +
        `<chart xmlns="${chartNamespace}" xmlns:r="${RELATIONSHIPS_NAMESPACE}" r:id="${id}"/></a:graphicData></a:graphic></graphicFrame></oneCellAnchor>`,
    );
    anchorFrame(sheet, children(anchor)[0]!, { left: 0, top: 0, width: 360, height: 216 });
    const chart = this.items.at(-1)!;
    Object.assign(chart.title, { text: "Chart Title" });
    return chart;
  }
}
