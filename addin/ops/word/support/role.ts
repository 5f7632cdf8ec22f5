import type { FlatPackage } from "./flat_package.ts";
import { displayName } from "./styles.ts";
import { attribute, child, children, valueOf } from "./xml.ts";

/** What a paragraph is in the document's structure, by its own properties or its style's. */
interface Role {
  style: string;
  heading?: number;
  list?: { level: number; ordered: boolean };
}

export function roleOf(flat: FlatPackage, paragraph: Element): Role {
  const styles = flat.lineage(valueOf(paragraph, "w:pPr", "w:pStyle"));
  const inherited = (...path: string[]): string | undefined =>
    [paragraph, ...styles].map((each) => valueOf(each, "w:pPr", ...path)).find((value) =>
      value !== undefined
    );
  const role: Role = { style: displayName(valueOf(styles[0], "w:name") ?? "Normal") };
  const heading = Number(/^Heading (\d)$/.exec(role.style)?.[1] ?? Number(inherited("w:outlineLvl")) + 1);
  if (heading <= 9) role.heading = heading;
  const list = flat.numbering("w:numId", inherited("w:numPr", "w:numId"));
  if (list) {
    const level = inherited("w:numPr", "w:ilvl") ?? "0";
    const shape = flat.numbering("w:abstractNumId", valueOf(list, "w:abstractNumId"));
    const format = [
      ...children(list, "w:lvlOverride").map((each) => child(each, "w:lvl")),
      ...children(shape, "w:lvl"),
    ]
      .find((each) => attribute(each, "w:ilvl") === level);
    role.list = { level: Number(level) + 1, ordered: valueOf(format, "w:numFmt") !== "bullet" };
  }
  return role;
}
