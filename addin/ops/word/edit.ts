import type { editOperations } from "../../../src/catalog/word/edit.ts";
import { BridgeError } from "../../../src/protocol/errors.ts";
import { quote } from "../../../src/protocol/text.ts";
import type { Executors } from "../../runtime/run.ts";
import { changeOnce } from "./support/change.ts";
import { formatFont, formatParagraph, formatsFont, formatsParagraph } from "./support/formatting.ts";
import { matchesToChange, oneKindOfBreak, wholeOf } from "./support/matches.ts";
import { rangesOf } from "./support/ranges.ts";
import { invalid, notFound, numbered } from "./support/refusals.ts";
import { rewrite } from "./support/rewrite.ts";
import { paragraphsIn, proxyOf, readStory } from "./support/story.ts";
import { readWithStyles } from "./support/styles.ts";
import { wordEdits } from "./support/text_edits.ts";

export const editExecutors: Executors<typeof editOperations, Word.RequestContext> = {
  async replace_text({ find, replace, ...options }, run) {
    const story = await readStory(run);
    const matches = matchesToChange(paragraphsIn(story, options), find, options);
    await rewrite(run, story, { edits: matches.flatMap((match) => wordEdits(match, replace)) });
    return { count: matches.length, tracked: story.tracking };
  },

  async edit_paragraphs({ edits: given }, run) {
    const story = await readStory(run);
    const checked = [...given].sort((a, b) => a.paragraph - b.paragraph).map(
      ({ paragraph: number, expected, text, delete: deletes = false }, at, all) => {
        if (deletes === (text !== undefined)) {
          throw invalid(`Paragraph ${number} needs either text or delete.`);
        }
        if (all[at - 1]?.paragraph === number) throw invalid(`Paragraph ${number} is named twice.`);
        const paragraph = numbered(story.paragraphs, number, "paragraph");
        if (paragraph.text === oneKindOfBreak(expected) && !paragraph.deleted) return { paragraph, text };
        const moved = story.paragraphs.find((other) => other.text === expected && !other.deleted);
        const hint = moved ? `The expected text is paragraph ${moved.index}.` : "Read it again.";
        const state = paragraph.deleted ? "is a tracked deletion" : `now reads ${quote(paragraph.text, 300)}`;
        throw new BridgeError("stale_content", `Paragraph ${number} ${state}. ${hint}`);
      },
    );
    const edits = checked.flatMap(({ paragraph, text }) =>
      text === undefined ? [] : wordEdits(wholeOf(paragraph), text)
    );
    const deletions = checked.filter(({ text }) => text === undefined).map(({ paragraph }) => paragraph);
    const { emptied } = await rewrite(run, story, { edits, deletions });
    return {
      count: new Set(edits.map(({ paragraph }) => paragraph)).size + deletions.length,
      tracked: story.tracking,
      ...emptied.length > 0 && { emptied: emptied.map(({ index }) => index) },
    };
  },

  async format_range({ find, from, to, match_case, whole_word, shading, ...format }, run) {
    if (find === undefined && from === undefined) throw invalid("Say what to format, with find or from.");
    if (find === undefined && (match_case ?? whole_word) !== undefined) {
      throw invalid("match_case and whole_word go with find.");
    }
    const formatsText = formatsFont(format) || shading !== undefined;
    if (!formatsText && !formatsParagraph(format)) {
      throw invalid("Give some formatting, such as bold or style.");
    }
    const [story, findStyle] = await readWithStyles(run, format.style !== undefined);
    const style = format.style === undefined ? undefined : findStyle(format.style);
    const within = paragraphsIn(story, { from, to: to ?? (find === undefined ? from : undefined) }).filter((
      { deleted },
    ) => !deleted);
    const passages = find === undefined
      ? within.map(wholeOf)
      : matchesToChange(within, find, { match_case, whole_word });
    if (passages.length === 0) {
      throw notFound(
        find === undefined
          ? "Those paragraphs are tracked deletions."
          : `${quote(find)} is not there. Look with find.`,
      );
    }
    const paragraphs = [...new Set(passages.map(({ paragraph }) => paragraph))];
    const proxies = paragraphs.map((paragraph) => proxyOf(story, paragraph));
    const matched = find !== undefined && formatsText
      ? (await rangesOf(run, story, passages)).flat()
      : undefined;
    await changeOnce(run, story, paragraphs, () => {
      for (const proxy of proxies) formatParagraph(proxy, format, style);
      for (const target of formatsText ? matched ?? proxies : []) {
        formatFont(target, format);
        if (shading) target.shading.backgroundPatternColor = shading;
      }
    });
    return { count: passages.length, tracked: story.tracking };
  },
};
