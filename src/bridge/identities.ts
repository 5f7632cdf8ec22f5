import { randomHex } from "../protocol/hex.ts";
import { type Host, HOST_FACTS } from "../protocol/hosts.ts";
import { StoredMap } from "./stored_map.ts";

const MOST_REMEMBERED = 5000;

/** Which `doc_id` belongs to which file or unsaved pane, kept across restarts so that history stays attached. */
export class Identities {
  readonly #docIds: StoredMap<string>;

  constructor(path: string) {
    this.#docIds = new StoredMap(path, MOST_REMEMBERED);
  }

  get isEmpty(): boolean {
    return this.#docIds.size === 0;
  }

  known(identity: string): string | undefined {
    return this.#docIds.get(identity);
  }

  docIdOf(identity: string, host: Host): string {
    const docId = this.known(identity) ?? HOST_FACTS[host].kind + randomHex(16);
    this.#docIds.set(identity, docId);
    return docId;
  }

  /** After this, `from` is a stranger: if that file is opened again it gets a new id. */
  move(from: string, to: string): void {
    const docId = this.known(from);
    if (docId === undefined) return;
    this.#docIds.delete(from);
    this.#docIds.set(to, docId);
  }

  saved(): Promise<void> {
    return this.#docIds.saved();
  }
}
