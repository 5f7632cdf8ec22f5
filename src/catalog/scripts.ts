import * as z from "zod";
import { defineOperation } from "./define.ts";

/** One definition, for every host. */
export const scriptOperation = defineOperation({
  summary: "Run Office.js code: the body of an async function of context. Its undo gives a copy of the file.",
  details: "Only under serve --allow-scripts. The script has the pane's full powers, and one that never " +
    "ends holds the pane until it is reloaded. What it returns must be JSON.",
  effect: "write",
  backsUp: () => true,
  runsScripts: true,
  args: z.object({
    code: z.string().min(1).max(200_000),
    force: z.boolean().optional().describe("Go on even if Office cannot give a backup."),
  }),
  rare: ["force"],
  data: z.object({ result: z.unknown(), backup: z.string() }),
  example: { code: "await context.sync(); return Office.context.displayLanguage" },
});
