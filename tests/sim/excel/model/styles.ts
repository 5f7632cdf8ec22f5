import { getFormatFromId } from "numfmt";
import type { Package } from "../../ooxml/package.ts";
import { addChild, attribute, child, children, type Element, isTrue, serializeXml } from "../../ooxml/xml.ts";

export const SPREADSHEET_NAMESPACE = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
export const GENERAL = "General";

const BUILT_IN_FORMATS = Array.from({ length: 50 }, (_, id) => getFormatFromId(id));
const FIRST_CUSTOM_FORMAT = 164;

const DEFAULT_STYLES = `<styleSheet xmlns="${SPREADSHEET_NAMESPACE}">` +
  '<fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>' +
  '<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>' +
  '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>' +
  '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>' +
  '<cellXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/></cellXfs>' +
  '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>';

interface CellFormat {
  element: Element;
  numberFormat: string;
  locked: boolean;
  quotePrefix: boolean;
}

/** The workbook's cell formats. Cells share them, so a change derives a new one. */
export class Styles {
  readonly path: string;
  private readonly customFormats = new Map<number, string>();
  private readonly formats: CellFormat[];
  private indexes?: Map<string, number>;
  private readonly derived = new Map<string, number>();

  constructor(private readonly contents: Package) {
    const [existing] = contents.related(contents.mainPart, "styles");
    this.path = existing ?? "xl/styles.xml";
    if (!existing) {
      const part = { path: this.path, source: contents.mainPart, kind: "styles", xml: DEFAULT_STYLES };
      contents.add({ ...part, contentType: "spreadsheetml.styles" });
    }
    const root = contents.xml(this.path);
    for (const format of children(child(root, "numFmts"))) {
      this.customFormats.set(
        Number(attribute(format, "numFmtId")),
        attribute(format, "formatCode") ?? GENERAL,
      );
    }
    this.formats = children(child(root, "cellXfs")).map((element) => this.describe(element));
  }

  numberFormat(style: number): string {
    return this.format(style).numberFormat;
  }

  isLocked(style: number): boolean {
    return this.format(style).locked;
  }

  withNumberFormat(style: number, code: string): number {
    if (this.numberFormat(style) === code) return style;
    return this.derive(style, `numberFormat ${code}`, (element) => {
      const id = this.numberFormatId(code);
      element.setAttribute("numFmtId", String(id));
      setFlag(element, "applyNumberFormat", id !== 0);
    });
  }

  /** The quote prefix is how Excel remembers a leading apostrophe. */
  withQuotePrefix(style: number, quoted: boolean): number {
    if (this.format(style).quotePrefix === quoted) return style;
    return this.derive(style, "quotePrefix", (element) => setFlag(element, "quotePrefix", quoted));
  }

  format(style: number): CellFormat {
    const format = this.formats[style];
    if (!format) throw new Error(`the workbook has no cell format ${style}`);
    return format;
  }

  private describe(element: Element): CellFormat {
    const id = Number(attribute(element, "numFmtId") ?? 0);
    return {
      element,
      numberFormat: this.customFormats.get(id) ?? BUILT_IN_FORMATS[id] ?? GENERAL,
      locked: isTrue(attribute(child(element, "protection"), "locked") ?? "1"),
      quotePrefix: isTrue(attribute(element, "quotePrefix")),
    };
  }

  /** `description` identifies the change, so that it is worked out once for each style. */
  derive(style: number, description: string, change: (element: Element) => void): number {
    const key = `${style} ${description}`;
    if (!this.derived.has(key)) {
      const element = this.format(style).element.cloneNode(true) as Element;
      change(element);
      this.derived.set(key, this.intern(element));
    }
    return this.derived.get(key)!;
  }

  private intern(element: Element): number {
    const xml = serializeXml(element);
    const indexes = this.indexes ??= new Map(
      this.formats.map((format, index) => [serializeXml(format.element), index] as const).reverse(),
    );
    if (indexes.has(xml)) return indexes.get(xml)!;
    indexes.set(xml, this.formats.length);
    const list = child(this.contents.edit(this.path), "cellXfs")!;
    list.appendChild(element);
    list.setAttribute("count", String(this.formats.push(this.describe(element))));
    return this.formats.length - 1;
  }

  numberFormatId(code: string): number {
    for (const [id, custom] of this.customFormats) if (custom === code) return id;
    const builtIn = BUILT_IN_FORMATS.indexOf(code);
    // Currency formats 5 to 8 and 41 to 44 vary by locale, so files spell them out.
    if (builtIn >= 0 && !/\$|\* /.test(code) && !this.customFormats.has(builtIn)) return builtIn;
    const id = Math.max(FIRST_CUSTOM_FORMAT - 1, ...this.customFormats.keys()) + 1;
    const root = this.contents.edit(this.path);
    const list = child(root, "numFmts") ?? addChild(root, "numFmts", {}, children(root)[0]);
    addChild(list, "numFmt", { numFmtId: id, formatCode: code });
    list.setAttribute("count", String(this.customFormats.set(id, code).size));
    return id;
  }
}

function setFlag(element: Element, name: string, on: boolean): void {
  if (on) element.setAttribute(name, "1");
  else element.removeAttribute(name);
}
