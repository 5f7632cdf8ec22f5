// deno-lint-ignore-file no-explicit-any
type Roll = (bound: number) => number;

/** The pieces of the little languages that arguments are written in: addresses, formulas, patterns, Markdown, CSV. */
const PIECES = [
  ..."!:$'\"[](){}<>&^*+?|\\/.,;#=-_%@`~ \n\r\t\v\0",
  ...[
    "A1",
    "XFD",
    "XFE1",
    "1048577",
    "R1C1",
    "Sheet1",
    "SUM(",
    "(a+)+",
    "{99999}",
    "(?<",
    "\\1",
    "[^",
    "]]>",
  ],
  ...[
    "**",
    "```",
    "| a |\n|-|\n",
    "![a](b)",
    "[a](javascript:b)",
    "1. ",
    "> ",
    "<w:p>",
    "&#0;",
    "2031-02-30",
  ],
  ...["__proto__", "constructor", "é", "İ", "😀", "\ud83d", "\u202e", "\ufffe", "0", "-1", "1e999"],
];

const NUMBERS = [0, -1, 1, 2, 3, 0.5, -0.001, 7, 64, 256, 16_385, 1_048_577, 2 ** 31, 2 ** 53 - 1, 1e308];

function pick<Item>(roll: Roll, items: readonly Item[]): Item {
  return items[roll(items.length)];
}

export function oddText(roll: Roll, base = ""): string {
  const pieces = Array.from({ length: roll(5) }, () => pick(roll, PIECES)).join("");
  const at = roll(base.length + 1);
  const added = roll(12) === 0 ? pieces.repeat(1000) : pieces;
  return [base.slice(0, at) + added + base.slice(at), base.slice(0, at) + added, added][roll(3)];
}

/** A value that mostly has the type a JSON Schema asks for, so that it gets past validation. */
function oddValue(roll: Roll, schema: any = {}, depth = 0): unknown {
  if (schema.anyOf) return oddValue(roll, pick(roll, schema.anyOf), depth);
  if (schema.enum) return pick(roll, schema.enum);
  const types = ["string", "number", "boolean", "null", ...depth < 3 ? ["array", "object"] : []];
  switch (pick(roll, schema.type && roll(15) > 0 ? [schema.type].flat() : types)) {
    case "string":
      return oddText(roll);
    case "number":
    case "integer":
      return pick(roll, NUMBERS);
    case "boolean":
      return roll(2) === 0;
    case "array":
      return Array.from({ length: roll(4) }, () => oddValue(roll, schema.items, depth + 1));
    case "object":
      return Object.fromEntries(
        Object.entries(schema.properties ?? { [oddText(roll)]: {} })
          .filter(([name]) => schema.required?.includes(name) || roll(4) === 0)
          .map(([name, each]) => [name, oddValue(roll, each, depth + 1)]),
      );
    default:
      return null;
  }
}

/** `value` with one part changed, added or taken out. */
export function mutated(roll: Roll, value: any, schema: any = {}): any {
  if (typeof value === "string" && !schema.enum && roll(4) > 0) return oddText(roll, value);
  if (typeof value !== "object" || value === null || roll(20) === 0) return oddValue(roll, schema);
  const copy = structuredClone(value);
  const names = [...Object.keys(value), ...roll(2) ? Object.keys(schema.properties ?? {}) : []];
  const name = pick(roll, names) ?? 0;
  copy[name] = roll(10) === 0
    ? undefined
    : mutated(roll, value[name], schema.properties?.[name] ?? schema.items);
  return copy;
}
