import { expect } from "../expect.ts";
import type { Suite } from "../suite.ts";

export const excelSuite: Suite<"excel", Excel.RequestContext> = {
  async isBlank(book) {
    const { sheets } = await book.getOverview();
    return sheets.length === 1 && !sheets[0]!.used_range;
  },
  scribble: { op: "set_cell", args: { cell: "A1", value: "Self-test" } },
  scenarios: {
    async "text that looks like a number stays text"(book) {
      await book.writeCells({ start_cell: "A1", values: [["0042", 42]] });
      expect(await book.readRange({ range: "A1:B1" }), { values: [["0042", 42]] });
    },
  },
  probes: {
    "a formula over 8,192 characters is refused": {
      script: (context, refusal) =>
        refusal(() =>
          context.workbook.worksheets.getFirst().getRange("A1").formulas = [[`=1${"+1".repeat(4096)}`]]
        ),
      expected: "InvalidArgument",
    },
  },
  wipe: async (context) => {
    context.workbook.worksheets.getFirst().getRange("A1").values = [[""]];
    await context.sync();
  },
};
