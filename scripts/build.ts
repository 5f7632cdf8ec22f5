import { Buffer } from "node:buffer";
import { join } from "node:path";
import type { Embedded } from "../src/server/embedded.ts";
import { replaceTextFile } from "../src/setup/atomic_write.ts";
import { bundle, ROOT } from "./bundle.ts";

const [program, pane] = await Promise.all([
  bundle("main.ts", "deno"),
  bundle("addin/main.tsx", "browser", "--format", "iife"),
]);

const embedded: Embedded = { addin: { "taskpane.js": pane } };
for (const { name } of Deno.readDirSync(join(ROOT, "addin/assets"))) {
  const content = Buffer.from(Deno.readFileSync(join(ROOT, "addin/assets", name)));
  embedded.addin[name] = content.toString(name.endsWith(".png") ? "base64" : "utf8");
}

// In a function, so that a command that serves nothing never builds these strings.
const source = `function OFFICE_BRIDGE_EMBEDDED(){return ${JSON.stringify(embedded)}}\n${program}`;
// Plain ASCII lets the engine keep the source at one byte a character.
const ascii = source.replace(
  /[^\0-\x7f]/g,
  (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
);
await Deno.mkdir(join(ROOT, "dist"), { recursive: true });
await replaceTextFile(join(ROOT, "dist/office-bridge.js"), ascii, 0o644);
console.log(`dist/office-bridge.js: ${Math.round(ascii.length / 1024)} KB`);
