import { documentOperations } from "../documents.ts";
import { historyOperation } from "../history.ts";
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
};
