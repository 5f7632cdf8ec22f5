import { setTimeout as pause } from "node:timers/promises";
import { Connection } from "../client/connection.ts";
import { ConnectionError } from "../client/errors.ts";
import type { DocumentSummary } from "../protocol/envelope.ts";
import { count } from "../protocol/text.ts";
import { print, printJson } from "./output.ts";
import { table } from "./readable.ts";
import { startingConnection } from "./starting_connection.ts";

interface Flags {
  port?: number;
  json?: boolean;
}

function isDown(error: unknown): boolean {
  return error instanceof ConnectionError && error.reason === "down";
}

export async function status({ port, json }: Flags): Promise<void> {
  const connection = new Connection({ port });
  const health = await connection.health();
  if (json) return printJson(health);
  const { serverVersion, httpsPort, readOnly, allowScripts, panes } = health;
  print(
    `office-bridge ${serverVersion} is running${readOnly ? ", read-only," : ""} on port ${connection.port} ` +
      `(HTTPS ${httpsPort}) with ${count(panes.length, "pane")}.`,
  );
  if (allowScripts) print("Scripts are allowed, also after a restart, until serve is run without that flag.");
  const rows = panes.map((
    { host, document, ops, focused },
  ) => [host, document?.name, count(ops.length, "operation"), focused ? "focused" : ""]);
  for (const line of table(rows)) print(`  ${line}`);
}

/** Resolves once it has gone, with whether there was one. */
export async function stopIfRunning(port: number | undefined): Promise<boolean> {
  const connection = new Connection({ port });
  try {
    await connection.post("/shutdown");
  } catch (error) {
    if (isDown(error)) return false;
    throw error;
  }
  // It answers until its running calls have finished. A new bridge on the port has another instance.
  const instanceNow = (): Promise<string | undefined> =>
    connection.health().then(({ instance }) => instance, () => undefined);
  const stopping = await instanceNow();
  while (stopping !== undefined && await instanceNow() === stopping) await pause(25);
  return true;
}

export async function stop({ port }: Flags): Promise<void> {
  print(await stopIfRunning(port) ? "The bridge has stopped." : "No bridge is running.");
}

export async function start(
  { port, home, quiet }: Flags & { home?: string; quiet?: boolean },
): Promise<void> {
  const connection = startingConnection(port, home);
  await connection.health();
  if (!quiet) print(`The bridge is running on port ${connection.port}.`);
}

export async function documents({ port, json }: Flags): Promise<void> {
  const { data } = await new Connection({ port }).call(
    { app: "office", op: "list_documents", client: "cli" },
    { writes: false },
  );
  const all = data as DocumentSummary[];
  if (json) return printJson(all);
  if (all.length === 0) {
    return print("No documents are attached. Open one in Office and start the Office Bridge add-in.");
  }
  const rows = all.map((
    { id, name, host, focused, windows },
  ) => [id, host, name, focused ? "yes" : "", windows]);
  print(table(rows, ["id", "host", "name", "focused", "windows"]).join("\n"));
}
