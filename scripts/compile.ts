import { BEHAVIOUR_FLAGS, PERMISSION_FLAGS } from "../src/setup/runtime_flags.ts";
import { run } from "./bundle.ts";

const compile = [
  "compile",
  "--no-check",
  "--no-config",
  ...PERMISSION_FLAGS,
  "--output",
  "dist/office-bridge",
];

try {
  await run(Deno.execPath(), [...compile, ...BEHAVIOUR_FLAGS, "dist/office-bridge.js"]);
  console.log("dist/office-bridge");
} catch (error) {
  // Compiling downloads a runtime. Without a network, Deno 1.41 can be its own, which proves the packaging only.
  const offlineDeno = Deno.env.get("OFFICE_BRIDGE_OFFLINE_DENO");
  if (!offlineDeno || !String(error).includes("denort")) throw error;
  const env = { DENORT_BIN: offlineDeno, DENO_DIR: await Deno.makeTempDir() };
  // That version has no name for the home-folder permission, and counts syncing a file as unstable.
  const older = compile.map((flag) => flag.replace("=homedir", ""));
  await run(offlineDeno, [...older, "--unstable-fs", "dist/office-bridge.js"], { env });
  await Deno.remove(env.DENO_DIR, { recursive: true });
  console.log("dist/office-bridge, on the offline runtime: a packaging check, not for release");
}
