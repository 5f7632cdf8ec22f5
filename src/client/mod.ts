/**
 * The typed library.
 *
 * ```ts
 * const { excel } = await connect();
 * await excel.setCell({ sheet: 1, cell: "A1", value: 100 });
 * ```
 * @module
 */
import type { DocumentSummary } from "../protocol/envelope.ts";
import type { Host } from "../protocol/hosts.ts";
import { Connection, type ConnectionOptions } from "./connection.ts";
import { type DocumentEvent, eventsBetween } from "./document_events.ts";
import { type DocumentHandle, handleFor, type Methods, methodsOf } from "./methods.ts";

export { BridgeError, type ErrorCode } from "../protocol/errors.ts";
export type { DocumentSummary, Progress } from "../protocol/envelope.ts";
export type { DocumentEvent } from "./document_events.ts";
export type { CallOptions, DocumentHandle } from "./methods.ts";
export * from "./errors.ts";

export interface ConnectOptions extends Omit<ConnectionOptions, "startBridge"> {
  /** Your program's name, as shown in the history and the log. */
  client?: string;
}

export type HostClient<Name extends Host> = Methods<Name> & {
  /** A handle for a doc_id or name; without one, for the document that is the target now. */
  bind(document?: string): Promise<DocumentHandle<Name>>;
};

export interface Client {
  excel: HostClient<"excel">;
  word: HostClient<"word">;
  powerpoint: HostClient<"powerpoint">;
  office: Methods<"office">;
  /** Starts with `attached` for each open document, and outlasts restarts of the bridge. The result ends it. */
  onDocuments(listener: (event: DocumentEvent) => void): () => void;
  /** Ends subscriptions and running calls. */
  close(): void;
}

function hostClient<Name extends Host>(host: Name, connection: Connection, client: string): HostClient<Name> {
  const bind = async (document = "active"): Promise<DocumentHandle<Name>> => {
    const { data } = await connection.call({ app: host, op: "get_target", args: { document }, client }, {
      writes: false,
    });
    return handleFor(host, connection, client, (data as { doc_id: string }).doc_id);
  };
  return { ...methodsOf(host, connection, client), bind };
}

/** Finds the running bridge, and has it prove that it knows the token. */
export async function connect({ client = "library", ...options }: ConnectOptions = {}): Promise<Client> {
  const connection = new Connection(options);
  await connection.health();
  return {
    excel: hostClient("excel", connection, client),
    word: hostClient("word", connection, client),
    powerpoint: hostClient("powerpoint", connection, client),
    office: methodsOf("office", connection, client),
    onDocuments(listener) {
      let known: DocumentSummary[] = [];
      return connection.follow((state) => {
        const events = eventsBetween(known, known = state?.documents ?? []);
        for (const event of events) listener(event);
      });
    },
    close: () => connection.close(),
  };
}
