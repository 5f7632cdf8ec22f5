import assert from "node:assert/strict";
import { X509Certificate } from "node:crypto";
import { request } from "node:http";
import { join } from "node:path";
import "reflect-metadata";
import * as x509 from "@peculiar/x509";
import { DOMParser } from "@xmldom/xmldom";
import { BUNDLE, startBridge, TestBridge } from "../support/bridge.ts";
import { attachScripted } from "../support/scripted_pane.ts";
import { pause, until } from "../support/wait.ts";

const UPGRADE = {
  connection: "Upgrade",
  upgrade: "websocket",
  "sec-websocket-version": "13",
  "sec-websocket-key": "dGhlIHNhbXBsZSBub25jZQ==",
};

/** `fetch` will not set Host or upgrade headers. */
function statusOf(
  bridge: TestBridge,
  method: string,
  path: string,
  headers: Record<string, string>,
): Promise<number> {
  return new Promise((resolve, reject) => {
    request({ host: "127.0.0.1", port: bridge.port, method, path, headers, agent: false })
      .on("response", (reply) => reply.resume().on("end", () => resolve(reply.statusCode!)))
      .on("upgrade", (_, socket) => socket.destroy().on("close", () => resolve(101)))
      .on("error", reject).end();
  });
}

Deno.test("a call's envelope has the documented shape", async () => {
  await using bridge = await startBridge();
  const pane = await attachScripted(bridge, "a.xlsx");
  pane.answer = () => ({ details: 100, syncs: 1 });
  const { stats, resource_id, ...rest } = await bridge.call("excel.get_cell", { sheet: 1, cell: "A1" });
  assert.deepEqual(rest, {
    status: 200,
    ok: true,
    operation: "excel.get_cell",
    message: "ok",
    data: 100,
    result: 100,
  });
  assert.match(resource_id, /^excel:book:book[0-9a-f]{16}$/);
  assert.equal(stats.syncs, 1);
  assert.deepEqual(pane.calls[0].args, { sheet: 1, cell: "A1" });

  const body = JSON.stringify({ app: "excel", op: "get_cell", args: { cell: "A1" } });
  const minimal = await bridge.fetch("/call", {
    method: "POST",
    body,
    headers: { prefer: "return=minimal" },
  });
  assert.deepEqual(Object.keys(await minimal.json()).filter((key) => /data|result/.test(key)), ["data"]);

  const { error, ...failure } = await bridge.call("ppt.get_capabilities");
  assert.match(error, /^TargetNotFoundError: No PowerPoint presentation is attached/);
  assert.deepEqual(failure, {
    status: 404,
    ok: false,
    operation: "powerpoint.get_capabilities",
    resource_id: null,
    error_code: "target_not_found",
    trace: [error],
  });
});

Deno.test("each bad request gets its own error, and the bridge goes on serving", async () => {
  await using bridge = await startBridge();
  const pane = await attachScripted(bridge, "a.xlsx");
  const call = (args: object, more = {}) => JSON.stringify({ app: "excel", op: "get_cell", args, ...more });
  const cases: [RequestInit, number, string, RegExp][] = [
    [{ body: '{"app":' }, 400, "protocol", /not valid JSON/],
    [
      { body: call({ cell: "A1" }), headers: { "content-type": "text/plain" } },
      400,
      "protocol",
      /Content-Type/,
    ],
    [{ body: "[]" }, 400, "invalid_argument", /expected object/],
    [{ body: "null" }, 400, "invalid_argument", /expected object/],
    [{ body: call({}, { op: "get_cel" }) }, 400, "invalid_argument", /Did you mean "excel.get_cell"/],
    [{ body: call({}, { op: "constructor" }) }, 400, "invalid_argument", /no operation/],
    [{ body: call({ cel: "A1" }) }, 400, "invalid_argument", /"cel" is not an argument. Did you mean "cell"/],
    [{ body: call({}) }, 400, "invalid_argument", /cell is required/],
    [{ body: call({ cell: "A1", sheet: true }) }, 400, "invalid_argument", /sheet: expected string, number/],
    [{ body: call({ cell: "A1" }, { timeout: 5 }) }, 400, "invalid_argument", /Did you mean "timeout_ms"/],
    [{ body: call({ cell: "A1" }), headers: { authorization: "" } }, 401, "unauthorized", /token/],
    [{ body: call({ cell: "A1" }), headers: { authorization: "Basic abc" } }, 401, "unauthorized", /token/],
    [
      { body: call({ cell: "A1" }), headers: { authorization: `Bearer ${bridge.paneKey}` } },
      401,
      "unauthorized",
      /token/,
    ],
  ];
  for (const [init, status, code, message] of cases) {
    const reply = await bridge.fetch("/call", { method: "POST", ...init });
    const { error, error_code } = await reply.json();
    assert.deepEqual([reply.status, error_code], [status, code], error);
    assert.match(error, message);
  }
  assert.equal(pane.calls.length, 0);
  assert.equal(await bridge.data("excel.get_cell", { cell: "A1" }), "a.xlsx");
});

Deno.test("an oversized body is refused before the rest of it is sent", async () => {
  await using bridge = await startBridge();
  const megabyte = new Uint8Array(1 << 20).fill(32);
  for (const framing of ["content-length: 1000000000", "transfer-encoding: chunked"]) {
    using socket = await Deno.connect({ hostname: "127.0.0.1", port: bridge.port });
    const writer = socket.writable.getWriter();
    const send = (text: string) => writer.write(new TextEncoder().encode(text));
    await send(`POST /call HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer ${bridge.token}\r\n`);
    await send(`content-type: application/json\r\n${framing}\r\n\r\n`);
    if (framing.includes("chunked")) {
      for (let sent = 0; sent < 32; sent++) {
        await send("100000\r\n").then(() => writer.write(megabyte)).then(() => send("\r\n"));
      }
      await send("1\r\n \r\n");
    }
    const reply = new Uint8Array(2000);
    await socket.read(reply);
    assert.match(new TextDecoder().decode(reply), /^HTTP\/1.1 413/);
  }
  assert.deepEqual(await bridge.data("office.list_documents"), []);
});

Deno.test("a foreign Host or Origin is refused on every route, and a missing token or key on the guarded ones", async () => {
  await using bridge = await startBridge({
    env: { PI_OFFICE_BRIDGE_ALLOWED_ORIGINS: "https://app.example" },
  });
  const authorization = `Bearer ${bridge.token}`;
  const guarded = ["POST /call", "POST /cancel", "POST /shutdown", "POST /mcp", "GET /ops", "GET /events"]
    .concat("GET /openapi.json", "GET /manifest.xml", "GET /ops/excel.get_cell");
  for (const route of [...guarded, "GET /health", "GET /taskpane.html", "GET /nothing"]) {
    const [method, path] = route.split(" ");
    for (
      const foreign of [{ host: "rebound.example" }, { host: "localhost.example" }, {
        origin: "https://other.example",
      }]
    ) {
      assert.equal(await statusOf(bridge, method, path, { authorization, ...foreign }), 403, route);
    }
    if (guarded.includes(route)) assert.equal(await statusOf(bridge, method, path, {}), 401, route);
  }
  const socket = `/?key=${bridge.paneKey}`;
  assert.equal(await statusOf(bridge, "GET", socket, { ...UPGRADE, host: "rebound.example" }), 403);
  assert.equal(await statusOf(bridge, "GET", socket, { ...UPGRADE, origin: "http://localhost:1" }), 403);
  assert.equal(await statusOf(bridge, "GET", socket, { ...UPGRADE, origin: "null" }), 403);
  assert.equal(await statusOf(bridge, "GET", "/", UPGRADE), 401);
  assert.equal(await statusOf(bridge, "GET", `/?key=${bridge.token}`, UPGRADE), 401);
  assert.equal(await statusOf(bridge, "GET", socket, { ...UPGRADE, origin: "https://app.example" }), 101);

  const preflight = await fetch(`${bridge.url}/call`, {
    method: "OPTIONS",
    headers: { origin: "https://app.example", "access-control-request-method": "POST" },
  });
  assert.equal(preflight.headers.get("access-control-allow-origin"), "https://app.example");
  const refused = await fetch(`${bridge.url}/ops`, { headers: { origin: "https://app.example" } });
  assert.equal((await refused.json()).error_code, "unauthorized");
  assert.equal(refused.headers.get("access-control-allow-origin"), "https://app.example");
});

Deno.test("without the token nothing tells of a document, the token or the pane key", async () => {
  await using bridge = await startBridge();
  await attachScripted(bridge, "Salaries.xlsx", { ops: ["excel.get_cell"], catalogVersion: "v" });
  for (const path of ["/health", "/", "/taskpane.html", "/taskpane.js", "/manifest.xml", "/events"]) {
    const text = await (await fetch(bridge.url + path)).text();
    for (const secret of ["Salaries", bridge.token, bridge.paneKey]) assert.ok(!text.includes(secret), path);
  }
  const open = { host: "excel", ops: ["excel.get_cell"], catalogVersion: "v", opsIgnoredCount: 0 };
  const health = await (await fetch(`${bridge.url}/health`)).json();
  assert.deepEqual(health.panes, [open]);
  assert.deepEqual([health.service, health.protocolVersion, health.httpsPort], [
    "pi-office-bridge",
    2,
    bridge.port + 100,
  ]);
  const [{ document, ...trusted }] = (await bridge.get("/health")).panes;
  assert.deepEqual([document.name, trusted], ["Salaries.xlsx", { ...open, focused: false, windows: 1 }]);
});

Deno.test("the home is owner-only, and a token from the environment is never written there", async () => {
  await using bridge = await startBridge({ env: { OFFICE_BRIDGE_TOKEN: "token-from-the-environment" } });
  await bridge.data("office.list_documents");
  await bridge.cli(["stop"]);
  const walk = (
    path: string,
  ): string[] => [
    path,
    ...Deno.statSync(path).isDirectory
      ? [...Deno.readDirSync(path)].flatMap(({ name }) => walk(join(path, name)))
      : [],
  ];
  const paths = walk(bridge.home);
  assert.ok(paths.length > 6);
  for (const path of paths) {
    const { mode, isFile } = Deno.statSync(path);
    assert.equal(mode! & 0o077, 0, path);
    if (isFile) assert.ok(!Deno.readTextFileSync(path).includes("token-from"), path);
  }
});

Deno.test("the certificate meets Apple's rules, and no key on disk can sign for another name", async () => {
  await using bridge = await startBridge();
  const folder = join(bridge.home, "certificates");
  const read = (name: string) => Deno.readTextFileSync(join(folder, name));
  const leaf = new X509Certificate(read("localhost.crt"));
  assert.ok(Date.parse(leaf.validTo) - Date.parse(leaf.validFrom) <= 825 * 86_400_000);
  assert.match(leaf.subjectAltName!, /DNS:localhost, IP Address:127\.0\.0\.1/);
  const { usages } = new x509.X509Certificate(read("localhost.crt")).getExtension(
    x509.ExtendedKeyUsageExtension,
  )!;
  assert.deepEqual([...usages], [x509.ExtendedKeyUsage.serverAuth]);
  assert.equal(leaf.publicKey.asymmetricKeyDetails!.modulusLength, 2048);
  assert.equal(leaf.ca, false);
  const keys = [...Deno.readDirSync(folder)].filter(({ name }) => read(name).includes("PRIVATE KEY"));
  assert.deepEqual(keys.map(({ name }) => name), ["localhost.key"]);

  using client = Deno.createHttpClient({ caCerts: [read("authority.crt")] });
  for (const host of ["localhost", "127.0.0.1"]) {
    assert.equal(
      (await (await fetch(`https://${host}:${bridge.port + 100}/health`, { client })).json()).ok,
      true,
    );
  }
  const [token, certificate] = [bridge.token, read("localhost.crt")];
  await bridge.restart();
  assert.deepEqual([bridge.token, read("localhost.crt")], [token, certificate]);
});

Deno.test("the manifest names three hosts, its own Id, and only URLs that are served", async () => {
  await using bridge = await startBridge();
  await using other = await startBridge();
  const manifestOf = async (each: TestBridge) => await (await each.fetch("/manifest.xml")).text();
  const xml = await manifestOf(bridge);
  const root = new DOMParser().parseFromString(xml, "text/xml").documentElement!;
  assert.deepEqual(
    [...root.childNodes].filter(({ nodeType }) => nodeType === 1).map(({ nodeName }) => nodeName),
    [
      "Id",
      "Version",
      "ProviderName",
      "DefaultLocale",
      "DisplayName",
      "Description",
      "IconUrl",
      "HighResolutionIconUrl",
    ]
      .concat("Hosts", "DefaultSettings", "Permissions", "VersionOverrides"),
  );
  assert.equal(root.getElementsByTagName("Runtime").length, 3);
  assert.equal(root.getElementsByTagName("Requirements")[0].parentNode!.nodeName, "VersionOverrides");
  const idOf = (text: string) => /<Id>([0-9a-f-]{36})</.exec(text)![1];
  assert.notEqual(idOf(xml), idOf(await manifestOf(other)));

  const paths = [...xml.matchAll(new RegExp(`"https://localhost:${bridge.port + 100}([^"]+)"`, "g"))].map((
    [, path],
  ) => path);
  assert.ok(paths.includes(`/taskpane.html?key=${bridge.paneKey}`));
  for (const path of paths) {
    const reply = await fetch(bridge.url + path);
    const bytes = new DataView(await reply.arrayBuffer());
    assert.equal(reply.status, 200, path);
    assert.equal(reply.headers.get("x-frame-options"), null);
    if (path.endsWith(".png")) assert.equal(`/icon-${bytes.getUint32(16)}.png`, path);
  }
});

Deno.test("shutdown lets a running call finish, refuses new ones, closes panes and exits 0", async () => {
  await using bridge = await startBridge();
  const pane = await attachScripted(bridge, "a.xlsx");
  pane.answer = undefined;
  const running = bridge.call("excel.get_cell", { cell: "A1" });
  const call = await pane.next("tool_call");
  assert.equal((await (await bridge.fetch("/shutdown", { method: "POST" })).json()).ok, true);
  await bridge.fails("busy", "office.list_documents", {}, /shutting down/);
  await pause(300);
  pane.reply(call, { details: 7 });
  assert.equal((await running).data, 7);
  assert.ok((await pane.closed).wasClean);
  const { code, stderr } = await bridge.output!;
  assert.deepEqual([code, new TextDecoder().decode(stderr)], [0, ""]);
});

Deno.test("the log has a line a call, without arguments or names, and rotates", async () => {
  await using bridge = await startBridge();
  await attachScripted(bridge, "Salaries.xlsx");
  const path = join(bridge.home, "oplog.jsonl");
  Deno.writeTextFileSync(path, "{}\n".repeat(2 << 20));
  await bridge.call("excel.set_cell", { cell: "A1", value: "private" }, { client: "payroll" });
  await until(() => [...Deno.readDirSync(bridge.home)].some(({ name }) => name === "oplog.jsonl.1"));
  await bridge.call("excel.get_cell", { cell: "A1", document: "private" });
  await bridge.cli(["stop"]);
  const records = JSON.parse((await bridge.cli(["log", "--json", "-n", "2"])).stdout);
  assert.deepEqual(
    records.map(({ client, operation, ok, error_code }) => [client, operation, ok, error_code]),
    [
      ["payroll", "excel.set_cell", true, undefined],
      ["http", "excel.get_cell", false, "target_not_found"],
    ],
  );
  assert.doesNotMatch(Deno.readTextFileSync(path) + Deno.readTextFileSync(`${path}.1`), /private|Salaries/);
});

Deno.test("the build is one file that imports only node: modules", () => {
  const imports = [
    ...Deno.readTextFileSync(BUNDLE).matchAll(/(?:\bfrom|\bimport\(?)"((?:[\w@.]|\/)[\w:@./-]*)"/g),
  ];
  assert.ok(imports.length > 0);
  assert.deepEqual(imports.map(([, name]) => name).filter((name) => !name.startsWith("node:")), []);
});
