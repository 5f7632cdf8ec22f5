import { join } from "node:path";
import { LOG_FILE, type LogRecord } from "../protocol/log_record.ts";
import { homeFolder, readIfPresent } from "../setup/settings.ts";
import { print, printJson } from "./output.ts";
import { table } from "./readable.ts";

function recordsIn(path: string): LogRecord[] {
  return (readIfPresent(path) ?? "").split("\n").flatMap((line) => {
    try {
      return JSON.parse(line);
    } catch {
      // The file's end, or a line cut short by a crash.
      return [];
    }
  });
}

/** Reads the files, so it works when the bridge does not. */
export function log({ lines, json }: { lines: number; json?: boolean }): void {
  const path = join(homeFolder(), LOG_FILE);
  const recent = recordsIn(path);
  const records = [...recent.length < lines ? recordsIn(`${path}.1`) : [], ...recent].slice(-lines);
  if (json) return printJson(records);
  if (records.length === 0) return print("No calls have been logged.");
  const rows = records.map(({ at, client, operation, resource_id, error_code, syncs, duration_ms }) => [
    new Date(at).toLocaleString("sv"),
    client,
    operation,
    resource_id?.split(":").at(-1),
    error_code ?? "ok",
    syncs,
    duration_ms,
  ]);
  print(table(rows, ["time", "client", "operation", "document", "outcome", "round trips", "ms"]).join("\n"));
}
