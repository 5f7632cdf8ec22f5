import { escapeXml } from "../../../../src/catalog/powerpoint/markup.ts";
import { extract } from "./extract.ts";
import { isMarginal, placeholderOf, roleOf, treeOf } from "./inheritance.ts";
import { type Layout, TEXT_ROLES } from "./layouts.ts";
import { placeholderMarkup, textMarkup, treeMarkup } from "./markup.ts";
import type { Package } from "./package.ts";
import type { SlidePart } from "./parts.ts";
import { outlineOf, paragraphsOf } from "./text.ts";
import {
  attribute,
  child,
  children,
  descendants,
  flag,
  insert,
  markupOf,
  NAMESPACES,
  OFFICE_TYPES,
  remove,
} from "./xml.ts";

const CREATION_ID = '<p:extLst><p:ext uri="{BB962C8B-B14F-4D97-AF65-F5344CB8AC3E}"><p14:creationId ' +
  'xmlns:p14="http://schemas.microsoft.com/office/powerpoint/2010/main" val="1"/></p:ext></p:extLst>';

/** The layout's own text for a date, footer or slide number, if Header & Footer has it on for new slides. */
function marginalMarkup(model: Element, switches: Element | undefined): string | undefined {
  if (!switches || flag(switches, attribute(placeholderOf(model), "type")!) === false) return undefined;
  const paragraphs = paragraphsOf(model).map((paragraph) => paragraph.cloneNode(true) as Element);
  // A link's target belongs to the layout.
  for (const paragraph of paragraphs) descendants(paragraph, "hlinkClick").forEach(remove);
  return `<p:txBody><a:bodyPr/><a:lstStyle/>${paragraphs.map(markupOf).join("") || "<a:p/>"}</p:txBody>`;
}

function shapesMarkup(file: Package, layout: Layout, texts: (string | undefined)[]): string {
  const root = file.xml(layout.path);
  const switches = child(root, "hf") ?? child(file.xml(file.related(layout.path, "slideMaster")), "hf");
  const models = children(treeOf(root)).filter(roleOf);
  const withRole = (role: string): Element[] => models.filter((model) => roleOf(model) === role);
  // Content comes first, so that a comparison's headings and a picture's caption do not take the bullets.
  const places = [withRole("title")[0], ...TEXT_ROLES.flatMap(withRole)];
  return models.map((model, n) => {
    const body = isMarginal(roleOf(model))
      ? marginalMarkup(model, switches)
      : places.includes(model)
      ? textMarkup(outlineOf(texts[places.indexOf(model)] ?? ""))
      : "";
    if (body === undefined) return "";
    const role = ["type", "orient", "sz", "idx"].flatMap((name) => {
      const value = attribute(placeholderOf(model), name);
      return value ? `${name}="${escapeXml(value)}"` : [];
    });
    return placeholderMarkup(
      n + 2,
      attribute(descendants(model, "cNvPr")[0], "name") ?? "",
      role.join(" "),
      body,
    );
  }).join("");
}

/**
 * A slide to insert, with `texts` as its title and bodies. `slides.add` is no use: on the web the slide that it
 * makes has at first no shapes, and an id that Office refuses (OfficeDev/office-js#2903, #3826).
 */
export function newSlide(design: Package, layout: Layout, texts: (string | undefined)[]): SlidePart {
  const file = extract(design, []);
  const path = file.add(
    "ppt/slides/slide#.xml",
    `${OFFICE_TYPES}.presentationml.slide+xml`,
    `<p:sld ${NAMESPACES}><p:cSld>${treeMarkup(shapesMarkup(file, layout, texts))}${CREATION_ID}</p:cSld>` +
      "<p:clrMapOvr><a:masterClrMapping/></p:clrMapOvr></p:sld>",
  );
  file.link(path, "slideLayout", layout.path);
  const presentation = file.edit(file.main);
  remove(child(presentation, "sldIdLst"));
  insert(
    presentation,
    `<p:sldIdLst><p:sldId id="256" r:id="${file.link(file.main, "slide", path)}"/></p:sldIdLst>`,
    child(presentation, "sldSz") ?? child(presentation, "notesSz"),
  );
  return { file, path };
}
