import { attribute, child, children, escapeXml, serialize, valueOf } from "./xml.ts";

export const SCHEMAS = "http://schemas.openxmlformats.org";
export const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`;
export const MAIN_PART = "/word/document.xml";
export const STYLES_PART = "/word/styles.xml";

export function linksPartOf(name: string): string {
  return name.replace(/[^/]*$/, "_rels/$&.rels");
}

export function targetOf(source: string, link: Element): string {
  return decodeURI(new URL(attribute(link, "Target")!, `http://package${source}`).pathname);
}

/** What `getOoxml` returns: a whole package as one XML document. */
export class FlatPackage {
  readonly parts: Map<string, Element>;
  readonly #indexes = new Map<string, Map<string | undefined, Element>>();

  constructor(xml: string) {
    const parts = children(new DOMParser().parseFromString(xml, "text/xml").documentElement);
    this.parts = new Map(parts.map((part) => [attribute(part, "pkg:name")!, part]));
  }

  root(name: string): Element | undefined {
    return children(child(this.parts.get(name), "pkg:xmlData"))[0];
  }

  get body(): Element | undefined {
    return child(this.root(MAIN_PART), "w:body");
  }

  /** The body's paragraphs, tables and controls, and the marks between them. */
  get blocks(): Element[] {
    return children(this.body).filter(({ nodeName }) => nodeName !== "w:sectPr");
  }

  /** A child of a part's root, by one of its attributes. */
  entry(name: string, key: string, value: string | undefined): Element | undefined {
    let index = this.#indexes.get(name + key);
    if (!index) {
      const entries = children(this.root(name)).filter((entry) => entry.hasAttribute(key));
      this.#indexes.set(name + key, index = new Map(entries.map((entry) => [attribute(entry, key), entry])));
    }
    return index.get(value);
  }

  style(id: string | undefined): Element | undefined {
    return this.entry(STYLES_PART, "w:styleId", id);
  }

  /** A style and those that it is based on, nearest first. */
  lineage(id: string | undefined): Element[] {
    const styles: Element[] = [];
    for (let style = this.style(id); style && !styles.includes(style);) {
      styles.push(style);
      style = this.style(valueOf(style, "w:basedOn"));
    }
    return styles;
  }

  /** A list, by its `w:numId`, or the definition that lists share, by its `w:abstractNumId`. */
  numbering(key: string, id: string | undefined): Element | undefined {
    return this.entry("/word/numbering.xml", key, id);
  }

  link(source: string, id: string | undefined): Element | undefined {
    return this.entry(linksPartOf(source), "Id", id);
  }

  /** The address that a link of the main text leads to, or "" if that is inside the package. */
  outsideTarget(id: string | undefined): string {
    const found = this.link(MAIN_PART, id);
    return found?.hasAttribute("TargetMode") ? attribute(found, "Target")! : "";
  }

  /** The footnote, endnote or comment that a reference stands for. */
  referenced(reference: Element): Element | undefined {
    const kind = /^w:(footnote|endnote|comment)Reference$/.exec(reference.nodeName)?.[1];
    return kind ? this.entry(`/word/${kind}s.xml`, "w:id", attribute(reference, "w:id")) : undefined;
  }

  /** Where a comment's thread and resolved state are kept. */
  commentState(comment: Element): Element | undefined {
    const lastParagraph = attribute(children(comment, "w:p").pop(), "w14:paraId");
    return this.entry("/word/commentsExtended.xml", "w15:paraId", lastParagraph);
  }

  copyOf(name: string): string {
    const part = this.parts.get(name);
    return part ? serialize([part]) : "";
  }
}

export function part(name: string, contentType: string, content: string, holder = "xmlData"): string {
  return `<pkg:part pkg:name="${name}" pkg:contentType="${contentType}"><pkg:${holder}>${content}</pkg:${holder}></pkg:part>`;
}

export function wordPart(name: string, xml: string): string {
  const type = name === "document" ? "document.main" : name;
  return part(
    `/word/${name}.xml`,
    `application/vnd.openxmlformats-officedocument.wordprocessingml.${type}+xml`,
    xml,
  );
}

/** `type` is a whole URL, or the last word of a standard one. */
export function link(id: string, type: string, target: string, external = false): string {
  const url = type.includes("/") ? type : `${RELATIONSHIPS}/${type}`;
  const mode = external ? ' TargetMode="External"' : "";
  return `<Relationship Id="${id}" Type="${url}" Target="${escapeXml(target)}"${mode}/>`;
}

export function linksPart(source: string, links: string[]): string {
  const xml = `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${
    links.join("")
  }</Relationships>`;
  return part(linksPartOf(source), "application/vnd.openxmlformats-package.relationships+xml", xml);
}

/** The last paragraph of a package merges into the one it is put in (OfficeDev/office-js#2914), so that is an empty one. */
export function bodyOf(blocks: string): string {
  return `<w:body>${blocks}<w:p/></w:body>`;
}

/** What `insertOoxml` takes. */
export function packageOf(parts: string[]): string {
  const start = linksPart("/", [link("rId1", "officeDocument", MAIN_PART.slice(1))]);
  return `<pkg:package xmlns:pkg="http://schemas.microsoft.com/office/2006/xmlPackage">${start}${
    parts.join("")
  }</pkg:package>`;
}
