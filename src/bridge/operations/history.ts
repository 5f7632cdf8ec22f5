import type { historyOperation, RestoreRequest } from "../../catalog/history.ts";
import { BridgeError, UNCHANGED } from "../../protocol/errors.ts";
import { listSome, quote } from "../../protocol/text.ts";
import type { Call } from "../call.ts";
import { askPane, assertOffered, sendAhead } from "../exchange.ts";
import { ONLY_A_COPY, splitBackups, writeCopies } from "../history/backups.ts";
import { type Entry, summaryOf } from "../history/entry.ts";
import type { History } from "../history/store.ts";
import type { Intent } from "../permission.ts";
import { type Handler, takeTurn } from "./handler.ts";

const LISTED_BY_DEFAULT = 50;

function entryNamed(entries: Entry[], id: string): Entry {
  const entry = entries.find((candidate) => candidate.id === id);
  if (entry) return entry;
  const message = `This document's history has no entry ${
    quote(id)
  }. ${UNCHANGED} The list action shows what it has.`;
  throw new BridgeError("target_not_found", message);
}

function latestWrite(entries: Entry[]): Entry {
  const entry = entries.find(({ state, restores }) => state !== "restored" && restores === undefined);
  if (entry) return entry;
  throw new BridgeError(
    "target_not_found",
    `This document's history has no change left to restore. ${UNCHANGED}`,
  );
}

/** Taking back a restore puts its change in force again, and so on down the chain. */
async function markRestored(history: History, entry: Entry): Promise<void> {
  let restored = true;
  for (
    let link: Entry | undefined = entry;
    link;
    link = history.get(link.restores ?? ""), restored = !restored
  ) {
    await history.setState(link, restored ? "restored" : "applied");
  }
}

/** Resolves with the copies that the entry's backups gave. */
async function restore(call: Call, entry: Entry, force?: boolean, path?: string): Promise<string[]> {
  const { history } = call.bridge;
  if (entry.state === "restored" && !force) {
    const message = `${entry.id} has already been restored. ${UNCHANGED} Pass force to restore it again.`;
    throw new BridgeError("stale_content", message);
  }
  history.hold(entry);
  try {
    const { parts, backups } = splitBackups(
      await Promise.all(entry.partBytes.map((_, part) => history.readPart(entry, part))),
    );
    const copies = await writeCopies(call, backups, path);
    if (parts.length > 0) {
      await sendAhead(call, parts);
      await askPane(call, { action: "restore", force } satisfies RestoreRequest, { restores: entry.id });
    }
    await markRestored(history, entry);
    return copies;
  } finally {
    history.release(entry);
  }
}

export const historyHandler: Handler<typeof historyOperation> = async (
  { action, snapshot_id, force, path, limit },
  call,
) => {
  if (action === "delete" && snapshot_id === undefined) {
    throw new BridgeError(
      "invalid_argument",
      "delete needs a snapshot_id. To forget every entry, use clear.",
    );
  }
  if (action === "clear" && snapshot_id !== undefined) {
    throw new BridgeError("invalid_argument", "clear forgets every entry. To forget one, use delete.");
  }
  if (action === "restore") assertOffered(call.bind(), call.operation!);
  const { history } = call.bridge;
  const choose = (): Entry[] => {
    const all = history.list(call.target!.document.id);
    if (snapshot_id !== undefined) return [entryNamed(all, snapshot_id)];
    return action === "restore" ? [latestWrite(all)] : all;
  };
  const intent = (): Intent => ({
    steps: [{ op: call.operation!.id, args: call.args }],
    note: `${action === "restore" ? "Takes back" : "Loses the undo for"}: ` +
      listSome(choose().map(({ operation, summary }) => `${operation} ${summary}`), 5),
  });
  await history.prune();
  // Forgetting cannot be undone, so a model never does it unasked.
  await takeTurn(call, intent, call.request.for_model === true && action !== "restore");
  const chosen = choose();

  if (action === "list") {
    return { entries: chosen.slice(0, limit ?? LISTED_BY_DEFAULT).map(summaryOf), total: chosen.length };
  }
  if (action === "restore") {
    const entry = chosen[0]!;
    const copies = await restore(call, entry, force, path);
    return { restored: summaryOf(entry), ...(copies.length > 0 && { copies, note: ONLY_A_COPY }) };
  }
  for (const entry of chosen) await history.delete(entry);
  return { deleted: chosen.length };
};
