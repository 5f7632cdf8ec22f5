import { findOperation } from "../../src/catalog/mod.ts";
import { type Host, HOST_FACTS } from "../../src/protocol/hosts.ts";
import type { ProfileName } from "../sim/mod.ts";
import type { TestBridge } from "../support/bridge.ts";
import { attach } from "../support/office.ts";

export interface WorkloadCall {
  op: string;
  args: Record<string, unknown>;
  /** Tells apart calls that have the same operation and `action`. */
  note?: string;
  /** Its own limit on round trips, and why the usual target cannot be met. */
  exceeds?: [roundTrips: number, why: string];
}

/** A host's share of the fault tests and the benchmark. */
export interface Workload {
  host: Host;
  /** What the document of that scale is, such as `10 sheets of 200 rows`. */
  size(scale: number): string;
  /** Scale 0 is the least that the calls need, 1 a usual document, and 10 ten times that. */
  file(scale: number): Uint8Array;
  /**
   * Every operation but those for the history, launching and scripts, and every action that writes. Each
   * applies to the document as it starts, and may run again and again. Files go in `folder`.
   */
  calls(scale: number, folder: string): WorkloadCall[];
  /** All that a restore must bring back, read from the saved file. */
  contents(bytes: Uint8Array): unknown;
}

export function labelOf({ op, args, note }: WorkloadCall): string {
  return [op, args.action, note].filter(Boolean).join(" ");
}

let opened = 0;

export async function openWorkload(
  bridge: TestBridge,
  { host, file }: Workload,
  scale: number,
  opening: { latencyMs?: number; profile?: ProfileName } = {},
) {
  const name = `Work${++opened}${HOST_FACTS[host].extensions[0]}`;
  const attached = await attach(bridge, { name, bytes: file(scale), ...opening });
  const history = `${host}.${HOST_FACTS[host].noun}_history`;
  return {
    ...attached,
    name,
    call: ({ op, args }: WorkloadCall) =>
      bridge.call(
        `${host}.${op}`,
        findOperation(`${host}.${op}`).untargeted ? args : { ...args, document: name },
      ),
    restore: (args = {}) => bridge.call(history, { action: "restore", document: name, ...args }),
    entries: async () => (await bridge.data(history, { document: name })).entries,
  };
}
