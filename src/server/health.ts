import type { Bridge } from "../bridge/bridge.ts";
import { CATALOG_VERSION } from "../catalog/mod.ts";
import type { Health } from "../protocol/envelope.ts";
import { BRIDGE_CAPABILITIES, PROTOCOL_VERSION, SERVICE, VERSION } from "../protocol/version.ts";

/** Only a caller with the token learns anything about documents. */
export function healthOf(
  { documents, options, instance }: Bridge,
  httpsPort: number,
  trusted: boolean,
): Health {
  return {
    ok: true,
    service: SERVICE,
    serverVersion: VERSION,
    protocolVersion: PROTOCOL_VERSION,
    catalogVersion: CATALOG_VERSION,
    httpsPort,
    capabilities: BRIDGE_CAPABILITIES,
    readOnly: options.readOnly,
    allowScripts: options.allowScripts,
    instance,
    panes: documents.panes().map((pane) => ({
      host: pane.host,
      ops: [...pane.ops],
      catalogVersion: pane.catalogVersion,
      opsIgnoredCount: pane.opsIgnoredCount,
      ...(trusted && {
        document: { id: pane.document.id, name: pane.document.name },
        focused: documents.focusedPane(pane.host) === pane,
        windows: pane.document.panes.size,
      }),
    })),
  };
}
