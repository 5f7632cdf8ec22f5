import type { readingOperations } from "../../../src/catalog/powerpoint/reading.ts";
import { BridgeError } from "../../../src/protocol/errors.ts";
import { supports } from "../../runtime/capabilities.ts";
import type { Executors } from "../../runtime/run.ts";
import { layoutIssues } from "./check_layout.ts";
import { layoutName, openDeck, peekSlide, proxyOf, readOrder, slideAt, slideSize } from "./support/deck.ts";
import { loadedRole, loadPlaceholders, readLayouts } from "./support/layouts.ts";
import { shapesOf } from "./support/shapes.ts";
import { describeSlide } from "./support/state.ts";
import { normalise } from "./support/text.ts";

export const readingExecutors: Executors<typeof readingOperations, PowerPoint.RequestContext> = {
  async get_overview(_, run) {
    const page = supports("powerpoint_deck_outline") &&
      run.context.presentation.pageSetup.load("slideWidth,slideHeight");
    let proxies: PowerPoint.Slide[] = [];
    const { deck, layouts: all } = await readLayouts(run, (order) => {
      proxies = order.map((id) => proxyOf(run, id).load("layout/name,shapes/items/type"));
    });
    const layouts = all.map(({ name, placeholders }) => ({ name, placeholders }));
    if (!page) {
      const { width, height } = slideSize(deck!.file);
      const slides = deck!.slides.map((slide) => {
        const shapes = shapesOf(slide);
        const title = shapes.find(({ data }) => data.placeholder === "title")?.data.text ?? "";
        return { index: slide.index + 1, title, layout: layoutName(slide), shape_count: shapes.length };
      });
      return { slide_width: width, slide_height: height, slides, layouts };
    }
    const placeholders = proxies.map(({ shapes }) => loadPlaceholders(shapes));
    if (placeholders.flat().length > 0) await run.flush();
    const titles = placeholders.map((shapes) =>
      shapes.find((shape) => loadedRole(shape) === "title")?.textFrame.textRange.load("text")
    );
    if (titles.some(Boolean)) await run.flush();
    const slides = proxies.map(({ layout, shapes }, n) => ({
      index: n + 1,
      title: normalise(titles[n]?.text ?? ""),
      layout: layout.name,
      shape_count: shapes.items.length,
    }));
    return { slide_width: page.slideWidth, slide_height: page.slideHeight, slides, layouts };
  },

  read_slide: async ({ slide_index }, run) => describeSlide(await peekSlide(run, slide_index)),

  async get_selection(_, run) {
    const { presentation } = run.context;
    const slides = presentation.getSelectedSlides().load("items/id");
    const shapes = presentation.getSelectedShapes().load("items/id,items/name");
    const range = presentation.getSelectedTextRangeOrNullObject().load("text");
    const order = await readOrder(run);
    return {
      slides: slides.items.map(({ id }) => order.indexOf(id) + 1),
      shapes: shapes.items.map(({ id, name }) => ({ id, name })),
      text: range.isNullObject ? undefined : normalise(range.text),
    };
  },

  async render_slide({ slide_index, width }, run) {
    const image = proxyOf(run, slideAt(await readOrder(run), slide_index)).getImageAsBase64({ width });
    await run.flush();
    if (!image.value) throw new BridgeError("host_operation", "PowerPoint gave an empty picture. Try again.");
    return { slide_index, image_base64: image.value, mime_type: "image/png" };
  },

  async check_layout({ slide_index }, run) {
    const slides = slide_index ? [await peekSlide(run, slide_index)] : (await openDeck(run)).slides;
    return { slides_checked: slides.length, issues: slides.flatMap(layoutIssues) };
  },
};
