import {
  bodyOf,
  type FlatPackage,
  link,
  linksPart,
  linksPartOf,
  MAIN_PART,
  packageOf,
  RELATIONSHIPS,
  targetOf,
  wordPart,
} from "./flat_package.ts";
import { attribute, children, descendants, serialize, valueOf } from "./xml.ts";

const COMMENT_STATES = "http://schemas.microsoft.com/office/2011/relationships/commentsExtended";

function present(elements: (Element | undefined)[]): Element[] {
  return [...new Set(elements)].filter((element) => element !== undefined);
}

/** Some blocks as a package of their own, with the notes, comments, styles, lists and pictures they use. */
export function excerpt(flat: FlatPackage, blocks: Element[]): string {
  const below = (roots: Element[], name: RegExp): Element[] =>
    roots.flatMap((root) => descendants(root, name));
  const remarks = present(below(blocks, /Reference$/).map((reference) => flat.referenced(reference)));
  const ofKind = (kind: string): Element[] => remarks.filter(({ nodeName }) => nodeName === `w:${kind}`);
  const content = [...blocks, ...remarks];
  const styles = present(
    below(content, /^w:(p|r|tbl)Style$/).map((use) =>
      flat.entry("/word/styles.xml", "w:styleId", valueOf(use))
    ),
  );
  const numbering = (key: string, id?: string) => flat.entry("/word/numbering.xml", key, id);
  const lists = present(
    below([...content, ...styles], /^w:numId$/).map((use) => numbering("w:numId", valueOf(use))),
  );
  const shapes = present(lists.map((list) => numbering("w:abstractNumId", valueOf(list, "w:abstractNumId"))));
  const sides = Object.entries({
    styles,
    numbering: [...shapes, ...lists],
    footnotes: ofKind("footnote"),
    endnotes: ofKind("endnote"),
    comments: ofKind("comment"),
    commentsExtended: present(ofKind("comment").map((comment) => flat.commentState(comment))),
  }).filter(([, entries]) => entries.length > 0);

  const parts = new Map<string, string>();
  const carry = (source: string, links: Element[]): void => {
    for (const each of links.filter((each) => !each.hasAttribute("TargetMode"))) {
      const name = targetOf(source, each);
      if (parts.has(name)) continue;
      parts.set(name, flat.copyOf(name) + flat.copyOf(linksPartOf(name)));
      carry(name, children(flat.root(linksPartOf(name))));
    }
  };
  const add = (name: string, xml: string, moreLinks: string[] = []): void => {
    const path = `/word/${name}.xml`;
    const root = flat.root(path)!;
    // Markup also names prefixes in attribute values, which a serialiser does not see.
    const declarations = [...root.attributes].filter(({ name }) => name.startsWith("xmlns:"))
      .filter(({ localName }) => localName === root.prefix || new RegExp(`[<" ]${localName}[:" ]`).test(xml))
      .map(({ name, value }) => ` ${name}="${value}"`);
    const links = present(
      [...xml.matchAll(/ (?:r:\w+|o:relid)="([^"]+)"/g)].map(([, id]) => flat.link(path, id)),
    );
    const allLinks = [...moreLinks, serialize(links)];
    parts.set(
      path,
      wordPart(name, `<${root.nodeName}${declarations.join("")}>${xml}</${root.nodeName}>`) +
        (allLinks.join("") && linksPart(path, allLinks)),
    );
    carry(path, links);
  };
  for (const [name, entries] of sides) add(name, serialize(entries));
  const typeOf = (name: string): string =>
    name === "commentsExtended" ? COMMENT_STATES : `${RELATIONSHIPS}/${name}`;
  add("document", bodyOf(serialize(blocks)), sides.map(([name]) => link(name, typeOf(name), `${name}.xml`)));
  return packageOf([...parts.values()]);
}

// Word renumbers, splits and annotates content without anyone having edited it.
const NOISE =
  /^(w:(proofErr|lastRenderedPageBreak|lang|noProof|sectPr|id|numId|bookmarkEnd|tblGrid)|mc:Fallback)$/;
const NOISY_ATTRIBUTE = /^(xml|w:rsid|w:id$|id$|w14:(para|text)Id|wp14:|w:hint|w:history|o:gfxdata)/;

function canonical(flat: FlatPackage, element: Element, last: { format?: string }): string {
  const { nodeName } = element;
  if (NOISE.test(nodeName) || attribute(element, "w:name") === "_GoBack") return "";
  if (/^w:(t|delText|instrText|delInstrText)$/.test(nodeName)) return element.textContent!;
  const inside = (parent: Element, state = last): string =>
    children(parent).filter((each) => nodeName !== "w:r" || each.nodeName !== "w:rPr")
      .map((each) => canonical(flat, each, state)).join("");
  if (nodeName === "w:r") {
    const format = children(element, "w:rPr").map((each) => canonical(flat, each, {})).join("");
    const content = inside(element, {});
    if (content === "" || format === last.format) return content;
    last.format = format;
    return `<r${format}>${content}`;
  }
  const values = [...element.attributes].filter(({ name }) => !NOISY_ATTRIBUTE.test(name)).map((
    { name, value },
  ) =>
    // Word also renames the parts inside a package, so only an outside address counts.
    name.startsWith("r:") ? outsideTarget(flat, value) : name + value
  );
  const remark = flat.referenced(element);
  const done = remark && attribute(flat.commentState(remark), "w15:done") === "1";
  const content = inside(remark ?? element, {});
  return content === "" && /Pr$/.test(nodeName)
    ? ""
    : `<${nodeName} ${values.sort()}${done ? "!" : ""}>${content}</>`;
}

export function outsideTarget(flat: FlatPackage, id: string | undefined): string {
  const found = flat.link(MAIN_PART, id);
  return found?.hasAttribute("TargetMode") ? attribute(found, "Target")! : "";
}

export function digest(text: string): string {
  let [a, b] = [1, 2];
  for (let at = 0; at < text.length; at++) {
    a = Math.imul(a ^ text.charCodeAt(at), 0x9e3779b1);
    b = Math.imul(b ^ a >>> 13, 0x85ebca6b) + 1;
  }
  return (a >>> 0).toString(36) + (b >>> 0).toString(36);
}

/** Equal for content that a person would call the same. */
export function fingerprint(flat: FlatPackage, elements: Element[]): string {
  return digest(elements.map((element) => canonical(flat, element, {})).join(""));
}
