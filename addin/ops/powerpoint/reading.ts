import type { readingOperations } from "../../../src/catalog/powerpoint/reading.ts";
import { BridgeError } from "../../../src/protocol/errors.ts";
import type { Executors } from "../../runtime/run.ts";
import { layoutIssues } from "./check_layout.ts";
import { getOverview } from "./overview.ts";
import { openDeck, peekSlide, proxyOf, readOrder, slideAt } from "./support/deck.ts";
import { describeSlide } from "./support/shapes.ts";
import { normalise } from "./support/text.ts";

export const readingExecutors: Executors<typeof readingOperations, PowerPoint.RequestContext> = {
  get_overview: (_, run) => getOverview(run),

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
