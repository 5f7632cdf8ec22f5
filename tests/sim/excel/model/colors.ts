import { attribute, child, children, descendants, type Element } from "../../ooxml/xml.ts";
import { invalidArgument } from "../../protocol/errors.ts";
import type { Book } from "./book.ts";

// ECMA-376's default indexed colours, from index 8. The first eight repeat at 0.
const PALETTE =
  ("000000 FFFFFF FF0000 00FF00 0000FF FFFF00 FF00FF 00FFFF 800000 008000 000080 808000 800080 008080 " +
    "C0C0C0 808080 9999FF 993366 FFFFCC CCFFFF 660066 FF8080 0066CC CCCCFF 000080 FF00FF FFFF00 00FFFF 800080 800000 " +
    "008080 0000FF 00CCFF CCFFFF CCFFCC FFFF99 99CCFF FF99CC CC99FF FFCC99 3366FF 33CCCC 99CC00 FFCC00 FF9900 FF6600 " +
    "666699 969696 003366 339966 003300 333300 993300 993366 333399 333333 000000 FFFFFF").split(" ");
const THEME_SLOTS = "lt1 dk1 lt2 dk2 accent1 accent2 accent3 accent4 accent5 accent6 hlink folHlink".split(
  " ",
);

function themeColor({ contents }: Book, index: number): string | undefined {
  const [path] = contents.related(contents.mainPart, "theme");
  const [color] = path
    ? children(child(descendants(contents.xml(path), "clrScheme")[0], THEME_SLOTS[index]!))
    : [];
  return attribute(color, "lastClr") ?? attribute(color, "val");
}

/** A tint moves the lightness and keeps hue and saturation (ECMA-376, `color`). */
function tinted(hex: string, tint: number): string {
  const channels = hex.match(/../g)!.map((pair) => parseInt(pair, 16) / 255);
  const before = (Math.max(...channels) + Math.min(...channels)) / 2;
  const after = tint < 0 ? before * (1 + tint) : before * (1 - tint) + tint;
  const room = (lightness: number) => Math.min(lightness, 1 - lightness);
  return channels.map((channel) => after + (room(before) && (channel - before) * room(after) / room(before)))
    .map((channel) => Math.round(channel * 255).toString(16).padStart(2, "0")).join("");
}

/** As `#RRGGBB`; undefined for the automatic colour. */
export function readColor(book: Book, element: Element | undefined): string | undefined {
  const [rgb, theme, indexed, tint] = ["rgb", "theme", "indexed", "tint"].map((name) =>
    attribute(element, name)
  );
  const hex = rgb?.slice(-6) ??
    (theme
      ? themeColor(book, Number(theme))
      : indexed && PALETTE[Number(indexed) - (Number(indexed) < 8 ? 0 : 8)]);
  return hex ? `#${tinted(hex, Number(tint ?? 0)).toUpperCase()}` : undefined;
}

export function storedColor(color: unknown): { rgb: string } {
  if (!/^#?[\da-f]{6}$/i.test(String(color))) throw invalidArgument();
  return { rgb: `FF${String(color).slice(-6).toUpperCase()}` };
}
