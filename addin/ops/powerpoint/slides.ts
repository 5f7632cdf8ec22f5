import type { slideOperations } from "../../../src/catalog/powerpoint/slides.ts";
import { BridgeError } from "../../../src/protocol/errors.ts";
import { quote } from "../../../src/protocol/text.ts";
import type { Executors } from "../../runtime/run.ts";
import { replaceText } from "./replace_text.ts";
import {
  checkpointSlides,
  type EditedSlide,
  editSlides,
  newSlides,
  replaceSlides,
  rewriteSlide,
  settle,
  swapSlides,
} from "./support/changes.ts";
import {
  assertPosition,
  layoutName,
  openSlide,
  peekSlide,
  proxyOf,
  readBack,
  readOrder,
  slideAt,
} from "./support/deck.ts";
import { assertNothingLost, copyOf } from "./support/extract.ts";
import { type Layout, layoutNamed, listLayouts, readLayouts, TEXT_ROLES } from "./support/layouts.ts";
import { moveSlide } from "./support/move_snapshot.ts";
import { notesOf, setNotes } from "./support/notes.ts";
import {
  assertArguments,
  assertAvailable,
  assertLevelsAvailable,
  setText,
  shapeProxy,
} from "./support/requests.ts";
import { shapesOf } from "./support/shapes.ts";
import { describeSlide } from "./support/state.ts";

/** By placeholders and not by name, since names are in the deck's language. */
function chooseLayout(
  layouts: Layout[],
  name: string | undefined,
  hasTitle: boolean,
  bodies: number,
): Layout {
  const fitting = layouts.filter(({ placeholders }) =>
    (!hasTitle || placeholders.includes("title")) &&
    placeholders.filter((role) => TEXT_ROLES.includes(role)).length >= bodies
  );
  const usual = ["title", ...Array(hasTitle ? bodies : bodies || 1).fill("content")].join();
  const layout = name
    ? layoutNamed(layouts, name)
    : fitting.find(({ placeholders }) => placeholders.join() === usual) ?? fitting[0];
  if (layout && fitting.includes(layout)) return layout;
  throw new BridgeError(
    "invalid_argument",
    `${name ? `The layout ${quote(name)} lacks` : "No layout has"} the placeholders for that text. ` +
      `Use add_text_box, or one of these: ${listLayouts(fitting)}.`,
  );
}

export const slideExecutors: Executors<typeof slideOperations, PowerPoint.RequestContext> = {
  async add_slide({ layout: name, title, body, second_body, notes, position }, run) {
    assertLevelsAvailable(title, body, second_body);
    const { layouts, order } = await readLayouts(run);
    const layout = chooseLayout(layouts, name, Boolean(title), second_body ? 2 : body ? 1 : 0);
    const index = (position ?? order.length + 1) - 1;
    assertPosition(index + 1, order.length + 1);
    const lines = [title, body, second_body, notes].join("\n").split(/[\r\n]/);
    const inserts = lines.flatMap((line) => [line, line.replace(/^\t+/, "")]);
    const snapshot = await checkpointSlides(run, order, [{ index, inserts }]);

    run.context.presentation.slides.add({ layoutId: layout.id, slideMasterId: layout.masterId });
    const ids = newSlides(order, await readOrder(run), 1);
    if (index < order.length) proxyOf(run, ids[0]!).moveTo(index);
    let slide = (await readBack(run, ids))[0]!;
    if (title || body || second_body) {
      const shapes = shapesOf(slide);
      // Content comes first, so that a comparison's headings and a picture's caption do not take the bullets.
      const bodies = TEXT_ROLES.flatMap((role) => shapes.filter(({ data }) => data.placeholder === role));
      const places = [shapes.find(({ data }) => data.placeholder === "title"), ...bodies];
      for (const [n, text] of [title, body, second_body].entries()) {
        if (text) setText(shapeProxy(run, slide, places[n]!), text);
      }
      slide = (await readBack(run, ids))[0]!;
    }
    if (notes) {
      const source = copyOf(slide);
      setNotes(source, notes);
      slide = (await swapSlides(run, slide.order, [{ index, old: slide, source }]))[0]!;
    }
    settle(run, snapshot, [slide]);
    return describeSlide(slide);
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
      return {
        slide_count: order.length,
        slide_index: await moveSlide(run, order, slide_index - 1, position - 1) + 1,
      };
    }
    const slide = await openSlide(run, slide_index);
    const { order, index } = slide;
    if (action === "delete") {
      await replaceSlides(run, order, [{ index, old: slide }], force);
      return { slide_count: (await readOrder(run)).length };
    }
    let results: EditedSlide[];
    if (action === "duplicate") {
      assertPosition(position, order.length + 1);
      if (!force) assertNothingLost([slide], "The copy", false);
      results = await replaceSlides(run, order, [{ index: position - 1, source: slide }], force);
    } else {
      const { masterId, id } = layoutNamed((await readLayouts(run)).layouts, given.layout!);
      results = await editSlides(
        run,
        [slide],
        force,
        () =>
          proxyOf(run, slide.id).applyLayout(
            run.context.presentation.slideMasters.getItem(masterId).layouts.getItem(id),
          ),
      );
    }
    const result = results[0]!;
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
