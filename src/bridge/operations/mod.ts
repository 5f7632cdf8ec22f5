import type { Catalog } from "../../catalog/mod.ts";
import type { App } from "../../protocol/hosts.ts";
import type { Call } from "../call.ts";
import { batchHandler } from "./batch.ts";
import { describe } from "./describe.ts";
import { excelHandlers } from "./excel/mod.ts";
import { type Handlers, relay } from "./handler.ts";
import { powerpointHandlers } from "./powerpoint/mod.ts";
import { wordHandlers } from "./word/mod.ts";

const handlers: { [Name in App]: Handlers<Catalog[Name]> } = {
  office: {
    list_documents: (_, call) => call.bridge.documents.summaries(),
    describe,
    batch: batchHandler(perform),
  },
  excel: excelHandlers,
  word: wordHandlers,
  powerpoint: powerpointHandlers,
};

type AnyHandler = (args: Record<string, unknown>, call: Call) => unknown;

/** Runs the call's operation with arguments that are already validated. */
export function perform(args: Record<string, unknown>, call: Call): unknown {
  const { app, name } = call.operation!;
  const handler = (handlers[app] as Record<string, unknown>)[name] as AnyHandler | undefined;
  return (handler ?? relay)(args, call);
}
