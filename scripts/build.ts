import { Buffer } from "node:buffer";
import { join } from "node:path";
import type { Embedded } from "../src/server/embedded.ts";
import { replaceTextFile } from "../src/setup/atomic_write.ts";
import { bundle, nodeBundle, ROOT } from "./bundle.ts";

/** A minified bundle as the body of an async function, where imports cannot be static. */
function asFunctionBody(module: string): string {
  return module.replace(
    /\bimport ?(\* ?as [\w$]+|[\w$]*,?(?:\{[^}]*\})?) ?from ?("node:[\w/]+");?/g,
    (_, bindings, name) => {
      const pattern = bindings.startsWith("*")
        ? bindings.split(" ").at(-1)
        : `{${
          bindings.trim().replace(/^[\w$]+/, "default:$&").replace(/[{}]/g, "").replaceAll(" as ", ":")
        }}`;
      return `const ${pattern}=await import(${name});`;
    },
  );
}

const [program, call, pane, piExtension] = await Promise.all([
  bundle("main.ts", "deno"),
  bundle("src/cli/call_main.ts", "deno"),
  bundle("addin/main.tsx", "browser", "--format", "iife"),
  nodeBundle("src/pi/extension.ts"),
]);

const embedded: Embedded = { addin: { "taskpane.js": pane }, piExtension };
for (const { name } of Deno.readDirSync(join(ROOT, "addin/assets"))) {
  const content = Buffer.from(Deno.readFileSync(join(ROOT, "addin/assets", name)));
  embedded.addin[name] = content.toString(name.endsWith(".png") ? "base64" : "utf8");
}

// The engine does not compile a function until it is called, so `call` pays almost nothing for the rest.
const source = `function OFFICE_BRIDGE_EMBEDDED(){return ${JSON.stringify(embedded)}}
async function everything(){${asFunctionBody(program)}
}
if (Deno.args[0] !== "call" || Deno.args.includes("--help") || Deno.args.includes("-h")) await everything();
${call}`;
// Plain ASCII lets the engine keep the source at one byte a character.
const ascii = source.replace(
  /[^\0-\x7f]/g,
  (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
);
await Deno.mkdir(join(ROOT, "dist"), { recursive: true });
await replaceTextFile(join(ROOT, "dist/office-bridge.js"), ascii, 0o644);
console.log(`dist/office-bridge.js: ${Math.round(ascii.length / 1024)} KB`);
