import assert from "node:assert/strict";
import { startBridge } from "../support/bridge.ts";
import { launchBrowser } from "../support/browser.ts";
import { attachScripted } from "../support/scripted_pane.ts";
import { until } from "../support/wait.ts";

const SECRET = "Secret plan.xlsx";

/** Runs in the page: tries every way that a page has, and gives all that it could read. */
async function attack({ bases, token, key }) {
  const learnt = [];
  const body = JSON.stringify({ app: "excel", op: "set_cell", args: { cell: "A1", value: 1 } });
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  for (const base of bases) {
    for (
      const path of ["/call", "/shutdown", "/mcp", "/agent", "/health", "/ops", "/manifest.xml", "/events"]
    ) {
      for (const init of [{}, { headers }, { method: "POST", body, headers }, { method: "POST", body }]) {
        for (const mode of ["cors", "no-cors"]) {
          const reply = await fetch(base + path, { ...init, mode }).catch(() => {});
          if (reply?.ok) learnt.push(`${base}${path} ${mode}`);
        }
      }
    }
    const socket = new WebSocket(`${base.replace("http", "ws")}/?key=${key}`);
    if (
      await new Promise((done) => [socket.onopen, socket.onclose] = [() => done(true), () => done(false)])
    ) {
      learnt.push(`${base} socket`);
    }
  }
  return learnt;
}

Deno.test("a page of another origin, or of a name that points at loopback, gets nothing even with the secrets", async () => {
  await using bridge = await startBridge();
  const pane = await attachScripted(bridge, SECRET);
  const site = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    () => new Response("<title>Elsewhere</title>", { headers: { "content-type": "text/html" } }),
  );
  bridge.defer(() => site.shutdown());
  const page = await (await launchBrowser(bridge, "rebound.test")).newPage();
  const secrets = { token: bridge.token, key: bridge.paneKey };

  await page.goto(`http://localhost:${site.addr.port}/`);
  const bases = [bridge.url, `https://localhost:${bridge.port + 100}`];
  assert.deepEqual(await page.evaluate(attack, { bases, ...secrets }), []);

  const rebound = `http://rebound.test:${bridge.port}`;
  assert.equal((await page.goto(`${rebound}/health`))!.status(), 403);
  assert.deepEqual(await page.evaluate(attack, { bases: [rebound], ...secrets }), []);
  assert.deepEqual([pane.calls, await bridge.paneCount()], [[], 1]);

  // The same attempts do get through from the bridge's own origin.
  await page.goto(`${bridge.url}/health`);
  const ownPage = await page.evaluate(attack, { bases: [bridge.url], ...secrets, token: "wrong" });
  assert.deepEqual(
    new Set(ownPage.map((each) => each.slice(bridge.url.length))),
    new Set([
      "/health cors",
      "/health no-cors",
      " socket",
    ]),
  );
});

Deno.test("the pane key alone opens no route, and reaches no other document", async () => {
  await using bridge = await startBridge();
  const victim = await attachScripted(bridge, SECRET, { interactive: true });
  victim.answer = undefined;
  const writing = bridge.call("excel.set_cell", { cell: "A1", value: 1 });
  const { id } = await victim.next("tool_call");
  victim.send({ type: "checkpoint", id, snapshot: ["Secret content"], summary: "Secret summary" });
  await victim.next("checkpoint_stored");

  const stranger = await attachScripted(bridge, "Mine.xlsx", { interactive: true });
  await stranger.tell({ type: "tool_result", id, ok: false, error: "Forged", unchanged: true });
  victim.reply({ id });
  const { ok, snapshot_id: snapshotId } = await writing;
  assert.ok(ok);
  await victim.tell({ type: "set_mode", mode: "read_only" });
  await stranger.tell({ type: "set_mode", mode: "auto", document: SECRET });
  stranger.send({ type: "get_change", snapshotId });
  stranger.send({ type: "undo", snapshotId, force: true });
  stranger.send({
    type: "tool_call",
    id: "a",
    tool: "excel.get_cell",
    args: { document: SECRET, cell: "A1" },
  });
  await until(() =>
    ["change", "undo_result", "error"].every((type) => stranger.frames.some((f) => f.type === type))
  );
  assert.doesNotMatch(JSON.stringify(stranger.frames), /Secret/);
  assert.equal(victim.calls.length, 1);
  await bridge.fails("forbidden", "excel.set_cell", { document: SECRET, cell: "A1", value: 2 });

  const headers = { authorization: `Bearer ${bridge.paneKey}` };
  for (
    const route of [
      "POST /call",
      "POST /cancel",
      "POST /shutdown",
      "POST /mcp",
      "POST /agent",
      "GET /agent",
      "GET /ops",
      "GET /openapi.json",
      "GET /manifest.xml",
      "GET /events",
    ]
  ) {
    const [method, path] = route.split(" ");
    const reply = await bridge.fetch(`${path}?key=${bridge.paneKey}`, { method, headers });
    assert.equal((await reply.json()).error_code, "unauthorized", route);
  }
  const health = await (await bridge.fetch(`/health?key=${bridge.paneKey}`, { headers })).text();
  assert.doesNotMatch(health, /Secret|book[0-9a-f]{16}/);
});
