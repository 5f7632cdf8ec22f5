import type { Host } from "../protocol/hosts.ts";

/** What `deno task build` puts in front of the bundle. */
export interface Embedded {
  /** The add-in's files by name, gzipped and in base64, which keeps the program quick to start. */
  addin: Record<string, string>;
  /** A hash of those files. */
  addinBuild: string;
  /** The parts of an empty file. */
  blanks: Record<Host, Record<string, string>>;
  piExtension: string;
}

declare const OFFICE_BRIDGE_EMBEDDED: (() => Embedded) | undefined;

export function embedded(): Embedded {
  if (typeof OFFICE_BRIDGE_EMBEDDED === "function") return OFFICE_BRIDGE_EMBEDDED();
  throw new Error("The add-in is only in the built program. In a checkout, use: deno task start");
}
