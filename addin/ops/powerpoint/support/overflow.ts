import { fontSize, inherited, lineageOf, stylesOf } from "./inheritance.ts";
import type { SlidePart } from "./parts.ts";
import type { Shape } from "./shapes.ts";
import { paragraphsOf, paragraphText } from "./text.ts";
import { attribute, child, children, EMU_PER_POINT } from "./xml.ts";

const LINE_HEIGHT = 1.2;
const PER_CENT = 100_000;

/** In ems, averaged over the usual sans-serif fonts. East Asian characters are square. */
function widthOf(word: string): number {
  let width = 0;
  for (const character of word) {
    width += character >= "\u2e80"
      ? 1
      : /[ iljtf.,:;'!]/.test(character)
      ? 0.27
      : /[\p{Lu}mw]/u.test(character)
      ? 0.66
      : 0.52;
  }
  return width;
}

function lineCount(text: string, ems: number): number {
  let [lines, used] = [1, 0];
  for (const word of text.match(/\v|[\u2e80-\uffff]|[^\v \u2e80-\uffff]+ *| +/g) ?? []) {
    if (word === "\v" || used > 0 && used + widthOf(word.trimEnd()) > ems) [lines, used] = [lines + 1, 0];
    if (word !== "\v") used += widthOf(word);
    for (; used > ems + 1; used -= ems) lines++;
  }
  return lines;
}

/** About how high a shape must be to hold its text. */
export function textHeight(slide: SlidePart, { element, data }: Shape): number {
  const lineage = lineageOf(slide, element);
  const bodies = lineage.map((shape) => child(shape, "txBody", "bodyPr"));
  const inset = (name: string, usual: number): number =>
    Number(inherited(bodies, name) ?? usual) / EMU_PER_POINT;
  // Text that runs down the shape is not measured.
  if ((inherited(bodies, "vert") ?? "horz") !== "horz") return data.height;
  const fitting = child(bodies[0], "normAutofit");
  const scale = Number(attribute(fitting, "fontScale") ?? PER_CENT) / PER_CENT;
  const squeeze = Number(attribute(fitting, "lnSpcReduction") ?? 0) / PER_CENT;
  const columns = Number(inherited(bodies, "numCol") ?? 1);
  const room = inherited(bodies, "wrap") === "none"
    ? Infinity
    : (data.width - inset("lIns", 91_440) - inset("rIns", 91_440)) / columns;
  let height = 0;
  for (const paragraph of paragraphsOf(element)) {
    const styles = stylesOf(slide, lineage, paragraph);
    const runs = children(paragraph, "r");
    const size = scale * Math.max(...(runs[0] ? runs : [undefined]).map((run) => fontSize(run, styles)));
    const spacing = (name: string, usual: number): number => {
      const [rule] = children(styles.map((style) => child(style, name)).find(Boolean));
      const value = Number(attribute(rule, "val") ?? usual * PER_CENT);
      return rule?.localName === "spcPts" ? value / 100 : value / PER_CENT * size * LINE_HEIGHT;
    };
    const ems = (room - Number(inherited(styles, "marL") ?? 0) / EMU_PER_POINT) / size;
    height += (height && spacing("spcBef", 0)) + spacing("spcAft", 0) +
      lineCount(paragraphText(paragraph), Math.max(ems, 1)) * spacing("lnSpc", 1) * (1 - squeeze);
  }
  return height / columns + inset("tIns", 45_720) + inset("bIns", 45_720);
}
