import { BridgeError } from "../../../../src/protocol/errors.ts";
import { listSome, quote } from "../../../../src/protocol/text.ts";
import { supports } from "../../../runtime/capabilities.ts";
import { type DeckRun, openDeck, readOrder, type Slide } from "./deck.ts";
import { isMarginal, roleOf, treeOf } from "./inheritance.ts";
import type { Package } from "./package.ts";
import { snakeCase } from "./requests.ts";
import { child, children, linkId } from "./xml.ts";

export interface Layout {
  id: string;
  masterId: string;
  /** Unique: a name that an earlier master has too is followed by a number. */
  name: string;
  placeholders: string[];
}

export const TEXT_ROLES = ["content", "body", "subtitle"];

/** Queues the reading of the placeholders' types. Other shapes throw if asked for theirs. */
export function loadPlaceholders({ items }: PowerPoint.ShapeCollection): PowerPoint.Shape[] {
  const placeholders = items.filter(({ type }) => type === "Placeholder");
  for (const shape of placeholders) shape.placeholderFormat.load("type");
  return placeholders;
}

export function loadedRole({ placeholderFormat }: PowerPoint.Shape): string {
  return snakeCase(placeholderFormat.type.replace(/^(Center|Vertical)/, ""));
}

function rolesInFile(file: Package): string[][] {
  const listed = (source: string, list: string): string[] =>
    children(child(file.xml(source), list)).map((entry) => file.related(source, linkId(entry))!);
  return listed(file.main, "sldMasterIdLst").flatMap((master) => listed(master, "sldLayoutIdLst"))
    .map((path) => children(treeOf(file.xml(path))).flatMap((shape) => roleOf(shape) ?? []));
}

/** `deck` is there if the whole file had to be read. If not, `alongside` may share the second round trip. */
export async function readLayouts(
  run: DeckRun,
  alongside?: (order: string[]) => void,
): Promise<{ layouts: Layout[]; order: string[]; deck?: { file: Package; slides: Slide[] } }> {
  const masters = run.context.presentation.slideMasters.load(
    "items/id,items/layouts/items/id,items/layouts/items/name,items/layouts/items/shapes/items/type",
  );
  const deck = supports("powerpoint_deck_outline") ? undefined : await openDeck(run);
  const order = deck?.order ?? await readOrder(run);
  const all = masters.items.flatMap((master) => master.layouts.items.map((layout) => ({ master, layout })));
  const loading = deck ? [] : all.map(({ layout }) => loadPlaceholders(layout.shapes));
  if (!deck) {
    alongside?.(order);
    await run.flush();
  }
  const roles = deck ? rolesInFile(deck.file) : loading.map((shapes) => shapes.map(loadedRole));
  const uses = new Map<string, number>();
  const layouts = all.map(({ master, layout: { id, name } }, n) => {
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    const placeholders = roles[n]!.filter((role) => !isMarginal(role));
    return { id, masterId: master.id, name: use > 1 ? `${name} (${use})` : name, placeholders };
  });
  return { layouts, order, deck };
}

export function listLayouts(layouts: Layout[]): string {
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
