import { posix } from "node:path";
import { strToU8, unzipSync, zipSync } from "fflate";
import {
  addChild,
  attribute,
  children,
  type Element,
  parseXml,
  serializeXml,
  XML_DECLARATION,
} from "./xml.ts";

export const RELATIONSHIPS_NAMESPACE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

const PACKAGE_NAMESPACE = "http://schemas.openxmlformats.org/package/2006";
const CONTENT_TYPES = "[Content_Types].xml";

/** The source of the package's own relationships. */
export const PACKAGE_ROOT = "";

export interface Relationship {
  id: string;
  /** The last segment of the type, such as "worksheet". */
  kind: string;
  path: string;
}

export interface NewPart {
  path: string;
  /** What follows "application/vnd.openxmlformats-officedocument." and precedes "+xml". */
  contentType: string;
  /** The part that refers to this one, and the kind of that relationship. */
  source: string;
  kind: string;
  xml: string;
}

/** An OOXML package. A part keeps its exact bytes until it is written or marked as edited. */
export class Package {
  private readonly parts: Map<string, Uint8Array>;
  private readonly parsed = new Map<string, Element>();
  private readonly edited = new Set<string>();
  private zipped: Uint8Array | undefined;

  constructor(bytes: Uint8Array) {
    this.parts = new Map(Object.entries(unzipSync(bytes)));
    this.zipped = bytes.slice();
  }

  static empty(): Package {
    const relationships = "application/vnd.openxmlformats-package.relationships+xml";
    const types = `${XML_DECLARATION}<Types xmlns="${PACKAGE_NAMESPACE}/content-types">` +
      `<Default Extension="rels" ContentType="${relationships}"/>` +
      `<Default Extension="xml" ContentType="application/xml"/></Types>`;
    return new Package(zipSync({ [CONTENT_TYPES]: strToU8(types) }));
  }

  get mainPart(): string {
    const [path] = this.related(PACKAGE_ROOT, "officeDocument");
    if (path === undefined) throw new Error("the package has no main part");
    return path;
  }

  text(path: string): string {
    const bytes = this.parts.get(path);
    if (!bytes) throw new Error(`the part ${path} is missing`);
    return new TextDecoder().decode(bytes);
  }

  /** The part's root element, for reading. */
  xml(path: string): Element {
    let root = this.parsed.get(path);
    if (!root) this.parsed.set(path, root = parseXml(this.text(path)));
    return root;
  }

  /** The part's root element, whose changes the next `save` writes. */
  edit(path: string): Element {
    this.edited.add(path);
    return this.xml(path);
  }

  write(path: string, xml: string): void {
    this.parts.set(path, strToU8(XML_DECLARATION + xml));
    this.zipped = undefined;
  }

  relationships(source: string): Relationship[] {
    const path = relationshipsPath(source);
    if (!this.parts.has(path)) return [];
    return children(this.xml(path)).filter((link) => attribute(link, "TargetMode") !== "External").map((
      link,
    ) => ({
      id: attribute(link, "Id") ?? "",
      kind: posix.basename(attribute(link, "Type") ?? ""),
      path: posix.resolve("/", posix.dirname(source), attribute(link, "Target") ?? "").slice(1),
    }));
  }

  /** The paths of the parts of one kind that `source` refers to. */
  related(source: string, kind: string): string[] {
    return this.relationships(source).filter((link) => link.kind === kind).map((link) => link.path);
  }

  /** Returns the id of the new relationship. */
  add({ path, contentType, source, kind, xml }: NewPart): string {
    this.write(path, xml);
    addChild(this.edit(CONTENT_TYPES), "Override", {
      PartName: `/${path}`,
      ContentType: `application/vnd.openxmlformats-officedocument.${contentType}+xml`,
    });
    return this.relate(source, kind, path);
  }

  /** Returns the id of the new relationship. */
  relate(source: string, kind: string, target: string): string {
    const links = this.editRelationships(source);
    const taken = new Set(children(links).map((link) => attribute(link, "Id")));
    let number = 1;
    while (taken.has(`rId${number}`)) number++;
    addChild(links, "Relationship", {
      Id: `rId${number}`,
      Type: `${RELATIONSHIPS_NAMESPACE}/${kind}`,
      Target: posix.relative(posix.join("/", posix.dirname(source)), `/${target}`),
    });
    return `rId${number}`;
  }

  /** Removes the parts of one kind that `source` refers to. */
  remove(source: string, kind: string): void {
    for (const { id, path } of this.relationships(source).filter((link) => link.kind === kind)) {
      this.parts.delete(path);
      removeChildren(this.edit(relationshipsPath(source)), "Id", id);
      removeChildren(this.edit(CONTENT_TYPES), "PartName", `/${path}`);
    }
  }

  /** A part as it is now, of any content type, for `put` in another package. */
  take(path: string): { bytes: Uint8Array; contentType: string } {
    if (this.edited.delete(path)) this.write(path, serializeXml(this.xml(path)));
    const types = children(this.xml(CONTENT_TYPES));
    const extension = posix.extname(path).slice(1).toLowerCase();
    const type = types.find((each) => attribute(each, "PartName") === `/${path}`) ??
      types.find((each) => attribute(each, "Extension")?.toLowerCase() === extension);
    const [bytes, contentType] = [this.parts.get(path), attribute(type, "ContentType")];
    if (!bytes || !contentType) throw new Error(`the part ${path} is missing or has no content type`);
    return { bytes, contentType };
  }

  /** Adds a part at a path like `example`, with the first free number, and returns that path. */
  put(example: string, { bytes, contentType }: { bytes: Uint8Array; contentType: string }): string {
    const numbered = (number: number) => example.replace(/\d*(\.\w+)$/, `${number}$1`);
    let number = 1;
    while (this.parts.has(numbered(number))) number++;
    this.parts.set(numbered(number), bytes);
    addChild(this.edit(CONTENT_TYPES), "Override", {
      PartName: `/${numbered(number)}`,
      ContentType: contentType,
    });
    return numbered(number);
  }

  /** The root of a part's relationships, external ones included, whose changes the next `save` writes. */
  editRelationships(source: string): Element {
    const path = relationshipsPath(source);
    if (!this.parts.has(path)) {
      this.write(path, `<Relationships xmlns="${PACKAGE_NAMESPACE}/relationships"/>`);
    }
    return this.edit(path);
  }

  /** Removes the parts that no relationship leads to. */
  dropUnreachable(): void {
    const reached = new Set([PACKAGE_ROOT]);
    for (const source of reached) for (const { path } of this.relationships(source)) reached.add(path);
    const kept = new Set([CONTENT_TYPES, ...reached, ...[...reached].map(relationshipsPath)]);
    for (const path of this.parts.keys()) {
      if (kept.has(path)) continue;
      for (const store of [this.parts, this.parsed, this.edited]) store.delete(path);
      removeChildren(this.edit(CONTENT_TYPES), "PartName", `/${path}`);
    }
  }

  save(): Uint8Array {
    for (const path of this.edited) this.write(path, serializeXml(this.xml(path)));
    this.edited.clear();
    // A fixed time makes equal contents give equal bytes.
    this.zipped ??= zipSync(Object.fromEntries(this.parts), { level: 1, mtime: new Date(2000, 0, 1) });
    return this.zipped.slice();
  }
}

function relationshipsPath(source: string): string {
  return posix.join(posix.dirname(source), "_rels", `${posix.basename(source)}.rels`);
}

function removeChildren(parent: Element, name: string, value: string): void {
  for (const element of children(parent)) {
    if (attribute(element, name) === value) parent.removeChild(element);
  }
}
