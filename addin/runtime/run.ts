/// <reference types="@types/office-js" />
import type { ArgsOf, DataOf } from "../../src/catalog/define.ts";

/** What a write replaces, in a form that is stored as JSON. `kind` names its `Reversal`. */
export interface Snapshot {
  kind: string;
}

/** An executor's way to Office. */
export interface Run<Context = OfficeExtension.ClientRequestContext> {
  /** Queue requests here, but never call `sync` on it. */
  readonly context: Context;
  /** Bulk input that the operation's handler in the bridge sent ahead of the call. */
  readonly attachments: unknown[];
  /** Whether this is one of several steps of a batch. */
  readonly amongSteps: boolean;
  /**
   * Sends what is queued, in a round trip that other executors may share. `bytes` is about how big the
   * request or its reply is, where that can reach `CHUNK_BYTES`.
   */
  flush(bytes?: number): Promise<void>;
  /**
   * A write calls this once, after reading and before changing anything. Until then an executor may be
   * dropped and started again. The snapshots may be corrected afterwards, with `amend`.
   */
  checkpoint(snapshots: Snapshot[]): Promise<void>;
  /**
   * Says that what it reads reaches beyond its snapshots, as a copy's source does. In a batch, neither its
   * reading nor its refusal then counts until the steps before it have written.
   */
  dependOnEarlierSteps(): void;
  /** Says that a snapshot was changed after its checkpoint, so that it is stored again. */
  amend(snapshot: Snapshot): void;
  /** One round trip through Office's callback API. */
  request<Value>(start: (callback: (result: Office.AsyncResult<Value>) => void) => void): Promise<Value>;
  /** Throws once nobody is waiting for the answer. Long work between flushes should ask. */
  assertWanted(): void;
  progress(done: number, total: number): void;
  sendFileChunk(bytes: Uint8Array): void;
}

/** Excel on the web refuses a request or reply over 5 MB. Two chunks of this size can share one. */
export const CHUNK_BYTES = 2_000_000;

/** How one kind of snapshot is taken back. */
export interface Reversal<Kind extends Snapshot = Snapshot, Context = OfficeExtension.ClientRequestContext> {
  /** Kinds of one family can be compared by `overlaps`. Other pairs of kinds are taken to overlap. */
  family?: string;
  /** Whether the later of two writes must see the earlier one's result. */
  overlaps(a: Kind, b: Kind): boolean;
  /** A few words on what the snapshots cover, for the history. */
  describe(snapshots: Kind[]): string;
  /** A write like any other. Unless forced, it throws `stale_content` rather than undo a later edit. */
  restore(snapshot: Kind, run: Run<Context>, force: boolean): Promise<void>;
  /** What changed, in reading order, for the pane's before-and-after view. Only the first few are taken. */
  compare(snapshot: Kind): Iterable<Difference>;
  /** Selects the changed place, if it is still there. */
  reveal(snapshot: Kind, run: Run<Context>): Promise<void>;
}

/** As plain text for a person; `""` for nothing. */
export interface Difference {
  place: string;
  before: string;
  after: string;
}

export type Executor<Definition, Context> = Definition extends { runsIn: "both" }
  ? (request: never, run: Run<Context>) => Promise<unknown>
  : (args: ArgsOf<Definition>, run: Run<Context>) => Promise<DataOf<Definition>>;

/** One executor for each operation of a family that has a part in the pane, and no others. */
export type Executors<Family, Context> = {
  [Name in keyof Family as Family[Name] extends { runsIn: "bridge" } ? never : Name]: Executor<
    Family[Name],
    Context
  >;
};

/** Everything that the runtime needs to know about one host. */
export interface HostAdapter<Context = OfficeExtension.ClientRequestContext> {
  withContext<Result>(use: (context: Context) => Promise<Result>): Promise<Result>;
  executors: Record<string, (args: never, run: Run<Context>) => Promise<unknown>>;
  reversals: Record<string, Reversal<Snapshot, Context>>;
  /** Where the selection is, in a few words, for a prompt sent from the pane. */
  selectionAddress?(run: Run<Context>): Promise<string | undefined>;
  /** Office's own name for a document that has no file yet. */
  unsavedName?(): Promise<string>;
  /** Calls back when the user switches to this document, where Office says so. */
  watchActivation?(activated: () => void): Promise<void>;
}
