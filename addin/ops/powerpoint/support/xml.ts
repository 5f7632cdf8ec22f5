// Elements are matched by local name, because producers choose their own prefixes.

export const SCHEMAS = "http://schemas.openxmlformats.org";
export const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`;
export const NAMESPACES = `xmlns:a="${SCHEMAS}/drawingml/2006/main" ` +
  `xmlns:p="${SCHEMAS}/presentationml/2006/main" xmlns:r="${RELATIONSHIPS}"`;

export const OFFICE_TYPES = "application/vnd.openxmlformats-officedocument";

export const EMU_PER_POINT = 12_700;

export function parseXml(text: string): Element {
  return new DOMParser().parseFromString(text, "application/xml").documentElement;
}

export function markupOf(node: Node): string {
  return new XMLSerializer().serializeToString(node);
}

export function children(parent: Element | undefined, name?: string): Element[] {
  const elements = Array.from(parent?.childNodes ?? []).filter((node) => node.nodeType === 1) as Element[];
  return name ? elements.filter((element) => element.localName === name) : elements;
}

/** The element that a path of names leads to. */
export function child(parent: Element | undefined, ...path: string[]): Element | undefined {
  return path.reduce((element, name) => children(element, name)[0], parent);
}

export function descendants(parent: Element | undefined, name: string): Element[] {
  return Array.from(parent?.getElementsByTagNameNS("*", name) ?? []);
}

export function attribute(element: Element | undefined, name: string): string | undefined {
  return element?.getAttribute(name) || undefined;
}

export function flag(element: Element | undefined, name: string): boolean | undefined {
  const value = attribute(element, name);
  return value === undefined ? undefined : value === "1" || value === "true";
}

export function linkId(element: Element | undefined, name = "id"): string | undefined {
  return element?.getAttributeNS(RELATIONSHIPS, name) || undefined;
}

export function remove(element: Element | undefined): void {
  element?.parentNode?.removeChild(element);
}

/** Adds markup that uses the prefixes a, p and r, at the end unless `before` is given. */
export function insert(parent: Element, markup: string, before?: Element): void {
  for (const element of children(parseXml(`<x ${NAMESPACES}>${markup}</x>`))) {
    parent.insertBefore(parent.ownerDocument.importNode(element, true), before ?? null);
  }
}
