import { X509Certificate } from "node:crypto";
import { join } from "node:path";
import { replaceTextFile } from "./atomic_write.ts";
import { readIfPresent, removeIfPresent } from "./settings.ts";

export interface TlsFiles {
  cert: string;
  key: string;
  authority: string;
}

const DAY_MS = 86_400_000;
const RENEW_WITHIN_DAYS = 30;
const FILE_NAMES = { authority: "authority.crt", key: "localhost.key", cert: "localhost.crt" };

/** `certificates` is what the bridge serves. `certificates-next` waits there until it is trusted. */
export function tlsFolder(home: string, which: "current" | "next" = "current"): string {
  return join(home, which === "current" ? "certificates" : "certificates-next");
}

export function tlsPath(folder: string, file: keyof TlsFiles): string {
  return join(folder, FILE_NAMES[file]);
}

export function readTls(folder: string): TlsFiles | undefined {
  const [cert, key, authority] = (["cert", "key", "authority"] as const).map((file) =>
    readIfPresent(tlsPath(folder, file))
  );
  return cert && key && authority ? { cert, key, authority } : undefined;
}

/** What the folder holds, issued now if it holds nothing. */
export async function openTls(folder: string): Promise<TlsFiles> {
  const stored = readTls(folder);
  if (stored) return stored;
  const issued = await (await import("./certificates.ts")).issueCertificates(new Date());
  // Emptied first, so that an interruption never leaves one file beside another's key.
  await removeIfPresent(folder);
  await Deno.mkdir(folder, { recursive: true, mode: 0o700 });
  for (const file of ["authority", "key", "cert"] as const) {
    await replaceTextFile(tlsPath(folder, file), issued[file]);
  }
  return issued;
}

export async function promoteNextTls(home: string): Promise<void> {
  await removeIfPresent(tlsFolder(home));
  await Deno.rename(tlsFolder(home, "next"), tlsFolder(home));
}

/** Negative once it has expired. */
export function daysLeft({ cert }: TlsFiles): number {
  return Math.floor((Date.parse(new X509Certificate(cert).validTo) - Date.now()) / DAY_MS);
}

export function needsRenewal(tls: TlsFiles): boolean {
  return daysLeft(tls) <= RENEW_WITHIN_DAYS;
}

/** The SHA-1 by which certificate stores know the authority. */
export function thumbprintOf({ authority }: TlsFiles): string {
  return new X509Certificate(authority).fingerprint.replaceAll(":", "");
}
