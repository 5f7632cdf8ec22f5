import type { Host } from "../protocol/hosts.ts";

export interface Result {
  kind: "scenario" | "probe";
  name: string;
  status: "pass" | "fail" | "unsupported" | "skipped";
  detail?: string;
  ms: number;
}

export interface Timing {
  calls: number;
  round_trips: number;
  ms: number;
}

export interface HostReport {
  host: Host;
  platform: string;
  version: string;
  locale: string;
  requirement_sets: Record<string, string>;
  /** Capabilities that this Office lacks, each with the set it needs. */
  unavailable: Record<string, string>;
  results: Result[];
  /** Totals over the calls that succeeded, by operation. */
  operations: Record<string, Timing>;
}
