import type { Host } from "../protocol/hosts.ts";

export interface Capability {
  /** Completes "… is unavailable". */
  label: string;
  /** The host it belongs to; without one, all three. */
  host?: Host;
  set: string;
  version: string;
  /** No operation is refused for lack of it: executors ask for it and say what they did without. */
  probeOnly?: true;
}

const capabilities = {
  excel_cells: { label: "Reading and writing cells", host: "excel", set: "ExcelApi", version: "1.7" },
  excel_array_formulas: {
    label: "Telling array formulas from repeated ones",
    host: "excel",
    set: "ExcelApi",
    version: "1.12",
    probeOnly: true,
  },
  excel_merged_areas: {
    label: "Naming the merged area that refused a write",
    host: "excel",
    set: "ExcelApi",
    version: "1.13",
    probeOnly: true,
  },
  excel_activation_event: {
    label: "Following workbook activation",
    host: "excel",
    set: "ExcelApi",
    version: "1.13",
    probeOnly: true,
  },
  excel_raise_window: {
    label: "Raising the window",
    host: "excel",
    set: "ExcelApiDesktop",
    version: "1.1",
    probeOnly: true,
  },
  word_raise_window: {
    label: "Raising the window",
    host: "word",
    set: "WordApiDesktop",
    version: "1.4",
    probeOnly: true,
  },
} satisfies Record<string, Capability>;

export type CapabilityName = keyof typeof capabilities;
export const CAPABILITIES: Record<CapabilityName, Capability> = capabilities;

export function requirementOf(name: CapabilityName): string {
  return `${CAPABILITIES[name].set} ${CAPABILITIES[name].version}`;
}
