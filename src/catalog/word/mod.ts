import { documentOperations } from "../documents.ts";
import { historyOperation } from "../history.ts";
import { newOperation, openOperation } from "../launching.ts";
import { scriptOperation } from "../scripts.ts";
import { annotationOperations } from "./annotations.ts";
import { editOperations } from "./edit.ts";
import { insertOperations } from "./insert.ts";
import { layoutOperations } from "./layout.ts";
import { readOperations } from "./read.ts";
import { reviewOperations } from "./review.ts";
import { tableOperations } from "./tables.ts";

export const wordOperations = {
  ...readOperations,
  ...editOperations,
  ...insertOperations,
  ...tableOperations,
  ...reviewOperations,
  ...layoutOperations,
  ...annotationOperations,
  document_history: historyOperation,
  ...documentOperations,
  new_doc: newOperation("word"),
  open_doc: openOperation("word"),
  run_script: scriptOperation,
};
