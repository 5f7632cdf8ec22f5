import assert from "node:assert/strict";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import * as fc from "fast-check";
import { parseArguments } from "../../src/catalog/arguments.ts";
import { CAPABILITIES } from "../../src/catalog/capabilities.ts";
import { addressOf, boxOf, splitSheet } from "../../src/catalog/excel/address.ts";
import { catalogInfo } from "../../src/catalog/info.ts";
import { OPERATIONS } from "../../src/catalog/mod.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

function sourcesIn(folder: string): { path: string; text: string }[] {
  return [...Deno.readDirSync(join(ROOT, folder))].flatMap(({ name, isDirectory }) => {
    const path = `${folder}/${name}`;
    return isDirectory
      ? sourcesIn(path)
      : /\.tsx?$/.test(name)
      ? { path, text: Deno.readTextFileSync(join(ROOT, path)) }
      : [];
  });
}

Deno.test("imports point one way", () => {
  const allowed: Record<string, RegExp> = {
    "src/protocol": /^src\/protocol\//,
    "src/catalog": /^src\/(catalog|protocol)\//,
    "src/setup": /^src\/(setup|protocol)\//,
    "src/bridge": /^src\/(bridge|setup|catalog|protocol)\//,
    "src/client": /^src\/(client|setup|catalog|protocol)\//,
    "src/selftest": /^src\/(selftest|client|catalog|protocol)\//,
    "src/mcp": /^src\/(mcp|client|catalog|protocol)\//,
    "src/pi": /^src\/(pi|client|setup|protocol)\/|guidance/,
    addin: /^(addin|src\/(catalog|protocol))\//,
    "tests/sim": /^tests\/(sim|support)\//,
  };
  for (const [folder, rule] of Object.entries(allowed)) {
    const imports = sourcesIn(folder).flatMap(({ path, text }) =>
      [...text.matchAll(/(?:from |import ?\(?)"(\.[^"]+)"/g)].map((
        [, target],
      ) => [path, relative(".", join(dirname(path), target))])
    );
    assert.ok(imports.length > 0, folder);
    assert.deepEqual(imports.filter(([, target]) => !rule.test(target)), []);
  }
});

Deno.test("executors leave round trips to the runtime", () => {
  const syncing = sourcesIn("addin/ops").filter(({ text }) => text.includes(".sync(")).map(({ path }) =>
    path
  );
  // The adapter reads the workbook's name and registers an event at start-up, outside any call.
  assert.deepEqual(syncing, ["addin/ops/excel/mod.ts"]);
});

Deno.test("each capability gates an operation or, if probe-only, is asked for", () => {
  const gates = [...OPERATIONS.values()].flatMap((
    { needs = [], argumentNeeds = {} },
  ) => [...needs, ...Object.values(argumentNeeds)]);
  const addin = sourcesIn("addin").map(({ text }) => text).join();
  for (const [name, { probeOnly = false }] of Object.entries(CAPABILITIES)) {
    assert.equal(gates.includes(name), !probeOnly, name);
    if (probeOnly) assert.ok(new RegExp(`(supports\\(|Needs: )"${name}"`).test(addin), name);
  }
});

Deno.test("every example is valid, and every rare argument exists and is optional", () => {
  for (const operation of OPERATIONS.values()) {
    assert.doesNotThrow(() => parseArguments(operation, operation.example, false), operation.id);
    for (const name of operation.rare ?? []) {
      assert.ok(operation.args.shape[name].safeParse(undefined).success, name);
    }
  }
});

Deno.test("every listed schema is in the portable subset", () => {
  const check = (schema, place: string) => {
    const { type, items, properties = {}, required = [], description: _, enum: __, ...others } = schema;
    assert.deepEqual(others, {}, place);
    assert.ok(
      [type].flat().length > 0 && [type].flat().every((each) => typeof each === "string"),
      `${place} is untyped`,
    );
    assert.equal(items !== undefined, [type].flat().includes("array"), place);
    if (items) check(items, `${place}[]`);
    for (const name of required) assert.ok(name in properties, place);
    for (const [name, each] of Object.entries(properties)) check(each, `${place}.${name}`);
  };
  for (const { id, tool_args } of catalogInfo().ops) check(tool_args, id);
});

Deno.test("any sheet name and box survive being written as an address", () => {
  const sheet = fc.string({ unit: fc.constantFrom(..."Aa1 '!-.$é(),RC"), minLength: 1, maxLength: 8 });
  const box = fc.record({
    top: fc.nat(1e6),
    left: fc.nat(16_000),
    rows: fc.integer({ min: 1, max: 999 }),
    columns: fc.integer({ min: 1, max: 99 }),
  });
  fc.assert(
    fc.property(sheet, box, (name, cells) => {
      const address = addressOf(name, cells);
      assert.deepEqual([splitSheet(address).sheet, boxOf(address)], [name, { ...cells }]);
    }),
    { seed: 5, numRuns: 2000 },
  );
});
