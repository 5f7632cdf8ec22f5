import assert from "node:assert/strict";
import { Validator } from "@seriousme/openapi-schema-validator";
import { Ajv2020 } from "ajv/dist/2020.js";
import { OPERATIONS } from "../../src/catalog/mod.ts";
import { withWorkbook } from "../support/office.ts";

Deno.test("the OpenAPI document is valid, and describes real requests and replies", async () => {
  await using book = await withWorkbook({}, { name: "Budget.xlsx" });
  const document = await book.bridge.get("/openapi.json");
  const { valid, errors } = await new Validator().validate(structuredClone(document));
  assert.ok(valid, JSON.stringify(errors));

  const ajv = new Ajv2020({ strict: false }).addSchema(document, "api");
  const fits = (place: string, value: unknown) =>
    ajv.validate(`api#/paths/~1call/post/${place}/content/application~1json/schema`, value);
  const seen = new Set();
  for (const { app, name, id, example } of OPERATIONS.values()) {
    const args = "path" in example || name.startsWith("new_")
      ? { ...example, path: `${book.bridge.folder}/${name}.xlsx` }
      : example;
    assert.ok(fits("requestBody", { app, op: name, args }), `${id}: ${ajv.errorsText()}`);
    const { status, ...reply } = await book.bridge.call(id, args);
    assert.ok(fits(`responses/${status === 200 ? 200 : "4XX"}`, reply), `${id}: ${JSON.stringify(reply)}`);
    seen.add(reply.ok);
  }
  assert.equal(seen.size, 2);
  assert.ok(!fits("requestBody", { app: "excel", op: "get_cell", args: { cel: "A1" } }));
});
