export interface Remembered<Value> {
  get(): Value | undefined;
  set(value: Value): void;
}

/** A value in web storage. A browser may deny storage to a framed pane, which then just does not remember. */
export function remembered<Value>(scope: "session" | "local", name: string): Remembered<Value> {
  const key = `office-bridge:${name}`;
  const storage = (): Storage => scope === "session" ? sessionStorage : localStorage;
  return {
    get() {
      try {
        return JSON.parse(storage().getItem(key) ?? "null") ?? undefined;
      } catch {
        return undefined;
      }
    },
    set(value) {
      try {
        storage().setItem(key, JSON.stringify(value));
      } catch {
        // See above.
      }
    },
  };
}
