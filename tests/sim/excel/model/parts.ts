import { strToU8 } from "fflate";
import type { Package } from "../../ooxml/package.ts";
import { attribute, children, XML_DECLARATION } from "../../ooxml/xml.ts";
import { drop } from "./sections.ts";

/** Adds a part at a free path like `example`. `type` follows "application/vnd.". */
export function addPart(
  contents: Package,
  source: string,
  kind: string,
  example: string,
  type: string,
  xml: string,
) {
  const path = contents.put(example, {
    bytes: strToU8(XML_DECLARATION + xml),
    contentType: `application/vnd.${type}+xml`,
  });
  return { path, id: contents.relate(source, kind, path) };
}

export const SPREADSHEET_TYPE = "openxmlformats-officedocument.spreadsheetml";

/** Removes a part, with all that only it led to, and gives the id of the relationship that is gone. */
export function removePart(contents: Package, source: string, path: string): string {
  const { id } = contents.relationships(source).find((link) => link.path === path)!;
  drop(children(contents.editRelationships(source)).find((link) => attribute(link, "Id") === id));
  contents.dropUnreachable();
  return id;
}
