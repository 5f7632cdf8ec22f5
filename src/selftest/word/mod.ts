import { expect } from "../expect.ts";
import type { Suite } from "../suite.ts";

export const wordSuite: Suite<"word", Word.RequestContext> = {
  async isBlank(document) {
    const { paragraphs } = await document.readDocument();
    return paragraphs.length === 1 && paragraphs[0]!.text === "";
  },
  scribble: { op: "insert_text", args: { text: "Self-test" } },
  scenarios: {
    async "inserted text is read back"(document) {
      await document.insertText({ text: "a < b" });
      expect(await document.readDocument(), { paragraphs: [{ text: "a < b" }] });
    },
  },
  probes: {},
  wipe: async (context) => {
    context.document.body.clear();
    await context.sync();
  },
};
