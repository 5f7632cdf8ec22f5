import { documentOperations } from "../documents.ts";
import { historyOperation } from "../history.ts";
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
};
