import { BridgeError } from "../../../../src/protocol/errors.ts";
import { supports } from "../../../runtime/capabilities.ts";
import { type DeckRun, readOrder } from "./deck.ts";

export function changedSince(subject: string): BridgeError {
  return new BridgeError(
    "stale_content",
    `${subject} changed after that write. Restore the later changes first, or pass force to overwrite them.`,
  );
}

/** Shows a slide by its id or, if it has been replaced by a copy since, by its place. */
export async function showSlide(run: DeckRun, id: string | undefined, index: number): Promise<void> {
  const order = await readOrder(run);
  const shown = order.includes(id!) ? id : order[index];
  if (!shown || !supports("powerpoint_selection")) return;
  run.context.presentation.setSelectedSlides([shown]);
  await run.flush();
}
