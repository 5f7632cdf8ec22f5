/**
 * What the executable may do. The network is loopback only. Files are open because exports go where the
 * caller says; running programs and the environment are open because `call` and `mcp` start this same
 * executable, from a path unknown when it is compiled, and hand it their environment.
 */
const PERMISSION_FLAGS = [
  "--allow-net=127.0.0.1,[::1]",
  "--allow-read",
  "--allow-write",
  "--allow-env",
  "--allow-run",
  "--allow-sys=homedir",
  "--no-prompt",
];

/** On Windows nothing less than every permission opens a file on a network drive (denoland/deno#26045). */
export function permissionFlags(system: string = Deno.build.os): string[] {
  return system.includes("windows") ? ["--allow-all"] : PERMISSION_FLAGS;
}

export const BEHAVIOUR_FLAGS = [
  // Without it a request's signal also fires when the reply is sent, and the runtime warns of that.
  "--unstable-no-legacy-abort",
  "--v8-flags=--expose-gc",
];

/** The arguments with which Deno runs the built program as the executable would run. */
export function denoRunArguments(bundle: string): string[] {
  return ["run", "--no-config", ...permissionFlags(), ...BEHAVIOUR_FLAGS, bundle];
}

/** The command that runs this very program. */
export function ownCommand(): string[] {
  return Deno.build.standalone ? [Deno.execPath()] : [Deno.execPath(), ...denoRunArguments(Deno.mainModule)];
}
