import type { FlatPackage } from "./flat_package.ts";
import { attribute, children } from "./xml.ts";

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
    name.startsWith("r:") ? flat.outsideTarget(value) : name + value
  );
  const remark = flat.referenced(element);
  const done = remark && attribute(flat.commentState(remark), "w15:done") === "1";
  const content = inside(remark ?? element, {});
  return content === "" && /Pr$/.test(nodeName)
    ? ""
    : `<${nodeName} ${values.sort()}${done ? "!" : ""}>${content}</>`;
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
