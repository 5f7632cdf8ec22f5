import {
  bodyOf,
  type FlatPackage,
  link,
  linksPart,
  linksPartOf,
  packageOf,
  RELATIONSHIPS,
  targetOf,
  wordPart,
} from "./flat_package.ts";
import { children, descendants, serialize, valueOf } from "./xml.ts";

const COMMENT_STATES = "http://schemas.microsoft.com/office/2011/relationships/commentsExtended";

function present(elements: (Element | undefined)[]): Element[] {
  return [...new Set(elements)].filter((element) => element !== undefined);
}

/**
 * The styles and lists that content uses, with all that those rest on. Word takes an inserted definition for
 * a style that is not in use at that moment, so a partial one would damage the document's own.
 */
function definitionsFor(flat: FlatPackage, content: Element[]): Element[] {
  const found = new Set(content);
  for (const user of found) {
    for (
      const use of descendants(
        user,
        /^w:((p|r|tbl)Style|basedOn|link|next|numStyleLink|numId|abstractNumId)$/,
      )
    ) {
      const definition = /Id$/.test(use.nodeName)
        ? flat.numbering(use.nodeName, valueOf(use))
        : flat.style(valueOf(use));
      if (definition) found.add(definition);
    }
  }
  return [...found].slice(content.length);
}

/** Some blocks as a package of their own, with the notes, comments, styles, lists and pictures they use. */
export function excerpt(flat: FlatPackage, blocks: Element[]): string {
  const references = blocks.flatMap((block) => descendants(block, /Reference$/));
  const remarks = present(references.map((reference) => flat.referenced(reference)));
  const definitions = definitionsFor(flat, [...blocks, ...remarks]);
  const ofKind = (kind: string): Element[] =>
    [...remarks, ...definitions].filter(({ nodeName }) => nodeName === `w:${kind}`);
  const sides = Object.entries({
    styles: ofKind("style"),
    numbering: [...ofKind("abstractNum"), ...ofKind("num")],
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
