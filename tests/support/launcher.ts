import { basename, join } from "node:path";
import { type BridgeSetup, TestBridge } from "./bridge.ts";
import { attach } from "./office.ts";
import { until } from "./wait.ts";

/** The launcher notes the path, and the test then opens that file in simulated Office, or does not. */
export async function withLauncher(script = `printf %s "$1" > "$0.path"`, setup?: BridgeSetup) {
  const bridge = new TestBridge(setup);
  const launcher = join(bridge.folder, "launcher");
  Deno.writeTextFileSync(launcher, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  Deno.mkdirSync(join(bridge.folder, "Documents"));
  Object.assign(bridge.env, {
    OFFICE_BRIDGE_LAUNCHER: launcher,
    HOME: bridge.folder,
    DENO_DIR: join(bridge.folder, "cache"),
  });
  await bridge.start();
  const launched = () => Deno.readTextFile(`${launcher}.path`).catch(() => "");
  const openLaunched = async (url?: string) => {
    const path = await until(launched);
    Deno.removeSync(`${launcher}.path`);
    await attach(bridge, { name: basename(path), url: url ?? path, bytes: Deno.readFileSync(path) });
    return path;
  };
  return Object.assign(bridge, { launched, openLaunched });
}
