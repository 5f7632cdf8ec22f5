import { createHash } from "node:crypto";
import { Package } from "../sim/ooxml/package.ts";
import { Deck } from "../sim/powerpoint/model/deck.ts";

/** XML but for the id that a copy gets anew, the way it is written, and the splitting of plain runs. */
function plain(xml: string): string {
  return xml.replace(/<\?xml.*?\?>\s*|<p14:creationId [^>]*>/g, "")
    .replace(/<([\w:]+)([^>]*?) ?\/>/g, "<$1$2></$1>")
    .replaceAll("<a:rPr></a:rPr>", "").replaceAll("</a:t></a:r><a:r><a:t>", "");
}

/** Each slide's XML, its layout's name, and all the parts that are its own, such as notes, charts and media. */
export function slidesIn(bytes: Uint8Array) {
  const contents = new Package(bytes);
  const partsOf = (source: string): string[] =>
    contents.relationships(source).filter(({ kind }) =>
      !/^(slide|slideLayout|notesMaster|hyperlink)$/.test(kind)
    )
      .flatMap(({ path }) => [
        path.endsWith(".xml")
          ? plain(contents.text(path))
          : createHash("sha1").update(contents.take(path).bytes).digest("hex"),
        ...partsOf(path),
      ]);
  return new Deck(contents).slides.map(({ page }) => ({
    xml: plain(contents.text(page.path)),
    layout: page.parent!.name,
    parts: partsOf(page.path),
  }));
}
