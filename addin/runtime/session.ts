import { type Signal, signal } from "@preact/signals";
import { CATALOG_VERSION } from "../../src/catalog/mod.ts";
import type { PaneDocument } from "../../src/protocol/frames.ts";
import { PROTOCOL_VERSION, VERSION } from "../../src/protocol/version.ts";
import { currentHost } from "./capabilities.ts";
import { Connection } from "./connection.ts";
import { Dispatcher } from "./dispatcher.ts";
import { watchFocus } from "./focus.ts";
import { Identity } from "./identity.ts";
import type { HostAdapter } from "./run.ts";

const IDENTITY_POLL_MS = 2000;

function socketUrl(): string {
  const key = new URLSearchParams(location.search).get("key") ?? "";
  return `${location.origin.replace(/^http/, "ws")}/?key=${encodeURIComponent(key)}`;
}

/** The running add-in: one document, joined to the bridge. */
export class Session {
  readonly connection: Connection;
  readonly document: Signal<PaneDocument>;
  readonly #identity: Identity;
  /** The document as the bridge last heard of it. A change made while offline is reported after the hello. */
  #announced: PaneDocument;
  /** The pane opens because the user asked for it, so that counts as entering it. */
  #focusUnreported = globalThis.document.hasFocus?.() ?? false;

  private constructor(identity: Identity, dispatcher: Dispatcher) {
    this.#identity = identity;
    this.#announced = identity.document;
    this.document = signal(identity.document);
    this.connection = new Connection(socketUrl(), {
      hello: () => ({
        type: "hello",
        protocolVersion: PROTOCOL_VERSION,
        host: currentHost(),
        paneId: identity.paneId,
        clientName: `office-bridge ${VERSION}`,
        document: this.#announced,
        ops: dispatcher.operationIds,
        catalogVersion: CATALOG_VERSION,
      }),
      welcomed: () => this.#report(),
      receive: (frame, reply) => dispatcher.receive(frame, reply),
      lost: (replaced) => {
        dispatcher.cancelAll();
        // Focus from before an outage may be out of date by the time it could be reported.
        this.#focusUnreported = false;
        if (replaced) identity.becomeAnotherPane();
      },
    });
  }

  static async start(host: HostAdapter): Promise<Session> {
    const dispatcher = new Dispatcher(host);
    const session = new Session(await Identity.read(host), dispatcher);
    await watchFocus(host, () => dispatcher.writing, () => session.#tookFocus());
    session.connection.open();
    setInterval(() => session.#checkIdentity(), IDENTITY_POLL_MS);
    return session;
  }

  #tookFocus(): void {
    this.#focusUnreported = true;
    this.#report();
    this.#checkIdentity();
  }

  async #checkIdentity(): Promise<void> {
    if (!await this.#identity.refresh()) return;
    this.document.value = this.#identity.document;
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
