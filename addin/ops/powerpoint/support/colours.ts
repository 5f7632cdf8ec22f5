import { inherited } from "./inheritance.ts";
import { layoutPath, masterPath, type SlidePart, themeOf } from "./parts.ts";
import { attribute, child, children } from "./xml.ts";

/** A fill's colour, as the operations take it. */
export function colourOf(slide: SlidePart, properties: Element | undefined): string | undefined {
  if (child(properties, "noFill")) return "none";
  const [colour] = children(child(properties, "solidFill"));
  const value = attribute(colour, "val");
  if (!value || colour!.localName !== "schemeClr") {
    return colour?.localName === "srgbClr" ? `#${value}` : value;
  }
  // Text and background are roles, which a dark design gives to the light and the dark colour.
  const mappings = [slide.path, layoutPath(slide)]
    .map((path) => child(slide.file.xml(path), "clrMapOvr", "overrideClrMapping"));
  const mapped = inherited([...mappings, child(slide.file.xml(masterPath(slide)), "clrMap")], value) ?? value;
  return mapped.replace(/^dk/, "dark").replace(/^lt/, "light");
}

/** Office.js takes colours only as RGB, so a theme's colour is looked up. */
export function rgb(slide: SlidePart, colour: string | undefined): string | undefined {
  if (colour === undefined || colour.startsWith("#")) return colour;
  const name = colour.replace("dark", "dk").replace("light", "lt");
  const [value] = children(child(themeOf(slide), "themeElements", "clrScheme", name));
  return `#${attribute(value, "lastClr") ?? attribute(value, "val")}`;
}
