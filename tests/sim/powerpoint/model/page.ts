import type { Package } from "../../ooxml/package.ts";
import { attribute, child, children, descendants, type Element, escapeXml } from "../../ooxml/xml.ts";
import { at, build, placeholderMarkup } from "./markup.ts";

const SHAPES = ["sp", "pic", "cxnSp", "grpSp", "graphicFrame"];
const MARGINAL = ["dt", "ftr", "sldNum", "hdr"];

export function shapeElements(parent: Element | undefined): Element[] {
  return children(parent)
    .map((element) => element.localName === "AlternateContent" ? children(children(element)[0])[0]! : element)
    .filter((element) => SHAPES.includes(element?.localName ?? ""));
}

export function identityOf(shape: Element): Element {
  return child(children(shape)[0], "cNvPr")!;
}

export function placeholderOf(shape: Element): Element | undefined {
  return at(children(shape)[0], "nvPr", "ph");
}

export function placeholderType(shape: Element): string | undefined {
  return placeholderOf(shape) && (attribute(placeholderOf(shape), "type") ?? "obj");
}

function placeholderIndex(shape: Element): string {
  return attribute(placeholderOf(shape), "idx") ?? "0";
}

/** Placeholders of one family can stand in for each other. */
export function placeholderFamily(shape: Element): string {
  const type = placeholderType(shape)!;
  return /^(ctrT|t)itle$/.test(type) ? "title" : MARGINAL.includes(type) ? type : "body";
}

/** A slide, a layout or a master. */
export class Page {
  constructor(readonly contents: Package, readonly path: string) {}

  get root(): Element {
    return this.contents.xml(this.path);
  }

  get tree(): Element {
    return at(this.root, "cSld", "spTree")!;
  }

  get name(): string {
    const [theme] = this.contents.related(this.path, "theme");
    return attribute(theme ? this.contents.xml(theme) : child(this.root, "cSld"), "name") ?? "";
  }

  /** A slide's layout, or a layout's master. */
  get parent(): Page | undefined {
    const kind = { sld: "slideLayout", sldLayout: "slideMaster" }[this.root.localName!];
    return kind ? new Page(this.contents, this.contents.related(this.path, kind)[0]!) : undefined;
  }

  get placeholders(): Element[] {
    return shapeElements(this.tree).filter(placeholderOf);
  }

  /** Those of a layout that a new slide gets. */
  get authorsPlaceholders(): Element[] {
    return this.placeholders.filter((shape) => !MARGINAL.includes(placeholderType(shape)!));
  }

  touch(): void {
    this.contents.edit(this.path);
  }

  addShape(markup: (id: number) => string): Element {
    this.touch();
    const ids = descendants(this.root, "cNvPr").map((identity) => Number(attribute(identity, "id")));
    const shape = build(this.tree, markup(Math.max(...ids) + 1));
    this.tree.insertBefore(shape, child(this.tree, "extLst") ?? null);
    return shape;
  }

  addPlaceholderLike(model: Element): void {
    const role = [...placeholderOf(model)!.attributes].filter(({ name }) =>
      /^(type|idx|sz|orient)$/.test(name)
    )
      .map(({ name, value }) => `${name}="${escapeXml(value)}"`).join(" ");
    this.addShape((id) => placeholderMarkup(id, attribute(identityOf(model), "name") ?? "", role));
  }

  /** The placeholder one level up that `shape` takes its geometry from. */
  modelOf(shape: Element): Element | undefined {
    const candidates = this.parent?.placeholders ?? [];
    const byIndex = this.root.localName === "sld" &&
      candidates.find((each) => placeholderIndex(each) === placeholderIndex(shape));
    return byIndex || candidates.find((each) => placeholderFamily(each) === placeholderFamily(shape));
  }
}
