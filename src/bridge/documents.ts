import type { DocumentSummary } from "../protocol/envelope.ts";
import { CLOSE, type PaneDocument } from "../protocol/frames.ts";
import { type App, type Host, HOST_FACTS } from "../protocol/hosts.ts";
import { Absences } from "./absences.ts";
import type { Identities } from "./identities.ts";
import type { Pane } from "./pane.ts";
import { Turns } from "./turns.ts";

/** A document with at least one pane attached. */
export class OpenDocument {
  readonly id: string;
  readonly host: Host;
  readonly panes = new Set<Pane>();
  readonly turns = new Turns();
  reported: PaneDocument;

  constructor(id: string, host: Host, reported: PaneDocument) {
    this.id = id;
    this.host = host;
    this.reported = reported;
  }

  get name(): string {
    return this.reported.name;
  }

  /** Office gives a macro-enabled file as it is, and refuses to open it under another extension. */
  get extension(): string {
    const { extensions } = HOST_FACTS[this.host];
    return extensions.find((extension) => this.name.toLowerCase().endsWith(extension)) ?? extensions[0];
  }

  get path(): string | null {
    return this.reported.path ?? null;
  }
}

/** An unsaved document has nothing to be known by but its pane, so two of them are never merged. */
function identityOf({ host, paneId }: Pane, fileId: string | null): string {
  return fileId === null ? `${host}:pane:${paneId}` : `${host}:file:${fileId}`;
}

/** Names a window in a way that survives its pane reconnecting. */
export type Focus = { docId: string; paneId: string };

/** The attached documents, their panes, and which pane of each host has the focus. */
export class Documents {
  readonly #identities: Identities;
  readonly #changed: () => void;
  readonly #absences = new Absences();
  readonly #open = new Map<string, OpenDocument>();
  readonly #focus = new Map<Host, Focus | undefined>();

  constructor(identities: Identities, changed: () => void) {
    this.#identities = identities;
    this.#changed = changed;
  }

  all(host?: Host): OpenDocument[] {
    return [...this.#open.values()].filter((document) => host === undefined || document.host === host);
  }

  get(docId: string): OpenDocument | undefined {
    return this.#open.get(docId);
  }

  panes(): Pane[] {
    return this.all().flatMap(({ panes }) => [...panes]);
  }

  summaries(): DocumentSummary[] {
    return this.all().map((document) => ({
      id: document.id,
      name: document.name,
      host: document.host,
      focused: this.focusedPane(document.host)?.document === document,
      windows: document.panes.size,
    }));
  }

  /** What a call that names no document must wait for, if a reload could change where it goes. */
  settled(app: App): Promise<unknown> | undefined {
    return this.#absences.settled(app, (host) => !this.focusedPane(host) && this.all(host).length === 1);
  }

  attach(pane: Pane): void {
    const identity = identityOf(pane, pane.reported.id);
    const unsaved = identityOf(pane, null);
    const firstSavedWhileAway = identity !== unsaved && !this.#openAs(identity) && !this.#openAs(unsaved);
    if (firstSavedWhileAway) this.#identities.move(unsaved, identity);

    const stale = [...this.#openAs(identity)?.panes ?? []].find(({ paneId }) => paneId === pane.paneId);
    this.#place(pane);
    if (stale) this.detach(stale, CLOSE.replaced, "This pane connected again");
    this.#changed();
  }

  detach(pane: Pane, code: number, reason: string): void {
    if (!pane.connected) return;
    this.#remove(pane);
    const { id, host, panes } = pane.document;
    if (panes.size === 0) this.#absences.left(id, host, this.all(host).length > 0);
    pane.disconnect(code, reason);
    this.#changed();
  }

  /** After a save or rename the id follows the pane, and the file it left becomes another document. */
  documentChanged(pane: Pane, reported: PaneDocument): void {
    const [from, to] = [identityOf(pane, pane.reported.id), identityOf(pane, reported.id)];
    pane.reported = reported;
    if (from !== to && this.#openAs(to)) {
      this.#rehome(pane);
    } else {
      pane.document.reported = reported;
      if (from !== to) {
        this.#identities.move(from, to);
        // Other windows rejoin when they report the same change; until then they may really be the old file.
        for (const other of [...pane.document.panes]) if (other !== pane) this.#rehome(other);
      }
    }
    this.#changed();
  }

  focusedPane(host: Host): Pane | undefined {
    const focus = this.#focus.get(host);
    return focus &&
      [...this.#open.get(focus.docId)?.panes ?? []].find(({ paneId }) => paneId === focus.paneId);
  }

  /** Gives `pane` the focus. The result hands it back, unless another pane has taken it meanwhile. */
  focus(pane: Pane): () => void {
    const previous = this.#focus.get(pane.host);
    const focus = { docId: pane.document.id, paneId: pane.paneId };
    this.#setFocus(pane.host, focus);
    return () => {
      if (this.#focus.get(pane.host) === focus) this.#setFocus(pane.host, previous);
    };
  }

  blur(pane: Pane): void {
    if (this.focusedPane(pane.host) === pane) this.#setFocus(pane.host, undefined);
  }

  #setFocus(host: Host, focus: Focus | undefined): void {
    const before = this.focusedPane(host);
    this.#focus.set(host, focus);
    if (this.focusedPane(host) !== before) this.#changed();
  }

  #openAs(identity: string): OpenDocument | undefined {
    return this.#open.get(this.#identities.known(identity) ?? "");
  }

  #place(pane: Pane): void {
    const id = this.#identities.docIdOf(identityOf(pane, pane.reported.id), pane.host);
    pane.document = this.#open.get(id) ?? new OpenDocument(id, pane.host, pane.reported);
    pane.document.reported = pane.reported;
    pane.document.panes.add(pane);
    this.#open.set(id, pane.document);
    this.#absences.returned(id);
  }

  #remove(pane: Pane): void {
    pane.document.panes.delete(pane);
    if (pane.document.panes.size === 0) this.#open.delete(pane.document.id);
  }

  #rehome(pane: Pane): void {
    const hadFocus = this.focusedPane(pane.host) === pane;
    this.#remove(pane);
    this.#place(pane);
    if (hadFocus) this.focus(pane);
  }
}
