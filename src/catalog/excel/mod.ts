import { documentOperations } from "../documents.ts";
import { historyOperation } from "../history.ts";
import { newOperation, openOperation } from "../launching.ts";
import { scriptOperation } from "../scripts.ts";
import { analysisOperations } from "./analysis.ts";
import { cellOperations } from "./cells.ts";
import { fileOperations } from "./files.ts";
import { formatOperations } from "./formats.ts";
import { objectOperations } from "./objects.ts";
import { overviewOperations } from "./overview.ts";
import { rangeOperations } from "./ranges.ts";
import { structureOperations } from "./structure.ts";

export const excelOperations = {
  ...overviewOperations,
  ...cellOperations,
  ...analysisOperations,
  ...structureOperations,
  ...formatOperations,
  ...rangeOperations,
  ...objectOperations,
  ...fileOperations,
  workbook_history: historyOperation,
  ...documentOperations,
  new_book: newOperation("excel"),
  open_book: openOperation("excel"),
  run_script: scriptOperation,
};
