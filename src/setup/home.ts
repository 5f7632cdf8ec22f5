import { join } from "node:path";
import { BridgeError } from "../protocol/errors.ts";
import { randomHex } from "../protocol/hex.ts";
import { replaceTextFile } from "./atomic_write.ts";
import { readIfPresent, setting } from "./settings.ts";
import { openTls, type TlsFiles, tlsFolder } from "./tls.ts";

export interface Home {
  folder: string;
  token: string;
  paneKey: string;
  tls: TlsFiles;
}

async function secret(path: string): Promise<string> {
  const stored = readIfPresent(path)?.trim();
  if (stored) return stored;
  const fresh = randomHex(64);
  await replaceTextFile(path, `${fresh}\n`);
  return fresh;
}

/** Opens the bridge's owner-only folder, making what a first start lacks. */
export async function openHome(folder: string): Promise<Home> {
  const givenToken = setting("OFFICE_BRIDGE_TOKEN");
  if (givenToken && !/^[\w.~+/-]+=*$/.test(givenToken)) {
    throw new BridgeError(
      "invalid_argument",
      "OFFICE_BRIDGE_TOKEN may hold only letters, digits and ._~+/-=.",
    );
  }
  await Deno.mkdir(folder, { recursive: true, mode: 0o700 });
  // On Windows the per-user data folder is already private, and has no modes.
  if (Deno.build.os !== "windows") await Deno.chmod(folder, 0o700);
  return {
    folder,
    token: givenToken ?? await secret(join(folder, "token")),
    paneKey: await secret(join(folder, "pane-key")),
    tls: await openTls(tlsFolder(folder)),
  };
}
