import { attribute, child, children, type Element, parseXml } from "../../ooxml/xml.ts";

export { attribute, child, children, type Element };

export const W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
export const NAMESPACES = `xmlns:w="${W}" ` +
  'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" ' +
  'xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml" ' +
  'xmlns:w15="http://schemas.microsoft.com/office/word/2012/wordml" ' +
  'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" mc:Ignorable="w14 w15"';

/** The order of each element's children in the schema (ECMA-376). Word refuses a file that breaks it. */
const ORDER = Object.fromEntries(
  Object.entries({
    p: "pPr",
    r: "rPr",
    tr: "tblPrEx trPr",
    tc: "tcPr",
    pPr:
      "pStyle keepNext keepLines pageBreakBefore framePr widowControl numPr suppressLineNumbers pBdr shd tabs " +
      "suppressAutoHyphens kinsoku wordWrap overflowPunct topLinePunct autoSpaceDE autoSpaceDN bidi adjustRightInd " +
      "snapToGrid spacing ind contextualSpacing mirrorIndents suppressOverlap jc textDirection textAlignment " +
      "textboxTightWrap outlineLvl divId cnfStyle rPr sectPr pPrChange",
    rPr:
      "ins del moveFrom moveTo rStyle rFonts b bCs i iCs caps smallCaps strike dstrike outline shadow emboss imprint " +
      "noProof snapToGrid vanish webHidden color spacing w kern position sz szCs highlight u effect bdr shd fitText " +
      "vertAlign rtl cs em lang eastAsianLayout specVanish oMath rPrChange",
    trPr:
      "cnfStyle divId gridBefore gridAfter wBefore wAfter cantSplit trHeight tblHeader tblCellSpacing jc hidden ins del",
    tcPr: "cnfStyle tcW gridSpan hMerge vMerge tcBorders shd",
    tblPr:
      "tblStyle tblpPr tblOverlap bidiVisual tblStyleRowBandSize tblStyleColBandSize tblW jc tblCellSpacing tblInd tblBorders",
    tblBorders: "top left bottom right insideH insideV",
    sdtPr: "rPr alias tag",
    sectPr:
      "headerReference footerReference footnotePr endnotePr type pgSz pgMar paperSrc pgBorders lnNumType pgNumType " +
      "cols formProt vAlign noEndnote titlePg",
    settings:
      "writeProtection view zoom removePersonalInformation removeDateAndTime doNotDisplayPageBoundaries " +
      "displayBackgroundShape embedTrueTypeFonts embedSystemFonts saveSubsetFonts mirrorMargins hideSpellingErrors " +
      "hideGrammaticalErrors activeWritingStyle proofState attachedTemplate linkStyles stylePaneFormatFilter " +
      "stylePaneSortMethod documentType mailMerge revisionView trackRevisions doNotTrackMoves doNotTrackFormatting " +
      "documentProtection defaultTabStop autoHyphenation hyphenationZone defaultTableStyle evenAndOddHeaders",
  }).map(([name, order]) => [name, order.split(" ")]),
);

type Values = Record<string, string | number>;

export function make(near: Element, name: string, values: Values = {}): Element {
  return assign(near.ownerDocument!.createElementNS(W, `w:${name}`), values);
}

export function assign(element: Element, values: Values): Element {
  for (const [key, value] of Object.entries(values)) element.setAttributeNS(W, `w:${key}`, String(value));
  return element;
}

export function fromXml(near: Element, xml: string): Element {
  return near.ownerDocument!.importNode(children(parseXml(`<w:x ${NAMESPACES}>${xml}</w:x>`))[0], true);
}

/** Adds a child where the schema has it. */
export function place(parent: Element, element: Element): Element {
  const earlier = ORDER[parent.localName!].slice(0, ORDER[parent.localName!].indexOf(element.localName!) + 1);
  parent.insertBefore(
    element,
    children(parent).find(({ localName }) => !earlier.includes(localName!)) ?? null,
  );
  return element;
}

/** The element down a path, made if it is missing. */
export function ensure(parent: Element, ...path: string[]): Element {
  return path.reduce((at, name) => child(at, name) ?? place(at, make(at, name)), parent);
}

export function find(parent: Element | undefined, ...path: string[]): Element | undefined {
  return path.reduce((at, name) => child(at, name), parent);
}

export function val(parent: Element | undefined, ...path: string[]): string | undefined {
  return attribute(find(parent, ...path), "w:val");
}

export function isOn(element: Element | undefined): boolean {
  return element !== undefined && !["0", "false", "off"].includes(val(element) ?? "");
}

export function parentOf(element: Element): Element {
  return element.parentNode as Element;
}

export function remove(element: Element | undefined): void {
  element?.parentNode?.removeChild(element);
}

export function before(place: Element, element: Element): Element {
  return parentOf(place).insertBefore(element, place) as Element;
}

export function after(place: Element, element: Element): Element {
  return parentOf(place).insertBefore(element, place.nextSibling) as Element;
}

export function wrap(element: Element, wrapper: Element): Element {
  before(element, wrapper).appendChild(element);
  return wrapper;
}

export function unwrap(wrapper: Element): void {
  for (const element of children(wrapper)) before(wrapper, element);
  remove(wrapper);
}

export function copy(element: Element, deep = true): Element {
  return element.cloneNode(deep) as Element;
}

export function closest(element: Element, ...names: string[]): Element | undefined {
  let node = element.parentNode as Element | null;
  while (node && !names.includes(node.localName!)) node = node.parentNode as Element | null;
  return node ?? undefined;
}

/** Descendants in order. The walk does not enter a match, or a run: a text box is a story of its own. */
export function outermost(root: Element, names: string[], found: Element[] = []): Element[] {
  for (let node = root.firstChild as Element | null; node; node = node.nextSibling as Element | null) {
    if (node.namespaceURI === W && names.includes(node.localName!)) found.push(node);
    else if (node.localName !== "r") outermost(node, names, found);
  }
  return found;
}

/** The root, if it matches, and every descendant that does. */
export function every(root: Element, test: RegExp, found: Element[] = []): Element[] {
  if (root.nodeType === root.ELEMENT_NODE && test.test(root.localName!)) found.push(root);
  for (let node = root.firstChild; node; node = node.nextSibling) every(node as Element, test, found);
  return found;
}

export function neighbour(block: Element, side: "nextSibling" | "previousSibling"): Element | undefined {
  let node = block[side] as Element | null;
  while (node && !["p", "tbl", "sdt"].includes(node.localName!)) node = node[side] as Element | null;
  return node ?? undefined;
}

export function paragraphsIn(root: Element): Element[] {
  return root.localName === "p" ? [root] : outermost(root, ["p"]);
}

export function storyOf(element: Element): Element {
  return closest(element, "body", "hdr", "ftr", "footnote", "endnote", "comment") ?? element;
}
