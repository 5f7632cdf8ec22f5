/** Exposed by a flag in `BEHAVIOUR_FLAGS`. */
declare const gc: ((options: object) => void) | undefined;

export const IDLE_AFTER_MS = 5000;

/**
 * The bridge runs all day, and the runtime keeps its heap at the largest that it has needed. This shrinks it
 * once requests have stopped. `requests` counts them.
 */
export function releaseMemoryWhenIdle(requests: () => number): void {
  let [seen, released] = [requests(), -1];
  setInterval(() => {
    const now = requests();
    if (now !== seen) seen = now;
    else if (released !== seen && typeof gc === "function") {
      released = seen;
      gc({ type: "major", flavor: "last-resort" });
    }
  }, IDLE_AFTER_MS);
}
