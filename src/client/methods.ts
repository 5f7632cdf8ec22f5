import type { DataOf, InputOf } from "../catalog/define.ts";
import { type Catalog, type Operation, OPERATIONS } from "../catalog/mod.ts";
import type { Targeting } from "../catalog/targeting.ts";
import type { Progress } from "../protocol/envelope.ts";
import type { App, Host } from "../protocol/hosts.ts";
import type { Connection } from "./connection.ts";

export interface CallOptions {
  /** Aborting cancels the call. A write that has begun is rolled back unless it has just finished. */
  signal?: AbortSignal;
  /** Default 120,000. */
  timeoutMs?: number;
  /** Give one to make your own retries safe; writes get a random one otherwise. */
  requestId?: string;
  onProgress?(progress: Progress): void;
}

type CamelCase<Name> = Name extends `${infer Head}_${infer Tail}` ? `${Head}${Capitalize<CamelCase<Tail>>}`
  : Name & string;

/** An empty zod object has the type `Record<string, never>`, which would forbid the targeting arguments too. */
type OwnArguments<Definition> = string extends keyof InputOf<Definition> ? unknown : InputOf<Definition>;

export type Method<Args, Data> = Record<never, never> extends Args
  ? (args?: Args, options?: CallOptions) => Promise<Data>
  : (args: Args, options?: CallOptions) => Promise<Data>;

/** One method for each of an app's operations, taking its arguments and `Extra`. */
export type Methods<Name extends App, Extra = Targeting> = {
  [Op in keyof Catalog[Name] as CamelCase<Op>]: Method<
    OwnArguments<Catalog[Name][Op]> & Extra,
    DataOf<Catalog[Name][Op]>
  >;
};

function methodFor(
  operation: Operation,
  connection: Connection,
  client: string,
  bound: Targeting,
): Method<object, unknown> {
  const returnsNothing = operation.data.def.type === "void";
  return async (args, { signal, timeoutMs, requestId, onProgress } = {}) => {
    const { data } = await connection.call({
      app: operation.app,
      op: operation.name,
      args: { ...args, ...(!operation.untargeted && bound) },
      timeout_ms: timeoutMs,
      request_id: requestId,
      client,
    }, { writes: operation.effect !== "read", signal, onProgress });
    return returnsNothing ? undefined : data;
  };
}

export function methodsOf<Name extends App>(
  app: Name,
  connection: Connection,
  client: string,
  bound: Targeting = {},
): Methods<Name> {
  const entries = [...OPERATIONS.values()].filter((operation) => operation.app === app).map((operation) => [
    operation.name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()),
    methodFor(operation, connection, client, bound),
  ]);
  return Object.fromEntries(entries);
}

/** Every call through a handle goes to its document or fails, whatever has the focus. */
export type DocumentHandle<Name extends Host> =
  & Methods<Name, unknown>
  & Pick<Methods<"office", unknown>, "batch">
  & { readonly docId: string };

export function handleFor<Name extends Host>(
  host: Name,
  connection: Connection,
  client: string,
  docId: string,
): DocumentHandle<Name> {
  const { batch } = methodsOf("office", connection, client, { doc_id: docId });
  return { ...methodsOf(host, connection, client, { doc_id: docId }), batch, docId } as DocumentHandle<Name>;
}
