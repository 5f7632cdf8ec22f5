// Builds the library as an npm tarball for Node 20 and later.
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import config from "../deno.json" with { type: "json" };
import { VERSION } from "../src/protocol/version.ts";
import { nodeBundle, ROOT, run } from "./bundle.ts";

const ENTRY = "src/client/mod.ts";
const folder = await Deno.makeTempDir();

await Deno.writeTextFile(join(folder, "index.js"), await nodeBundle(ENTRY));

// Checking is `deno check`'s job. The methods' types are inferred from the catalog, so only zod must resolve.
const { emitSkipped } = ts.createProgram([join(ROOT, ENTRY)], {
  declaration: true,
  emitDeclarationOnly: true,
  noCheck: true,
  strict: true,
  allowImportingTsExtensions: true,
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  paths: { zod: [join(dirname(fileURLToPath(import.meta.resolve("zod"))), "index.d.ts")] },
  rootDir: join(ROOT, "src"),
  outDir: join(folder, "types"),
}).emit(undefined, (path, text) => {
  // The compiler names some of zod's types by where they are in Deno's cache.
  ts.sys.writeFile(path, text.replace(/import\("[^"]*\/zod\/[^"]*\/v4\/core\/\w+"\)/g, 'import("zod").core'));
});
if (emitSkipped) throw new Error("The type declarations could not be written.");

await Deno.copyFile(join(ROOT, "LICENSE"), join(folder, "LICENSE"));
await Deno.copyFile(join(ROOT, "docs/library.md"), join(folder, "README.md"));
await Deno.writeTextFile(
  join(folder, "package.json"),
  JSON.stringify({
    name: "office-bridge",
    version: VERSION,
    description: "Work in the Excel, Word and PowerPoint documents that are open, through office-bridge.",
    license: "MIT",
    type: "module",
    engines: { node: ">=20" },
    exports: { types: "./types/client/mod.d.ts", default: "./index.js" },
    dependencies: { zod: config.imports.zod.replace("npm:zod@", "^") },
  }),
);

await Deno.mkdir(join(ROOT, "dist"), { recursive: true });
const tarball = await run("npm", ["pack", "--silent", "--pack-destination", join(ROOT, "dist")], {
  cwd: folder,
});
await Deno.remove(folder, { recursive: true });
console.log(`dist/${tarball.trim()}`);
