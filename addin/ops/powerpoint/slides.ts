import type { slideOperations } from "../../../src/catalog/powerpoint/slides.ts";
import type { Executors } from "../../runtime/run.ts";
import { replaceText } from "./replace_text.ts";
import { type EditedSlide, editSlides, replaceSlides, rewriteSlide } from "./support/changes.ts";
import {
  assertPosition,
  type DeckRun,
  openSlide,
  peekSlide,
  proxyOf,
  readOrder,
  type Slide,
  slideAt,
} from "./support/deck.ts";
import { chooseLayout, layoutNamed, layoutsIn, openDesign } from "./support/layouts.ts";
import { assertNothingLost } from "./support/losses.ts";
import { moveSlide } from "./support/move_snapshot.ts";
import { newSlide } from "./support/new_slide.ts";
import { notesOf, setNotes } from "./support/notes.ts";
import { layoutName } from "./support/parts.ts";
import { assertArguments, assertAvailable } from "./support/requests.ts";
import { describeSlide } from "./support/shapes.ts";

async function duplicate(run: DeckRun, slide: Slide, position: number, force?: boolean): Promise<Slide> {
  assertPosition(position, slide.order.length + 1);
  if (!force) assertNothingLost([slide], "The copy", false);
  return (await replaceSlides(run, slide.order, [{ index: position - 1, source: slide }], force)).copies[0]!;
}

async function applyLayout(run: DeckRun, slide: Slide, name: string, force?: boolean): Promise<EditedSlide> {
  const { place: [master, layout] } = layoutNamed(layoutsIn(slide.file), name);
  const { slideMasters } = run.context.presentation;
  const [result] = await editSlides(run, [slide], force, () => {
    proxyOf(run, slide.id).applyLayout(slideMasters.getItemAt(master).layouts.getItemAt(layout));
  });
  return result!;
}

export const slideExecutors: Executors<typeof slideOperations, PowerPoint.RequestContext> = {
  async add_slide({ layout: name, title, body, second_body, notes, position }, run) {
    const { file, order } = await openDesign(run);
    const layout = chooseLayout(layoutsIn(file), name, Boolean(title), second_body ? 2 : body ? 1 : 0);
    const index = (position ?? order.length + 1) - 1;
    assertPosition(index + 1, order.length + 1);
    const source = newSlide(file, layout, [title, body, second_body]);
    if (notes) setNotes(source, notes);
    return describeSlide((await replaceSlides(run, order, [{ index, source }], false)).copies[0]!);
  },

  async slides({ action, slide_index, force, ...given }, run) {
    const required = action === "move" ? ["position"] : action === "apply_layout" ? ["layout"] : [];
    assertArguments(action, given, required, action === "duplicate" ? ["position"] : []);
    const { position = slide_index + 1 } = given;
    if (action === "move") {
      assertAvailable("powerpoint_arrange");
      const order = await readOrder(run);
      slideAt(order, slide_index);
      assertPosition(position, order.length);
      await moveSlide(run, order, slide_index - 1, position - 1);
      return { slide_count: order.length, slide_index: position };
    }
    const slide = await openSlide(run, slide_index);
    if (action === "delete") {
      const { order } = await replaceSlides(run, slide.order, [{ index: slide.index, old: slide }], force);
      return { slide_count: order.length };
    }
    const result: EditedSlide = action === "duplicate"
      ? await duplicate(run, slide, position, force)
      : await applyLayout(run, slide, given.layout!, force);
    return {
      slide_count: result.order.length,
      slide_index: result.index + 1,
      layout: layoutName(result),
      undo: result.undo,
    };
  },

  async notes({ slide_index, text, force }, run) {
    const slide = text === undefined
      ? await peekSlide(run, slide_index)
      : await rewriteSlide(run, await openSlide(run, slide_index), force, (copy) => setNotes(copy, text));
    return { slide_index, notes: notesOf(slide) };
  },

  replace_text: replaceText,
};
