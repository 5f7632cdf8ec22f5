import { type Signal, signal } from "@preact/signals";
import { CATALOG_VERSION } from "../../src/catalog/mod.ts";
import type { PaneDocument, PaneFrame } from "../../src/protocol/frames.ts";
import { PROTOCOL_VERSION, VERSION } from "../../src/protocol/version.ts";
import { Activity } from "./activity.ts";
import { currentHost } from "./capabilities.ts";
import { Chat } from "./chat.ts";
import { Connection } from "./connection.ts";
import { Dispatcher } from "./dispatcher.ts";
import { watchFocus } from "./focus.ts";
import { Identity } from "./identity.ts";
import { Permissions } from "./permissions.ts";
import { readAside } from "./read_aside.ts";
import type { HostAdapter } from "./run.ts";
import { type Remembered, remembered } from "./storage.ts";

const IDENTITY_POLL_MS = 2000;

/** A dialog in Office can hold a request for ever, and a prompt must not wait for it. */
const SELECTION_WAIT_MS = 1500;

function selectionIn(host: HostAdapter): Promise<string | undefined> {
  return new Promise((resolve) => {
    setTimeout(resolve, SELECTION_WAIT_MS);
    readAside(host, async (run) => (await host.selectionAddress?.(run))?.slice(0, 1000)).then(
      resolve,
      () => resolve(undefined),
    );
  });
}

/** The running add-in: one document, joined to the bridge. */
export class Session {
  readonly connection: Connection;
  readonly document: Signal<PaneDocument>;
  readonly chat: Chat;
  readonly activity: Activity;
  readonly permissions: Permissions;
  readonly #identity: Identity;
  /** The document as the bridge last heard of it. A change made while offline is reported after the hello. */
  #announced: PaneDocument;
  /** The pane opens because the user asked for it, so that counts as entering it. */
  #focusUnreported = globalThis.document.hasFocus?.() ?? false;

  private constructor(host: HostAdapter, identity: Identity, dispatcher: Dispatcher) {
    const send = (frame: PaneFrame): void => this.connection.send(frame);
    this.chat = new Chat(send, () => selectionIn(host));
    this.activity = new Activity(host, send);
    this.permissions = new Permissions(send);
    const parts = [dispatcher, this.chat, this.activity, this.permissions];
    this.#identity = identity;
    this.#announced = identity.document;
    this.document = signal(identity.document);
    this.connection = new Connection({
      hello: () => ({
        type: "hello",
        protocolVersion: PROTOCOL_VERSION,
        host: currentHost(),
        paneId: identity.paneId,
        clientName: `office-bridge ${VERSION}`,
        document: this.#announced,
        ops: dispatcher.operationIds,
        catalogVersion: CATALOG_VERSION,
        interactive: true,
      }),
      welcomed: () => this.#report(),
      receive: (frame, reply) => parts.forEach((part) => part.receive(frame, reply)),
      lost: (replaced) => {
        for (const part of parts) part.lost();
        // Focus from before an outage may be out of date by the time it could be reported.
        this.#focusUnreported = false;
        if (replaced) identity.becomeAnotherPane();
      },
    });
  }

  static async start(host: HostAdapter): Promise<Session> {
    const dispatcher = new Dispatcher(host);
    const session = new Session(host, await Identity.read(host), dispatcher);
    await watchFocus(host, () => dispatcher.mayMoveSelection, () => session.#tookFocus());
    session.connection.setEnabled(session.#enabledSetting.get() ?? true);
    setInterval(() => session.#checkIdentity(), IDENTITY_POLL_MS);
    return session;
  }

  setEnabled(enabled: boolean): void {
    this.#enabledSetting.set(enabled);
    this.connection.setEnabled(enabled);
    if (enabled) this.#focusUnreported = true;
  }

  /** A file that was switched off stays off when it is opened again. */
  get #enabledSetting(): Remembered<boolean> {
    const { id } = this.#identity.document;
    return remembered(id === null ? "session" : "local", `enabled:${id}`);
  }

  #tookFocus(): void {
    this.#focusUnreported = true;
    this.#report();
    this.#checkIdentity();
  }

  async #checkIdentity(): Promise<void> {
    if (!await this.#identity.refresh()) return;
    this.document.value = this.#identity.document;
    if (this.connection.state.value.is === "off") this.#enabledSetting.set(false);
    this.#report();
  }

  #report(): void {
    if (this.connection.state.value.is !== "connected") return;
    if (this.#announced !== this.#identity.document) {
      this.#announced = this.#identity.document;
      this.connection.send({ type: "document_changed", document: this.#announced });
    }
    if (this.#focusUnreported) this.connection.send({ type: "pane_state", focused: true });
    this.#focusUnreported = false;
  }
}
