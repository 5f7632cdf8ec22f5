import { HostError, invalidArgument, notImplemented } from "../../protocol/errors.ts";
import type { Deck } from "../model/deck.ts";
import { enclosing, frameOf } from "../model/geometry.ts";
import { type Frame, frameMarkup, textBody } from "../model/markup.ts";
import { type Page, placeholderType } from "../model/page.ts";
import { IdCollection } from "./collection.ts";
import { Shape, shapesIn } from "./shape.ts";
import { tableMarkup } from "./table.ts";

const PRESETS: Record<string, string> = {
  Rectangle: "rect",
  RoundRectangle: "roundRect",
  RightTriangle: "rtTriangle",
};
const SAME_NAME =
  /^(Ellipse|Triangle|Diamond|Pentagon|Hexagon|Octagon|Chevron|Star\d+|(Left|Right|Up|Down)Arrow)$/;

/** The theme's look for a new shape. */
function styleMarkup(fill: number, font: string): string {
  const reference = (name: string, index: number | string, colour = "accent1") =>
    `<a:${name}Ref idx="${index}"><a:schemeClr val="${colour}"/></a:${name}Ref>`;
  return `<p:style>${reference("ln", 2)}${reference("fill", fill)}${reference("effect", 0)}` +
    `${reference("font", "minor", font)}</p:style>`;
}

function completed(options: Partial<Frame>): Frame {
  const frame = { left: 0, top: 0, width: 72, height: 72, ...options };
  if (frame.width < 0 || frame.height < 0) throw invalidArgument();
  return frame;
}

function propertiesMarkup(options: Partial<Frame>, preset: string, more = ""): string {
  return `<p:spPr><a:xfrm>${
    frameMarkup(completed(options))
  }</a:xfrm><a:prstGeom prst="${preset}"><a:avLst/></a:prstGeom>` +
    `${more}</p:spPr>`;
}

interface TableOptions extends Partial<Frame> {
  values?: string[][];
}

export class ShapeCollection extends IdCollection<Shape> {
  constructor(private readonly deck: Deck, private readonly page: Page) {
    super();
  }

  get items(): Shape[] {
    return shapesIn(this.deck, this.page);
  }

  /** Source for the web's refusal: OfficeDev/office-js#6237. */
  override getItem(id: string): Shape {
    const shape = super.getItem(id);
    if (!this.deck.isOnline || placeholderType(shape.element) !== "dt") return shape;
    throw new HostError("5010", "InvalidParam passed to GetItem(id)");
  }

  addTextBox(text: string, options: Partial<Frame> = {}): Shape {
    const shape = this.add((id) =>
      `<p:sp><p:nvSpPr><p:cNvPr id="${id}" name="TextBox ${
        id - 1
      }"/><p:cNvSpPr txBox="1"/><p:nvPr/></p:nvSpPr>` +
      `${propertiesMarkup(options, "rect", "<a:noFill/>")}${textBody()}</p:sp>`
    );
    shape.textFrame.textRange.text = text;
    return shape;
  }

  addGeometricShape(type: string, options: Partial<Frame> = {}): Shape {
    const preset = SAME_NAME.test(type) ? type.charAt(0).toLowerCase() + type.slice(1) : PRESETS[type];
    if (!preset) throw notImplemented(`the geometric shape ${type}`);
    return this.add((id) =>
      `<p:sp><p:nvSpPr><p:cNvPr id="${id}" name="${type} ${id - 1}"/><p:cNvSpPr/><p:nvPr/></p:nvSpPr>` +
      `${propertiesMarkup(options, preset)}${styleMarkup(1, "lt1")}${textBody()}</p:sp>`
    );
  }

  /** Source for taking a zero as not given: OfficeDev/office-js#4121. */
  addLine(type = "Straight", given: Partial<Frame> = {}): Shape {
    const options = Object.fromEntries(Object.entries(given).filter(([, points]) => points !== 0));
    if (type !== "Straight") throw notImplemented("bent connectors");
    return this.add((id) =>
      `<p:cxnSp><p:nvCxnSpPr><p:cNvPr id="${id}" name="Straight Connector ${
        id - 1
      }"/><p:cNvCxnSpPr/><p:nvPr/>` +
      `</p:nvCxnSpPr>${propertiesMarkup(options, "line")}${styleMarkup(0, "tx1")}</p:cxnSp>`
    );
  }

  addTable(rows: number, columns: number, { values, ...options }: TableOptions = {}): Shape {
    const other = Object.keys(options).find((name) => !(name in completed({})));
    if (other) throw notImplemented(`the table option ${other}`);
    values ??= Array.from({ length: rows }, () => Array(columns).fill(""));
    if (values.length !== rows || values.some((row) => row.length !== columns)) throw invalidArgument();
    return this.add((id) => tableMarkup(id, completed(options), values));
  }

  /** Assumed, as in PowerPoint's own Group command: placeholders and tables are refused. */
  addGroup(values: (string | Shape)[]): Shape {
    const ids = values.map((value) => typeof value === "string" ? value : value.id);
    const members = this.items.filter(({ id }) => ids.includes(id));
    if (
      members.length < Math.max(2, ids.length) || members.some(({ type }) => /Placeholder|Table/.test(type))
    ) {
      throw invalidArgument();
    }
    const frame = enclosing(members.map(({ element }) => frameOf(this.page, element)));
    const group = this.add((id) =>
      `<p:grpSp><p:nvGrpSpPr><p:cNvPr id="${id}" name="Group ${
        id - 1
      }"/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr>` +
      `<p:grpSpPr><a:xfrm>${frameMarkup(frame)}${
        frameMarkup(frame, "chOff", "chExt")
      }</a:xfrm></p:grpSpPr></p:grpSp>`
    );
    this.page.tree.insertBefore(group.element, members.at(-1)!.element);
    for (const { element } of members) group.element.appendChild(element);
    return group;
  }

  private add(markup: (id: number) => string): Shape {
    return new Shape(this.deck, this.page, this.page.addShape(markup));
  }
}
