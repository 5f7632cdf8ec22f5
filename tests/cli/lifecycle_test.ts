import assert from "node:assert/strict";
import { startBridge, TestBridge } from "../support/bridge.ts";
import { attachWorkbook } from "../support/office.ts";

Deno.test("status never starts a bridge, and stop ends one and waits for it", async () => {
  await using bridge = new TestBridge();
  const down = await bridge.cli(["status"]);
  assert.deepEqual([down.code, /No bridge answers/.test(down.stderr), await bridge.answers()], [
    1,
    true,
    false,
  ]);
  await bridge.start();
  assert.match((await bridge.cli(["status"])).stdout, new RegExp(`running on port ${bridge.port}`));

  const mismatch = await bridge.cli(["stop"], { env: { OFFICE_BRIDGE_TOKEN: "another" } });
  assert.deepEqual([mismatch.code, /another token/.test(mismatch.stderr), await bridge.answers()], [
    1,
    true,
    true,
  ]);
  assert.equal((await bridge.cli(["stop"])).code, 0);
  assert.deepEqual([await bridge.answers(), (await bridge.output!).code], [false, 0]);
});

Deno.test("a taken port is EADDRINUSE, with who holds it and how to choose another", async () => {
  await using bridge = await startBridge();
  const second = await bridge.cli([]);
  assert.equal(second.code, 1);
  assert.match(second.stderr, /EADDRINUSE.*A bridge is already running.*--port/);

  await using other = new TestBridge();
  for (
    const [port, message] of [[other.port, /EADDRINUSE.*not held by a bridge/], [
      other.port + 100,
      /EADDRINUSE.*--https-port/,
    ]] as const
  ) {
    await using _foreign = Deno.serve(
      { hostname: "127.0.0.1", port, onListen() {} },
      () => new Response("hello"),
    );
    assert.match((await other.cli(["serve"])).stderr, message);
  }
});

Deno.test("call starts a bridge with the last serve's options, and waits for open panes to come back", async () => {
  await using bridge = await startBridge({ args: ["--read-only"] });
  for (const name of ["a.xlsx", "b.xlsx"]) await attachWorkbook(bridge, {}, { name });
  await bridge.kill("SIGTERM");
  assert.match(
    (await bridge.cli(["call", "excel.get_cell", "--cell", "A1"])).stderr,
    /^AmbiguousTargetError/,
  );
  const write = await bridge.cli([
    "call",
    "excel.set_cell",
    "--cell",
    "A1",
    "--value",
    "1",
    "--document",
    "a.xlsx",
  ]);
  assert.match(write.stderr, /^ForbiddenError: The bridge is read-only/);
});
