import { CAPABILITIES, type CapabilityName, requirementOf } from "../../src/catalog/capabilities.ts";
import type { Operation } from "../../src/catalog/mod.ts";
import { BridgeError } from "../../src/protocol/errors.ts";
import type { Host } from "../../src/protocol/hosts.ts";

/** Well above any released version. */
const HIGHEST_MINOR_PROBED = 60;

export function currentHost(): Host {
  return String(Office.context.host).toLowerCase() as Host;
}

export function supports(name: CapabilityName): boolean {
  const { set, version } = CAPABILITIES[name];
  return Office.context.requirements.isSetSupported(set, version);
}

export function highestVersion(set: string): string | undefined {
  for (let minor = HIGHEST_MINOR_PROBED; minor >= 1; minor--) {
    if (Office.context.requirements.isSetSupported(set, `1.${minor}`)) return `1.${minor}`;
  }
  return undefined;
}

export function whyUnavailable(name: CapabilityName): string {
  const { label, set } = CAPABILITIES[name];
  const { platform, version } = Office.context.diagnostics;
  const has = highestVersion(set);
  const remedy = set.endsWith("Desktop")
    ? "a current Microsoft 365 desktop app"
    : "a current Microsoft 365 app";
  return `${label} (${name}) needs ${requirementOf(name)}, and this Office (${platform} ${version}) has ` +
    `${has ? `only ${has}` : `no ${set}`}. Open the document in ${remedy}.`;
}

export function assertSupported(operation: Operation, args: Record<string, unknown>): void {
  const forArguments = Object.entries(operation.argumentNeeds ?? {}).filter(([name]) =>
    args[name] !== undefined
  );
  const needs: [string, CapabilityName | undefined][] = [
    ...(operation.needs ?? []).map((need): [string, CapabilityName] => [operation.id, need]),
    ...forArguments,
  ];
  for (const [subject, need] of needs) {
    if (need && !supports(need)) {
      throw new BridgeError("unsupported", `${subject} is unavailable. ${whyUnavailable(need)}`);
    }
  }
}
