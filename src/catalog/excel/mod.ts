import { documentOperations } from "../documents.ts";
import { historyOperation } from "../history.ts";
import { cellOperations } from "./cells.ts";
import { overviewOperations } from "./overview.ts";

export const excelOperations = {
  ...overviewOperations,
  ...cellOperations,
  workbook_history: historyOperation,
  ...documentOperations,
};
