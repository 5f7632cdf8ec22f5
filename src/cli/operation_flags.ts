import { Command, Option } from "commander";
import type { JsonSchema, OperationInfo } from "../protocol/envelope.ts";
import { BridgeError } from "../protocol/errors.ts";
import { quote } from "../protocol/text.ts";
import { portOption, positiveInteger } from "./options.ts";

/** No leading or trailing zeros, and no more digits than Excel keeps, so that nothing typed is lost. */
function isCanonicalNumber(text: string): boolean {
  return /^-?\d+(\.\d+)?$/.test(text) && String(Number(text)) === text &&
    text.replace(/^[-0.]+|\./g, "").length <= 15;
}

function branchesOf(schema: JsonSchema): JsonSchema[] {
  return schema.anyOf ?? [schema.type ?? []].flat().map((type) => ({ ...schema, type }));
}

/** A flag's text as its schema's type. Where text is allowed too, only what is plainly something else is converted. */
function flagValue(flag: string, text: string, schema: JsonSchema): unknown {
  const branches = branchesOf(schema);
  const takes = (type: string): JsonSchema | undefined => branches.find((branch) => branch.type === type);
  if (takes("boolean") && (text === "true" || text === "false")) return text === "true";
  if (takes("string")) {
    const number = isCanonicalNumber(text) ? Number(text) : NaN;
    const numeric = takes("number") ?? (Number.isInteger(number) ? takes("integer") : undefined);
    return numeric && number >= (numeric.minimum ?? -Infinity) ? number : text;
  }
  if ((takes("number") || takes("integer")) && text.trim() !== "" && Number.isFinite(Number(text))) {
    return Number(text);
  }
  try {
    if (takes("array") || takes("object")) return JSON.parse(text);
  } catch {
    // Reported below.
  }
  throw new BridgeError("invalid_argument", `${flag} takes ${placeholderOf(schema)}, not ${quote(text)}.`);
}

function placeholderOf(schema: JsonSchema): string {
  if (schema.enum) return schema.enum.join("|");
  const names: Record<string, string> = {
    string: "text",
    array: "JSON",
    object: "JSON",
    boolean: "true|false",
  };
  const [only, another] = branchesOf(schema);
  return another ? "value" : names[String(only?.type)] ?? "number";
}

function flagOf(name: string): string {
  return `--${name.replaceAll("_", "-")}`;
}

function shellWord(value: unknown): string {
  const text = typeof value === "string" ? value : JSON.stringify(value);
  return /^[\w./:-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

export function exampleCommand({ id, example }: OperationInfo): string {
  const flags = Object.entries(example).map(([name, value]) =>
    value === true ? flagOf(name) : `${flagOf(name)} ${shellWord(value)}`
  );
  return ["office-bridge call", id, ...flags].join(" ");
}

/** The flags that every call takes. */
export function callCommand(name: string): Command {
  return new Command(`office-bridge call ${name}`).exitOverride()
    .option("--args <JSON|@FILE|->", "all the arguments as one object; flags override it")
    .option("--json", "print the data as JSON")
    .option("--timeout-ms <number>", "give up after this long (default: 120000)", positiveInteger)
    .option("--request-id <id>", "makes running the command again safe: one id never runs twice")
    .addOption(portOption());
}

/** An operation's own command. Parsing it fills `args`. */
export function operationCommand(info: OperationInfo, args: Record<string, unknown> = {}): Command {
  const command = callCommand(info.id).description([info.summary, info.details].filter(Boolean).join("\n\n"))
    .addHelpText("after", `\nExample:\n  ${exampleCommand(info)}`);
  for (const [name, schema] of Object.entries(info.args.properties ?? {})) {
    const value = schema.type === "boolean" ? "[true|false]" : `<${placeholderOf(schema)}>`;
    const description = [info.args.required?.includes(name) && "Required.", schema.description].filter(
      Boolean,
    ).join(" ");
    // The argument's own spelling works too.
    for (const flag of new Set([flagOf(name), `--${name}`])) {
      const option = new Option(`${flag} ${value}`, description).helpGroup("Arguments:").hideHelp(
        flag !== flagOf(name),
      );
      command.addOption(option).on(`option:${option.name()}`, (text: string | null) => {
        args[name] = flagValue(flag, text ?? "true", schema);
      });
    }
  }
  return command;
}
