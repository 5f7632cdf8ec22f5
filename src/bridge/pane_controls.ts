import type { PaneFrame } from "../protocol/frames.ts";
import { HOST_FACTS } from "../protocol/hosts.ts";
import type { Bridge } from "./bridge.ts";
import { type Entry, summaryOf } from "./history/entry.ts";
import type { Pane } from "./pane.ts";

type Frame<Type> = Extract<PaneFrame, { type: Type }>;

/** What the user sees and does in a pane, apart from chat: the mode, the activity list, and undo. */
export class PaneControls {
  readonly #bridge: Bridge;
  /** The document whose state each pane was last sent. */
  readonly #shown = new WeakMap<Pane, string>();

  constructor(bridge: Bridge) {
    this.#bridge = bridge;
  }

  /** Sends everything to each pane that is new, or has become another document's. */
  documentsChanged(): void {
    for (const pane of this.#bridge.documents.panes()) {
      if (!pane.interactive || this.#shown.get(pane) === pane.document.id) continue;
      this.#shown.set(pane, pane.document.id);
      this.#showMode(pane);
      pane.show({ type: "agents", agents: this.#bridge.chat.summaries() });
      pane.show({ type: "activity", entries: this.#bridge.history.list(pane.document.id).map(summaryOf) });
    }
  }

  agentsChanged(): void {
    const agents = this.#bridge.chat.summaries();
    for (const pane of this.#bridge.documents.panes()) pane.show({ type: "agents", agents });
  }

  entryChanged(entry: Entry): void {
    const current = this.#bridge.history.get(entry.id);
    for (const pane of this.#bridge.documents.get(entry.docId)?.panes ?? []) {
      pane.show({ type: "activity_changed", snapshotId: entry.id, entry: current && summaryOf(current) });
    }
  }

  async setMode({ document }: Pane, { mode }: Frame<"set_mode">): Promise<void> {
    const { modes, identities } = this.#bridge;
    if (mode === "auto") modes.delete(document.id);
    else modes.set(document.id, mode);
    // It holds from now on, and the pane shows it once a restart could not lose it.
    await Promise.all([modes.saved(), identities.saved()]).catch(() =>
      console.error("A pane's mode could not be stored.")
    );
    for (const pane of document.panes) this.#showMode(pane);
  }

  /** The first part is plenty for a before-and-after view. */
  async sendChange(pane: Pane, { snapshotId }: Frame<"get_change">): Promise<void> {
    const { history } = this.#bridge;
    const entry = history.get(snapshotId);
    const json = entry?.docId === pane.document.id
      ? await history.readPart(entry, 0).catch(() => "null")
      : "null";
    pane.send({
      type: "change",
      snapshotId,
      snapshots: JSON.parse(json),
      complete: entry?.partBytes.length === 1,
    });
  }

  async undo(pane: Pane, { snapshotId, force }: Frame<"undo">): Promise<void> {
    const args = { action: "restore", snapshot_id: snapshotId, force };
    const request = { app: pane.host, op: `${HOST_FACTS[pane.host].noun}_history`, args, client: "pane" };
    const reply = (await this.#bridge.call(request, { byUser: pane })).envelope();
    const outcome = reply.ok
      ? { data: reply.data }
      : { code: reply.error_code, error: reply.error.replace(/^\w+: /, "") };
    pane.send({ type: "undo_result", snapshotId, ...outcome });
  }

  #showMode(pane: Pane): void {
    pane.show({
      type: "mode",
      mode: this.#bridge.modeOf(pane.document),
      bridgeReadOnly: this.#bridge.options.readOnly,
    });
  }
}
