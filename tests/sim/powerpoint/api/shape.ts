import { attribute, child, type Element, isTrue } from "../../ooxml/xml.ts";
import { HostError, invalidArgument, itemNotFound } from "../../protocol/errors.ts";
import { HostObject } from "../../protocol/host_object.ts";
import type { Deck } from "../model/deck.ts";
import { assertUpright, fixTransform, frameOf, groupOf, refit, setFrame } from "../model/geometry.ts";
import { at, choose, detach, type Frame } from "../model/markup.ts";
import { identityOf, type Page, placeholderOf, placeholderType, shapeElements } from "../model/page.ts";
import { Listing } from "./collection.ts";
import { ShapeFill, ShapeLineFormat } from "./fills.ts";
import { Table } from "./table.ts";
import { Story, TextFrame } from "./text.ts";

const PLACEHOLDER_TYPES: Record<string, string> = {
  title: "Title",
  ctrTitle: "CenterTitle",
  subTitle: "Subtitle",
  body: "Body",
  obj: "Content",
  chart: "Chart",
  tbl: "Table",
  clipArt: "OnlinePicture",
  dgm: "SmartArt",
  media: "Media",
  pic: "Picture",
  dt: "Date",
  ftr: "Footer",
  hdr: "Header",
  sldNum: "SlideNumber",
};
const ELEMENT_TYPES: Record<string, string> = {
  sp: "GeometricShape",
  pic: "Image",
  cxnSp: "Line",
  grpSp: "Group",
};
const GRAPHIC_TYPES: Record<string, string> = {
  table: "Table",
  chart: "Chart",
  diagram: "SmartArt",
  ole: "Ole",
};

class PlaceholderFormat extends HostObject {
  constructor(readonly type: string) {
    super();
  }
}

class ShapeGroup extends HostObject {
  constructor(private readonly group: Shape) {
    super();
  }

  get shapes(): Listing<Shape> {
    return new Listing("ShapeScopedCollection", () => this.group.members);
  }

  ungroup(): void {
    const { page, element, members } = this.group;
    assertUpright(element);
    const frames = members.map((member) => frameOf(page, member.element));
    for (const member of members) element.parentNode!.insertBefore(member.element, element);
    detach(element);
    members.forEach((member, n) => setFrame(page, member.element, frames[n]!));
  }
}

export function shapesIn(deck: Deck, page: Page, parent = page.tree): Shape[] {
  return shapeElements(parent).map((element) => new Shape(deck, page, element));
}

export class Shape extends HostObject {
  constructor(private readonly deck: Deck, readonly page: Page, readonly element: Element) {
    super();
  }

  /** Assumed: it is the id in the file. */
  get id(): string {
    return attribute(identityOf(this.element), "id")!;
  }

  get name(): string {
    return attribute(identityOf(this.element), "name") ?? "";
  }

  set name(name: string) {
    identityOf(this.edit()).setAttribute("name", name);
  }

  set altTextDescription(text: string) {
    identityOf(this.edit()).setAttribute("descr", text);
  }

  get type(): string {
    const { element } = this;
    if (placeholderOf(element)) return "Placeholder";
    if (isTrue(attribute(at(element, "nvSpPr", "cNvSpPr"), "txBox"))) return "TextBox";
    if (/^line$|Connector\d$/.test(attribute(at(element, "spPr", "prstGeom"), "prst") ?? "")) return "Line";
    const graphic = attribute(at(element, "graphic", "graphicData"), "uri")?.split("/").at(-1) ?? "";
    return ELEMENT_TYPES[element.localName!] ?? GRAPHIC_TYPES[graphic] ?? "Unsupported";
  }

  get left(): number {
    return frameOf(this.page, this.element).left;
  }

  set left(left: number) {
    this.reframe({ left });
  }

  set top(top: number) {
    this.reframe({ top });
  }

  set width(width: number) {
    this.reframe({ width });
  }

  set height(height: number) {
    this.reframe({ height });
  }

  set rotation(degrees: number) {
    fixTransform(this.page, this.element).setAttribute(
      "rot",
      String(Math.round((degrees + 360) % 360 * 60_000)),
    );
  }

  // Source for each of the next four refusals: the member's typings.

  get textFrame(): TextFrame {
    if (this.element.localName !== "sp" || this.type === "Line") throw invalidArgument();
    return new TextFrame(new Story(this.page, this.element), (text) => {
      const slide = this.deck.slides.find(({ page }) => page.path === this.page.path)!;
      this.deck.selection = { slides: [slide.id], shapes: [this.id], text };
    });
  }

  get placeholderFormat(): PlaceholderFormat {
    const type = PLACEHOLDER_TYPES[placeholderType(this.element) ?? ""];
    if (!type) throw new HostError("GeneralException", "The shape is not a placeholder.");
    return new PlaceholderFormat(
      attribute(placeholderOf(this.element), "orient") === "vert" ? `Vertical${type}` : type,
    );
  }

  get group(): ShapeGroup {
    if (this.type !== "Group") throw new HostError("GeneralException", "The shape is not a group.");
    return new ShapeGroup(this);
  }

  getTable(): Table {
    const table = at(this.element, "graphic", "graphicData", "tbl");
    if (!table) throw invalidArgument();
    return new Table(this.page, table);
  }

  get fill(): ShapeFill {
    return new ShapeFill(() => this.editProperties());
  }

  get lineFormat(): ShapeLineFormat {
    return new ShapeLineFormat(() => this.editProperties());
  }

  get members(): Shape[] {
    return shapesIn(this.deck, this.page, this.element);
  }

  setZOrder(position: string): void {
    const siblings = shapeElements(this.edit().parentNode as Element);
    const from = siblings.indexOf(this.element);
    const to = choose({
      BringToFront: siblings.length - 1,
      BringForward: from + 1,
      SendBackward: from - 1,
      SendToBack: 0,
    }, position);
    const other = siblings[to];
    if (other && to !== from) {
      other.parentNode!.insertBefore(this.element, to > from ? other.nextSibling : other);
    }
  }

  /** Assumed, as with PowerPoint's own Delete key: a placeholder that held something leaves an empty one. */
  delete(): void {
    const [parent, group] = [this.edit().parentNode as Element, groupOf(this.element)];
    const isFilled = this.element.localName !== "sp" || new Story(this.page, this.element).text !== "";
    const model = isFilled && this.page.authorsPlaceholders.includes(this.element) &&
      this.page.modelOf(this.element);
    if (model) this.page.addPlaceholderLike(model);
    detach(parent.localName === "Choice" ? parent.parentNode as Element : this.element);
    refit(group);
  }

  private edit(): Element {
    if (!this.element.parentNode) itemNotFound();
    this.page.touch();
    return this.element;
  }

  private editProperties(): Element {
    const properties = child(this.edit(), "spPr");
    if (!properties) throw invalidArgument();
    return properties;
  }

  private reframe(change: Partial<Frame>): void {
    if (change.width! < 0 || change.height! < 0) throw invalidArgument();
    setFrame(this.page, this.edit(), { ...frameOf(this.page, this.element), ...change });
  }
}
