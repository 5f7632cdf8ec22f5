import type { DataOf } from "../../../catalog/define.ts";
import type { Catalog } from "../../../catalog/mod.ts";
import type { ChartRequest } from "../../../catalog/powerpoint/content.ts";
import { documentHandlers } from "../documents.ts";
import { type Handlers, relay } from "../handler.ts";
import { historyHandler } from "../history.ts";
import { newHandler, openHandler } from "../launching.ts";
import { assertPlottable, chartXml } from "./chart_xml.ts";

export const powerpointHandlers: Handlers<Catalog["powerpoint"]> = {
  ...documentHandlers,
  presentation_history: historyHandler,
  new_pres: newHandler,
  open_pres: openHandler,

  async add_chart(chart, call) {
    assertPlottable(chart);
    const { chartWorkbook } = await import("./chart_workbook.ts");
    const { slide_index, x, y, width, height, alt_text = chart.title, force } = chart;
    const request: ChartRequest = {
      ...{ slide_index, x, y, width, height, alt_text, force },
      chartXml: chartXml(chart),
      workbookBase64: chartWorkbook(chart),
    };
    return await relay(request, call) as DataOf<Catalog["powerpoint"]["add_chart"]>;
  },
};
