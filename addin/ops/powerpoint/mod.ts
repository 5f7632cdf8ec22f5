import type { Catalog } from "../../../src/catalog/mod.ts";
import { listSome } from "../../../src/protocol/text.ts";
import { backupReversal } from "../../runtime/backup.ts";
import { supports } from "../../runtime/capabilities.ts";
import { restoreFromHistory } from "../../runtime/dispatcher.ts";
import type { Executors, HostAdapter } from "../../runtime/run.ts";
import { documentExecutors, type Raised } from "../documents.ts";
import { scriptExecutor } from "../scripts.ts";
import { contentExecutors } from "./content.ts";
import { readingExecutors } from "./reading.ts";
import { shapeExecutors } from "./shapes.ts";
import { slideExecutors } from "./slides.ts";
import { describePlaces } from "./support/deck.ts";
import { moveReversal } from "./support/move_snapshot.ts";
import { shapeReversal } from "./support/shape_snapshot.ts";
import { slidesReversal } from "./support/slides_snapshot.ts";
import { textReversal } from "./support/text_snapshot.ts";

const executors: Executors<Catalog["powerpoint"], PowerPoint.RequestContext> = {
  ...documentExecutors,
  ...readingExecutors,
  ...slideExecutors,
  ...shapeExecutors,
  ...contentExecutors,
  presentation_history: restoreFromHistory,
  run_script: scriptExecutor((use) => PowerPoint.run(use)),

  activate: (): Promise<Raised> =>
    Promise.resolve({ raised: false, reason: "PowerPoint gives add-ins no way to raise a window." }),
};

export const powerpoint: HostAdapter<PowerPoint.RequestContext> = {
  withContext: (use) => PowerPoint.run(use),
  executors,
  reversals: {
    slides: slidesReversal,
    slide_move: moveReversal,
    backup: backupReversal,
    slide_text: textReversal,
    added_shape: shapeReversal,
  },

  async selectionAddress(run) {
    if (!supports("powerpoint_selection")) return undefined;
    const { slides, shapes } = await readingExecutors.get_selection({}, run);
    if (slides.length === 0) return undefined;
    const ids = listSome(shapes.map(({ id }) => id), 10);
    return describePlaces(slides.map((number) => number - 1)) + (ids && `, shape ${ids}`);
  },
};
