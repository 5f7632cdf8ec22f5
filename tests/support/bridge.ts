import assert from "node:assert/strict";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { run } from "../../scripts/bundle.ts";
import { denoRunArguments } from "../../src/setup/runtime_flags.ts";
import { until } from "./wait.ts";

export const BUNDLE = fileURLToPath(new URL("../../dist/office-bridge.js", import.meta.url));
const ENTRY = fileURLToPath(new URL("../../dist/entry.js", import.meta.url));

/** The built program, with the executable's permissions. */
export const PROGRAM = [Deno.execPath(), ...denoRunArguments(ENTRY)];

/** A free port whose HTTPS partner is free too, below the range that the system hands out. */
export function freePort(): number {
  for (;;) {
    const port = 10_000 + 200 * Math.floor(Math.random() * 100) + Math.floor(Math.random() * 100);
    try {
      for (const each of [port, port + 100]) Deno.listen({ hostname: "127.0.0.1", port: each }).close();
      return port;
    } catch {
      continue;
    }
  }
}

export interface BridgeSetup {
  args?: string[];
  env?: Record<string, string>;
  program?: string[];
  /** Absolute, or within the working folder. */
  home?: string;
}

/** A bridge in its own process, with its own port, home and working folder. */
export class TestBridge {
  readonly port = freePort();
  readonly url = `http://127.0.0.1:${this.port}`;
  readonly folder = Deno.makeTempDirSync({ prefix: "office-bridge-" });
  readonly home: string;
  readonly env: Record<string, string>;
  readonly #program: string[];
  readonly #args: string[];
  readonly #cleanups: (() => unknown)[] = [];
  process?: Deno.ChildProcess;
  output?: Promise<Deno.CommandOutput>;

  constructor({ args = [], env = {}, program = PROGRAM, home = "home" }: BridgeSetup = {}) {
    this.home = resolve(this.folder, home);
    this.#program = program;
    this.#args = args;
    const ours = { OFFICE_BRIDGE_HOME: this.home, PI_OFFICE_BRIDGE_PORT: String(this.port) };
    this.env = {
      // No test may open the real Office.
      OFFICE_BRIDGE_LAUNCHER: "false",
      ...ours,
      OFFICE_BRIDGE_TOKEN: "",
      PI_OFFICE_BRIDGE_ALLOWED_ORIGINS: "",
      NO_COLOR: "1",
      DENO_NO_UPDATE_CHECK: "1",
      TMPDIR: this.folder,
      ...env,
    };
  }

  get token(): string {
    return this.env.OFFICE_BRIDGE_TOKEN || Deno.readTextFileSync(join(this.home, "token")).trim();
  }

  get paneKey(): string {
    return Deno.readTextFileSync(join(this.home, "pane-key")).trim();
  }

  get pageUrl(): string {
    return `${this.url}/taskpane.html?key=${this.paneKey}`;
  }

  command(args: string[], options: Deno.CommandOptions = {}): Deno.Command {
    const [program, ...rest] = this.#program;
    return new Deno.Command(program, {
      args: [...rest, ...args],
      cwd: this.folder,
      stdin: "null",
      stdout: "piped",
      stderr: "piped",
      ...options,
      env: { ...this.env, ...options.env },
    });
  }

  async cli(args: string[], { input, env }: { input?: string; env?: Record<string, string> } = {}) {
    const child = this.command(args, { env, stdin: input === undefined ? "null" : "piped" }).spawn();
    if (input !== undefined) await new Response(input).body!.pipeTo(child.stdin);
    const { code, stdout, stderr } = await child.output();
    return { code, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
  }

  async start(): Promise<this> {
    this.process = this.command(["serve", ...this.#args]).spawn();
    let exited: Deno.CommandOutput | undefined;
    this.output = this.process.output().then((output) => exited = output);
    await until(() => {
      if (exited) throw new Error(`The bridge exited: ${new TextDecoder().decode(exited.stderr)}`);
      return this.answers();
    }, "the bridge to start");
    return this;
  }

  answers(): Promise<boolean> {
    return fetch(`${this.url}/health`).then((reply) => reply.json()).then(() => true, () => false);
  }

  async kill(signal: Deno.Signal = "SIGKILL"): Promise<void> {
    try {
      this.process?.kill(signal);
    } catch {
      // It has exited by itself.
    }
    await this.output;
    this.process = undefined;
  }

  async restart(): Promise<void> {
    await this.kill();
    await this.start();
  }

  fetch(path: string, init: RequestInit = {}): Promise<Response> {
    const headers = {
      authorization: `Bearer ${this.token}`,
      "content-type": "application/json",
      ...init.headers,
    };
    return fetch(this.url + path, { ...init, headers });
  }

  async get(path: string) {
    return (await this.fetch(path)).json();
  }

  /** The envelope, with its HTTP status. */
  async call(id: string, args: object = {}, more: object = {}, signal?: AbortSignal) {
    const [app, op] = id.split(".");
    const reply = await this.fetch("/call", {
      method: "POST",
      body: JSON.stringify({ app, op, args, ...more }),
      signal,
    });
    return { status: reply.status, ...await reply.json() };
  }

  /** The data of a call that must succeed. */
  async data(id: string, args: object = {}, more: object = {}) {
    const reply = await this.call(id, args, more);
    assert.ok(reply.ok, `${id} failed: ${reply.error}`);
    return reply.data;
  }

  /** The envelope of a call that must fail with `code`. */
  async fails(code: string, id: string, args: object = {}, message = /./) {
    const reply = await this.call(id, args);
    assert.equal(reply.error_code, code, JSON.stringify(reply).slice(0, 500));
    assert.match(reply.error, message);
    return reply;
  }

  async paneCount(): Promise<number> {
    return (await this.get("/health")).panes.length;
  }

  /** Runs when the bridge is disposed of, latest first. */
  defer(cleanup: () => unknown): void {
    this.#cleanups.push(cleanup);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    for (const cleanup of this.#cleanups.reverse()) await cleanup();
    if (this.process) await this.kill();
    // One that a client started by itself.
    if (await this.answers()) await this.cli(["stop"]);
    await Deno.remove(this.folder, { recursive: true });
  }
}

export async function residentMegabytes({ process }: TestBridge): Promise<number> {
  return Math.round(Number(await run("ps", ["-o", "rss=", "-p", String(process!.pid)])) / 1024);
}

export function startBridge(setup?: BridgeSetup): Promise<TestBridge> {
  return new TestBridge(setup).start();
}
