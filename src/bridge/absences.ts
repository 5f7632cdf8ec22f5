import type { App, Host } from "../protocol/hosts.ts";

/** A little over a pane's longest back-off. */
export const RECONNECTING_MS = 2500;

interface Absence {
  host: Host;
  over: Promise<void>;
  end(): void;
}

/**
 * Documents that left a moment ago and may only be reloading. Until that is clear, the one that remains must
 * not be taken for the only one.
 */
export class Absences {
  readonly #byDocId = new Map<string, Absence>();

  /** A document that was alone is not missed: whatever opens next is a new choice. */
  left(docId: string, host: Host, othersRemain: boolean): void {
    if (!othersRemain && ![...this.#byDocId.values()].some((other) => other.host === host)) return;
    let end!: () => void;
    const over = new Promise<void>((resolve) => {
      const timer = setTimeout(() => end(), RECONNECTING_MS);
      end = (): void => {
        clearTimeout(timer);
        this.#byDocId.delete(docId);
        resolve();
      };
    });
    this.#byDocId.set(docId, { host, over, end });
  }

  returned(docId: string): void {
    this.#byDocId.get(docId)?.end();
  }

  /** Resolves when each that is away from a host now in `doubt` has returned or stayed away. */
  settled(app: App, doubt: (host: Host) => boolean): Promise<unknown> | undefined {
    if (this.#byDocId.size === 0) return undefined;
    const away = [...this.#byDocId.values()].filter(({ host }) =>
      (app === "office" || host === app) && doubt(host)
    );
    return away.length > 0 ? Promise.all(away.map(({ over }) => over)) : undefined;
  }
}
