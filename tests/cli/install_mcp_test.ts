import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { parse } from "jsonc-parser";
import { TestBridge } from "../support/bridge.ts";

const SETTINGS = Deno.build.os === "darwin" ? "Library/Application Support" : ".config";
const CLIENTS = [
  ["claude-desktop", `${SETTINGS}/Claude/claude_desktop_config.json`, "mcpServers"],
  ["claude-code", ".claude.json", "mcpServers"],
  ["cursor", ".cursor/mcp.json", "mcpServers"],
  ["vscode", `${SETTINGS}/Code/User/mcp.json`, "servers"],
];

function install(bridge: TestBridge, client: string, env = {}) {
  return bridge.cli(["install", "mcp", client], {
    env: { HOME: bridge.folder, XDG_CONFIG_HOME: "", CLAUDE_CONFIG_DIR: "", ...env },
  });
}

Deno.test("install mcp adds one entry and keeps everything else, comments included", async () => {
  await using bridge = new TestBridge();
  for (const [client, file, section] of CLIENTS) {
    const path = join(bridge.folder, file);
    const mine = `\t\t"other": { "command": "x", "args": ["a"] }, // keep this\r\n`;
    const original =
      `\uFEFF// my settings\r\n{\r\n\t"${section}": {\r\n${mine}\t},\r\n\t/* and this */ "big": 12345678901234567890\r\n}\r\n`;
    Deno.mkdirSync(dirname(path), { recursive: true });
    Deno.writeTextFileSync(`${path}.real`, original, { mode: 0o640 });
    Deno.symlinkSync(`${path}.real`, path);
    assert.equal((await install(bridge, client, { OFFICE_BRIDGE_TOKEN: "secret" })).code, 0);
    const edited = Deno.readTextFileSync(`${path}.real`);
    for (const line of original.split("\r\n")) assert.ok(edited.includes(line), `${line} in ${edited}`);
    assert.deepEqual(Object.keys(parse(edited.slice(1))[section]), ["office-bridge", "other"]);
    assert.deepEqual([Deno.statSync(path).mode! & 0o777, edited.includes("secret")], [0o640, false]);
    await install(bridge, client);
    assert.equal(Deno.readTextFileSync(path), edited);
  }
});

Deno.test("the entry that install mcp writes starts a working server", async () => {
  await using bridge = new TestBridge();
  await install(bridge, "cursor");
  const entry =
    JSON.parse(Deno.readTextFileSync(join(bridge.folder, ".cursor/mcp.json"))).mcpServers["office-bridge"];
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport(entry));
  bridge.defer(() => client.close());
  assert.equal((await client.callTool({ name: "office_list_documents" })).content[0].text, "[]");
  assert.ok(await bridge.answers());
});

Deno.test("settings that cannot be read are left alone, and an unknown client gets a suggestion", async () => {
  await using bridge = new TestBridge();
  const path = join(bridge.folder, ".claude.json");
  for (
    const [text, message] of [['{\n"a": oops}', /line 2/], ['{"mcpServers": []}', /not an object/]] as const
  ) {
    Deno.writeTextFileSync(path, text);
    const { code, stderr } = await install(bridge, "claude-code");
    assert.deepEqual([code, Deno.readTextFileSync(path)], [1, text]);
    assert.match(stderr, message);
  }
  assert.match((await install(bridge, "vs-code")).stderr, /Did you mean "vscode"/);
});
