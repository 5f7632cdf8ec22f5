import { Buffer } from "node:buffer";
import { join } from "node:path";
import { sha256Hex } from "../src/protocol/hex.ts";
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

/** By path within the folder; pictures in base64. */
function filesIn(folder: string, within = ""): Record<string, string> {
  const entries = [...Deno.readDirSync(join(ROOT, folder, within))].sort((a, b) => a.name < b.name ? -1 : 1);
  return Object.fromEntries(entries.flatMap(({ name, isDirectory }) => {
    if (isDirectory) return Object.entries(filesIn(folder, `${within}${name}/`));
    const content = Buffer.from(Deno.readFileSync(join(ROOT, folder, within, name)));
    return [[within + name, content.toString(name.endsWith(".png") ? "base64" : "utf8")]];
  }));
}

const assets = filesIn("addin/assets");
const addinBuild = (await sha256Hex(pane + JSON.stringify(assets))).slice(0, 16);
const embedded: Embedded = {
  addin: { ...assets, "taskpane.js": `var OFFICE_BRIDGE_BUILD="${addinBuild}";${pane}` },
  addinBuild,
  blanks: {
    excel: filesIn("src/setup/blank/excel"),
    word: filesIn("src/setup/blank/word"),
    powerpoint: filesIn("src/setup/blank/powerpoint"),
  },
  piExtension,
};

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
