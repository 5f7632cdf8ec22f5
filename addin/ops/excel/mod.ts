import type { Catalog } from "../../../src/catalog/mod.ts";
import { backupReversal } from "../../runtime/backup.ts";
import { supports, whyUnavailable } from "../../runtime/capabilities.ts";
import { restoreFromHistory } from "../../runtime/dispatcher.ts";
import type { Executors, HostAdapter } from "../../runtime/run.ts";
import { documentExecutors, type Raised } from "../documents.ts";
import { scriptExecutor } from "../scripts.ts";
import { analysisExecutors } from "./analysis.ts";
import { cellExecutors } from "./cells.ts";
import { FACETS } from "./facets/mod.ts";
import { fileExecutors } from "./files.ts";
import { formatExecutors } from "./formats.ts";
import { objectExecutors } from "./objects.ts";
import { overviewExecutors } from "./overview.ts";
import { rangeExecutors } from "./ranges.ts";
import { structureExecutors } from "./structure.ts";
import { cellsReversal } from "./support/cells_snapshot.ts";
import { linesReversal } from "./support/lines_snapshot.ts";
import type { ExcelRun } from "./support/sheets.ts";
import { stateReversal } from "./support/state_snapshot.ts";

async function activate(_: unknown, run: ExcelRun): Promise<Raised> {
  if (!supports("excel_raise_window")) return { raised: false, reason: whyUnavailable("excel_raise_window") };
  // The active window may be another workbook's, so ours is found by its title: "Name", "Name:2" or "Name - 2".
  const workbook = run.context.workbook.load("name");
  const windows = run.context.workbook.application.windows.load("items/name");
  await run.flush();
  const titles = [workbook.name, workbook.name.replace(/\.\w+$/, "")];
  const untagged = ({ name }: Excel.Window): string => name.replace(/(:|\s+-\s+)\d+$/, "");
  const window =
    titles.flatMap((title) =>
      windows.items.filter((each) => each.name === title || untagged(each) === title)
    )[0];
  if (!window) return { raised: false, reason: "Excel lists no window for this workbook." };
  window.activate();
  await run.flush();
  return { raised: true };
}

const executors: Executors<Catalog["excel"], Excel.RequestContext> = {
  ...documentExecutors,
  ...overviewExecutors,
  ...cellExecutors,
  ...analysisExecutors,
  ...structureExecutors,
  ...formatExecutors,
  ...rangeExecutors,
  ...objectExecutors,
  ...fileExecutors,
  workbook_history: restoreFromHistory,
  run_script: scriptExecutor((use) => Excel.run(use)),
  activate,
};

export const excel: HostAdapter<Excel.RequestContext> = {
  withContext: (use) => Excel.run(use),
  executors,
  reversals: {
    cells: cellsReversal,
    state: stateReversal(FACETS),
    lines: linesReversal,
    backup: backupReversal,
  },

  async selectionAddress(run) {
    const selection = run.context.workbook.getSelectedRange().load("address");
    await run.flush();
    return selection.address;
  },

  unsavedName: () =>
    Excel.run(async (context) => {
      context.workbook.load("name");
      await context.sync();
      return context.workbook.name;
    }),

  async watchActivation(activated) {
    if (!supports("excel_activation_event")) return;
    await Excel.run(async (context) => {
      context.workbook.onActivated.add(() => Promise.resolve(activated()));
      await context.sync();
    });
  },
};
