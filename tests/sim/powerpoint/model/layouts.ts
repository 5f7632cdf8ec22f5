import { attribute, children, descendants } from "../../ooxml/xml.ts";
import { retarget } from "./deck.ts";
import { fixTransform } from "./geometry.ts";
import { detach } from "./markup.ts";
import { type Page, placeholderFamily, placeholderOf } from "./page.ts";

/**
 * Assumed, as in PowerPoint's own Layout menu: placeholders pair up in order, the layout's others are added,
 * and those left over go if they are empty and otherwise stay where they are.
 */
export function applyLayout(slide: Page, layout: Page): void {
  slide.touch();
  const unpaired = layout.authorsPlaceholders;
  for (const shape of slide.authorsPlaceholders) {
    const found = unpaired.findIndex((model) => placeholderFamily(model) === placeholderFamily(shape));
    const role = placeholderOf(shape)!;
    if (found >= 0) {
      const model = placeholderOf(unpaired.splice(found, 1)[0]!)!;
      for (const { name } of [...role.attributes]) role.removeAttribute(name);
      for (const { name, value } of [...model.attributes]) role.setAttribute(name, value);
    } else if (shape.localName === "sp" && descendants(shape, "t").length === 0) detach(shape);
    else {
      fixTransform(slide, shape);
      role.setAttribute("idx", "4294967295");
    }
  }
  for (const model of unpaired) slide.addPlaceholderLike(model);
  const links = children(slide.contents.editRelationships(slide.path));
  retarget(links.find((link) => attribute(link, "Type")!.endsWith("/slideLayout"))!, slide.path, layout.path);
}
