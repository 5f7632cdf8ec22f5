import { type HostName, NAMESPACES } from "../profiles.ts";

export interface ApiMember {
  kind: "scalar" | "object" | "method" | "event" | "items";
  /** The API class that the member holds, returns or lists. */
  target?: string;
  /** Such as "ExcelApi 1.13". */
  requirement?: string;
  writable?: boolean;
}

/** One application's API, as the current typings describe it. */
export interface ApiModel {
  classes: Record<string, Record<string, ApiMember>>;
  enums: Record<string, Record<string, string>>;
}

const CLASS = /^ {4}class (\w+)(?:<T>)? extends OfficeExtension\.ClientObject \{$([^]*?)^ {4}\}/gm;
const ENUM = /^ {4}enum (\w+) \{$([^]*?)^ {4}\}/gm;
const MEMBER = /\/\*\*([^]*?)\*\/\s+(?:\/\/.*\s+)?(readonly )?(\w+)([(:].*)/g;
const CLIENT_SIDE_MEMBERS = new Set(["context", "load", "set", "toJSON", "track", "untrack"]);

const models = new Map<HostName, ApiModel>();

export function apiModel(host: HostName): ApiModel {
  let model = models.get(host);
  if (!model) models.set(host, model = parseTypings(NAMESPACES[host]));
  return model;
}

// The typings are generated and evenly laid out, so patterns read them in a fraction of a compiler's time.
function parseTypings(namespace: string): ApiModel {
  const typings = Deno.readTextFileSync(new URL(import.meta.resolve("@types/office-js/index.d.ts")));
  const start = typings.indexOf(`\ndeclare namespace ${namespace} {`);
  const source = typings.slice(start, typings.indexOf("\n}", start));
  const bodies = new Map([...source.matchAll(CLASS)].map(([, name = "", body = ""]) => [name, body]));
  const model: ApiModel = { classes: {}, enums: {} };
  for (const [name, body] of bodies) model.classes[name] = parseMembers(body, bodies);
  for (const [, name = "", body = ""] of source.matchAll(ENUM)) {
    const entries = [...body.matchAll(/^ {8}(\w+) = "(.*)"/gm)].map(([, key, value]) => [key, value]);
    model.enums[name] = Object.fromEntries(entries);
  }
  return model;
}

function parseMembers(body: string, classes: ReadonlyMap<string, unknown>): Record<string, ApiMember> {
  const members: Record<string, ApiMember> = Object.create(null);
  for (const [, comment = "", readonly, name = "", signature = ""] of body.matchAll(MEMBER)) {
    if (CLIENT_SIDE_MEMBERS.has(name)) continue;
    const [, type = "", isArray] = /: (?:\w+\.)?(\w+)(?:<.*>)?(\[\])?;\s*$/.exec(signature) ?? [];
    const target = classes.has(type) && (!isArray || name === "items") ? type : undefined;
    const kind = kindOf(name, signature, target);
    const requirement = /\[Api set: (\w+ \d+\.\d+)/.exec(comment)?.[1];
    members[name] ??= { kind, target, requirement, writable: (kind === "scalar" && !readonly) || undefined };
  }
  return members;
}

function kindOf(name: string, signature: string, target: string | undefined): ApiMember["kind"] {
  if (signature.startsWith("(")) return "method";
  if (signature.includes("EventHandlers<")) return "event";
  if (target === undefined) return "scalar";
  return name === "items" ? "items" : "object";
}
