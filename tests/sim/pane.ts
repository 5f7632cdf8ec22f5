import { ExcelApplication } from "./excel/application.ts";
import type { DocumentState } from "./host/state.ts";
import { MemoryStorage } from "./page/storage.ts";
import { type PageWindow, type Surroundings, Webview } from "./page/webview.ts";

/** The task pane of one window of a document. */
export class SimulatedPane {
  /** Uncaught errors and unhandled rejections, across reloads. */
  readonly errors: unknown[] = [];
  private readonly surroundings: Surroundings;
  private webview: Webview;
  private closed = false;

  constructor(private readonly state: DocumentState, url: URL, localStorage: MemoryStorage) {
    this.surroundings = {
      url,
      localStorage,
      sessionStorage: new MemoryStorage(),
      errors: this.errors,
      reload: () => void this.reload().catch((error) => this.errors.push(error)),
    };
    this.webview = new Webview(state, this.surroundings);
  }

  get window(): PageWindow {
    return this.webview.window;
  }

  get document(): Document {
    return this.window.document;
  }

  /** For `SimulatedDocument.openPane`. */
  async load(): Promise<void> {
    try {
      await this.webview.load();
    } catch (error) {
      await this.webview.unload();
      throw error;
    }
  }

  /** Loads the page again with the same `sessionStorage`; its sockets and unanswered calls are lost. */
  async reload(): Promise<void> {
    await this.webview.unload();
    if (this.closed) return;
    this.webview = new Webview(this.state, this.surroundings);
    await this.load();
  }

  /** Closes the page's WebSockets as a network fault would. */
  dropSockets(): Promise<void> {
    return this.webview.network.dropSockets();
  }

  /** Fires `DocumentSelectionChanged`, after moving a workbook's selection to `address` if one is given. */
  userSelects(address?: string): void {
    if (address !== undefined) ExcelApplication.of(this.state.application).userSelects(address);
    this.webview.connection.notifySelectionChanged();
  }

  /** Fires `workbook.onActivated`. Word and PowerPoint have no such event. */
  userActivates(): void {
    this.webview.connection.notifyWorkbookActivated();
  }

  userEntersPane(): void {
    this.webview.emit("focus");
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.webview.unload();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}
