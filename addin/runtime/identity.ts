import type { PaneDocument } from "../../src/protocol/frames.ts";
import { randomHex, sha256Hex } from "../../src/protocol/hex.ts";
import { HOST_FACTS } from "../../src/protocol/hosts.ts";
import { currentHost } from "./capabilities.ts";
import { fromCallback } from "./office_errors.ts";
import type { HostAdapter } from "./run.ts";
import { remembered } from "./storage.ts";

async function describeFile(location: string): Promise<PaneDocument> {
  const isUrl = /^[a-z][a-z\d+.-]+:\/\//i.test(location);
  // A URL's query can tell two files apart, so the id covers it; it can hold a credential, so the path does not.
  const path = isUrl ? location.split(/[?#]/)[0]! : location;
  const lastPart = path.split(/[\\/]/).at(-1)!;
  const name = isUrl
    ? new URLSearchParams(`name=${lastPart.replace(/[+&]/g, encodeURIComponent)}`).get("name")!
    : lastPart;
  return { id: (await sha256Hex(location)).slice(0, 32), name, source: "document.url", path };
}

function hasFile(location: string | null | undefined): location is string {
  return /[\\/]/.test(location ?? "");
}

/** Which document this pane is in, and which pane it is. Nothing is written into the document. */
export class Identity {
  document: PaneDocument;
  paneId: string;
  #location?: string;

  private constructor(document: PaneDocument, location?: string) {
    // A reloaded pane is the same pane, unless its browser tab has moved on to another document.
    const earlier = remembered<{ paneId: string; documentId: string | null }>("session", "pane").get();
    this.paneId = earlier && earlier.documentId === document.id ? earlier.paneId : randomHex(32);
    this.document = document;
    this.#location = location;
    this.#remember();
  }

  static async read(host: HostAdapter): Promise<Identity> {
    const location = await liveLocation() ?? Office.context.document.url;
    if (hasFile(location)) return new Identity(await describeFile(location), location);
    const untitled = `Untitled ${HOST_FACTS[currentHost()].noun}`;
    const name = await host.unsavedName?.().catch(() => untitled) ?? untitled;
    return new Identity({ id: null, name, source: "unknown" });
  }

  /** Office has no event for a first save, Save As or a rename. Resolves with whether there was one. */
  async refresh(): Promise<boolean> {
    const location = await liveLocation();
    if (!hasFile(location) || location === this.#location) return false;
    this.#location = location;
    this.document = await describeFile(location);
    this.#remember();
    return true;
  }

  /** For when a duplicated browser tab turns out to have this pane's id. */
  becomeAnotherPane(): void {
    this.paneId = randomHex(32);
    this.#remember();
  }

  #remember(): void {
    remembered("session", "pane").set({ paneId: this.paneId, documentId: this.document.id });
  }
}

/** `document.url` goes stale after Save As. This is live, but fails for an unsaved workbook (OfficeDev/office-js#3509). */
function liveLocation(): Promise<string | undefined> {
  return fromCallback<Office.FileProperties>((done) => Office.context.document.getFilePropertiesAsync(done))
    .then(({ url }) => url, () => undefined);
}
