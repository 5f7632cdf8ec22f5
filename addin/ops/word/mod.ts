import type { Catalog } from "../../../src/catalog/mod.ts";
import { backupReversal } from "../../runtime/backup.ts";
import { supports, whyUnavailable } from "../../runtime/capabilities.ts";
import { restoreFromHistory } from "../../runtime/dispatcher.ts";
import type { Executors, HostAdapter } from "../../runtime/run.ts";
import { withContext } from "../../runtime/word_context.ts";
import { documentExecutors, type Raised } from "../documents.ts";
import { scriptExecutor } from "../scripts.ts";
import { annotationExecutors } from "./annotations.ts";
import { editExecutors } from "./edit.ts";
import { insertExecutors } from "./insert.ts";
import { layoutExecutors } from "./layout.ts";
import { readExecutors } from "./read.ts";
import { reviewExecutors } from "./review.ts";
import { blocksReversal } from "./support/blocks_reversal.ts";
import { locateSelection } from "./support/selection.ts";
import { settingsReversal } from "./support/settings_snapshot.ts";
import { tableExecutors } from "./tables.ts";

const executors: Executors<Catalog["word"], Word.RequestContext> = {
  ...documentExecutors,
  ...readExecutors,
  ...editExecutors,
  ...insertExecutors,
  ...tableExecutors,
  ...reviewExecutors,
  ...layoutExecutors,
  ...annotationExecutors,
  document_history: restoreFromHistory,
  run_script: scriptExecutor((use) => Word.run(use)),

  async activate(_, run): Promise<Raised> {
    if (!supports("word_raise_window")) return { raised: false, reason: whyUnavailable("word_raise_window") };
    run.context.document.activate();
    await run.flush();
    return { raised: true };
  },
};

export const word: HostAdapter<Word.RequestContext> = {
  withContext,
  executors,
  reversals: { blocks: blocksReversal, settings: settingsReversal, backup: backupReversal },

  async selectionAddress(run) {
    const { start, end } = await locateSelection(run);
    return end - start > 1 ? `paragraphs ${start + 1}-${end}` : `paragraph ${end}`;
  },
};
