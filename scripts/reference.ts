// Writes docs/operations.md from the catalog. With --check it only fails if the page is out of date.
import { join } from "node:path";
import { catalogInfo } from "../src/catalog/info.ts";
import { writeTargeting } from "../src/catalog/targeting.ts";
import { exampleCommand } from "../src/cli/operation_flags.ts";
import type { JsonSchema, OperationInfo } from "../src/protocol/envelope.ts";
import { ROOT } from "./bundle.ts";

const PAGE = join(ROOT, "docs/operations.md");

function typeOf(schema: JsonSchema): string {
  const { type, anyOf, enum: choices, items, properties, required = [], additionalProperties } = schema;
  if (choices) return choices.map((choice) => JSON.stringify(choice)).join(" | ");
  if ("const" in schema) return JSON.stringify(schema.const);
  if (anyOf) return anyOf.map(typeOf).join(" | ");
  if (items) {
    return items.properties || !typeOf(items).includes("|") || items.items
      ? `${typeOf(items)}[]`
      : `(${typeOf(items)})[]`;
  }
  if (properties) {
    const fields = Object.entries(properties).map(([name, each]) =>
      `${name}${required.includes(name) ? "" : "?"}: ${typeOf(each)}`
    );
    return `{ ${fields.join(", ")} }`;
  }
  if (type === "object") return `{ [key]: ${typeOf((additionalProperties ?? {}) as JsonSchema)} }`;
  return [type ?? "unknown"].flat().join(" | ");
}

function section(alike: OperationInfo[]): string {
  const [info] = alike as [OperationInfo];
  const { summary, details, needs, read_only, args, data } = info;
  const rows = Object.entries(args.properties ?? {}).filter(([name]) => !(name in writeTargeting)).map(
    ([name, schema]) => {
      const notes = [args.required?.includes(name) && "Required.", schema.description].filter(Boolean).join(
        " ",
      );
      return `| \`${name}\` | \`${typeOf(schema).replaceAll("|", "\\|")}\` | ${notes} |`;
    },
  );
  return [
    `## ${alike.map(({ id }) => id).join(", ")}`,
    [summary, details].filter(Boolean).join(" "),
    [read_only && "Read-only.", needs.length > 0 && `Needs ${needs.join(" and ")}.`].filter(Boolean).join(
      " ",
    ),
    rows.length > 0 && ["| Argument | Type | Notes |", "| --- | --- | --- |", ...rows].join("\n"),
    data.type === "null" ? "Returns nothing." : `Returns \`${typeOf(data)}\`.`,
    `\`\`\`sh\n${exampleCommand(info)}\n\`\`\``,
  ].filter(Boolean).join("\n\n");
}

const groups = Map.groupBy(catalogInfo().ops, ({ summary }) => summary);
const page = [
  "<!-- Generated from src/catalog by `deno task docs`. -->",
  "# Operations",
  "Operations on a document also take `document`, and writes take `expected_target`: see " +
  "[Choosing the document](documents.md). Rows, columns and sheets count from 1. " +
  "[Excel values](excel.md) has the rules for what is read and written.",
  ...[...groups.values()].map(section),
].join("\n\n") + "\n";

if (!Deno.args.includes("--check")) await Deno.writeTextFile(PAGE, page);
else if (await Deno.readTextFile(PAGE) !== page) {
  console.error("docs/operations.md is out of date. Run: deno task docs");
  Deno.exit(1);
}
