import { fromCallback } from "./office_errors.ts";
import type { HostAdapter } from "./run.ts";

/**
 * Calls `focused` when the user enters the pane, moves the selection or activates the workbook. Leaving is
 * never reported: the user goes to a terminal in order to work on the document they just left.
 */
export async function watchFocus(
  host: HostAdapter,
  isWriting: () => boolean,
  focused: () => void,
): Promise<void> {
  addEventListener("focus", focused);
  const selectionMoved = (): void => {
    if (!isWriting()) focused();
  };
  const watchers = [
    fromCallback<void>((done) =>
      Office.context.document.addHandlerAsync(Office.EventType.DocumentSelectionChanged, selectionMoved, done)
    ),
    host.watchActivation?.(focused),
  ];
  // Without an event the pane only takes the focus less often, which can make a call ambiguous but not wrong.
  await Promise.allSettled(watchers);
}
