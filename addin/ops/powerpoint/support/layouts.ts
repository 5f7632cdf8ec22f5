import { BridgeError } from "../../../../src/protocol/errors.ts";
import { listSome, quote } from "../../../../src/protocol/text.ts";
import { supports } from "../../../runtime/capabilities.ts";
import { type Deck, type DeckRun, openDeck, proxyAt, readOrder } from "./deck.ts";
import { isMarginal, roleOf, treeOf } from "./inheritance.ts";
import { fromBase64, Package } from "./package.ts";
import { attribute, child, children, linkId } from "./xml.ts";

export interface Layout {
  path: string;
  /** The master's place among the masters, and the layout's among its layouts. */
  place: [master: number, layout: number];
  /** Unique: a name that an earlier master has too is followed by a number. */
  name: string;
  placeholders: string[];
}

export const TEXT_ROLES = ["content", "body", "subtitle"];

/** From the XML, because the web can refuse a layout's shapes (OfficeDev/office-js#4906). */
export function layoutsIn(file: Package): Layout[] {
  const listed = (source: string, list: string): string[] =>
    children(child(file.xml(source), list)).map((entry) => file.related(source, linkId(entry))!);
  const uses = new Map<string, number>();
  return listed(file.main, "sldMasterIdLst").flatMap((master, m) =>
    listed(master, "sldLayoutIdLst").map((path, l): Layout => {
      const name = attribute(child(file.xml(path), "cSld"), "name") ?? "";
      const use = (uses.get(name) ?? 0) + 1;
      uses.set(name, use);
      const roles = children(treeOf(file.xml(path))).flatMap((shape) => roleOf(shape) ?? []);
      const placeholders = roles.filter((role) => !isMarginal(role));
      return { path, place: [m, l], name: use > 1 ? `${name} (${use})` : name, placeholders };
    })
  );
}

/**
 * A package that has every layout: one slide's export if that does, in whose round trip `alongside` may share,
 * or else the whole file, with its `slides`.
 */
export async function openDesign(
  run: DeckRun,
  alongside?: (order: string[]) => void,
): Promise<Omit<Deck, "slides"> & Partial<Deck>> {
  if (!supports("powerpoint_slide_export")) return await openDeck(run);
  const masters = run.context.presentation.slideMasters.load("items/id,items/layouts/items/id");
  const order = await readOrder(run);
  if (order.length === 0 || masters.items.length > 1) return await openDeck(run);
  const layoutCount = masters.items[0]!.layouts.items.length;
  const exported = proxyAt(run, 0).exportAsBase64();
  alongside?.(order);
  await run.flush();
  const file = Package.open(fromBase64(exported.value));
  return layoutsIn(file).length === layoutCount ? { file, order } : await openDeck(run);
}

function listLayouts(layouts: Layout[]): string {
  return listSome(layouts.map(({ name }) => quote(name, 60)), 60) || "none";
}

export function layoutNamed(layouts: Layout[], wanted: string): Layout {
  const layout = layouts.find(({ name }) => name === wanted) ??
    layouts.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());
  if (layout) return layout;
  throw new BridgeError(
    "target_not_found",
    `There is no layout ${quote(wanted)}. There are: ${listLayouts(layouts)}.`,
  );
}

/** By placeholders and not by name, since names are in the deck's language. */
export function chooseLayout(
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
