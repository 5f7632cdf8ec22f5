import { Connection } from "../client/connection.ts";
import { ConnectionError } from "../client/errors.ts";
import { startBridge } from "../client/start_bridge.ts";
import type { BridgeState, CatalogInfo } from "../protocol/envelope.ts";
import { messageOf } from "../protocol/errors.ts";
import type { PiInstallation } from "../setup/pi_installation.ts";
import { homeFolder, setting } from "../setup/settings.ts";
import type { Context, Pi } from "./api.ts";
import { PaneChat } from "./pane_chat.ts";
import { statusLine } from "./reports.ts";
import type { Tools } from "./tools.ts";

/** One Pi session's tie to the bridge. Pi crashes if a session's context is used after `close`. */
export class Link {
  readonly connection: Connection;
  readonly chat: PaneChat;
  /** Resolves once the tools are what they will be for now. */
  readonly ready: Promise<void>;
  state?: BridgeState;
  readonly #context: Context;
  readonly #tools: Tools;
  #updating = Promise.resolve();
  #closed = false;

  constructor(
    pi: Pi,
    context: Context,
    tools: Tools,
    port: number,
    { command, home: installedHome }: PiInstallation,
  ) {
    const home = setting("OFFICE_BRIDGE_HOME") ? homeFolder() : installedHome;
    this.#context = context;
    this.#tools = tools;
    this.connection = new Connection({
      port,
      home,
      startBridge: command && (() => startBridge(command, port, home)),
    });
    this.chat = new PaneChat(
      pi,
      context,
      this.connection,
      (docId) => this.state?.documents.some(({ id }) => id === docId) ?? false,
    );
    this.#show(undefined);
    this.ready = this.connection.health().catch((error) => {
      const isJustAbsent = error instanceof ConnectionError && error.reason === "down";
      if (!this.#closed && !isJustAbsent) context.ui.notify(messageOf(error), "warning");
    }).then(() =>
      new Promise((resolve) => {
        if (this.#closed) return resolve();
        this.connection.follow((state) =>
          this.#updating = this.#updating.then(() => this.#update(state)).then(resolve)
        );
      })
    );
  }

  close(): void {
    this.#closed = true;
    this.chat.close();
    this.connection.close();
  }

  /** A bridge that comes back may have been upgraded, so its catalog is fetched each time. */
  async #update(state: BridgeState | undefined): Promise<void> {
    const returned = state && !this.state;
    const catalog = returned && await this.connection.get<CatalogInfo>("/ops").catch(() => undefined);
    if (this.#closed) return;
    if (catalog) {
      this.#tools.register(catalog.ops);
      this.#tools.catalogVersion = catalog.catalogVersion;
    }
    this.#show(returned && !catalog ? undefined : state);
  }

  #show(state: BridgeState | undefined): void {
    this.state = state;
    this.#tools.activate(state?.ops ?? []);
    this.#context.ui.setStatus("office-bridge", statusLine(state?.documents));
  }
}
