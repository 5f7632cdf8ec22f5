// Word writes its own prefixes whatever a file used, so elements are matched by their qualified names.

export function children(parent: Element | undefined, name?: string): Element[] {
  const found: Element[] = [];
  for (let node = parent?.firstChild; node; node = node.nextSibling) {
    if (node.nodeType === 1 && (name === undefined || node.nodeName === name)) found.push(node as Element);
  }
  return found;
}

/** The first element down a path of children. */
export function child(parent: Element | undefined, ...path: string[]): Element | undefined {
  return path.reduce((element, name) => children(element, name)[0], parent);
}

export function attribute(element: Element | undefined, name: string): string | undefined {
  return element?.getAttribute(name) ?? undefined;
}

export function valueOf(parent: Element | undefined, ...path: string[]): string | undefined {
  return attribute(child(parent, ...path), "w:val");
}

/** A switch is on when its element is there, unless its value says otherwise. */
export function isOn(parent: Element | undefined, ...path: string[]): boolean {
  return child(parent, ...path) !== undefined && !/^(0|false|off)$/.test(valueOf(parent, ...path) ?? "");
}

/** The elements below `root` whose names match, in order, without a drawing's second, older form. */
export function descendants(root: Element | undefined, name: RegExp, found: Element[] = []): Element[] {
  for (const element of children(root)) {
    if (name.test(element.nodeName)) found.push(element);
    if (element.nodeName !== "mc:Fallback") descendants(element, name, found);
  }
  return found;
}

/** The elements of that name around one, nearest first. */
export function ancestors(element: Element, name: string): Element[] {
  const found: Element[] = [];
  for (let node = element.parentNode; node; node = node.parentNode) {
    if (node.nodeName === name) found.push(node as Element);
  }
  return found;
}

export function serialize(elements: Element[]): string {
  return elements.map((element) => new XMLSerializer().serializeToString(element)).join("");
}

export function escapeXml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

type Attributes = Record<string, string | number | undefined>;

/** An element of the `w` namespace. Attributes without a prefix get that one; undefined ones are left out. */
export function w(
  name: string,
  attributes: Attributes = {},
  ...content: (string | false | undefined)[]
): string {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined)
    .map(([key, value]) => ` ${key.includes(":") ? key : `w:${key}`}="${escapeXml(String(value))}"`);
  return `<w:${name}${given.join("")}>${content.filter(Boolean).join("")}</w:${name}>`;
}

/** An element with just a value, or nothing if there is no value. */
export function setting(name: string, val: string | number | boolean | undefined): string {
  return val === undefined ? "" : w(name, { val: typeof val === "boolean" ? Number(val) : val });
}
