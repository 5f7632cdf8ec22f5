import { join } from "node:path";
import { BridgeError } from "../protocol/errors.ts";
import { randomHex } from "../protocol/hex.ts";
import { replaceTextFile } from "./atomic_write.ts";
import { readIfPresent, setting } from "./settings.ts";

export interface TlsFiles {
  cert: string;
  key: string;
}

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

async function tlsFiles(folder: string): Promise<TlsFiles> {
  const [certPath, keyPath] = [join(folder, "localhost.crt"), join(folder, "localhost.key")];
  const [cert, key] = [readIfPresent(certPath), readIfPresent(keyPath)];
  if (cert && key) return { cert, key };

  const { issueCertificates } = await import("./certificates.ts");
  const issued = await issueCertificates(new Date());
  await Deno.mkdir(folder, { recursive: true, mode: 0o700 });
  // The certificate goes first and comes back last, so an interrupted start never pairs it with another key.
  if (cert) await Deno.remove(certPath);
  await replaceTextFile(join(folder, "authority.crt"), issued.authority);
  await replaceTextFile(keyPath, issued.key);
  await replaceTextFile(certPath, issued.cert);
  return issued;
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
    tls: await tlsFiles(join(folder, "certificates")),
  };
}
