import type { Context } from "hono";
import * as z from "zod";
import type { Bridge } from "../bridge/bridge.ts";
import { parse } from "../catalog/arguments.ts";
import type { AgentEvent } from "../protocol/agents.ts";
import { readBody } from "./call_routes.ts";
import { jsonLines } from "./streamed_replies.ts";

const short = z.string().max(300);
const key = short;

const agentEvent: z.ZodType<AgentEvent> = z.discriminatedUnion("type", [
  z.object({ type: z.literal("model"), model: short.optional() }),
  z.object({ type: z.literal("started"), key }),
  z.object({ type: z.literal("delta"), key, text: z.string() }),
  z.object({
    type: z.literal("tool"),
    key,
    callId: z.string(),
    tool: z.string(),
    status: z.enum(["start", "end", "error"]),
    summary: z.string().optional(),
  }),
  z.object({
    type: z.literal("final"),
    key,
    text: z.string(),
    outcome: z.enum(["done", "stopped", "failed"]),
    error: z.string().optional(),
  }),
]);

/** An agent is attached for as long as it reads this reply. */
export function attachAgent({ chat }: Bridge, c: Context): Response {
  const agent = parse(z.object({ id: short, label: short }), c.req.query(), "The agent");
  return jsonLines((send, gone) => gone.finally(chat.attach(agent, (order) => send(JSON.stringify(order)))));
}

export async function reportFromAgent({ chat }: Bridge, c: Context): Promise<Response> {
  const { id, events } = await readBody(c, z.object({ id: short, events: z.array(agentEvent) }));
  for (const event of events) chat.report(id, event);
  return c.json({ ok: true });
}
