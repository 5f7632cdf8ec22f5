import type { DocumentSummary, Health } from "../protocol/envelope.ts";
import { count, inert } from "../protocol/text.ts";
import { VERSION } from "../protocol/version.ts";
import type { Tools } from "./tools.ts";

export function statusLine(documents: DocumentSummary[] | undefined): string {
  if (!documents) return "Office: no bridge";
  const shown = documents.find(({ focused }) => focused) ?? documents[0];
  if (!shown) return "Office: no documents";
  return `Office: ${inert(shown.name.slice(0, 60))}${
    documents.length > 1 ? ` +${documents.length - 1}` : ""
  }`;
}

export function bridgeReport(
  port: number,
  { serverVersion, protocolVersion, catalogVersion, readOnly, panes }: Health,
): string {
  return [
    `office-bridge ${serverVersion} on port ${port}${readOnly ? ", read-only" : ""}`,
    `Protocol ${protocolVersion}, catalog ${catalogVersion}, extension ${VERSION}`,
    ...panes.length === 0 ? ["No panes are attached."] : [],
    ...panes.map(({ host, document, focused, ops, catalogVersion, opsIgnoredCount }) =>
      inert(
        `- ${host}: ${document?.name}${focused ? " (focused)" : ""}, ${count(ops.length, "operation")}, ` +
          `catalog ${catalogVersion ?? "unknown"}, ${opsIgnoredCount} ignored`,
      )
    ),
  ].join("\n");
}

export function toolsReport(tools: Tools): string {
  const names = (active: boolean): string =>
    tools.list().filter((tool) => tool[1] === active).map(([name]) => name).join(", ");
  return [
    `Catalog ${tools.catalogVersion ?? "unknown: no bridge has answered"}`,
    `Active: ${names(true)}`,
    ...names(false) ? [`Waiting for a pane: ${names(false)}`] : [],
  ].join("\n");
}
