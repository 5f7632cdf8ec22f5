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

/** Without the fields, such as the date and the slide's number, which change by themselves. */
export function typedTextOf(shape: Element): string {
  return paragraphsOf(shape)
    .map((paragraph) => children(paragraph).filter((run) => run.localName !== "fld").map(runText).join(""))
    .join("\n");
}

export function levelOf(paragraph: Element | undefined): number {
  return Number(attribute(child(paragraph, "pPr"), "lvl") ?? 0);
}

export interface Paragraph {
  text: string;
  /** From 0. */
  level: number;
}

const DEEPEST_LEVEL = 8;

/** Each line is a paragraph, indented by its leading tabs. */
export function outlineOf(text: string): Paragraph[] {
  return normalise(text).split("\n").map((line) => {
    const bare = line.replace(/^\t+/, "");
    return { text: bare, level: Math.min(line.length - bare.length, DEEPEST_LEVEL) };
  });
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
