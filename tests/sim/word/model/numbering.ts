import { notImplemented } from "../../protocol/errors.ts";
import type { WordFile } from "./file.ts";
import { stylesOf } from "./styles.ts";
import { attribute, child, children, type Element, paragraphsIn, val } from "./wml.ts";

const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});

function spell(number: number, format = "decimal"): string {
  if (format === "decimal") return String(number);
  if (format.startsWith("upper")) return spell(number, format.replace("upper", "lower")).toUpperCase();
  if (format === "lowerLetter") {
    return String.fromCharCode(97 + (number - 1) % 26).repeat(Math.ceil(number / 26));
  }
  if (format !== "lowerRoman") throw notImplemented(`the number format ${format}`);
  const [letters, worth] = ROMAN.find(([, worth]) => worth <= number) ?? [];
  return letters ? letters + spell(number - worth!, format) : "";
}

const cache = new WeakMap<WordFile, { version: number; labels: Map<Element, () => string> }>();

/** Each list paragraph's number. Lists of one abstract definition count together (ECMA-376, 17.9). */
export function labelsOf(file: WordFile): Map<Element, () => string> {
  if (cache.get(file)?.version === file.version) return cache.get(file)!.labels;
  const labels = new Map<Element, () => string>();
  const by = (parent: Element | undefined, name: string, key: string, value: unknown) =>
    children(parent, name).find((each) => attribute(each, key) === String(value));
  const counters = new Map<Element | undefined, number[]>();
  const started = new Set<Element>();
  const styles = new Map(stylesOf(file).map((style) => [attribute(style, "w:styleId"), style]));
  for (const paragraph of paragraphsIn(file.body)) {
    const holders = new Set<Element | undefined>([paragraph, styles.get(val(paragraph, "pPr", "pStyle"))]);
    for (const holder of holders) holders.add(styles.get(val(holder, "basedOn")));
    const inherited = (name: string) =>
      [...holders].map((holder) => val(holder, "pPr", "numPr", name)).find(Boolean);
    const list = by(file.side("numbering"), "num", "w:numId", inherited("numId"));
    if (!list) continue;
    const level = Number(inherited("ilvl") ?? 0);
    const shape = by(file.side("numbering"), "abstractNum", "w:abstractNumId", val(list, "abstractNumId"));
    const override = (at: number) => by(list, "lvlOverride", "w:ilvl", at);
    const definition = (at: number) => child(override(at), "lvl") ?? by(shape, "lvl", "w:ilvl", at);
    const start = (at: number) =>
      Number(val(override(at), "startOverride") ?? val(definition(at), "start") ?? 0);
    const earlier = counters.get(shape) ?? [];
    const restarts = child(override(level), "startOverride") && !started.has(override(level)!);
    if (restarts) started.add(override(level)!);
    const counts = Array.from(
      { length: level + 1 },
      (_, at) =>
        at < level ? earlier[at] ?? start(at) : restarts || !(at in earlier) ? start(at) : earlier[at] + 1,
    );
    counters.set(shape, counts);
    labels.set(
      paragraph,
      () =>
        (val(definition(level), "lvlText") ?? "").replace(
          /%(\d)/g,
          (_, at) => spell(counts[at - 1], val(definition(at - 1), "numFmt")),
        ),
    );
  }
  cache.set(file, { version: file.version, labels });
  return labels;
}
