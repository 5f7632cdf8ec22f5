import type { DocumentHandle } from "../../client/methods.ts";
import type { Scenario } from "../suite.ts";

export type Deck = DocumentHandle<"powerpoint">;
export type Scenarios = Record<string, Scenario<"powerpoint">>;

/** The slide that a scenario adds and works on, so that the presentation's own is never replaced. */
export const SECOND = { slide_index: 2 };

/** Layouts are named in Office's language, so they are found by their placeholders. */
export async function layoutWith(deck: Deck, ...roles: string[]): Promise<string> {
  const { layouts } = await deck.getOverview();
  const layout = layouts.find(({ placeholders }) => placeholders.join() === roles.join());
  if (!layout) throw new Error(`The template has no layout with the placeholders [${roles.join(", ")}].`);
  return layout.name;
}

export async function addSlideWith(deck: Deck, ...roles: string[]): Promise<void> {
  await deck.addSlide({ layout: await layoutWith(deck, ...roles), title: roles[0] && "Title" });
}

export async function titlesOf(deck: Deck): Promise<string[]> {
  return (await deck.getOverview()).slides.map(({ title }) => title);
}

export async function undo(deck: Deck): Promise<void> {
  await deck.presentationHistory({ action: "restore" });
}
