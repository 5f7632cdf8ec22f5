import assert from "node:assert/strict";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { blankWorkbook } from "./mod.ts";

const MAIN = fileURLToPath(new URL("main.ts", import.meta.url));

Deno.test("the command names a missing file, a corrupt file and an absent bridge", async () => {
  const folder = await Deno.makeTempDir();
  const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  listener.close();
  async function failureFor(file: string): Promise<string> {
    const args = ["run", "-A", MAIN, join(folder, file), "--port", String(listener.addr.port)];
    const env = { OFFICE_BRIDGE_HOME: folder };
    const { code, stderr } = await new Deno.Command(Deno.execPath(), { args, env }).output();
    assert.equal(code, 1);
    return new TextDecoder().decode(stderr);
  }
  try {
    await Deno.writeTextFile(join(folder, "corrupt.xlsx"), "not a package");
    await Deno.writeFile(join(folder, "sound.xlsx"), blankWorkbook());
    assert.match(await failureFor("missing.xlsx"), /missing\.xlsx: there is no such file/);
    assert.match(await failureFor("corrupt.xlsx"), /Excel cannot open corrupt\.xlsx/);
    assert.match(await failureFor("sound.xlsx"), /Cannot attach to the bridge/);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
});
