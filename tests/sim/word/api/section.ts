import { RELATIONSHIPS_NAMESPACE } from "../../ooxml/package.ts";
import { relationshipId } from "../../ooxml/xml.ts";
import { itemNotFound } from "../../protocol/errors.ts";
import { HostObject } from "../../protocol/host_object.ts";
import type { WordFile } from "../model/file.ts";
import {
  assign,
  attribute,
  child,
  children,
  type Element,
  ensure,
  isOn,
  make,
  NAMESPACES,
  outermost,
  place,
  remove,
} from "../model/wml.ts";
import { Body } from "./body.ts";
import { oneOf } from "./font.ts";
import { twips } from "./paragraph.ts";

/** Each property's element, attribute and default. */
const MEASURES = {
  pageWidth: ["pgSz", "w", 612],
  pageHeight: ["pgSz", "h", 792],
  topMargin: ["pgMar", "top", 72],
  bottomMargin: ["pgMar", "bottom", 72],
  leftMargin: ["pgMar", "left", 72],
  rightMargin: ["pgMar", "right", 72],
} as const;

interface PageSetup extends Record<keyof typeof MEASURES, number> {}

class PageSetup extends HostObject {
  constructor(private readonly file: WordFile, private readonly section: Element) {
    super();
    for (const [property, [element, name, usual]] of Object.entries(MEASURES)) {
      Object.defineProperty(this, property, {
        get: () => Number(attribute(child(section, element), `w:${name}`) ?? twips(usual)) / 20,
        set: (points) => assign(ensure(file.edit(section), element), { [name]: twips(points) }),
      });
    }
  }

  get orientation() {
    return attribute(child(this.section, "pgSz"), "w:orient") === "landscape" ? "Landscape" : "Portrait";
  }

  /** Assumed, as in Word's dialog: the size and the margins turn with the page. */
  set orientation(orientation: string) {
    if (orientation === this.orientation) return;
    const { pageWidth, pageHeight, topMargin, bottomMargin, leftMargin, rightMargin } = this;
    Object.assign(this, {
      pageWidth: pageHeight,
      pageHeight: pageWidth,
      topMargin: leftMargin,
      bottomMargin: rightMargin,
      leftMargin: bottomMargin,
      rightMargin: topMargin,
    });
    if (oneOf({ Landscape: true, Portrait: false }, orientation)) {
      assign(child(this.section, "pgSz")!, { orient: "landscape" });
    } else child(this.section, "pgSz")!.removeAttribute("w:orient");
  }

  get differentFirstPageHeaderFooter() {
    return isOn(child(this.section, "titlePg"));
  }

  set differentFirstPageHeaderFooter(on: boolean) {
    remove(child(this.file.edit(this.section), "titlePg"));
    if (on) ensure(this.section, "titlePg");
  }

  get oddAndEvenPagesHeaderFooter() {
    return this.file.setting("evenAndOddHeaders");
  }

  set oddAndEvenPagesHeaderFooter(on: boolean) {
    this.file.set("evenAndOddHeaders", on);
  }
}

export function sectionsOf(file: WordFile): Section[] {
  if (!child(file.body, "sectPr")) file.body.appendChild(make(file.body, "sectPr"));
  const all = outermost(file.body, ["sectPr"]);
  return all.map((_, at) => new Section(file, all.slice(0, at + 1)));
}

class Section extends HostObject {
  /** `upToHere` ends with this section's properties. */
  constructor(private readonly file: WordFile, private readonly upToHere: Element[]) {
    super();
  }

  get pageSetup() {
    return new PageSetup(this.file, this.upToHere.at(-1)!);
  }

  getNext() {
    return sectionsOf(this.file)[this.upToHere.length] ?? itemNotFound();
  }

  getHeader(type: string) {
    return this.margin("header", "hdr", type);
  }

  getFooter(type: string) {
    return this.margin("footer", "ftr", type);
  }

  /** A section without its own has the one before it (ECMA-376, 17.10.5). Assumed: asking for a missing one makes it. */
  private margin(kind: string, root: string, pages: string): Body {
    const { file } = this;
    const type = oneOf({ Primary: "default", FirstPage: "first", EvenPages: "even" }, pages);
    let reference = this.upToHere.flatMap((section) => children(section, `${kind}Reference`)).findLast((
      each,
    ) => attribute(each, "w:type") === type);
    if (!reference) {
      reference = place(file.edit(this.upToHere[0]), make(file.body, `${kind}Reference`, { type }));
      const id = file.addPart(
        `word/${kind}Sim${file.newId()}.xml`,
        kind,
        `<w:${root} ${NAMESPACES}><w:p/></w:${root}>`,
      );
      reference.setAttributeNS(RELATIONSHIPS_NAMESPACE, "r:id", id);
    }
    return new Body(
      file,
      file.part(
        file.contents.relationships(file.main).find(({ id }) => id === relationshipId(reference))!.path,
      ),
    );
  }
}
