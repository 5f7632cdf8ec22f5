// Needs OFFICE_BRIDGE_PI_COMMANDS: the paths of the `pi` programs to test, separated as in PATH.
import { delimiter, join } from "node:path";
import type { TestBridge } from "../support/bridge.ts";
import { until } from "../support/wait.ts";

export const PI_COMMANDS = Deno.env.get("OFFICE_BRIDGE_PI_COMMANDS")?.split(delimiter) ?? [];
if (PI_COMMANDS.length === 0) throw new Error("Set OFFICE_BRIDGE_PI_COMMANDS to the pi programs to test.");

export interface Turn {
  system: string;
  tools: string[];
  prompt: string;
  /** Set when the model is hearing back from a tool. */
  result?: string;
}

/** `hold` sends the text and then keeps the reply open. */
export type Answer = { text?: string; tool?: [name: string, args: object]; hold?: true; fail?: true };

const textOf = (content) =>
  typeof content === "string" ? content : content?.map(({ text }) => text ?? "").join("") ?? "";

/** A model on loopback that says what the test tells it to, and Pi's settings for it. */
export function scriptModel(bridge: TestBridge) {
  const model = { turns: [] as Turn[], answer: (_: Turn): Answer | Promise<Answer> => ({ text: "ok" }) };
  const stop = new AbortController();
  const server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, signal: stop.signal, onListen() {} },
    async (request) => {
      const { messages, tools = [] } = await request.json();
      const turn = {
        system: messages.filter(({ role }) => /system|developer/.test(role)).map(({ content }) =>
          textOf(content)
        ).join("\n"),
        tools: tools.map((tool) => tool.function.name),
        prompt: textOf(messages.findLast(({ role }) => role === "user").content),
        result: messages.at(-1).role === "tool" ? textOf(messages.at(-1).content) : undefined,
      };
      model.turns.push(turn);
      const { text = "", tool, hold, fail } = await model.answer(turn);
      if (fail) return Response.json({ error: { message: "The scripted model refuses." } }, { status: 400 });
      const chunk = (delta: object, finish_reason?: string) =>
        `data: ${JSON.stringify({ id: "c", choices: [{ index: 0, delta, finish_reason }] })}\n\n`;
      const chunks = text.split(/(?<= )/).map((content) => chunk({ content }));
      if (tool) {
        const call = {
          index: 0,
          id: `call${model.turns.length}`,
          type: "function",
          function: { name: tool[0], arguments: JSON.stringify(tool[1]) },
        };
        chunks.push(chunk({ tool_calls: [call] }));
      }
      const body = new ReadableStream({
        start(controller) {
          for (const each of chunks) controller.enqueue(each);
          if (hold) return;
          controller.enqueue(`${chunk({}, tool ? "tool_calls" : "stop")}data: [DONE]\n\n`);
          controller.close();
        },
      });
      return new Response(body.pipeThrough(new TextEncoderStream()), {
        headers: { "content-type": "text/event-stream", "cache-control": "no-transform" },
      });
    },
  );
  bridge.defer(() => Promise.resolve(stop.abort()).then(() => server.finished));

  const folder = join(bridge.folder, "pi");
  const provider = {
    baseUrl: `http://127.0.0.1:${server.addr.port}`,
    api: "openai-completions",
    apiKey: "none",
    models: [{ id: "m", input: ["text", "image"] }],
  };
  Deno.mkdirSync(folder);
  Deno.writeTextFileSync(join(folder, "models.json"), JSON.stringify({ providers: { fake: provider } }));
  Deno.writeTextFileSync(
    join(folder, "settings.json"),
    JSON.stringify({ defaultProvider: "fake", defaultModel: "m", quietStartup: true }),
  );
  Object.assign(bridge.env, { PI_CODING_AGENT_DIR: folder, PI_OFFLINE: "1" });
  return model;
}

/** Real Pi in RPC mode, with the installed extension. */
export function startPi(bridge: TestBridge, command: string, args: string[] = [], env = {}) {
  const child = new Deno.Command(command, {
    args: ["--mode", "rpc", "--no-session", ...args],
    cwd: bridge.folder,
    env: { ...bridge.env, ...env },
    stdin: "piped",
    stdout: "piped",
  }).spawn();
  const [writer, events] = [child.stdin.getWriter(), []];
  const reading = (async () => {
    let rest = "";
    for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
      const lines = (rest + text).split("\n");
      rest = lines.pop()!;
      events.push(...lines.map((line) => ({ ...JSON.parse(line), receivedAt: performance.now() })));
    }
  })();
  let ended: Promise<unknown> | undefined;
  const pi = {
    events,
    send: (command: object) => writer.write(new TextEncoder().encode(`${JSON.stringify(command)}\n`)),
    status: () => events.findLast(({ method }) => method === "setStatus")?.statusText,
    hasStatus: (text: string) => until(() => pi.status() === text, `the status ${text}`, 40_000),

    /** Sends a message and resolves with the next event that `matches`. */
    async prompt(message: string, matches = ({ type }) => type === "agent_settled") {
      const from = events.length;
      await pi.send({ type: "prompt", message });
      return until(() => events.slice(from).find(matches), `Pi to answer ${message}`);
    },
    command: async (name: string) => (await pi.prompt(name, ({ method }) => method === "notify")).message,
    kill: () =>
      ended ??= Promise.resolve(child.kill("SIGKILL")).then(() =>
        Promise.all([child.status, reading, writer.close().catch(() => {})])
      ),
  };
  bridge.defer(pi.kill);
  return pi;
}
