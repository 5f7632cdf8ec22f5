import { UnsupportedError } from "../../client/errors.ts";
import type { Suite } from "../suite.ts";
import { cellProbes } from "./cell_probes.ts";
import { cellScenarios } from "./cell_scenarios.ts";
import { objectProbes } from "./object_probes.ts";
import { objectScenarios } from "./object_scenarios.ts";
import { sheetScenarios } from "./sheet_scenarios.ts";

export const excelSuite: Suite<"excel", Excel.RequestContext> = {
  async isBlank(book) {
    const { sheets: [first, second], names } = await book.getOverview();
    if (second || names || first!.used_range || first!.charts || first!.names) return false;
    return await book.comments({ action: "read" }).then(
      ({ comments }) => comments.length === 0,
      (error) => error instanceof UnsupportedError || Promise.reject(error),
    );
  },
  contentInFile: [
    [/^xl\/(media\/|embeddings\/|comments)/],
    [/^xl\/drawings\/[^/]+\.xml$/, /Anchor/],
  ],
  scribble: { op: "set_cell", args: { cell: "A1", value: "Self-test" } },
  scenarios: { ...cellScenarios, ...sheetScenarios, ...objectScenarios },
  probes: { ...cellProbes, ...objectProbes },

  // Each probe works on sheets that it adds.
  wipe: async (context) => {
    const { worksheets, names } = context.workbook;
    worksheets.load("items/id");
    names.load("items/name,items/visible");
    await context.sync();
    for (const name of names.items.filter(({ visible }) => visible)) name.delete();
    for (const sheet of worksheets.items.slice(1)) sheet.delete();
    await context.sync();
  },
};
