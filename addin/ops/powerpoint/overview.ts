import type { DataOf } from "../../../src/catalog/define.ts";
import type { readingOperations } from "../../../src/catalog/powerpoint/reading.ts";
import { hostCodeOf } from "../../runtime/office_errors.ts";
import { type DeckRun, openDeck, proxyOf, type Slide } from "./support/deck.ts";
import { layoutsIn, openDesign } from "./support/layouts.ts";
import { layoutName, pageSize } from "./support/parts.ts";
import { shapesOf } from "./support/shapes.ts";
import { normalise } from "./support/text.ts";

type Overview = DataOf<typeof readingOperations.get_overview>;
type Summary = Overview["slides"][number];

function summaryFromFile(slide: Slide): Summary {
  const shapes = shapesOf(slide);
  const title = shapes.find(({ data }) => data.placeholder === "title")?.data.text ?? "";
  return { index: slide.index + 1, title, layout: layoutName(slide), shape_count: shapes.length };
}

/** `slides` have their layouts' names and their shapes' types loaded. */
async function summariesFromOffice(run: DeckRun, slides: PowerPoint.Slide[]): Promise<Summary[]> {
  // Other shapes throw if asked for their placeholder's type.
  const placeholders = slides.map(({ shapes }) => shapes.items.filter(({ type }) => type === "Placeholder"));
  for (const shape of placeholders.flat()) shape.placeholderFormat.load("type");
  if (placeholders.flat().length > 0) await run.flush();
  const titles = placeholders.map((shapes) =>
    shapes.find(({ placeholderFormat }) => placeholderFormat.type.endsWith("Title"))?.textFrame.textRange
      .load("text")
  );
  if (titles.some(Boolean)) await run.flush();
  return slides.map(({ layout, shapes }, n) => ({
    index: n + 1,
    title: normalise(titles[n]?.text ?? ""),
    layout: layout.name,
    shape_count: shapes.items.length,
  }));
}

export async function getOverview(run: DeckRun): Promise<Overview> {
  let proxies: PowerPoint.Slide[] = [];
  const { file, slides } = await openDesign(run, (order) => {
    proxies = order.map((id) => proxyOf(run, id).load("layout/name,shapes/items/id,shapes/items/type"));
  });
  const summaries = slides?.map(summaryFromFile) ??
    await summariesFromOffice(run, proxies).catch(async (error) => {
      // The web refuses to look up a date placeholder (OfficeDev/office-js#6237).
      if (hostCodeOf(error) === undefined) throw error;
      return (await openDeck(run)).slides.map(summaryFromFile);
    });
  const { width, height } = pageSize(file);
  const layouts = layoutsIn(file).map(({ name, placeholders }) => ({ name, placeholders }));
  return { slide_width: width, slide_height: height, slides: summaries, layouts };
}
