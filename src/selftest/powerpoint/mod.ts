import type { Suite } from "../suite.ts";
import { contentScenarios } from "./content.ts";
import { probes } from "./probes.ts";
import { shapeScenarios } from "./shapes.ts";
import { slideScenarios } from "./slides.ts";

export const powerpointSuite: Suite<"powerpoint", PowerPoint.RequestContext> = {
  async isBlank(deck) {
    if ((await deck.getOverview()).slides.length !== 1) return false;
    const { shapes, notes } = await deck.readSlide({ slide_index: 1 });
    return !notes && shapes.every(({ type, text }) => type === "placeholder" && !text);
  },
  contentInFile: [[/^ppt\/slides\/_rels\//, /media|chart|comment|embedding|diagram/]],
  scribble: { op: "add_slide", args: { title: "Self-test" } },
  scenarios: { ...slideScenarios, ...shapeScenarios, ...contentScenarios },
  probes,
  wipe: async (context) => {
    const shapes = context.presentation.slides.getItemAt(0).shapes.load("items/id,items/name");
    await context.sync();
    for (const shape of shapes.items) if (shape.name === "Self-test") shape.delete();
    await context.sync();
  },
};
