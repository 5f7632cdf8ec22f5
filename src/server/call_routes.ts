import type { Context, MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import * as z from "zod";
import type { Bridge } from "../bridge/bridge.ts";
import type { Reply } from "../bridge/reply.ts";
import { parse } from "../catalog/arguments.ts";
import { NDJSON, type Progress } from "../protocol/envelope.ts";
import { BridgeError, messageOf } from "../protocol/errors.ts";
import { HOSTS } from "../protocol/hosts.ts";
import { excessIn } from "../protocol/json_shape.ts";
import { LIMITS, MEGABYTE } from "../protocol/limits.ts";
import { answered, onHangUp } from "./hang_ups.ts";
import { jsonLines, largeReply } from "./streamed_replies.ts";

const requestId = z.string().min(1).max(200);

export const callBody = z.strictObject({
  app: z.string().max(100).describe("excel, word, powerpoint (or ppt) or office."),
  op: z.string().max(100),
  args: z.looseObject({}).nullish().transform((args) => args ?? undefined),
  timeout_ms: z.int().min(1).max(LIMITS.longestTimeoutMs).optional().describe("Default 120,000."),
  request_id: requestId.optional().describe("The same id never runs twice."),
  client: z.string().min(1).max(100).optional().describe("Who is calling, for the history and the log."),
  for_model: z.boolean().optional().describe(
    "Use the defaults for language models, and add the text for them.",
  ),
  asker: z.object({ host: z.enum(HOSTS), doc_id: z.string(), pane_id: z.string() }).optional()
    .describe("The window that a prompt came from, which stands in for the focus."),
});

const compiledBody = z.compile(callBody);

const countBody = bodyLimit({
  maxSize: LIMITS.messageBytes,
  onError() {
    const limit = `${LIMITS.messageBytes / MEGABYTE} MB`;
    throw new BridgeError("too_large", `The request is over ${limit}, so nothing ran. Send it in parts.`);
  },
});

/** Counting turns the body into a stream, which is slow, so a body that declares a small length is spared it. */
export const limitBody: MiddlewareHandler = (c, next) => {
  const declared = c.req.header("transfer-encoding") ? NaN : Number(c.req.header("content-length"));
  return declared <= LIMITS.messageBytes ? next() : countBody(c, next);
};

/** Refuses a body that would be too costly to parse. */
export function modest(body: string): string {
  const excess = excessIn(body);
  if (excess) throw new BridgeError("too_large", `The request ${excess}, so nothing ran. Send it in parts.`);
  return body;
}

export async function readBody<Schema extends z.ZodType>(
  c: Context,
  schema: Schema,
): Promise<z.output<Schema>> {
  if (!/^application\/json\s*(;|$)/i.test(c.req.header("content-type") ?? "")) {
    throw new BridgeError("protocol", "The Content-Type must be application/json. Nothing ran.");
  }
  const text = modest(await c.req.raw.text());
  let body: unknown;
  try {
    body = JSON.parse(text);
  } catch (error) {
    const position = /position \d+/.exec(messageOf(error))?.[0];
    throw new BridgeError(
      "protocol",
      `The body is not valid JSON${position ? ` at ${position}` : ""}. Nothing ran.`,
    );
  }
  return parse(schema, body, "The request");
}

export function respond(reply: Reply, minimal = false): Response {
  const headers: Record<string, string> = { "content-type": "application/json" };
  if (reply.status === 401) headers["www-authenticate"] = "Bearer";
  if (reply.size > MEGABYTE / 4) return largeReply(reply.parts(minimal), reply.status, headers);
  return new Response(reply.json(minimal), { status: reply.status, headers });
}

export async function handleCall(bridge: Bridge, c: Context): Promise<Response> {
  const request = await readBody(c, compiledBody);
  const minimal = c.req.header("prefer")?.includes("return=minimal") ?? false;
  // A caller with a request_id may come back for the reply, so only other callers cancel by hanging up.
  const { raw } = c.req;
  const onStart = request.request_id === undefined
    ? (cancel: () => void) => onHangUp(raw, cancel)
    : undefined;
  if (c.req.header("accept") === NDJSON) {
    return jsonLines(async (send) => {
      const onProgress = (progress: Progress): void => send(JSON.stringify({ progress }));
      const reply = await bridge.call(request, { onStart, onProgress });
      answered(raw);
      send(reply.json(minimal));
    });
  }
  const reply = await bridge.call(request, { onStart });
  answered(raw);
  return respond(reply, minimal);
}

export async function handleCancel(bridge: Bridge, c: Context): Promise<Response> {
  const { request_id } = await readBody(c, z.strictObject({ request_id: requestId }));
  return c.json({ ok: true, cancelled: bridge.cancel(request_id) });
}
