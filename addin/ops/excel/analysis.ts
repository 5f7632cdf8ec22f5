import { addressOf, type Box } from "../../../src/catalog/excel/address.ts";
import type { analysisOperations } from "../../../src/catalog/excel/analysis.ts";
import type { DataOf } from "../../../src/catalog/define.ts";
import { BridgeError } from "../../../src/protocol/errors.ts";
import type { Executors } from "../../runtime/run.ts";
import { audit } from "./audit.ts";
import { linearMatcher } from "./support/linear_regex.ts";
import { locateBlock } from "./support/locate.ts";
import { type Area, inUse, scan, survey } from "./support/scan.ts";
import { rangeOf, readFromSheet } from "./support/sheets.ts";
import { valueOf } from "./support/content.ts";
import { cellAt, describeCell, explain_formula, trace_dependencies } from "./tracing.ts";

type Match = DataOf<typeof analysisOperations.search_workbook>["matches"][number];

const MOST_CELLS_RENDERED = 10_000;
const CONTEXT_COLUMNS = 10;
/** How long a search works before it lets the pane draw and hear of a cancellation. */
const SLICE_MS = 100;

export const analysisExecutors: Executors<typeof analysisOperations, Excel.RequestContext> = {
  trace_dependencies,
  explain_formula,
  audit,

  async search_workbook({ query, offset = 0, max_results = 50, context_rows = 0, ...options }, run) {
    const lowered = query.toLowerCase();
    const matches = options.use_regex
      ? linearMatcher(query)
      : (text: string) => text.toLowerCase().includes(lowered);
    const found = await survey(run, options.sheet);
    const page: Match[] = [];
    const surroundings: (Area & { match: Match })[] = [];
    let [total, rested] = [0, Date.now()];
    await scan(run, found.used, async (cells, band, { sheet }) => {
      for (const [r, row] of cells.entries()) {
        for (const [c, cell] of row.entries()) {
          if (cell.type === "Empty") continue;
          if (Date.now() - rested > SLICE_MS) {
            await new Promise((resolve) => setTimeout(resolve));
            run.assertWanted();
            rested = Date.now();
          }
          const hit = matches(String(valueOf(cell, found.dateShift))) ||
            (options.search_formulas && cell.formula !== cell.value && matches(String(cell.formula)));
          if (!hit || total++ < offset || page.length === max_results) continue;
          const area = cellAt(sheet, band.top + r, band.left + c);
          const match = describeCell(area, cell, found);
          page.push(match);
          const box: Box = {
            top: area.box.top - context_rows,
            left: area.box.left - CONTEXT_COLUMNS,
            rows: 2 * context_rows + 1,
            columns: 2 * CONTEXT_COLUMNS + 1,
          };
          if (context_rows > 0) surroundings.push(...inUse(found, { sheet, box, match }));
        }
      }
    });
    await scan(run, surroundings, (cells, _, { sheet, box, match }) => {
      match.context ??= { address: addressOf(sheet.name, box), values: [] };
      match.context.values.push(...cells.map((row) => row.map((cell) => valueOf(cell, found.dateShift))));
    });
    return {
      matches: page,
      total,
      next_offset: offset + page.length < total ? offset + page.length : undefined,
    };
  },

  async render_range({ range, sheet: given }, run) {
    const { sheet: choice, box } = await locateBlock(run, range, given);
    if (box.rows * box.columns > MOST_CELLS_RENDERED) {
      throw new BridgeError(
        "too_large",
        `A picture holds at most ${MOST_CELLS_RENDERED} cells. Give a smaller range.`,
      );
    }
    const [{ name }, image] = await readFromSheet(run, choice, async (sheet, flush) => {
      const image = rangeOf(sheet, box).getImage();
      await flush();
      return image.value;
    });
    return { address: addressOf(name, box), image_base64: image, mime_type: "image/png" };
  },

  async get_selection(_, run) {
    const selection = run.context.workbook.getSelectedRanges().load("areas/items/address,worksheet/name");
    await run.flush();
    return { sheet: selection.worksheet.name, ranges: selection.areas.items.map(({ address }) => address) };
  },
};
