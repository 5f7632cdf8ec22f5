import type { Place, Written } from "../../../../src/catalog/word/fields.ts";
import { BridgeError } from "../../../../src/protocol/errors.ts";
import { deleteBlocks, deleteTogether, spareBeside, tidy } from "./blocks.ts";
import { change } from "./change.ts";
import type { Composer } from "./composer.ts";
import { invalid, numbered } from "./refusals.ts";
import { proxyOf, type Story, type WordRun } from "./story.ts";
import { type Paragraph, sibling } from "./structure.ts";

/** How many paragraphs come before a place. */
export function countBefore({ paragraphs }: Story, { location, after_paragraph }: Place): number {
  if (after_paragraph === undefined) return location === "start" ? 0 : paragraphs.length;
  if (location) throw invalid("Give location or after_paragraph, not both.");
  return numbered(paragraphs, after_paragraph, "paragraph").index;
}

function isBlank({ paragraphs }: Story): boolean {
  return paragraphs.length === 1 && paragraphs[0]!.pieces.length === 0 &&
    paragraphs[0]!.block.nodeName === "w:p";
}

interface Insertion {
  /** Paragraphs that the content takes the place of: whole blocks, or neighbours within one. */
  replacing?: Paragraph[];
  /** Others that `afterwards` may change. */
  alsoTouched?: Paragraph[];
  afterwards?(after: Story, written: Written): Promise<Story>;
}

/** Puts new content in as paragraphs of its own. */
export async function insert(
  run: WordRun,
  story: Story,
  composer: Composer,
  place: Place,
  { replacing = [], alsoTouched = [], afterwards }: Insertion = {},
): Promise<{ written: Written; after: Story }> {
  if (composer.paragraphs === 0) throw invalid("There is nothing to insert.");
  const blank = isBlank(story);
  const asked = countBefore(story, place);
  const before = blank ? 0 : asked;
  const neighbour = story.paragraphs[Math.max(before - 1, 0)]!;
  const following = before === 0 ? !blank && neighbour.block : sibling(neighbour.element, "nextSibling");
  if (composer.endsInTable && (!following || following.nodeName === "w:tbl")) composer.paragraph("");
  const written = { from: before + 1, to: before + composer.paragraphs, tracked: story.tracking };
  const after = await change(run, story, [neighbour, ...replacing, ...alsoTouched], async () => {
    const spare = blank
      ? proxyOf(story, neighbour)
      : place.after_paragraph
      ? proxyOf(story, neighbour).insertParagraph("", "After")
      : spareBeside(story, neighbour, before === 0 ? "Before" : "After");
    spare.insertOoxml(String(composer), "Start");
    const total = story.paragraphs.length + composer.paragraphs - Number(blank);
    const removeOld = (now: Story): void => {
      const old = replacing.map(({ index }) => now.paragraphs[index - 1]!);
      if (story.margin) deleteBlocks(now, old);
      else deleteTogether(now, old);
    };
    const now = await tidy(
      run,
      story,
      [{ before, paragraphs: composer.paragraphs }],
      total,
      replacing.length > 0 && !blank ? removeOld : undefined,
    );
    if (before > 0 && replacing.length === 0 && now.paragraphs[before - 1]?.text !== neighbour.text) {
      throw new BridgeError("host_operation", `Word did not put the content after paragraph ${before}.`);
    }
    const gone = Math.max(total - now.paragraphs.length, 0);
    Object.assign(written, { from: written.from - gone, to: written.to - gone });
    return afterwards ? afterwards(now, written) : now;
  });
  return { written, after };
}
