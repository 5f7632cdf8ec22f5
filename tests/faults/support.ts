import assert from "node:assert/strict";
import { type BridgeSetup, PROGRAM, type TestBridge } from "../support/bridge.ts";
import { until } from "../support/wait.ts";

/** `deno task test:soak` runs these tests at their full size, and with a new seed unless SEED gives one. */
export const SOAK = Deno.env.has("SOAK");
export const SEED = Number(Deno.env.get("SEED") ?? (SOAK ? Date.now() % 1e6 : 9));
if (SOAK) console.log(`SEED=${SEED}`);

/** Gives whole numbers below a bound, the same ones for each seed. */
export function dice(seed: number): (bound: number) => number {
  let state = seed + 1;
  return (bound) => (state = state * 48_271 % 2_147_483_647) % bound;
}

/** A bridge that dies if its heap passes 512 MB. */
export const CAPPED: BridgeSetup = {
  program: PROGRAM.map((word) => word.replace("--v8-flags=", "$&--max-old-space-size=512,")),
};

/** A bridge under a shell's `ulimit`. */
export function limitedBy(flags: string): BridgeSetup {
  return { program: ["sh", "-c", `trap "" XFSZ; ulimit ${flags} && exec "$@"`, "sh", ...PROGRAM] };
}

function filesUnder(folder: string): string[] {
  return [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory }) =>
    isDirectory ? filesUnder(`${folder}/${name}`) : `${folder}/${name}`
  );
}

/** A running bridge may be in the middle of saving something, so this waits a little. */
export async function assertNothingHalfWritten({ folder }: TestBridge): Promise<void> {
  const leftovers = () => filesUnder(folder).filter((path) => /\.partial$|\/writing-/.test(path));
  await until(() => leftovers().length === 0, "", 5000).catch(() => assert.deepEqual(leftovers(), []));
}
