import type { DataOf } from "../../catalog/define.ts";
import type { documentOperations } from "../../catalog/documents.ts";
import { BridgeError } from "../../protocol/errors.ts";
import type { Call } from "../call.ts";
import { defaultPane } from "../targeting.ts";
import { exportFile } from "./export_file.ts";
import { type Handlers, relay } from "./handler.ts";

type Raised = DataOf<typeof documentOperations.activate>;

function isTargeted({ targeting }: Call): boolean {
  return Object.values(targeting).some((given) => given !== undefined);
}

export const documentHandlers: Handlers<typeof documentOperations> = {
  get_target(_, call) {
    const isAsked = call.request.asker?.host === call.host;
    if (!isTargeted(call) && !isAsked && !defaultPane(call.bridge.documents, call.host)) return null;
    const { host, id, name, path } = call.bind().document;
    return { app: host, doc_id: id, name, path };
  },

  list_docs(_, { bridge: { documents }, host }) {
    const active = defaultPane(documents, host)?.document;
    return Object.fromEntries(
      documents.all(host).map(({ id, name, path }) => [id, { name, path, active: id === active?.id }]),
    );
  },

  async activate(args, call) {
    if (!isTargeted(call)) {
      throw new BridgeError("invalid_argument", `${call.operation!.id}: doc_id is required.`);
    }
    const pane = call.bind();
    const handBack = call.bridge.documents.focus(pane);
    if (!pane.offers(call.operation!)) {
      return { raised: false, reason: "This add-in cannot raise its window." };
    }
    try {
      return await relay(args, call) as Raised;
    } catch (error) {
      handBack();
      throw error instanceof BridgeError ? error.adding("The previous target is still the target.") : error;
    }
  },

  export_file: exportFile,
};
