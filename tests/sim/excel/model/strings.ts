import type { Package } from "../../ooxml/package.ts";
import { escapeXml, unescapeXml } from "../../ooxml/xml.ts";

// Cell data is read with patterns rather than a DOM, which would take gigabytes for a million cells.

/** Matches an element that never nests in itself, capturing its attributes and its content. */
export function elementPattern(name: string, flags = ""): RegExp {
  return new RegExp(`<(?:\\w+:)?${name}(\\s[^>]*?)?(?:/>|>([^]*?)</(?:\\w+:)?${name}>)`, flags);
}

const STRING_ITEM = elementPattern("si", "g");
const TEXT = elementPattern("t", "g");
const PHONETIC_GUIDE = elementPattern("rPh", "g");

export function readSharedStrings(contents: Package): string[] {
  return contents.related(contents.mainPart, "sharedStrings")
    .flatMap((path) =>
      Array.from(contents.text(path).matchAll(STRING_ITEM), ([, , item = ""]) => plainText(item))
    );
}

/** The text of a shared or inline string, without its formatting. */
export function plainText(xml: string): string {
  return Array.from(xml.replace(PHONETIC_GUIDE, "").matchAll(TEXT), ([, , text = ""]) => decodeText(text))
    .join("");
}

/** SpreadsheetML writes what XML cannot hold as `_x001F_`. */
export function decodeEscapes(text: string): string {
  return text.replace(/_x([\da-fA-F]{4})_/g, (_, code) => String.fromCharCode(parseInt(code, 16)));
}

export function encodeEscapes(text: string): string {
  return text.replace(
    /_(?=x[\da-fA-F]{4}_)|[^\t\n -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu,
    (character) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`,
  );
}

export function decodeText(xml: string): string {
  return decodeEscapes(unescapeXml(xml));
}

export function encodeText(text: string): string {
  return escapeXml(encodeEscapes(text));
}
