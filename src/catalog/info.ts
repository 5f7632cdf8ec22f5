import * as z from "zod";
import type { CatalogInfo, JsonSchema, OperationInfo } from "../protocol/envelope.ts";
import { argumentSchema } from "./arguments.ts";
import { requirementOf } from "./capabilities.ts";
import { CATALOG_VERSION, type Operation, OPERATIONS } from "./mod.ts";

export function jsonSchemaOf(schema: z.ZodType, io: "input" | "output"): JsonSchema {
  if (schema instanceof z.ZodVoid) return { type: "null" };
  const { $schema: _, ...converted } = z.toJSONSchema(schema, {
    io,
    override: ({ jsonSchema }) => {
      // Zod's own name for a check that it also gives as a pattern.
      if (jsonSchema.format === "starts_with") delete jsonSchema.format;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
    },
  });
  return converted as JsonSchema;
}

/**
 * The subset of JSON Schema that every model provider takes: no `anyOf` or `$ref`, and typed array items.
 * Bounds are dropped to save tokens; the bridge checks them anyway.
 */
function portable(
  { type, anyOf, enum: choices, items, properties, required, description }: JsonSchema,
): JsonSchema {
  return {
    type: type ?? anyOf?.flatMap((branch) => branch.type ?? []),
    ...(choices && { enum: choices }),
    ...(items && { items: portable(items) }),
    ...(properties &&
      {
        properties: Object.fromEntries(
          Object.entries(properties).map(([name, each]) => [name, portable(each)]),
        ),
      }),
    ...(required && { required }),
    ...(description && { description }),
  };
}

function toolArguments(operation: Operation, args: JsonSchema): JsonSchema {
  const hidden = ["doc_id", "expected_target", ...operation.rare ?? []];
  const listed = Object.entries(args.properties ?? {}).filter(([name]) => !hidden.includes(name))
    // The server's instructions explain `document` once, for all tools.
    .map(([name, schema]) => [name, name === "document" ? { type: "string" } : schema]);
  return portable({ ...args, properties: Object.fromEntries(listed) });
}

export function operationInfo(operation: Operation): OperationInfo {
  const { id, app, name, summary, details, effect, deprecated, example, needs = [] } = operation;
  const args = jsonSchemaOf(argumentSchema(operation), "input");
  return {
    id,
    app,
    op: name,
    summary,
    details,
    read_only: effect === "read",
    destructive: effect === "write" || "overwrite" in operation.args.shape,
    needs: needs.map(requirementOf),
    deprecated,
    args,
    tool_args: toolArguments(operation, args),
    data: jsonSchemaOf(operation.data, "output"),
    example,
  };
}

let cached: CatalogInfo | undefined;

export function catalogInfo(): CatalogInfo {
  return cached ??= { catalogVersion: CATALOG_VERSION, ops: [...OPERATIONS.values()].map(operationInfo) };
}
