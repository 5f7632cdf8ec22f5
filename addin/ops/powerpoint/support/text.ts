import { escapeXml } from "../../../../src/catalog/powerpoint/markup.ts";
import { attribute, child, children } from "./xml.ts";

/** Line ends as one character, which is how Office counts them. */
export function normalise(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

export function paragraphsOf(shape: Element | undefined): Element[] {
  return children(child(shape, "txBody"), "p");
}

/** A line break within a paragraph is a vertical tab, as in Office. */
function runText(run: Element): string {
  return run.localName === "br" ? "\v" : child(run, "t")?.textContent ?? "";
}

export function paragraphText(paragraph: Element): string {
  return children(paragraph).map(runText).join("");
}

/** The text of a shape or table cell. */
export function textOf(shape: Element | undefined): string {
  return paragraphsOf(shape).map(paragraphText).join("\n");
}

export function levelOf(paragraph: Element | undefined): number {
  return Number(attribute(child(paragraph, "pPr"), "lvl") ?? 0);
}

export function paragraphMarkup(text: string): string {
  const run = (piece: string): string => piece && `<a:r><a:t>${escapeXml(piece)}</a:t></a:r>`;
  return normalise(text).split("\n").map((line) => `<a:p>${line.split("\v").map(run).join("<a:br/>")}</a:p>`)
    .join("");
}

/** For each character of a text, something about the run that it is in. */
export function perCharacter<Fact>(
  shape: Element | undefined,
  factOf: (run: Element) => Fact,
): (Fact | undefined)[] {
  return paragraphsOf(shape).flatMap((paragraph) => [
    ...children(paragraph).flatMap((run) => Array<Fact>(runText(run).length).fill(factOf(run))),
    undefined,
  ]);
}
