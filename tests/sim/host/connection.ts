import { Buffer } from "node:buffer";
import { setImmediate, setTimeout } from "node:timers/promises";
import { apiModel } from "../protocol/api_model.ts";
import { type BatchScope, isHousekeeping, runBatch } from "../protocol/batch.ts";
import { Members } from "../protocol/members.ts";
import { References } from "../protocol/references.ts";
import type { BatchRequest } from "../protocol/wire.ts";
import type { Caller } from "./application.ts";
import { OpenFiles } from "./files.ts";
import {
  NativeEvent,
  NativeMethod,
  type NativeReply,
  type NativeValue,
  type PageState,
  Status,
} from "./native.ts";
import type { DocumentState } from "./state.ts";

// Positions and values in office.js's request envelope and event messages.
const ENVELOPE_BODY = 4;
const ENVELOPE_FLAGS = 6;
const DELAY_FOR_CELL_EDIT = 64;
const EVENT_MESSAGE = 65536;
const WORKBOOK_ACTIVATED = 2203;

/** The host's side of one loaded page. It takes the page's calls one at a time, in order. */
export class Connection implements Caller {
  readonly subscriptions = new Set<string>();
  private readonly scope: BatchScope;
  private readonly files: OpenFiles;
  private readonly closing = new AbortController();
  private readonly closed = Promise.withResolvers<void>();
  private readonly lateChanges: (() => void)[] = [];
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly state: DocumentState,
    private readonly dispatch: (event: NativeEvent, payload: NativeValue[]) => void,
  ) {
    const members = new Members(apiModel(state.host), state.profile.sets, (member) => {
      state.stats.calledMembers.add(member);
      state.faults.checkMember(member);
    });
    this.scope = {
      root: state.application.root(this),
      members,
      references: new References(),
      addinRuntime: state.addinRuntime,
    };
    this.files = new OpenFiles(state);
  }

  get documentName(): string {
    return this.state.name;
  }

  get isOnline(): boolean {
    return this.state.profile.platform === "OfficeOnline";
  }

  afterNextBatch(change: () => void): void {
    this.lateChanges.push(change);
  }

  /** `document.url` is read from this once, so it is stale after Save As (OfficeDev/office-js#1507). */
  get pageState(): PageState {
    return { url: this.state.url ?? "", settings: this.state.settings };
  }

  /** Resolves to undefined if the page went away first; a call that had not run by then never does. */
  execute(method: NativeMethod, params: unknown[] = []): Promise<NativeReply | undefined> {
    const reply = this.queue.then(() => this.answer(method, params)).catch((error) => {
      if (!this.closing.signal.aborted) throw error;
      return undefined;
    });
    this.queue = reply.catch(() => {});
    return reply;
  }

  saveSettings(settings: Record<string, string>): void {
    this.state.settings = { ...settings };
  }

  notifySelectionChanged(): void {
    this.dispatch(NativeEvent.SelectionChanged, []);
  }

  notifyWorkbookActivated(): void {
    if (!this.subscriptions.has("Workbook.onActivated")) return;
    this.dispatch(NativeEvent.ObjectModel, [[
      EVENT_MESSAGE,
      WORKBOOK_ACTIVATED,
      "Workbook",
      "{}",
      "",
      false,
    ]]);
  }

  async close(): Promise<void> {
    this.closing.abort();
    this.closed.resolve();
    await this.queue;
  }

  private async answer(method: NativeMethod, params: unknown[]): Promise<NativeReply> {
    if (method === NativeMethod.RunBatch) return await this.answerBatch(params[0] as unknown[]);
    await this.travel(this.state.latencyMs);
    const [first = 0, second = 0, third = 0] = params.map(Number);
    switch (method) {
      case NativeMethod.OpenFile:
        return await this.files.open(first);
      case NativeMethod.GetSlice:
        return this.files.slice(first, second, third);
      case NativeMethod.CloseFile:
        return this.files.close(first);
      case NativeMethod.GetFileProperties:
        // Before the first save Excel fails where the others give "" (OfficeDev/office-js#3509).
        if (this.state.url === null && this.state.host === "excel") return [Status.InternalError];
        return [Status.Success, [this.state.url ?? ""]];
      default:
        return [Status.NotSupported];
    }
  }

  private async answerBatch(envelope: unknown[]): Promise<NativeReply> {
    const { state } = this;
    const body = String(envelope[ENVELOPE_BODY]);
    const request: BatchRequest = JSON.parse(body);
    if (isHousekeeping(request)) {
      await this.travel(0);
      const { references } = this.scope;
      const before = references.size;
      const response = runBatch(request, this.scope);
      state.stats.releases.push({ released: before - references.size, held: references.size });
      return batchReply(JSON.stringify(response));
    }

    const requestBytes = Buffer.byteLength(body);
    state.stats.countRequest(requestBytes);
    const { interruption, hold } = state.faults.nextRoundTrip();
    await this.travel(state.latencyMs);
    if (hold && !hold.applied) await this.until(hold.wait());
    if (requestBytes > state.profile.payloadLimit) return [Status.RequestTooLarge];
    // Source: excel-add-ins-delay-in-cell-edit.md. office.js turns the status into the named error.
    while (state.cellEdit) {
      if (!(Number(envelope[ENVELOPE_FLAGS]) & DELAY_FOR_CELL_EDIT)) return [Status.InvalidCallInContext];
      await this.until(state.cellEdit.promise);
    }

    const due = this.lateChanges.splice(0);
    const response = JSON.stringify(runBatch(request, this.scope, interruption));
    for (const change of due) change();
    if (hold?.applied) await this.until(hold.wait());
    const responseBytes = Buffer.byteLength(response);
    if (responseBytes > state.profile.payloadLimit) return [Status.ResponseTooLarge];
    state.stats.responseBytes += responseBytes;
    return batchReply(response);
  }

  // Even without latency a call takes a turn of the event loop, so that sockets and timers are not starved.
  private async travel(milliseconds: number): Promise<void> {
    const { signal } = this.closing;
    await (milliseconds > 0 ? setTimeout(milliseconds, undefined, { signal }) : setImmediate());
    signal.throwIfAborted();
  }

  private async until(event: Promise<void>): Promise<void> {
    await Promise.race([event, this.closed.promise]);
    this.closing.signal.throwIfAborted();
  }
}

function batchReply(body: string): NativeReply {
  return [Status.Success, [200, [], body]];
}
