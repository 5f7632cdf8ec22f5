import { join } from "node:path";
import { replaceTextFile } from "./atomic_write.ts";
import { parsePort, readIfPresent } from "./settings.ts";

export interface ServeFlags {
  port?: number;
  httpsPort?: number;
  readOnly?: boolean;
  allowScripts?: boolean;
  pi?: boolean;
  piTools?: boolean;
  /** The PATH that found Pi, which a start at login lacks. */
  piPath?: string;
}

export function storedServeFlags(home: string): ServeFlags {
  return JSON.parse(readIfPresent(join(home, "serve.json")) ?? "{}");
}

/** The last `serve`'s flags. Its HTTPS port is kept only beside the same port. */
export function lastServeFlags(home: string, port: number): ServeFlags {
  const last = storedServeFlags(home);
  return { ...last, port, httpsPort: last.port === port ? last.httpsPort : undefined };
}

export function storeServeFlags(home: string, flags: ServeFlags): Promise<void> {
  return replaceTextFile(join(home, "serve.json"), JSON.stringify(flags));
}

export function httpsPortOf({ port, httpsPort }: ServeFlags): number {
  return httpsPort ?? parsePort(port! + 100, "--https-port (port + 100 unless given)");
}
