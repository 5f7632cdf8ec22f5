import { BridgeError, UNCHANGED } from "../protocol/errors.ts";
import type { ApprovalRequest } from "../protocol/frames.ts";
import { quote } from "../protocol/text.ts";
import type { Call } from "./call.ts";

export type Intent = Pick<ApprovalRequest, "steps" | "note">;

const SHOWN = { items: 12, characters: 400 };

/** Enough of the arguments to judge by. What is left out is counted, never hidden. */
function abridged(value: unknown): unknown {
  if (typeof value === "string") {
    const more = value.length - SHOWN.characters;
    return more > 0 ? `${value.slice(0, SHOWN.characters)}… (${more} more characters)` : value;
  }
  if (Array.isArray(value)) {
    const more = value.length - SHOWN.items;
    return [...value.slice(0, SHOWN.items).map(abridged), ...more > 0 ? [`… ${more} more`] : []];
  }
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, abridged(each)]));
}

function forbidden(reason: string, remedy: string): BridgeError {
  return new BridgeError("forbidden", `${reason} ${UNCHANGED} ${remedy}`);
}

/** Throws if the bound call may not write at all. */
export function assertWritable({ bridge, target, byUser, operation }: Call): void {
  if (operation!.runsScripts && !bridge.options.allowScripts) {
    throw forbidden(
      "Scripts are off.",
      "The user can turn them on with office-bridge serve --allow-scripts.",
    );
  }
  if (bridge.options.readOnly) {
    throw forbidden("The bridge is read-only.", "Restart it without --read-only to write.");
  }
  if (!byUser && bridge.modeOf(target!.document) === "read_only") {
    throw forbidden(
      `${quote(target!.document.name)} is set to Read-only in its pane.`,
      "Only the user can change that.",
    );
  }
}

/** Has the user approve the write in the pane, if the document's mode or `always` calls for it. */
export async function obtainApproval(call: Call, intent: () => Intent, always: boolean): Promise<void> {
  const { pane, document } = call.target!;
  if (call.byUser || !(always || call.bridge.modeOf(document) === "ask")) return;
  if (!pane.interactive) {
    throw forbidden("This needs the user's approval, which that pane cannot ask for.", "Reload the pane.");
  }

  const { steps, note } = intent();
  const shown = steps.map(({ op, args }) => ({ op, args: abridged(args) as typeof args }));
  const approved = await new Promise<boolean | undefined>((answer) => {
    const withdraw = (): void => answer(undefined);
    call.onStop = withdraw;
    pane.listeners.set(call.id, {
      heard: (frame) => frame.type === "approval" && answer(frame.approved),
      garbled() {},
      lost: withdraw,
    });
    pane.send({ type: "approval_request", id: call.id, client: call.client, steps: shown, note });
  });
  if (approved === false) {
    throw forbidden("The user denied this in the pane.", "Ask them before trying again.");
  }
  if (call.stopped) {
    pane.send({ type: "cancel", id: call.id });
    throw new BridgeError(
      "timeout",
      `${call.stopped} while it waited for approval in the pane. ${UNCHANGED} Ask the user to look there.`,
    );
  }
  call.assertCanStart();
}
