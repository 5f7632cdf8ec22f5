import type { LoadedImage } from "../../../../src/catalog/image.ts";
import { type Formatting, isSafeLink, LINK_RULE, WORD_LIMITS } from "../../../../src/catalog/word/fields.ts";
import { BridgeError } from "../../../../src/protocol/errors.ts";
import { randomHex } from "../../../../src/protocol/hex.ts";
import { quote } from "../../../../src/protocol/text.ts";
import {
  bodyOf,
  link,
  linksPart,
  MAIN_PART,
  packageOf,
  part,
  RELATIONSHIPS,
  SCHEMAS,
  wordPart,
} from "./flat_package.ts";
import { fontMarkup, paragraphMarkup } from "./formatting.ts";
import { oneKindOfBreak } from "./matches.ts";
import { invalid } from "./refusals.ts";
import type { Story } from "./story.ts";
import type { StyleFinder } from "./styles.ts";
import { attribute, child, escapeXml, setting, w } from "./xml.ts";

const NAMESPACES = { "xmlns:w": `${SCHEMAS}/wordprocessingml/2006/main`, "xmlns:r": RELATIONSHIPS };
const ELEMENTS: Record<string, string> = {
  "\t": "<w:tab/>",
  "\n": "<w:br/>",
  "\f": '<w:br w:type="page"/>',
  "\x1e": "<w:noBreakHyphen/>",
  "\x1f": "<w:softHyphen/>",
};
const BREAKS = Object.keys(ELEMENTS).join("");
/** Hebrew, Arabic and their neighbours. */
const RTL = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc";
const STRETCH = new RegExp(`[${BREAKS}]|[${RTL}](?:[${RTL} ]*[${RTL}])?|[^${BREAKS}${RTL}]+`, "g");
const RIGHT_TO_LEFT = new RegExp(`^[${RTL}]`);

export interface ListPlace {
  id: number;
  /** From 0. */
  level: number;
}

/** Writes new content as a package for `insertOoxml`. Text only ever enters it through `runs`. */
export class Composer {
  paragraphs = 0;
  endsInTable = false;
  /** Between the margins, in twentieths of a point. */
  readonly textWidth: number;
  #body = "";
  readonly #findStyle: StyleFinder;
  readonly #styles = new Set<string>();
  readonly #lists: string[] = [];
  readonly #links: string[] = [];
  readonly #pictures: string[] = [];

  constructor({ flat }: Story, findStyle: StyleFinder) {
    this.#findStyle = findStyle;
    const section = child(flat.body, "w:sectPr");
    const measure = (element: string, name: string, usual: number): number =>
      Number(attribute(child(section, element), name)) || usual;
    this.textWidth = measure("w:pgSz", "w:w", 12240) - measure("w:pgMar", "w:left", 1440) -
      measure("w:pgMar", "w:right", 1440);
  }

  #use(element: string, name: string | undefined, type?: string): string {
    if (name === undefined) return "";
    const { id, definition } = this.#findStyle(name, type);
    this.#styles.add(definition);
    return setting(element, id);
  }

  runs(text: string, format: Formatting = {}, style?: string): string {
    const properties = this.#use("rStyle", style, "character") + fontMarkup(format);
    return (oneKindOfBreak(text).match(STRETCH) ?? []).map((stretch) => {
      const all = properties + (RIGHT_TO_LEFT.test(stretch) ? w("rtl") : "");
      return w(
        "r",
        {},
        all && w("rPr", {}, all),
        Object.hasOwn(ELEMENTS, stretch)
          ? ELEMENTS[stretch]
          : w("t", { "xml:space": "preserve" }, escapeXml(stretch)),
      );
    }).join("");
  }

  link(url: string, runs: string): string {
    if (!isSafeLink(url)) throw invalid(`${quote(url)} is refused: ${LINK_RULE}.`);
    const id = `link${this.#links.length}`;
    this.#links.push(link(id, "hyperlink", url, true));
    return w("hyperlink", { "r:id": id }, runs);
  }

  /** `width` and `height` are points. */
  picture({ base64, mime_type }: LoadedImage, width: number, height: number, description = ""): string {
    const name = `media/picture${randomHex(8)}.${mime_type.slice(6)}`;
    const id = `picture${this.#pictures.push(part(`/word/${name}`, mime_type, base64, "binaryData"))}`;
    this.#links.push(link(id, "image", name));
    const size = `cx="${Math.round(width * 12700)}" cy="${Math.round(height * 12700)}"`;
    const drawing = `${SCHEMAS}/drawingml/2006`;
    const alt = escapeXml(description.replace(/\p{Cc}/gu, " "));
    return `<w:r><w:drawing><wp:inline xmlns:wp="${drawing}/wordprocessingDrawing"><wp:extent ${size}/>` +
      `<wp:docPr id="1" name="Picture" descr="${alt}"/><a:graphic xmlns:a="${drawing}/main">` +
      `<a:graphicData uri="${drawing}/picture"><pic:pic xmlns:pic="${drawing}/picture"><pic:nvPicPr>` +
      `<pic:cNvPr id="1" name="Picture"/><pic:cNvPicPr/></pic:nvPicPr><pic:blipFill><a:blip r:embed="${id}"/>` +
      `<a:stretch><a:fillRect/></a:stretch></pic:blipFill><pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext ${size}/>` +
      '</a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr></pic:pic></a:graphicData></a:graphic>' +
      "</wp:inline></w:drawing></w:r>";
  }

  /** A new list, whose items at `startLevel` count from `start`. */
  list(ordered: boolean, start = 1, startLevel = 0): number {
    const levels = Array.from({ length: 9 }, (_, level) =>
      w(
        "lvl",
        { ilvl: level },
        setting("start", level === startLevel ? start : 1),
        setting("numFmt", ordered ? ["decimal", "lowerLetter", "lowerRoman"][level % 3] : "bullet"),
        setting("lvlText", ordered ? `%${level + 1}.` : "•◦▪"[level % 3]),
        w("pPr", {}, w("ind", { left: 720 * (level + 1), hanging: 360 })),
      ));
    // Word joins lists that have the same nsid.
    const identity = setting("nsid", randomHex(8).slice(0, 8).toUpperCase());
    return this.#lists.push(w("abstractNum", { abstractNumId: this.#lists.length + 1 }, identity, ...levels));
  }

  #paragraph(runs: string, format: Formatting, list?: ListPlace, more = ""): string {
    this.paragraphs++;
    const numbering = list
      ? w("numPr", {}, setting("ilvl", Math.min(list.level, 8)), setting("numId", list.id))
      : "";
    const style = this.#use("pStyle", format.style ?? (list && "List Paragraph"));
    const direction = runs.split("</w:r>", 1)[0]!.includes("<w:rtl>") ? w("bidi") : "";
    const properties = style + numbering + more + direction + paragraphMarkup(format);
    return w("p", {}, properties && w("pPr", {}, properties), runs);
  }

  /** `more` is properties that the schema puts between numbering and spacing. */
  paragraph(runs: string, format: Formatting = {}, list?: ListPlace, more?: string): void {
    if (this.paragraphs >= WORD_LIMITS.blocks + WORD_LIMITS.tableCells) {
      throw new BridgeError(
        "too_large",
        `That is over ${this.paragraphs} paragraphs. Insert less at a time.`,
      );
    }
    this.#body += this.#paragraph(runs, format, list, more);
    this.endsInTable = false;
  }

  /** Each cell is its paragraphs' runs. */
  table(
    rows: string[][][],
    header: boolean,
    alignments: Formatting["alignment"][] = [],
    style = "Table Grid",
  ): void {
    const columns = rows.reduce((most, row) => Math.max(most, row.length), 0);
    if (columns > WORD_LIMITS.tableColumns || columns * rows.length > WORD_LIMITS.tableCells) {
      throw new BridgeError(
        "too_large",
        `A table has at most ${WORD_LIMITS.tableColumns} columns and ${WORD_LIMITS.tableCells} cells. Split it.`,
      );
    }
    if (this.endsInTable) this.paragraph("");
    const width = Math.floor(this.textWidth / columns);
    const eachColumn = (make: (column: number) => string): string =>
      Array.from({ length: columns }, (_, column) => make(column)).join("");
    const markup = rows.map((row, at) =>
      w(
        "tr",
        {},
        header && at === 0 && w("trPr", {}, w("tblHeader")),
        eachColumn((column) =>
          w(
            "tc",
            {},
            w("tcPr", {}, w("tcW", { w: width, type: "dxa" })),
            ...(row[column] ?? [""]).map((runs) => this.#paragraph(runs, { alignment: alignments[column] })),
          )
        ),
      )
    );
    const properties = this.#use("tblStyle", style, "table") + w("tblW", { w: 0, type: "auto" }) +
      w("tblLook", { val: header ? "0420" : "0400" });
    this.#body += w(
      "tbl",
      {},
      w("tblPr", {}, properties),
      w("tblGrid", {}, eachColumn(() => w("gridCol", { w: width }))),
      markup.join(""),
    );
    this.endsInTable = true;
  }

  /** For the middle of a paragraph: one plain paragraph of content runs on in it. */
  toInline(): string {
    const runsOn = this.paragraphs === 1 && !this.#body.startsWith("<w:p><w:pPr>");
    return this.#package(runsOn ? w("body", {}, this.#body) : bodyOf(this.#body));
  }

  toString(): string {
    return this.#package(bodyOf(this.#body));
  }

  #package(body: string): string {
    const lists = this.#lists.map((_, at) => w("num", { numId: at + 1 }, setting("abstractNumId", at + 1)));
    const sides = Object.entries({
      styles: [...this.#styles].join(""),
      numbering: this.#lists.join("") + lists.join(""),
    })
      .filter(([, xml]) => xml);
    return packageOf([
      linksPart(MAIN_PART, [...this.#links, ...sides.map(([name]) => link(name, name, `${name}.xml`))]),
      wordPart("document", w("document", NAMESPACES, body)),
      ...sides.map(([name, xml]) => wordPart(name, w(name, NAMESPACES, xml))),
      ...this.#pictures,
    ]);
  }
}

export function fieldMark(type: "begin" | "separate" | "end"): string {
  return w("r", {}, w("fldChar", { fldCharType: type }));
}

/** A field up to its result. */
export function fieldStart(code: string): string {
  return fieldMark("begin") +
    w("r", {}, w("instrText", { "xml:space": "preserve" }, escapeXml(` ${code} `))) + fieldMark("separate");
}
