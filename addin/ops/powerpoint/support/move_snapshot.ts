import { BridgeError } from "../../../../src/protocol/errors.ts";
import type { Reversal } from "../../../runtime/run.ts";
import { awaitOrder, type DeckRun, describePlaces, proxyOf, readOrder } from "./deck.ts";
import { changedSince, showSlide } from "./restoring.ts";

export interface MoveSnapshot {
  kind: "slide_move";
  order: string[];
  from: number;
  to: number;
}

export async function moveSlide(run: DeckRun, order: string[], from: number, to: number): Promise<void> {
  const snapshot: MoveSnapshot = { kind: "slide_move", order, from, to };
  await run.checkpoint([snapshot]);
  proxyOf(run, order[from]!).moveTo(to);
  await awaitOrder(run, "move the slide", (now) => now[to] === order[from]);
}

export const moveReversal: Reversal<MoveSnapshot, PowerPoint.RequestContext> = {
  overlaps: () => true,
  describe: (snapshots) => `the place of ${describePlaces(snapshots.map(({ from }) => from))}`,
  compare: ({ from, to }) => [{ place: "Slide number", before: String(from + 1), after: String(to + 1) }],
  reveal: ({ order, from, to }, run) => showSlide(run, order[from], to),

  async restore({ order, from, to }, run, force) {
    const now = await readOrder(run);
    let at = now.indexOf(order[from]!);
    // A later write or restore may have put a copy in the slide's place.
    if (at < 0 && now.length === order.length && !order.includes(now[to]!)) at = to;
    if (at < 0) throw new BridgeError("target_not_found", "The slide that was moved is gone.");
    if (at === from) return;
    if (at !== to && !force) throw changedSince("The slides' order");
    await moveSlide(run, now, at, Math.min(from, now.length - 1));
  },
};
