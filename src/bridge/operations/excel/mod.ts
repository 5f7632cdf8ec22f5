import type { Catalog } from "../../../catalog/mod.ts";
import { documentHandlers } from "../documents.ts";
import { type Handlers, relay } from "../handler.ts";
import { historyHandler } from "../history.ts";
import { exportCsv, importCsv } from "./csv.ts";

export const excelHandlers: Handlers<Catalog["excel"]> = {
  ...documentHandlers,
  workbook_history: historyHandler,
  import_csv: importCsv,
  export_csv: exportCsv,
  // These two have a handler only to keep them out of batches, which could not take them back.
  save: (args, call) => relay(args, call) as Promise<{ name: string }>,
  run_script: (args, call) => relay(args, call) as Promise<{ result: unknown }>,
};
