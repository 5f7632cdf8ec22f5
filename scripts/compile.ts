// Usage: deno task compile [--release | --install]
import { createHash } from "node:crypto";
import { homedir } from "node:os";
import { join } from "node:path";
import { BEHAVIOUR_FLAGS, permissionFlags } from "../src/setup/runtime_flags.ts";
import { ROOT, run } from "./bundle.ts";

const ENTRY = "dist/entry.js";
const COMPILE = ["compile", "--no-check", "--no-config"];

const RELEASES = {
  "office-bridge-windows-x64.exe": "x86_64-pc-windows-msvc",
  "office-bridge-macos-arm64": "aarch64-apple-darwin",
  "office-bridge-macos-x64": "x86_64-apple-darwin",
  "office-bridge-linux-x64": "x86_64-unknown-linux-gnu",
};

/** Without a target, for this machine. */
async function compile(output: string, target?: string): Promise<void> {
  const flags = [...permissionFlags(target), ...BEHAVIOUR_FLAGS, ...target ? ["--target", target] : []];
  await run(Deno.execPath(), [...COMPILE, ...flags, "--output", output, ENTRY]);
}

/** Resolves with a remark if the result is not what users should get. */
async function compileForThisMachine(output: string): Promise<string> {
  try {
    await compile(output);
    return "";
  } catch (error) {
    // Compiling downloads a runtime. Without a network, Deno 1.41 can be its own, which proves the packaging only.
    const offlineDeno = Deno.env.get("OFFICE_BRIDGE_OFFLINE_DENO");
    if (!offlineDeno || !String(error).includes("denort")) throw error;
    const env = { DENORT_BIN: offlineDeno, DENO_DIR: await Deno.makeTempDir() };
    // That version has no name for the home-folder permission, and counts syncing a file as unstable.
    const older = [...COMPILE, ...permissionFlags()].map((flag) => flag.replace("=homedir", ""));
    await run(offlineDeno, [...older, "--unstable-fs", "--output", output, ENTRY], { env });
    await Deno.remove(env.DENO_DIR, { recursive: true });
    return ", on the offline runtime: a packaging check, not for release";
  }
}

async function release(): Promise<void> {
  const folder = join(ROOT, "dist", "release");
  let checksums = "";
  for (const [name, target] of Object.entries(RELEASES)) {
    await compile(join(folder, name), target);
    checksums += `${
      createHash("sha256").update(await Deno.readFile(join(folder, name))).digest("hex")
    }  ${name}\n`;
  }
  await Deno.writeTextFile(join(folder, "SHA256SUMS"), checksums);
  console.log(`dist/release\n${checksums}`);
}

/** Where `deno install` puts programs. */
async function install(): Promise<void> {
  const folder = join(Deno.env.get("DENO_INSTALL_ROOT") ?? join(homedir(), ".deno"), "bin");
  await Deno.mkdir(folder, { recursive: true });
  const path = join(folder, "office-bridge");
  console.log(
    `Installed ${path}${await compileForThisMachine(
      path,
    )}\nWith that folder on your PATH, run: office-bridge setup`,
  );
}

if (Deno.args.includes("--release")) await release();
else if (Deno.args.includes("--install")) await install();
else console.log(`dist/office-bridge${await compileForThisMachine("dist/office-bridge")}`);
