import { listSome, nearest, quote } from "../../../../src/protocol/text.ts";
import { supports } from "../../../runtime/capabilities.ts";
import { type FlatPackage, STYLES_PART } from "./flat_package.ts";
import { notFound } from "./refusals.ts";
import { readStory, type Story, type WordRun } from "./story.ts";
import { attribute, children, serialize, setting, valueOf, w } from "./xml.ts";

export interface Style {
  id: string;
  /** A file has the English names of built-in styles whatever Word's language; its object model does not. */
  name: string;
  type: string;
  definition: string;
  builtIn?: Word.Paragraph["styleBuiltIn"];
}

function define(name: string, type: string, id: string, ...properties: string[]): Style {
  const base = type === "paragraph" && id !== "Normal" && setting("basedOn", "Normal");
  return {
    id,
    name,
    type,
    definition: w("style", { type, styleId: id }, setting("name", name), base, ...properties),
  };
}

function builtIn(name: string, paragraph = "", run = "", type = "paragraph", table = ""): Style {
  const id = name.replace(/(?:^| )(.)/g, (_, letter: string) => letter.toUpperCase());
  const style = define(
    name,
    type,
    id,
    w("qFormat"),
    paragraph && w("pPr", {}, paragraph),
    run && w("rPr", {}, run),
    table,
  );
  return { ...style, builtIn: id as Style["builtIn"] };
}

const spacing = (before: number, after: number): string => w("spacing", { before, after });
const look = (color: string, size: number): string => setting("color", color) + setting("sz", size * 2);
const EDGES = ["top", "left", "bottom", "right", "insideH", "insideV"];

/** Word uses these definitions only for a document that has none of its own. */
const builtIns = (): Style[] => [
  builtIn("Normal"),
  ...[16, 13, 12, 11, 11, 11, 11, 11, 11].flatMap((size, level) => [
    builtIn(
      `heading ${level + 1}`,
      w("keepNext") + spacing(level ? 160 : 360, 80) + setting("outlineLvl", level),
      look("2F5496", size),
    ),
    builtIn(`toc ${level + 1}`, spacing(0, 100) + w("ind", { left: 220 * level })),
  ]),
  builtIn("Title", spacing(0, 80), setting("sz", 56)),
  builtIn("Subtitle", "", look("595959", 14)),
  builtIn("Quote", w("ind", { left: 720, right: 720 }), w("i")),
  builtIn("caption", "", w("i") + look("44546A", 9)),
  builtIn("No Spacing", spacing(0, 0)),
  builtIn("List Paragraph", w("ind", { left: 720 }) + w("contextualSpacing")),
  builtIn("header", spacing(0, 0)),
  builtIn("footer", spacing(0, 0)),
  builtIn("Hyperlink", "", setting("color", "0563C1") + setting("u", "single"), "character"),
  builtIn(
    "Table Grid",
    spacing(0, 0),
    "",
    "table",
    w(
      "tblPr",
      {},
      w("tblBorders", {}, ...EDGES.map((edge) => w(edge, { val: "single", sz: 4, color: "auto" }))),
    ),
  ),
];

function keyOf(name: string): string {
  return name.replace(/\s/g, "").toLowerCase();
}

export function displayName(name: string): string {
  return name.replace(/^toc /, "TOC ").replace(
    /^(heading \d|caption|header|footer)$/,
    (lower) => lower[0]!.toUpperCase() + lower.slice(1),
  );
}

export type StyleFinder = (name: string, type?: string) => Style;

export function styleFinder(flat: FlatPackage, unused: Word.Style[] = []): StyleFinder {
  const resident = children(flat.root(STYLES_PART), "w:style").map((style): Style => ({
    id: attribute(style, "w:styleId")!,
    name: valueOf(style, "w:name") ?? "",
    type: attribute(style, "w:type")!,
    definition: serialize([style]),
  }));
  // Word takes a style from inserted markup only if that has some formatting, and then prefers its own.
  const listed = unused.map(({ nameLocal, type }, at) =>
    define(nameLocal, type.toLowerCase(), `Listed${at}`, w("rPr", {}, w("noProof", { val: 0 })))
  );
  const all = [...listed, ...resident, ...builtIns()];
  const byKey = new Map(all.map((style) => [style.type + keyOf(style.name), style]));
  return (name, type = "paragraph") => {
    const style = byKey.get(type + keyOf(name));
    if (style) return style;
    const names = new Set(all.filter((each) => each.type === type).map(({ name }) => displayName(name)));
    const closest = [1, 2, 3].flatMap(() => {
      const match = nearest(name, [...names]);
      return match !== undefined && names.delete(match) ? [quote(match)] : [];
    });
    const limit = supports("word_style_list")
      ? ""
      : " Without WordApi 1.5, only common styles and those in use are known.";
    throw notFound(`There is no ${type} style ${quote(name)}. The nearest are ${listSome(closest)}.${limit}`);
  };
}

/** The markup has only the styles in use, so Word's full list is read with it when a style is named. */
export async function readWithStyles(run: WordRun, named: boolean): Promise<[Story, StyleFinder]> {
  const list = named && supports("word_style_list")
    ? run.context.document.getStyles().load("items/nameLocal,items/type")
    : undefined;
  const story = await readStory(run);
  return [story, styleFinder(story.flat, list?.items)];
}
