import { homedir } from "node:os";
import { join } from "node:path";
import { manifestId, manifestXml } from "../manifest.ts";
import type { Change } from "./change.ts";
import { fileChange } from "./file.ts";
import { DEVELOPER_KEY, registryChange } from "./registry.ts";

// PowerPoint's container really has a lower-case second p.
const MAC_CONTAINERS = ["com.microsoft.Excel", "com.microsoft.Word", "com.microsoft.Powerpoint"];

export function manifestPath(home: string): string {
  return join(home, "manifest.xml");
}

/** The manifest is always written to the home too, where Office on the web can upload it from. */
export async function sideloadChanges(home: string, httpsPort: number, paneKey: string): Promise<Change[]> {
  const [id, xml] = [await manifestId(httpsPort, paneKey), await manifestXml(httpsPort, paneKey)];
  const inHome = fileChange(manifestPath(home), xml);
  if (Deno.build.os === "windows") return [inHome, registryChange(DEVELOPER_KEY, id, manifestPath(home))];
  if (Deno.build.os !== "darwin") return [inHome];
  const folderOf = (app: string): string =>
    join(homedir(), "Library", "Containers", app, "Data", "Documents", "wef");
  return [inHome, ...MAC_CONTAINERS.map((app) => fileChange(join(folderOf(app), `${id}.manifest.xml`), xml))];
}
