export interface Capability {
  /** Completes "… needs ExcelApi 1.7". */
  label: string;
  set: string;
  version: string;
  /** No operation is refused for lack of it: executors ask for it and say what they did without. */
  probeOnly?: true;
}

export function gate(label: string, set: string, version: string): Capability {
  return { label, set, version };
}

export function probe(label: string, set: string, version: string): Capability {
  return { label, set, version, probeOnly: true };
}
