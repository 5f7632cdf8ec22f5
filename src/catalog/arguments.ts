import * as z from "zod";
import { BridgeError } from "../protocol/errors.ts";
import { didYouMean, listSome, quote } from "../protocol/text.ts";
import type { Operation } from "./mod.ts";
import { readTargeting, type Targeting, writeTargeting } from "./targeting.ts";

/** Zod otherwise collects every fault, which for a million wrong cells takes gigabytes. */
const FIRST_FAULT: z.core.ParseContextInternal<z.core.$ZodIssue> = { reportInput: true, abortEarly: true };
const MOST_CHARACTERS_CHECKED_WHOLE = 20_000;

/** Everything a caller may pass: the operation's own arguments and those that choose the document. */
export function argumentSchema(operation: Operation): z.ZodObject {
  const targeting = operation.effect === "read" ? readTargeting : writeTargeting;
  return z.strictObject({ ...operation.args.shape, ...(!operation.untargeted && targeting) });
}

const compiled = new Map<Operation, z.ZodObject>();

/** Compiling is slow, so it waits for an operation's first call. */
function compiledSchema(operation: Operation): z.ZodObject {
  let schema = compiled.get(operation);
  if (!schema) compiled.set(operation, schema = z.compile(argumentSchema(operation)));
  return schema;
}

function keysAt(schema: z.core.$ZodType | undefined, path: readonly PropertyKey[]): string[] {
  if (schema instanceof z.ZodOptional) return keysAt(schema.unwrap(), path);
  if (schema instanceof z.ZodArray) return keysAt(schema.element, path.slice(1));
  if (!(schema instanceof z.ZodObject)) return [];
  return path.length === 0 ? Object.keys(schema.shape) : keysAt(schema.shape[String(path[0])], path.slice(1));
}

function explain(issue: z.core.$ZodIssue, schema: z.ZodType): string {
  const place = z.core.toDotPath(issue.path);
  if (issue.code === "unrecognized_keys") {
    const key = issue.keys[0]!;
    const known = keysAt(schema, issue.path);
    const hint = didYouMean(key, known) || " There are none to give.";
    return `${quote(place ? `${place}.${key}` : key)} is not an argument.${hint}`;
  }
  if (issue.input === undefined && issue.code !== "custom") return `${place} is required.`;
  if (issue.code === "invalid_union") {
    const types = issue.errors.flat().map((branch) =>
      "expected" in branch ? branch.expected : branch.message
    );
    return `${place}: expected ${listSome(types)}.`;
  }
  return `${place || "The body"}: ${issue.message.replace(/^Invalid (input|string): /, "")}.`;
}

/** Validates `input`, or throws `invalid_argument` with each fault named. */
export function parse<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  subject: string,
): z.output<Schema> {
  const result = schema.safeParse(input, FIRST_FAULT);
  if (result.success) return result.data;
  const isSmall = JSON.stringify(input).length < MOST_CHARACTERS_CHECKED_WHOLE;
  const { issues } = isSmall ? schema.safeParse(input, { reportInput: true }).error! : result.error;
  // A misspelt name also shows up as a missing one, so it goes first.
  const misspelt = issues.filter(({ code }) => code === "unrecognized_keys");
  const faults = (misspelt.length > 0 ? misspelt : issues).slice(0, 3).map((issue) => explain(issue, schema));
  throw new BridgeError("invalid_argument", `${subject}: ${faults.join(" ")}`);
}

export interface ParsedArguments {
  args: Record<string, unknown>;
  targeting: Targeting;
}

export function parseArguments(operation: Operation, input: object, forModel: boolean): ParsedArguments {
  const given = forModel ? { ...operation.modelDefaults, ...input } : input;
  const { document, doc_id, expected_target, ...args } = parse(
    compiledSchema(operation),
    given,
    operation.id,
  );
  return { args, targeting: { document, doc_id, expected_target } as Targeting };
}
