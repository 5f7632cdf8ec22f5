import type { Catalog } from "../../../catalog/mod.ts";
import { documentHandlers } from "../documents.ts";
import type { Handlers } from "../handler.ts";
import { historyHandler } from "../history.ts";
import { newHandler, openHandler } from "../launching.ts";
import { exportCsv, importCsv } from "./csv.ts";

export const excelHandlers: Handlers<Catalog["excel"]> = {
  ...documentHandlers,
  workbook_history: historyHandler,
  new_book: newHandler,
  open_book: openHandler,
  import_csv: importCsv,
  export_csv: exportCsv,
};
