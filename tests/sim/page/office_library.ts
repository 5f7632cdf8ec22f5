import type { DocumentState } from "../host/state.ts";
import { NAMESPACES } from "../profiles.ts";
import { apiModel } from "../protocol/api_model.ts";
import { type ExternalConfig, installExternal } from "./external.ts";
import { addNewerMembers } from "./newer_members.ts";

export const OFFICE_CDN = "https://appsforoffice.microsoft.com/lib/1/hosted/";

const PACKAGE_ROOT = new URL(".", import.meta.resolve("@microsoft/office-js/dist/office.js"));

/** The npm package's copy of a file on the CDN, if it has one. */
export function readLibraryFile(url: URL): string | undefined {
  const file = new URL(`./${url.pathname.slice(new URL(OFFICE_CDN).pathname.length)}`, PACKAGE_ROOT);
  try {
    return Deno.readTextFileSync(file);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return undefined;
    throw error;
  }
}

/** The script that has to run in a page before office.js does. */
export function preludeFor({ host, profile }: DocumentState): string {
  const config: ExternalConfig = { namespace: NAMESPACES[host], profile };
  const addMembers = `(${addNewerMembers})("${config.namespace}", ${JSON.stringify(apiModel(host))})`;
  return `(${installExternal})(${JSON.stringify(config)}, () => ${addMembers});`;
}
