import { BridgeError } from "../../../../src/protocol/errors.ts";
import { listSome } from "../../../../src/protocol/text.ts";
import type { Slide } from "./deck.ts";
import { slideParts } from "./parts.ts";
import { child, descendants, linkId } from "./xml.ts";

/** What a copy of each slide would lack and, if the copy is to replace it, what would no longer lead to it. */
export function lossesOf(slides: Slide[], replacing = true): string[] {
  const { file } = slides[0]!;
  const parts = slideParts(file);
  const numbers = new Map(parts.map(({ path }, index) => [path, index + 1]));
  const chosen = new Set(slides.map(({ path }) => path));
  const designs = file.links(file.main).filter(({ kind }) => kind === "slideMaster")
    .flatMap(({ path }) => [{ path }, ...file.links(path).filter(({ kind }) => kind === "slideLayout")]);
  const losses = [...parts, ...designs].flatMap(({ path: source }) =>
    file.links(source).flatMap(({ kind, path }) => {
      const from = numbers.has(source) ? `slide ${numbers.get(source)}` : "a layout";
      if (kind === "comments" && chosen.has(source)) return `the comments on ${from}`;
      const isCut = kind === "slide" && path !== source &&
        (chosen.has(source) || replacing && chosen.has(path));
      return isCut ? `the link from ${from} to slide ${numbers.get(path)}` : [];
    })
  );
  for (const entry of replacing ? descendants(child(file.xml(file.main), "custShowLst"), "sld") : []) {
    const path = file.related(file.main, linkId(entry))!;
    if (chosen.has(path)) losses.push(`slide ${numbers.get(path)}'s place in a custom show`);
  }
  return [...new Set(losses)];
}

/** `subject` completes "… would lose". The slides come from the whole file. */
export function assertNothingLost(slides: Slide[], subject: string, replacing = true): void {
  const losses = slides.length > 0 ? lossesOf(slides, replacing) : [];
  if (losses.length === 0) return;
  throw new BridgeError(
    "would_overwrite",
    `${subject} would lose ${listSome(losses, 8)}. Pass force: true to accept that.`,
  );
}
