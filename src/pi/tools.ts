import type { CallRequest, OperationInfo, Success } from "../protocol/envelope.ts";
import { contentOf } from "../protocol/model_content.ts";
import type { Pi } from "./api.ts";

type Listed = Pick<OperationInfo, "id" | "app" | "op" | "summary" | "tool_args" | "read_only">;

export type Caller = (
  request: CallRequest,
  controls: { writes: boolean; signal?: AbortSignal },
) => Promise<Success>;

/** There before any bridge is, so that a model can always ask. */
const LIST_DOCUMENTS: Listed = {
  id: "office.list_documents",
  app: "office",
  op: "list_documents",
  summary: "The Office documents that are open with the add-in.",
  tool_args: { type: "object", properties: {} },
  read_only: true,
};

function toolName({ app, op }: Listed): string {
  return app === "office" ? `office_${op}` : `office_${app}_${op}`;
}

/** The bridge's catalog as Pi's tools. Tools that are not ours are never touched. */
export class Tools {
  catalogVersion?: string;
  readonly #pi: Pi;
  readonly #call: Caller;
  /** Operation ids by tool name. Pi cannot forget a tool, so this only grows. */
  readonly #ours = new Map<string, string>();

  constructor(pi: Pi, call: Caller) {
    this.#pi = pi;
    this.#call = call;
    this.register([LIST_DOCUMENTS]);
  }

  register(operations: Listed[]): void {
    for (const operation of operations) {
      const { id, app, op, summary, tool_args, read_only } = operation;
      this.#ours.set(toolName(operation), id);
      this.#pi.registerTool({
        name: toolName(operation),
        label: id,
        description: summary,
        parameters: tool_args,
        executionMode: read_only ? undefined : "sequential",
        execute: async (_, args, signal) => {
          const request = { app, op, args, client: "pi", for_model: true };
          // Pi shows only an error's message, and the class in front of it is part of ours.
          const { model, resource_id, snapshot_id } = await this.#call(request, {
            writes: !read_only,
            signal,
          })
            .catch((error) => Promise.reject(new Error(String(error))));
          return { content: contentOf(model!), details: { resource_id, snapshot_id } };
        },
      });
    }
  }

  activate(available: string[]): void {
    // `describe` is there to go with `batch`, which runs what it lists.
    const offered = available.filter((id) => id !== "office.describe" || available.includes("office.batch"));
    const wanted = [...this.#ours].filter(([, id]) => id === LIST_DOCUMENTS.id || offered.includes(id));
    const others = this.#pi.getActiveTools().filter((name) => !this.#ours.has(name));
    this.#pi.setActiveTools([...others, ...wanted.map(([name]) => name)]);
  }

  /** Every tool of ours, and whether it is active. */
  list(): [name: string, active: boolean][] {
    const active = this.#pi.getActiveTools();
    return [...this.#ours.keys()].map((name) => [name, active.includes(name)]);
  }
}
