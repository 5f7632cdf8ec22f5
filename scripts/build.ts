import type { Buffer } from "node:buffer";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { gzipSync } from "node:zlib";
import { sha256Hex } from "../src/protocol/hex.ts";
import { type Host, HOSTS } from "../src/protocol/hosts.ts";
import type { Embedded } from "../src/server/embedded.ts";
import { replaceTextFile } from "../src/setup/atomic_write.ts";
import { bundle, nodeBundle, ROOT } from "./bundle.ts";

const paneScript = (entry: string): Promise<string> =>
  bundle(`addin/entries/${entry}.ts`, "browser", "--format", "iife");
// Alone, because the first bundle on a machine installs the bundler, and two installations collide.
const program = await bundle("main.ts", "deno");
const [call, piExtension, loader, ...hostScripts] = await Promise.all([
  bundle("src/cli/call_main.ts", "deno"),
  nodeBundle("src/pi/extension.ts"),
  ...["loader", ...HOSTS].map(paneScript),
]);

function filesIn(folder: string): [path: string, content: Buffer][] {
  const paths = readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" }).sort();
  return paths.filter((path) => statSync(join(ROOT, folder, path)).isFile())
    .map((path) => [path.replaceAll(sep, "/"), readFileSync(join(ROOT, folder, path))]);
}

const assets = filesIn("addin/assets");
const addinBuild = (await sha256Hex(loader + hostScripts.join() + assets.join())).slice(0, 16);
const addin: [string, Buffer | string][] = [
  ...assets,
  ["taskpane.js", `var OFFICE_BRIDGE_BUILD="${addinBuild}";${loader}`],
  ...HOSTS.map((host, index): [string, string] => [`${host}.js`, hostScripts[index]!]),
];
const blankOf = (host: Host): Record<string, string> =>
  Object.fromEntries(filesIn(`src/setup/blank/${host}`).map(([path, content]) => [path, String(content)]));
const embedded: Embedded = {
  addin: Object.fromEntries(
    addin.map(([name, content]) => [name, gzipSync(content, { level: 9 }).toString("base64")]),
  ),
  addinBuild,
  blanks: { excel: blankOf("excel"), word: blankOf("word"), powerpoint: blankOf("powerpoint") },
  piExtension,
};

const outputs = {
  "office-bridge.js": `function OFFICE_BRIDGE_EMBEDDED(){return ${JSON.stringify(embedded)}}\n${program}`,
  // Merely loading the whole product would add a sixth to the time of `call`.
  "entry.js": `if (Deno.args[0] !== "call" || Deno.args.includes("--help") || Deno.args.includes("-h")) {
  await import("./office-bridge.js");
}
${call}`,
};
await Deno.mkdir(join(ROOT, "dist"), { recursive: true });
for (const [name, source] of Object.entries(outputs)) {
  // Plain ASCII lets the engine keep the source at one byte a character.
  const ascii = source.replace(
    /[^\0-\x7f]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  await replaceTextFile(join(ROOT, "dist", name), ascii, 0o644);
  console.log(`dist/${name}: ${Math.round(ascii.length / 1024)} KB`);
}
