import type { DataOf } from "../../../src/catalog/define.ts";
import type { layoutOperations } from "../../../src/catalog/word/layout.ts";
import { BridgeError } from "../../../src/protocol/errors.ts";
import { quote } from "../../../src/protocol/text.ts";
import { supports } from "../../runtime/capabilities.ts";
import { hostCodeOf } from "../../runtime/office_errors.ts";
import type { Executors } from "../../runtime/run.ts";
import { together } from "../../runtime/together.ts";
import { Composer, fieldMark, fieldStart } from "./support/composer.ts";
import { defined } from "./support/formatting.ts";
import { insert } from "./support/insertion.ts";
import { allowOnly, invalid, notFound, numbered } from "./support/refusals.ts";
import { linesOf } from "./support/rewrite.ts";
import { roleOf } from "./support/role.ts";
import { type Settings, settingsOf, type SettingsSnapshot } from "./support/settings_snapshot.ts";
import { type Margin, proxyOf, readStory, type Story } from "./support/story.ts";
import { textOf } from "./support/structure.ts";
import { styleFinder } from "./support/styles.ts";
import { child, w } from "./support/xml.ts";

const PAGES = { primary: "Primary", first_page: "FirstPage", even_pages: "EvenPages" } as const;
const PAGE_FIELDS = new Map([["{page}", "PAGE"], ["{pages}", "NUMPAGES"]]);
const PAPERS = {
  letter: [612, 792],
  legal: [612, 1008],
  a3: [841.9, 1190.55],
  a4: [595.3, 841.9],
  a5: [419.55, 595.3],
};

/** Orientation is first, because setting it also turns the size and the margins. */
const PAGE_SETUP = {
  orientation: "orientation",
  width: "pageWidth",
  height: "pageHeight",
  top_margin: "topMargin",
  bottom_margin: "bottomMargin",
  left_margin: "leftMargin",
  right_margin: "rightMargin",
  different_first_page: "differentFirstPageHeaderFooter",
  different_even_pages: "oddAndEvenPagesHeaderFooter",
};

function renamed(values: object, names: [string, string][]): Settings {
  return defined(Object.fromEntries(names.map(([from, to]) => [to, (values as Settings)[from]]))) as Settings;
}

/** With page numbers written as they are given. */
function marginText({ paragraphs }: Story): string {
  return textOf(paragraphs.map((paragraph) => {
    let { text } = paragraph;
    for (const { code, result = "", start } of [...paragraph.fields].reverse()) {
      const name = [...PAGE_FIELDS].find(([, field]) => code.trim().split(/\s/)[0] === field)?.[0];
      if (name) text = text.slice(0, start) + name + text.slice(start + result.length);
    }
    return { ...paragraph, text };
  }));
}

export const layoutExecutors: Executors<typeof layoutOperations, Word.RequestContext> = {
  async headers_footers(args, run) {
    const { section, pages, alignment, allow_overwrite } = args;
    const margins = (["header", "footer"] as const).map((side): Margin => ({
      side,
      section,
      type: PAGES[pages],
    }));
    const stories = await together(run, margins.map((margin) => (shared) => readStory(shared, margin))).catch(
      (error) => {
        throw hostCodeOf(error) === "ItemNotFound"
          ? notFound(`There is no section ${section}. get_overview counts them.`)
          : error;
      },
    );
    const writes = stories.flatMap((story) => {
      const { side } = story.margin!;
      const text = args[side];
      if (text === undefined) return [];
      if (
        !allow_overwrite &&
        story.paragraphs.some(({ pieces, cell, deleted }) => !deleted && (pieces.length > 0 || cell))
      ) {
        throw new BridgeError(
          "would_overwrite",
          `The ${side} holds ${
            quote(marginText(story))
          }, perhaps with pictures. Pass allow_overwrite to replace it.`,
        );
      }
      const composer = new Composer(story, styleFinder(story.flat));
      for (const line of linesOf(text)) {
        const runs = line.split(/(\{pages?\})/).map((part) =>
          PAGE_FIELDS.has(part)
            ? fieldStart(PAGE_FIELDS.get(part)!) + composer.runs("1") + fieldMark("end")
            : composer.runs(part)
        );
        composer.paragraph(runs.join(""), { style: side, alignment });
      }
      return [{ story, composer }];
    });
    if (writes.length === 0) allowOnly(args, "reading", ["section", "pages"]);
    const written = await together(
      run,
      writes.map(({ story, composer }) => (shared) =>
        insert(shared, story, composer, {}, { replacing: story.paragraphs })
      ),
    );
    const [header, footer] = stories.map((story) =>
      marginText(written.find(({ after }) => after.margin === story.margin)?.after ?? story)
    );
    return { header: header!, footer: footer! };
  },

  async page_setup({ section, paper, ...given }, run) {
    if (paper && (given.width ?? given.height)) throw invalid("Give paper, or width and height, not both.");
    const names = Object.values(PAGE_SETUP);
    const sections = run.context.document.sections.load(
      names.map((name) => `items/pageSetup/${name}`).join(),
    );
    await run.flush();
    const numbers = section ? [section] : sections.items.map((_, at) => at + 1);
    const setups = numbers.map((number) => numbered(sections.items, number, "section").pageSetup);
    if (paper || Object.keys(given).length > 0) {
      const snapshots = setups.map((setup, at): SettingsSnapshot => {
        const before = settingsOf(setup, names);
        const wide = (given.orientation ?? setup.orientation.toLowerCase()) === "landscape";
        const [short, long] = paper
          ? PAPERS[paper]
          : [setup.pageWidth, setup.pageHeight].sort((a, b) => a - b);
        const size = paper || given.orientation
          ? { width: wide ? long : short, height: wide ? short : long }
          : {};
        const asked = renamed(
          { ...size, ...given, orientation: wide ? "Landscape" : "Portrait" },
          Object.entries(PAGE_SETUP),
        );
        const after = { ...before, ...asked } as Record<string, number>;
        if (
          after.leftMargin! + after.rightMargin! + 36 > after.pageWidth! ||
          after.topMargin! + after.bottomMargin! + 36 > after.pageHeight!
        ) {
          throw invalid("Those margins leave no room for text. They are in points, 72 to the inch.");
        }
        return { kind: "settings", section: numbers[at], before, after };
      });
      await run.checkpoint(snapshots);
      setups.forEach((setup, at) => Object.assign(setup, snapshots[at]!.after));
      for (const setup of setups) setup.load(names);
      await run.flush();
      snapshots.forEach((snapshot, at) =>
        run.amend(Object.assign(snapshot, { after: settingsOf(setups[at]!, names) }))
      );
    }
    const ours = Object.entries(PAGE_SETUP).map(([name, words]): [string, string] => [words, name]);
    const read = setups.map((setup, at) => ({
      section: numbers[at],
      ...renamed(setup, ours),
      orientation: setup.orientation.toLowerCase(),
    }));
    return { sections: read } as DataOf<typeof layoutOperations.page_setup>;
  },

  async table_of_contents({ levels, ...place }, run) {
    const story = await readStory(run);
    // With \c or \a it is a table of figures.
    const field = story.paragraphs.flatMap(({ fields }) => fields).find(({ code }) =>
      /^\s*TOC\b/.test(code) && !/\\[ca]\b/.test(code)
    );
    const old = story.paragraphs.filter(({ fields }) => fields.includes(field!));
    if (field) {
      allowOnly(place, "rebuilding the table of contents that is there", []);
      if (
        old.map(({ text }) => text).join("") !== field.result ||
        old.some(({ element }) => child(element, "w:pPr", "w:sectPr"))
      ) {
        throw invalid(
          "The table of contents shares a paragraph with other content. Ask the user to update it in Word.",
        );
      }
    }
    const depth = levels ?? Number(/\\o "\d-(\d)"/.exec(field?.code ?? "")?.[1] ?? 3);
    const headings = story.paragraphs.map((paragraph) => ({
      paragraph,
      level: roleOf(story.flat, paragraph.element).heading!,
    }))
      .filter(({ paragraph, level }) => level <= depth && paragraph.text.trim());
    if (headings.length === 0) {
      throw notFound("There are no headings to list. Give paragraphs a heading style first.");
    }
    const code = field?.code.trim().replace(/\\o "(\d)-\d"/, `\\o "$1-${depth}"`) ??
      `TOC \\o "1-${depth}" \\h \\z \\u`;
    const composer = new Composer(story, styleFinder(story.flat));
    for (const [at, { paragraph, level }] of headings.entries()) {
      const runs = (at === 0 ? fieldStart(code) : "") +
        composer.runs(paragraph.text.replace(/\s+/g, " ").trim()) +
        (at === headings.length - 1 ? fieldMark("end") : "");
      composer.paragraph(
        runs,
        { style: `toc ${level}` },
        undefined,
        w("tabs", {}, w("tab", { val: "right", leader: "dot", pos: composer.textWidth })),
      );
    }
    const where = field
      ? { after_paragraph: old[old.length - 1]!.index }
      : place.after_paragraph
      ? place
      : { location: "start" as const, ...place };
    const updates = supports("word_update_fields");
    const { written, after } = await insert(run, story, composer, where, {
      replacing: old,
      // Word gives each heading a bookmark.
      alsoTouched: updates ? headings.map(({ paragraph }) => paragraph) : [],
      afterwards(now, { from }) {
        if (!updates) return Promise.resolve(now);
        proxyOf(now, now.paragraphs[from - 1]!).fields.getFirst().updateResult();
        return readStory(run).catch((error) => {
          const code = hostCodeOf(error);
          if (!code) throw error;
          // After any other failure the update may have been made in part.
          return code === "NotImplemented" ? now : readStory(run);
        });
      },
    });
    const page_numbers = /\t\S+$/.test(after.paragraphs[written.from - 1]!.text);
    const note = `Word did not add the page numbers${
      updates ? "" : ", which needs WordApi 1.5"
    }. The user can right-click the table and choose Update Field.`;
    return { ...written, entries: headings.length, page_numbers, ...!page_numbers && { note } };
  },
};
