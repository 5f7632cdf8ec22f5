import type { Formatting, Place, Written } from "../../../src/catalog/word/fields.ts";
import type { insertOperations } from "../../../src/catalog/word/insert.ts";
import { BridgeError } from "../../../src/protocol/errors.ts";
import type { Executors } from "../../runtime/run.ts";
import { changeOnce } from "./support/change.ts";
import { Composer } from "./support/composer.ts";
import { formatFont, formatParagraph, formatsParagraph } from "./support/formatting.ts";
import { countBefore, insert } from "./support/insertion.ts";
import { composeMarkdown } from "./support/markdown.ts";
import { passageAt } from "./support/matches.ts";
import { changePassage } from "./support/ranges.ts";
import { allowOnly, invalid } from "./support/refusals.ts";
import { linesOf } from "./support/rewrite.ts";
import { roleOf } from "./support/role.ts";
import { locateSelection, selectedIn } from "./support/selection.ts";
import { proxyOf, readStory, type Story, type WordRun } from "./support/story.ts";
import { textOf } from "./support/structure.ts";
import { readWithStyles } from "./support/styles.ts";
import { typed } from "./support/text_edits.ts";

const POINTS_PER_PIXEL = 0.75;

async function compose(
  run: WordRun,
  place: Place,
  namesStyle: boolean,
  write: (composer: Composer) => void,
): ReturnType<typeof insert> {
  const [story, findStyle] = await readWithStyles(run, namesStyle);
  const composer = new Composer(story, findStyle);
  write(composer);
  return insert(run, story, composer, place);
}

/** Types lines after a paragraph, each in a new paragraph that continues its formatting. */
function typeLines(start: Word.Paragraph, lines: string[], format: Formatting): void {
  lines.reduce((last, line) => {
    const paragraph = last.insertParagraph(typed(line), "After");
    formatParagraph(paragraph, format);
    formatFont(paragraph, format);
    return paragraph;
  }, start);
}

async function replaceSelection(
  run: WordRun,
  story: Story,
  write: (selection: Word.Range) => void,
): Promise<Written> {
  const selection = await locateSelection(run);
  const selected = selectedIn(story, selection);
  const [from, to] = [selected[0]!.index, selected[selected.length - 1]!.index];
  // A selected paragraph mark joins the next paragraph on.
  const after = await changeOnce(
    run,
    story,
    story.paragraphs.slice(from - 1, to + 1),
    () => write(selection.range),
  );
  return {
    from,
    to: Math.max(from, to + after.paragraphs.length - story.paragraphs.length),
    tracked: story.tracking,
  };
}

export const insertExecutors: Executors<typeof insertOperations, Word.RequestContext> = {
  async insert_text({ text, location, after_paragraph, format: syntax, ...format }, run) {
    const [story, findStyle] = await readWithStyles(run, format.style !== undefined);
    const style = format.style === undefined ? undefined : findStyle(format.style);
    const composer = new Composer(story, findStyle);
    const lines = linesOf(text);
    if (syntax === "markdown") composeMarkdown(composer, text, format);
    else for (const line of lines) composer.paragraph(composer.runs(line, format), format);
    const place = { location: location as Place["location"], after_paragraph };
    const before = countBefore(story, place);

    if (location === "replace_selection") {
      return replaceSelection(run, story, (selection) => {
        if (syntax === "markdown") return void selection.insertOoxml(composer.toInline(), "Replace");
        const inserted = selection.insertText(lines.map(typed).join("\n"), "Replace");
        let paragraph = formatsParagraph(format) ? inserted.paragraphs.getFirst() : undefined;
        for (let left = lines.length; paragraph; paragraph = --left > 0 ? paragraph.getNext() : undefined) {
          formatParagraph(paragraph, format, style);
        }
        formatFont(inserted, format);
      });
    }

    const previous = after_paragraph ? story.paragraphs[before - 1] : undefined;
    if (!previous || syntax === "markdown" || style || roleOf(story.flat, previous.element).heading) {
      return (await insert(run, story, composer, place)).written;
    }
    await changeOnce(
      run,
      story,
      [previous],
      () => typeLines(proxyOf(story, previous), lines, format),
      (after) => {
        if (textOf(after.paragraphs.slice(before, before + lines.length)) === lines.join("\n")) return;
        throw new BridgeError("host_operation", "Word did not insert the text as it was given.");
      },
    );
    return { from: before + 1, to: before + lines.length, tracked: story.tracking };
  },

  async insert_blocks({ blocks, ...place }, run) {
    const { written } = await compose(run, place, blocks.some(({ style }) => style), (composer) => {
      /** The open lists, by depth. */
      let lists: { id: number; type: string }[] = [];
      for (const [at, block] of blocks.entries()) {
        const { type = "paragraph", text, level, ...format } = block;
        const subject = `blocks[${at}], a ${type}`;
        if (type === "page_break") allowOnly(block, subject, ["type"]);
        else if (text === undefined) throw invalid(`${subject}, needs text.`);
        if (type === "paragraph" && level) throw invalid(`level does not go with ${subject}.`);
        const runs = composer.runs(text ?? "\f", format);
        if (type === "bullet" || type === "number") {
          const depth = (level ?? 1) - 1;
          lists = lists.slice(0, depth + 1);
          const { id } = lists[depth] = [lists[depth], lists[depth - 1]].find((list) =>
            list?.type === type
          ) ?? { type, id: composer.list(type === "number") };
          composer.paragraph(runs, format, { id, level: depth });
        } else {
          lists = [];
          composer.paragraph(
            runs,
            type === "heading" ? { style: `heading ${level ?? 1}`, ...format } : format,
          );
        }
      }
    });
    return written;
  },

  async insert_table({ values, header = true, style, ...place }, run) {
    const { written, after } = await compose(run, place, style !== undefined, (composer) => {
      const cellOf = (value: string | number | null, row: number): string[] =>
        linesOf(String(value ?? "")).map((line) =>
          composer.runs(line, header && row === 0 ? { bold: true } : {})
        );
      composer.table(values.map((cells, row) => cells.map((value) => cellOf(value, row))), header, [], style);
    });
    return { ...written, table: after.paragraphs[written.from - 1]!.cell!.table };
  },

  async insert_page_break(place, run) {
    return (await compose(run, place, false, (composer) => composer.paragraph(composer.runs("\f")))).written;
  },

  async insert_image({ image, alt_text, width, height, alignment, ...place }, run) {
    const size = { width: 0, height: 0 };
    const { written } = await compose(run, place, false, (composer) => {
      const ratio = image.width / image.height;
      size.width = width ??
        (height ? height * ratio : Math.min(image.width * POINTS_PER_PIXEL, composer.textWidth / 20));
      size.height = height ?? size.width / ratio;
      if (Math.max(size.width, size.height) > 1584) {
        throw invalid("Word's pictures are at most 1584 points a side. Give a smaller size.");
      }
      composer.paragraph(composer.picture(image, size.width, size.height, alt_text), { alignment });
    });
    return { ...written, ...size };
  },

  async insert_hyperlink(args, run) {
    const { url, text } = args;
    if (args.find === undefined && args.paragraph === undefined) {
      allowOnly(args, "a new link", ["url", "text", "location", "after_paragraph"]);
      return (await compose(
        run,
        args,
        false,
        (composer) => composer.paragraph(composer.link(url, composer.runs(text ?? url, {}, "Hyperlink"))),
      )).written;
    }
    allowOnly(args, "linking existing text", ["url", "find", "paragraph", "occurrence"]);
    const story = await readStory(run);
    const passage = passageAt(story, args);
    if (passage.start === passage.end) throw invalid("That paragraph has no text to link.");
    await changePassage(run, story, passage, (range) => range.hyperlink = url);
    return { from: passage.paragraph.index, to: passage.paragraph.index, tracked: story.tracking };
  },
};
