import { CAPABILITIES, type CapabilityName, requirementOf } from "../../src/catalog/capabilities.ts";
import type { DataOf } from "../../src/catalog/define.ts";
import type { documentOperations, ExportRequest } from "../../src/catalog/documents.ts";
import { OPERATIONS } from "../../src/catalog/mod.ts";
import type { Host } from "../../src/protocol/hosts.ts";
import { currentHost, highestVersion, supports, whyUnavailable } from "../runtime/capabilities.ts";
import { fileSlices } from "../runtime/document_file.ts";
import type { Executors, Run } from "../runtime/run.ts";

export type Raised = DataOf<typeof documentOperations.activate>;

const REQUIREMENT_SETS: Record<Host, string[]> = {
  excel: ["ExcelApi", "ExcelApiDesktop", "ExcelApiOnline", "SharedRuntime"],
  word: ["WordApi", "WordApiDesktop", "WordApiOnline", "SharedRuntime"],
  powerpoint: ["PowerPointApi", "SharedRuntime"],
};

function operationsNeeding(capability: CapabilityName): string[] {
  return [...OPERATIONS.values()].flatMap(({ id, needs, argumentNeeds = {} }) =>
    needs?.includes(capability)
      ? [id]
      : Object.entries(argumentNeeds).filter(([, need]) => need === capability).map(([name]) =>
        `${id}(${name})`
      )
  );
}

/** The executors that are the same in every host. Raising a window is not. */
export const documentExecutors: Omit<
  Executors<typeof documentOperations, OfficeExtension.ClientRequestContext>,
  "activate"
> = {
  get_capabilities() {
    const host = currentHost();
    const sets = REQUIREMENT_SETS[host].map((set) => [set, highestVersion(set)]).filter(([, version]) =>
      version
    );
    const missing = (Object.keys(CAPABILITIES) as CapabilityName[])
      .filter((name) => name.startsWith(host) && !supports(name));
    return Promise.resolve({
      platform: String(Office.context.diagnostics.platform),
      version: Office.context.diagnostics.version,
      locale: Office.context.displayLanguage,
      requirement_sets: Object.fromEntries(sets),
      unavailable: missing.map((name) => ({
        capability: name,
        needs: requirementOf(name),
        reason: whyUnavailable(name),
        operations: operationsNeeding(name),
      })),
    });
  },

  async export_file({ format }: ExportRequest, run: Run) {
    for await (const slice of fileSlices(run, format)) run.sendFileChunk(slice);
  },
};
