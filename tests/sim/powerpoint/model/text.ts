import { child, children, type Element, escapeXml } from "../../ooxml/xml.ts";
import { build, detach } from "./markup.ts";

/** A run, field or line break, or the end of a paragraph, which is the paragraph itself. */
export interface Piece {
  element: Element;
  paragraph: Element;
  start: number;
  text: string;
}

/** Assumed: a paragraph's end is one "\r" and a line break one "\v", as in PowerPoint's VBA. */
export function piecesOf(body: Element | undefined): Piece[] {
  let start = 0;
  return children(body, "p").flatMap((paragraph) =>
    [...children(paragraph).filter(({ localName }) => /^(r|br|fld)$/.test(localName!)), paragraph].map(
      (element) => {
        const text = element === paragraph
          ? "\r"
          : element.localName === "br"
          ? "\v"
          : child(element, "t")?.textContent ?? "";
        return { element, paragraph, start: (start += text.length) - text.length, text };
      },
    )
  );
}

export function textIn(body: Element | undefined): string {
  return piecesOf(body).map(({ text }) => text).join("").slice(0, -1);
}

/** The pieces between two offsets, after splitting the runs that cross them. */
export function isolate(body: Element, from: number, to: number): Piece[] {
  for (const offset of [from, to]) {
    const piece = piecesOf(body).find(({ start, text }) => start < offset && offset < start + text.length);
    if (!piece) continue;
    const rest = piece.element.cloneNode(true) as Element;
    child(piece.element, "t")!.textContent = piece.text.slice(0, offset - piece.start);
    child(rest, "t")!.textContent = piece.text.slice(offset - piece.start);
    piece.paragraph.insertBefore(rest, piece.element.nextSibling);
  }
  return piecesOf(body).filter(({ start }) => start >= from && start < to);
}

/** Assumed: new text looks like the first character that it replaces, and new paragraphs like that one's. */
export function replaceText(body: Element, from: number, to: number, text: string): void {
  const replaced = isolate(body, from, to);
  const following = piecesOf(body).filter(({ start }) => start >= to);
  const first = replaced[0] ?? following[0]!;
  const last = following[0]!.paragraph;
  const font = child(first.element, first.element === first.paragraph ? "endParaRPr" : "rPr");
  const tail = following.filter(({ paragraph, element }) => paragraph === last && element !== last);
  for (const { element } of [...replaced, ...tail]) if (element !== first.paragraph) detach(element);
  if (last !== first.paragraph) detach(last);

  let { paragraph } = first;
  const append = (element: Element) =>
    paragraph.insertBefore(element, child(paragraph, "endParaRPr") ?? null);
  for (const token of text.match(/\r\n?|[\n\v]|[^\r\n\v]+/g) ?? []) {
    if (token === "\v") append(build(body, "<a:br/>"));
    else if (/^[\r\n]/.test(token)) {
      const next = build(body, "<a:p/>");
      const properties = child(paragraph, "pPr");
      if (properties) next.appendChild(properties.cloneNode(true));
      body.insertBefore(next, paragraph.nextSibling);
      paragraph = next;
    } else {
      const run = build(body, `<a:r><a:rPr/><a:t>${escapeXml(token)}</a:t></a:r>`);
      for (const { name, value } of [...font?.attributes ?? []]) child(run, "rPr")!.setAttribute(name, value);
      for (const each of children(font)) child(run, "rPr")!.appendChild(each.cloneNode(true));
      append(run);
    }
  }
  for (const { element } of tail) append(element);
}
