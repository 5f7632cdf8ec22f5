import type { OperationInfo } from "../protocol/envelope.ts";
import { BridgeError, messageOf } from "../protocol/errors.ts";
import { inert } from "../protocol/text.ts";
import { callCommand, operationCommand } from "./operation_flags.ts";
import { print, printError, printJson, withProgress } from "./output.ts";
import { readable } from "./readable.ts";
import { startingConnection } from "./starting_connection.ts";

interface CallFlags {
  args?: string;
  json?: boolean;
  timeoutMs?: number;
  requestId?: string;
  port?: number;
}

async function argumentsFrom(source: string | undefined): Promise<Record<string, unknown>> {
  if (source === undefined) return {};
  let args: unknown;
  try {
    const bytes = source === "-"
      ? Deno.stdin.readable
      : source.startsWith("@")
      ? await Deno.readFile(source.slice(1))
      : source;
    args = await new Response(bytes).json();
  } catch (error) {
    throw new BridgeError(
      "invalid_argument",
      `--args could not be read as JSON in UTF-8: ${messageOf(error)}`,
    );
  }
  if (typeof args === "object" && args !== null && !Array.isArray(args)) {
    return args as Record<string, unknown>;
  }
  throw new BridgeError("invalid_argument", "--args must be a JSON object.");
}

/** `explain` gives an operation's help without a bridge. */
export async function call(words: string[], explain?: (id: string) => Promise<void>): Promise<void> {
  // The operation decides what the other flags mean, so it and the port are picked out first.
  const general = callCommand("APP.OP").description("Runs one operation. office-bridge ops lists them.");
  const [id] = general.parseOptions(words).operands;
  // After another flag it may be that flag's value, which only the operation's own command can tell.
  const wantsHelp = words.some((word, at) => /^(--help|-h)$/.test(word) && !words[at - 1]?.startsWith("--"));
  if (id === undefined) return general.help({ error: !wantsHelp });
  if (wantsHelp && explain) return explain(id);

  // Asking the bridge is quicker than loading the catalog here, and cannot be out of step with it.
  const connection = startingConnection(general.opts<CallFlags>().port);
  const info = await connection.get<OperationInfo>(`/ops/${encodeURIComponent(id)}`);
  const flagArgs = {};
  const flags = operationCommand(info, flagArgs).parse(words.toSpliced(words.indexOf(id), 1), {
    from: "user",
  })
    .opts<CallFlags>();
  const request = {
    app: info.app,
    op: info.op,
    args: { ...await argumentsFrom(flags.args), ...flagArgs },
    timeout_ms: flags.timeoutMs,
    request_id: flags.requestId,
    client: "cli",
  };

  // A write goes on in the bridge when its caller just hangs up, so Ctrl+C must cancel it.
  const interrupted = new AbortController();
  Deno.addSignalListener(
    "SIGINT",
    () => interrupted.abort(new Error("Cancelled. A write that had begun is rolled back.")),
  );
  const { data, warning } = await withProgress(
    info.id,
    (onProgress) =>
      connection.call(request, { writes: !info.read_only, signal: interrupted.signal, onProgress }),
  );
  if (warning) printError(inert(warning));
  if (info.data.type === "null") return;
  if (flags.json) return printJson(data);
  const lines = readable(data);
  if (lines.length > 0) print(lines.join("\n"));
}
