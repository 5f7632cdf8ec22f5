import { expect } from "../expect.ts";
import type { Suite } from "../suite.ts";

export const powerpointSuite: Suite<"powerpoint", PowerPoint.RequestContext> = {
  async isBlank(deck) {
    if ((await deck.getOverview()).slides.length !== 1) return false;
    return (await deck.readSlide({ slide_index: 1 })).shapes.every(({ text }) => !text);
  },
  scribble: { op: "add_slide", args: { title: "Self-test" } },
  scenarios: {
    async "a new slide has its title"(deck) {
      await deck.addSlide({ title: "Plan" });
      expect((await deck.getOverview()).slides[1], { title: "Plan" });
    },
  },
  probes: {},
  wipe: async (context) => {
    const { slides } = context.presentation;
    slides.load("items/id");
    await context.sync();
    for (const slide of slides.items.slice(1)) slide.delete();
    await context.sync();
  },
};
