import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { PROGRAM, TestBridge } from "../support/bridge.ts";

const STAND_IN = fileURLToPath(new URL("stand_in.ts", import.meta.url));

// Deno's own APIs keep the real system; only office-bridge is told another. DAYS_AHEAD moves its clock.
const DISGUISE = `
  Object.defineProperty(Deno, "build", { value: { ...Deno.build, os: Deno.env.get("SYSTEM") } });
  const ahead = Number(Deno.env.get("DAYS_AHEAD") ?? 0) * 86_400_000, { now } = Date;
  globalThis.Date = class extends Date {
    constructor(...given) { super(...given.length > 0 ? given : [now() + ahead]); }
    static now() { return now() + ahead; }
  };`;

/** A user's account on another system, with spaces and accents in its paths, and stand-ins for its commands. */
export function pretendMachine(system: "windows" | "darwin") {
  const root = Deno.makeTempDirSync();
  const [user, bin, statePath, disguise] = ["Zoë Müller & Co", "bin", "state.json", "disguise.js"].map((
    name,
  ) => join(root, name));
  for (const folder of [user, bin]) Deno.mkdirSync(folder);
  Deno.writeTextFileSync(disguise, DISGUISE);
  for (const program of ["reg", "certutil", "security"]) {
    const script =
      `#!/bin/sh\nexec '${Deno.execPath()}' run -A --no-config '${STAND_IN}' '${statePath}' ${program} "$@"\n`;
    Deno.writeTextFileSync(join(bin, program), script, { mode: 0o755 });
  }
  const bridge = new TestBridge({
    program: PROGRAM.toSpliced(-1, 0, `--preload=${disguise}`),
    home: join(user, "Données", "office bridge"),
    env: {
      SYSTEM: system,
      HOME: user,
      DENO_DIR: join(root, "cache"),
      APPDATA: join(user, "Roaming"),
      PATH: `${bin}:${Deno.env.get("PATH")}`,
      PI_CODING_AGENT_DIR: "",
      CLAUDE_CONFIG_DIR: "",
    },
  });
  const machine = {
    bridge,
    user,
    read: () => JSON.parse(Deno.readTextFileSync(statePath)),
    write: (changes: object) =>
      Deno.writeTextFileSync(statePath, JSON.stringify({ ...machine.read(), ...changes })),
    /** Every file and folder of the account, and what the stand-ins hold. */
    snapshot() {
      const { registry, certificates, unknown } = machine.read();
      const values = Object.entries<object>(registry).flatMap(([key, each]) =>
        Object.entries(each).map((value) => [key, ...value])
      );
      return { files: filesUnder(user), values, certificates, unknown };
    },
    async [Symbol.asyncDispose]() {
      await bridge[Symbol.asyncDispose]();
      await Deno.remove(root, { recursive: true });
    },
  };
  Deno.writeTextFileSync(statePath, JSON.stringify({ registry: {}, certificates: {}, unknown: [] }));
  return machine;
}

function filesUnder(folder: string): Record<string, string> {
  return Object.fromEntries([...Deno.readDirSync(folder)].flatMap(({ name, isDirectory }) => {
    const path = join(folder, name);
    if (name === "Données") return [];
    return isDirectory
      ? [[path, "folder"], ...Object.entries(filesUnder(path))]
      : [[path, Deno.readTextFileSync(path)]];
  }));
}
