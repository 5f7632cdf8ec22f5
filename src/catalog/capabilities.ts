import type { Capability } from "./capability.ts";
import { excelCapabilities } from "./excel/capabilities.ts";
import { powerpointCapabilities } from "./powerpoint/capabilities.ts";
import { wordCapabilities } from "./word/capabilities.ts";

const capabilities = { ...excelCapabilities, ...wordCapabilities, ...powerpointCapabilities };

/** Each name starts with its host's. */
export type CapabilityName = keyof typeof capabilities;
export const CAPABILITIES: Record<CapabilityName, Capability> = capabilities;

export function requirementOf(name: CapabilityName): string {
  return `${CAPABILITIES[name].set} ${CAPABILITIES[name].version}`;
}
