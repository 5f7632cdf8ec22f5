import type { Suite } from "../suite.ts";
import { probes } from "./probes.ts";
import { scenarios } from "./scenarios.ts";

export const wordSuite: Suite<"word", Word.RequestContext> = {
  async isBlank(document) {
    const { paragraphs: [first, second] } = await document.readDocument({ to: 2 });
    if (second || first!.text !== "" || first!.objects) return false;
    const { tracking, counts } = await document.getOverview();
    return !tracking && counts.tracked_changes === 0 && counts.content_controls === 0;
  },
  contentInFile: [[/^word\/(header|footer)/, /<w:(t|pict|drawing|tbl)[ >]/]],
  scribble: { op: "insert_text", args: { text: "Self-test" } },
  scenarios,
  probes,
  wipe: async (context) => {
    if (Office.context.requirements.isSetSupported("WordApi", "1.4")) {
      context.document.changeTrackingMode = "Off";
    }
    context.document.body.clear();
    await context.sync();
  },
};
