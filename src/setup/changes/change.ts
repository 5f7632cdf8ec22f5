/** Enough to take a change back, even after the thing that called for it has gone. Stored in `setup.json`. */
export type Trace =
  | { kind: "trust"; thumbprint: string }
  | { kind: "registry"; key: string; name: string }
  | {
    kind: "file";
    path: string; /** The outermost folder that had to be made for it. */
    madeFolder?: string;
  }
  | { kind: "mcp"; client: string };

/** One thing that `setup` does outside the bridge's home. */
export interface Change {
  trace: Trace;
  /** Where, for the user. */
  place: string;
  holds(): Promise<boolean>;
  apply(): Promise<void>;
}

export function sameTrace(a: Trace, b: Trace): boolean {
  const identity = (trace: Trace): string => JSON.stringify({ ...trace, madeFolder: undefined });
  return identity(a) === identity(b);
}
