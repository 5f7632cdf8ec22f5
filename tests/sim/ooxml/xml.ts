import { DOMParser as XmlDomParser, type Element, onErrorStopParsing, XMLSerializer } from "@xmldom/xmldom";

export type { Element };

export const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';

/** xmldom also turns U+0085 and U+2028 into line feeds, as XML 1.1 does. Office and browsers read XML 1.0. */
export class DOMParser extends XmlDomParser {
  constructor(options = {}) {
    super({ normalizeLineEndings: (text) => text.replace(/\r\n?/g, "\n"), ...options });
  }
}

export function parseXml(text: string): Element {
  const root =
    new DOMParser({ onError: onErrorStopParsing }).parseFromString(text, "text/xml").documentElement;
  if (!root) throw new Error("an XML part is empty");
  return root;
}

export function serializeXml(element: Element): string {
  return new XMLSerializer().serializeToString(element);
}

// Elements are matched by local name, because producers choose their own prefixes.

export function children(parent: Element | undefined, name?: string): Element[] {
  const elements = [...parent?.childNodes ?? []].filter((node) => node.nodeType === node.ELEMENT_NODE);
  return (elements as Element[]).filter((element) => name === undefined || element.localName === name);
}

export function child(parent: Element | undefined, name: string): Element | undefined {
  return children(parent, name)[0];
}

export function descendants(parent: Element, name: string): Element[] {
  return [...parent.getElementsByTagNameNS("*", name)];
}

export function attribute(element: Element | undefined, name: string): string | undefined {
  return element?.getAttribute(name) ?? undefined;
}

/** The `r:id` attribute. */
export function relationshipId(element: Element | undefined): string | undefined {
  return [...element?.attributes ?? []].find(({ localName, prefix }) => prefix && localName === "id")?.value;
}

export function isTrue(value: string | undefined): boolean {
  return value === "1" || value === "true";
}

/** Adds an element in the parent's namespace, at the end unless `before` is given. */
export function addChild(
  parent: Element,
  name: string,
  attributes: Record<string, string | number> = {},
  before?: Element,
): Element {
  const qualifiedName = parent.prefix ? `${parent.prefix}:${name}` : name;
  const element = parent.ownerDocument!.createElementNS(parent.namespaceURI, qualifiedName);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  parent.insertBefore(element, before ?? null);
  return element;
}

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

export function escapeXml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function unescapeXml(text: string): string {
  return text.replace(/\r\n?/g, "\n").replace(
    /&(?:#(x?[\da-f]+)|(\w+));/gi,
    (entity, code?: string, name = "") =>
      code ? String.fromCodePoint(Number(`0${code}`)) : ENTITIES[name] ?? entity,
  );
}
