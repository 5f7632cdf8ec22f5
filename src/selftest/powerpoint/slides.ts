import { unzipSync } from "fflate";
import { imageMeta } from "image-meta";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { expect, expectError } from "../expect.ts";
import { type Deck, layoutWith, type Scenarios, SECOND, titlesOf, undo } from "./deck.ts";

async function designPartsOf(deck: Deck, folder: string): Promise<number> {
  const path = join(folder, "design.pptx");
  await deck.exportFile({ path, overwrite: true });
  return Object.keys(unzipSync(await Deno.readFile(path)))
    .filter((part) => /^ppt\/slide(Masters|Layouts)\/[^/]+\.xml$/.test(part)).length;
}

export const slideScenarios: Scenarios = {
  async "a new slide fills its layout's placeholders, with indents and notes"(deck) {
    const layout = await layoutWith(deck, "title", "content");
    await deck.addSlide({ layout, title: "A & <b> 日本語", body: "a\n\tb\vc", notes: "One\nTwo" });
    const slide = await deck.readSlide(SECOND);
    expect(slide, { layout, notes: "One\nTwo" });
    expect(slide.shapes.slice(0, 2), [
      { placeholder: "title", text: "A & <b> 日本語" },
      { placeholder: "content", text: "a\nb\vc", levels: [0, 1] },
    ]);
    expect((await deck.getOverview()).slides[1], { title: "A & <b> 日本語", layout });
  },

  async "inserted slides keep their layouts, and add no master or layout"(deck, folder) {
    const before = await designPartsOf(deck, folder);
    const { layouts } = await deck.getOverview();
    for (const { name } of [layouts[0]!, layouts.at(-1)!]) {
      expect(await deck.addSlide({ layout: name }), { layout: name });
    }
    await deck.notes({ ...SECOND, text: "Notes" });
    expect(await designPartsOf(deck, folder), before);
  },

  async "slides are put in place, duplicated, deleted and brought back"(deck) {
    await deck.addSlide({ title: "B", notes: "Notes" });
    await deck.addSlide({ title: "A", position: 1 });
    await deck.slides({ action: "duplicate", slide_index: 3, position: 2 });
    expect(await titlesOf(deck), ["A", "B", "", "B"]);
    expect(await deck.slides({ action: "delete", ...SECOND }), { slide_count: 3 });
    await undo(deck);
    expect(await titlesOf(deck), ["A", "B", "", "B"]);
    expect(await deck.notes(SECOND), { notes: "Notes" });
    await expectError("target_not_found", deck.readSlide({ slide_index: 5 }));
  },

  async "a slide is moved"(deck) {
    await deck.addSlide({ title: "A" });
    await deck.addSlide({ title: "B" });
    await deck.slides({ action: "move", ...SECOND, position: 3 });
    expect(await titlesOf(deck), ["", "B", "A"]);
  },

  async "applying a layout pairs placeholders in order, and drops empty ones left over"(deck) {
    await deck.addSlide({ title: "Title", body: "Point" });
    const textsWith = async (...roles: string[]): Promise<(string | undefined)[]> => {
      const layout = await layoutWith(deck, ...roles);
      expect(await deck.slides({ action: "apply_layout", ...SECOND, layout }), { layout });
      return (await deck.readSlide(SECOND)).shapes.map(({ text }) => text);
    };
    expect(await textsWith("title", "content", "content"), ["Title", "Point", ""]);
    expect(await textsWith("title", "content"), ["Title", "Point"]);
  },

  async "notes are set and restored, and the shapes keep their ids"(deck) {
    await deck.addSlide({ title: "Title" });
    await deck.addTextBox({ ...SECOND, text: "Box" });
    const shapes = (await deck.readSlide(SECOND)).shapes.map(({ id, text, x, y }) => ({ id, text, x, y }));
    await deck.notes({ ...SECOND, text: "First" });
    await deck.notes({ ...SECOND, text: "é & <b>\n\nEnd" });
    expect(await deck.readSlide(SECOND), { shapes, notes: "é & <b>\n\nEnd" });
    await undo(deck);
    expect(await deck.notes(SECOND), { notes: "First" });
  },

  async "a slide that is replaced by a copy keeps its tags"(deck) {
    await deck.addSlide({ title: "Title" });
    const tags = "context.presentation.slides.getItemAt(1).tags";
    await deck.runScript({ code: `${tags}.add("SELF_TEST", "kept"); await context.sync()` });
    await deck.notes({ ...SECOND, text: "Notes" });
    const code =
      `const tag = ${tags}.getItem("SELF_TEST").load("value"); await context.sync(); return tag.value`;
    expect(await deck.runScript({ code }), { result: "kept" });
  },

  async "text is replaced past emoji and line ends, and restored"(deck) {
    await deck.addSlide({ title: "😀 cat", body: "A cat\ncats, Cat", notes: "cat" });
    const replaced = await deck.replaceText({ find: "cat", replace: "tiger", whole_word: true });
    expect(replaced, { count: 3, slides: [2], skipped: [{ place: "notes", count: 1 }] });
    const textsOf = async (): Promise<(string | undefined)[]> =>
      (await deck.readSlide(SECOND)).shapes.slice(0, 2).map(({ text }) => text);
    expect(await textsOf(), ["😀 tiger", "A tiger\ncats, tiger"]);
    await undo(deck);
    expect(await textsOf(), ["😀 cat", "A cat\ncats, Cat"]);
  },

  async "the selection stays on a slide that is replaced, and leaves one that is deleted"(deck) {
    expect((await deck.getSelection()).slides, [1]);
    await deck.addSlide({ title: "Title" });
    const code = `const { id } = await context.sync(context.presentation.slides.getItemAt(1).load("id"));
      context.presentation.setSelectedSlides([id]); await context.sync()`;
    await deck.runScript({ code });
    await deck.notes({ ...SECOND, text: "Notes" });
    expect((await deck.getSelection()).slides, [2]);
    await deck.slides({ action: "delete", ...SECOND });
    expect((await deck.getSelection()).slides, [1]);
  },

  async "a slide is rendered at the width asked for"(deck) {
    const { image_base64 } = await deck.renderSlide({ slide_index: 1, width: 320 });
    expect(imageMeta(Buffer.from(image_base64, "base64")), { type: "png", width: 320 });
  },
};
