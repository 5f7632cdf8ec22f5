import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { BridgeError } from "../../../../src/protocol/errors.ts";
import { toBase64 } from "../../../runtime/base64.ts";
import { attribute, children, markupOf, parseXml, RELATIONSHIPS, remove, SCHEMAS } from "./xml.ts";

const CONTENT_TYPES = "[Content_Types].xml";

export interface Link {
  id: string;
  /** The last segment of the relationship's type. */
  kind: string;
  path: string;
  element: Element;
}

export function fromBase64(base64: string): Uint8Array {
  return strToU8(atob(base64), true);
}

function linksPath(source: string): string {
  return source.replace(/[^/]*$/, "_rels/$&.rels");
}

function resolve(source: string, target: string): string {
  const steps = target.startsWith("/") ? [] : source.split("/").slice(0, -1);
  for (const step of target.split("/")) {
    if (step === "..") steps.pop();
    else if (step && step !== ".") steps.push(step);
  }
  return steps.join("/");
}

function relative(source: string, target: string): string {
  const [from, to] = [source.split("/").slice(0, -1), target.split("/")];
  const shared = to.findIndex((step, n) => step !== from[n]);
  return [...from.slice(shared).fill(".."), ...to.slice(shared)].join("/");
}

function addEntry(list: Element, name: string, attributes: Record<string, string>): void {
  const entry = list.ownerDocument.createElementNS(list.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) entry.setAttribute(key, value);
  list.appendChild(entry);
}

/** A .pptx file in memory. The package's own relationships have the source "". */
export class Package {
  readonly #files: Record<string, Uint8Array>;
  readonly #parsed = new Map<string, Element>();
  readonly #edited = new Set<string>();

  constructor(files: Record<string, Uint8Array>) {
    this.#files = files;
  }

  static open(bytes: Uint8Array): Package {
    if (strFromU8(bytes.subarray(0, 2)) === "PK") return new Package(unzipSync(bytes));
    throw new BridgeError(
      "host_operation",
      "PowerPoint gave no readable copy of the presentation. If a password or a sensitivity label " +
        "encrypts it, work on a copy without.",
    );
  }

  get main(): string {
    return this.related("", "officeDocument")!;
  }

  copy(): Package {
    for (const path of this.#edited) {
      this.#files[path] = strToU8(markupOf(this.xml(path)!.ownerDocument));
    }
    this.#edited.clear();
    return new Package({ ...this.#files });
  }

  xml(path = ""): Element | undefined {
    const bytes = this.#files[path];
    if (bytes && !this.#parsed.has(path)) this.#parsed.set(path, parseXml(strFromU8(bytes)));
    return this.#parsed.get(path);
  }

  edit(path: string): Element {
    this.#edited.add(path);
    return this.xml(path)!;
  }

  links(source: string): Link[] {
    return children(this.xml(linksPath(source)))
      .filter((element) => attribute(element, "TargetMode") !== "External")
      .map((element) => ({
        id: attribute(element, "Id")!,
        kind: attribute(element, "Type")!.split("/").pop()!,
        path: resolve(source, attribute(element, "Target") ?? ""),
        element,
      }));
  }

  /** The part that `source` refers to, by the relationship's kind or id. */
  related(source = "", key?: string): string | undefined {
    return this.links(source).find(({ kind, id }) => kind === key || id === key)?.path;
  }

  /** Adds a part, with a number in place of the # in `pattern`, and returns its path. */
  add(pattern: string, contentType: string, content: string | Uint8Array): string {
    let number = 1;
    while (this.#files[pattern.replace("#", String(number))]) number++;
    const path = pattern.replace("#", String(number));
    this.#files[path] = typeof content === "string" ? strToU8(content) : content;
    addEntry(this.edit(CONTENT_TYPES), "Override", { PartName: `/${path}`, ContentType: contentType });
    return path;
  }

  setContentType(path: string, contentType: string): void {
    children(this.edit(CONTENT_TYPES)).find((entry) => attribute(entry, "PartName") === `/${path}`)
      ?.setAttribute("ContentType", contentType);
  }

  /** Returns the new relationship's id. */
  link(source: string, kind: string, target: string): string {
    const path = linksPath(source);
    this.#files[path] ??= strToU8(`<Relationships xmlns="${SCHEMAS}/package/2006/relationships"/>`);
    const list = this.edit(path);
    const taken = children(list).map((element) => attribute(element, "Id"));
    let number = 1;
    while (taken.includes(`rId${number}`)) number++;
    const Id = `rId${number}`;
    addEntry(list, "Relationship", {
      Id,
      Type: `${RELATIONSHIPS}/${kind}`,
      Target: relative(source, target),
    });
    return Id;
  }

  /** Cuts the links that `unwanted` picks, and drops every part that nothing leads to any more. */
  prune(unwanted: (link: Link) => boolean, onCut: (source: string, ids: Set<string>) => void): void {
    const reached = new Set([""]);
    for (const source of reached) {
      const cut = new Set<string>();
      for (const link of this.links(source)) {
        if (!unwanted(link)) reached.add(link.path);
        else {
          cut.add(link.id);
          this.edit(linksPath(source)).removeChild(link.element);
        }
      }
      if (source && cut.size > 0) onCut(source, cut);
    }
    const kept = new Set([CONTENT_TYPES, ...reached, ...[...reached].map(linksPath)]);
    for (const path of Object.keys(this.#files)) if (!kept.has(path)) delete this.#files[path];
    for (const entry of children(this.edit(CONTENT_TYPES), "Override")) {
      if (!kept.has(attribute(entry, "PartName")!.slice(1))) remove(entry);
    }
  }

  toBase64(): string {
    return toBase64(zipSync(this.copy().#files, { level: 1 }));
  }
}
