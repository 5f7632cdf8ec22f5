import { type Box, boxOf, intersect } from "../../../../src/catalog/excel/address.ts";
import { rangeOf } from "./sheets.ts";

/** How far back a merge is looked for. Small, as Excel fails a query that finds over 512. */
const REACH = { rows: 20, columns: 24 };

/** Queues a search for the merged areas that touch a box. Call the result after a flush. */
export function loadMerges(sheet: Excel.Worksheet, box: Box): () => Box[] {
  // Excel finds only the areas that start inside the range asked about (OfficeDev/office-js#3611).
  const [above, before] = [Math.min(box.top, REACH.rows), Math.min(box.left, REACH.columns)];
  const around = {
    top: box.top - above,
    left: box.left - before,
    rows: box.rows + above,
    columns: box.columns + before,
  };
  const merged = rangeOf(sheet, around).getMergedAreasOrNullObject().load("areas/items/address");
  return () =>
    merged.isNullObject
      ? []
      : merged.areas.items.map(({ address }) => boxOf(address)).filter((area) => intersect(area, box));
}
