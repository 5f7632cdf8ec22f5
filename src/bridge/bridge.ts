import { join } from "node:path";
import { parseArguments } from "../catalog/arguments.ts";
import { findOperation, type Operation, OPERATIONS, writes } from "../catalog/mod.ts";
import { modelView } from "../catalog/model_view.ts";
import type { BridgeState, CallRequest, Progress } from "../protocol/envelope.ts";
import { BridgeError, UNCHANGED } from "../protocol/errors.ts";
import { randomHex } from "../protocol/hex.ts";
import { type Host, HOST_FACTS } from "../protocol/hosts.ts";
import { LOG_FILE } from "../protocol/log_record.ts";
import type { Mode } from "../protocol/modes.ts";
import type { Home } from "../setup/home.ts";
import { RECONNECTING_MS } from "./absences.ts";
import { Call } from "./call.ts";
import { Chat } from "./chat.ts";
import { Deadlines } from "./deadlines.ts";
import { Documents, type OpenDocument } from "./documents.ts";
import { History, type HistoryCaps } from "./history/store.ts";
import { Identities } from "./identities.ts";
import { OperationLog } from "./operation_log.ts";
import { perform } from "./operations/mod.ts";
import type { Pane } from "./pane.ts";
import { PaneControls } from "./pane_controls.ts";
import { type Redact, redactor } from "./redact.ts";
import { Reply } from "./reply.ts";
import { RequestIds } from "./request_ids.ts";
import { StoredMap } from "./stored_map.ts";
import { namesDocument } from "./targeting.ts";
import { removeUnfinished } from "./unfinished_files.ts";

export interface BridgeOptions {
  home: Home;
  readOnly: boolean;
  allowScripts: boolean;
  historyCaps: HistoryCaps;
  addinBuild: string;
  /** An empty file that opens with the pane. */
  blankFile(host: Host): Promise<Uint8Array>;
  /**
   * A client started this bridge and is about to call it. Calls then wait for open panes to come back, so
   * that the first to return is not taken for the only one.
   */
  awaitPanes: boolean;
}

export interface CallHooks {
  /** Hands over the way to cancel the call. A retry that joins a running call gets none. */
  onStart?(cancel: () => void): void;
  onProgress?(progress: Progress): void;
  /** The user made the call in this pane: it goes there, and its mode does not apply. */
  byUser?: Pane;
}

/** Documents, calls and history. It knows nothing of HTTP. */
export class Bridge {
  readonly instance = randomHex(16);
  readonly options: BridgeOptions;
  readonly history: History;
  readonly identities: Identities;
  readonly documents: Documents;
  readonly redact: Redact;
  /** By `doc_id`; `auto` is not stored. */
  readonly modes: StoredMap<Mode>;
  readonly controls = new PaneControls(this);
  readonly chat: Chat;
  readonly #log: OperationLog;
  readonly #requestIds: RequestIds;
  readonly #running = new Map<Call, Promise<Reply>>();
  readonly #deadlines = new Deadlines(() => this.#running.keys());
  readonly #watchers = new Set<(state: BridgeState) => void>();
  /** Set while panes from before this start may still be reconnecting. */
  #settling?: Promise<void>;
  #closing = false;

  private constructor(options: BridgeOptions, history: History) {
    const { folder, token, paneKey } = options.home;
    this.options = options;
    this.history = history;
    this.identities = new Identities(join(folder, "documents.json"));
    this.documents = new Documents(this.identities, () => this.#announce());
    this.redact = redactor([token, paneKey]);
    this.modes = new StoredMap(join(folder, "modes.json"), Infinity);
    this.chat = new Chat(this.redact, () => this.controls.agentsChanged());
    history.onChange = (entry) => this.controls.entryChanged(entry);
    this.#log = new OperationLog(join(folder, LOG_FILE));
    this.#requestIds = new RequestIds(history.list());
    if (options.awaitPanes && !this.identities.isEmpty) {
      this.#settling = new Promise((resolve) => setTimeout(resolve, RECONNECTING_MS)).then(() =>
        this.#settling = undefined
      );
    }
  }

  static async open(options: BridgeOptions): Promise<Bridge> {
    removeUnfinished(options.home.folder);
    return new Bridge(
      options,
      await History.open(join(options.home.folder, "history"), options.historyCaps),
    );
  }

  /** Never rejects: every call gets exactly one reply. */
  call(request: CallRequest, hooks: CallHooks = {}): Promise<Reply> {
    if (request.request_id === undefined) return this.#start(request, hooks);
    return this.#requestIds.once(request.request_id, request, () => this.#start(request, hooks))
      .catch((error) => Reply.failure(error, this.redact, { operation: `${request.app}.${request.op}` }));
  }

  /** Whether a running call had that id. */
  cancel(requestId: string): boolean {
    const call = [...this.#running.keys()].find(({ request }) => request.request_id === requestId);
    call?.stop("The call was cancelled");
    return call !== undefined;
  }

  modeOf({ id }: OpenDocument): Mode {
    return this.modes.get(id) ?? "auto";
  }

  isAvailable(operation: Operation): boolean {
    if (operation.runsScripts && !this.options.allowScripts) return false;
    if (operation.app === "office" && operation.runsIn === "bridge") return true;
    return this.documents.panes().some((pane) => pane.offers(operation));
  }

  state(): BridgeState {
    const ops = [...OPERATIONS.values()].filter((operation) => this.isAvailable(operation)).map(({ id }) =>
      id
    );
    return { documents: this.documents.summaries(), ops };
  }

  /** Calls `watcher` after each change of documents or focus, until the result is called. */
  watch(watcher: (state: BridgeState) => void): () => void {
    this.#watchers.add(watcher);
    return () => this.#watchers.delete(watcher);
  }

  /** Refuses new calls and lets the running ones finish. */
  async drain(): Promise<void> {
    this.#closing = true;
    await Promise.all(this.#running.values());
    this.#log.flush();
    await Promise.all([this.identities.saved(), this.modes.saved()]);
  }

  #announce(): void {
    this.controls.documentsChanged();
    if (this.#watchers.size === 0) return;
    const state = this.state();
    for (const watcher of this.#watchers) watcher(state);
  }

  #start(request: CallRequest, { onStart, onProgress, byUser }: CallHooks): Promise<Reply> {
    const call = new Call(this, request, onProgress);
    call.byUser = byUser;
    onStart?.(() => call.stop("The call was cancelled"));
    const reply = this.#run(call).catch((error) => Reply.failure(error, this.redact, outcomeOf(call))).then(
      (reply) => {
        call.end();
        this.#running.delete(call);
        this.#record(call, reply);
        return reply;
      },
    );
    this.#running.set(call, reply);
    this.#deadlines.watch(call);
    return reply;
  }

  async #run(call: Call): Promise<Reply> {
    const { app, op, args: input = {}, for_model: forModel = false } = call.request;
    const operation = call.operation = findOperation(`${app}.${op}`);
    const { args, targeting } = parseArguments(operation, input, forModel);
    if (this.#closing) {
      throw new BridgeError("busy", `The bridge is shutting down. ${UNCHANGED} Start it again.`);
    }
    if (this.#settling) await this.#settling;
    const absence = !operation.untargeted && !namesDocument(targeting) &&
      this.documents.settled(operation.app);
    if (absence) await absence;
    call.args = args;
    call.targeting = targeting;
    call.writes = writes(operation, args);

    const data = await perform(args, call) ?? null;
    const document = call.target?.document;
    const oneOfSeveral = forModel && call.writes && document && this.documents.all(document.host).length > 1;
    return new Reply({
      ok: true,
      ...outcomeOf(call),
      message: "ok",
      stats: { syncs: call.syncs, duration_ms: elapsedMs(call) },
      model: forModel ? modelView(operation, args, data, oneOfSeveral ? document : undefined) : undefined,
    }, JSON.stringify(data));
  }

  #record(call: Call, { head }: Reply): void {
    this.#log.add({
      at: this.#log.now(),
      client: call.client,
      operation: call.operation ? head.operation : null,
      resource_id: head.resource_id,
      ok: head.ok,
      error_code: head.ok ? undefined : head.error_code,
      syncs: call.syncs,
      duration_ms: head.ok ? head.stats.duration_ms : elapsedMs(call),
      snapshot_id: head.snapshot_id,
    });
  }
}

function elapsedMs(call: Call): number {
  return Math.round((performance.now() - call.startedAt) * 10) / 10;
}

function outcomeOf({ request, operation, target, snapshotId }: Call): Pick<
  Reply["head"],
  "operation" | "resource_id" | "warning" | "snapshot_id"
> {
  const document = target?.document;
  return {
    operation: request.app === "office" || !operation ? `${request.app}.${request.op}` : operation.id,
    resource_id: document ? `${document.host}:${HOST_FACTS[document.host].kind}:${document.id}` : null,
    warning: operation?.deprecated && `${operation.id} is deprecated. ${operation.deprecated}`,
    snapshot_id: snapshotId,
  };
}
