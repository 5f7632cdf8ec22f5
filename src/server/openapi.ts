import { catalogInfo, jsonSchemaOf } from "../catalog/info.ts";
import type { JsonSchema, OperationInfo } from "../protocol/envelope.ts";
import { ERROR_STATUS } from "../protocol/errors.ts";
import { VERSION } from "../protocol/version.ts";
import { callBody } from "./call_routes.ts";

const TEXT = { type: "string" };
const TEXT_OR_NULL = { type: ["string", "null"] };
const OUTCOME = {
  operation: TEXT_OR_NULL,
  resource_id: TEXT_OR_NULL,
  warning: TEXT,
  cached: { const: true },
  snapshot_id: TEXT,
};

const FAILURE: JsonSchema = {
  type: "object",
  required: ["ok", "operation", "resource_id", "error", "error_code", "trace"],
  properties: {
    ok: { const: false },
    ...OUTCOME,
    error: TEXT,
    error_code: { enum: Object.keys(ERROR_STATUS) },
    trace: { type: "array", items: TEXT },
    host_code: TEXT,
    step: { type: "integer" },
  },
};

const SUCCESS: JsonSchema = {
  type: "object",
  required: ["ok", "operation", "resource_id", "message", "data", "stats"],
  properties: {
    ok: { const: true },
    ...OUTCOME,
    message: TEXT,
    data: {},
    result: { description: "Repeats data, unless the request had Prefer: return=minimal." },
    stats: { type: "object", properties: { syncs: { type: "integer" }, duration_ms: { type: "number" } } },
    model: { type: "object", description: "With for_model: the text for a language model." },
  },
};

function reference(name: string): JsonSchema {
  return { $ref: `#/components/schemas/${name}` };
}

function json(schema: JsonSchema): object {
  return { content: { "application/json": { schema } } };
}

function route(operationId: string, summary: string, success: object, more: object = {}): object {
  const failure = { description: "A failure", ...json(reference("Failure")) };
  const responses = { 200: { description: "Success", ...success }, "4XX": failure, "5XX": failure };
  return { operationId, summary, responses, ...more };
}

function schemasOf(
  { id, app, op, summary, args, data, example }: OperationInfo,
  options: JsonSchema,
): [string, JsonSchema][] {
  const request = {
    ...options,
    description: summary,
    required: ["app", "op", ...args.required ? ["args"] : []],
    properties: {
      ...options.properties,
      app: { enum: app === "powerpoint" ? [app, "ppt"] : [app] },
      op: { const: op },
      args,
    },
    examples: [{ app, op, args: example }],
  };
  const reply = {
    allOf: [reference("Success"), { type: "object", properties: { operation: { const: id }, data } }],
  };
  return [[`${id}.request`, request], [`${id}.reply`, reply]];
}

export function openApiDocument(port: number): object {
  const { ops } = catalogInfo();
  const options = jsonSchemaOf(callBody, "input");
  const anyOperation = (part: string): JsonSchema => ({
    oneOf: ops.map(({ id }) => reference(`${id}.${part}`)),
  });
  const anObject = json({ type: "object" });
  return {
    openapi: "3.1.0",
    info: { title: "office-bridge", version: VERSION, license: { name: "MIT", identifier: "MIT" } },
    servers: [{ url: `http://127.0.0.1:${port}` }],
    security: [{ token: [] }],
    paths: {
      "/call": {
        post: route("call", "Run one operation", json(anyOperation("reply")), {
          requestBody: { required: true, ...json(anyOperation("request")) },
        }),
      },
      "/cancel": {
        post: route("cancel", "Cancel the running call that has a request_id", anObject, {
          requestBody: {
            required: true,
            ...json({ type: "object", required: ["request_id"], properties: { request_id: TEXT } }),
          },
        }),
      },
      "/health": {
        get: route("health", "Versions and attached panes", anObject, { security: [{}, { token: [] }] }),
      },
      "/ops": { get: route("listOperations", "The catalog, with JSON Schemas", anObject) },
      "/ops/{id}": {
        get: route("getOperation", "One operation of the catalog", anObject, {
          parameters: [{ name: "id", in: "path", required: true, schema: TEXT }],
        }),
      },
      "/events": {
        get: route("followDocuments", "The attached documents, now and after each change", {
          content: { "application/x-ndjson": {} },
        }),
      },
      "/manifest.xml": {
        get: route("manifest", "The add-in's manifest", { content: { "application/xml": {} } }),
      },
      "/shutdown": { post: route("shutDown", "Finish running calls, then exit", anObject) },
    },
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      schemas: {
        Success: SUCCESS,
        Failure: FAILURE,
        ...Object.fromEntries(ops.flatMap((op) => schemasOf(op, options))),
      },
    },
  };
}
