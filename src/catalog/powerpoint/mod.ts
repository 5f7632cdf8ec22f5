import { documentOperations } from "../documents.ts";
import { historyOperation } from "../history.ts";
import { newOperation, openOperation } from "../launching.ts";
import { scriptOperation } from "../scripts.ts";
import { contentOperations } from "./content.ts";
import { readingOperations } from "./reading.ts";
import { shapeOperations } from "./shapes.ts";
import { slideOperations } from "./slides.ts";

export const powerpointOperations = {
  ...readingOperations,
  ...slideOperations,
  ...shapeOperations,
  ...contentOperations,
  presentation_history: historyOperation,
  ...documentOperations,
  new_pres: newOperation("powerpoint"),
  open_pres: openOperation("powerpoint"),
  run_script: scriptOperation,
};
