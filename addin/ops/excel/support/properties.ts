/** Properties by path, such as `title/text`, as JSON. */
export type State = Record<string, unknown>;

export function same(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

export function defined(state: State): State {
  return Object.fromEntries(Object.entries(state).filter(([, value]) => value !== undefined));
}

/** Without the nulls and OData notes that Office fills its records with, and does not take back. */
export function cleaned<Value>(value: Value): Value {
  if (typeof value !== "object" || value === null) return value;
  return JSON.parse(
    JSON.stringify(value, (key, each) => key.startsWith("@") ? undefined : each ?? undefined),
  );
}

/** The object that holds a path's last step, and that step. Plain records are made on the way. */
export function holderOf(root: object, path: string): [State, string] {
  const steps = path.split("/");
  const last = steps.pop()!;
  return [steps.reduce((holder, step) => (holder[step] ??= {}) as State, root as State), last];
}

/** Queues the loads. Call the result after a flush. */
export function loadPaths(root: object, paths: string[]): () => State {
  const holders = paths.map((path) => holderOf(root, path));
  for (const [holder, name] of holders) (holder as unknown as Excel.Range).load(name);
  return () =>
    Object.fromEntries(holders.map(([holder, name], index) => [paths[index], cleaned(holder[name])]));
}

/** Sets, in order, those of `paths` that differ. Null is Office's "not set", which cannot be assigned. */
export function setPaths(root: object, paths: string[], wanted: State, now: State = {}): void {
  for (const path of paths) {
    if ((wanted[path] ?? null) === null || same(wanted[path], now[path])) continue;
    const [holder, name] = holderOf(root, path);
    holder[name] = wanted[path];
  }
}

/** `very_hidden` as `VeryHidden`. */
export function toOfficeName(name: string | undefined): string | undefined {
  return name?.replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase());
}

export function toOurName(name: unknown): string {
  return String(name).replace(/\B[A-Z]/g, "_$&").toLowerCase();
}
