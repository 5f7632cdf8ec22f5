import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { runCommand, tryCommand } from "../system_command.ts";
import { thumbprintOf, type TlsFiles, tlsPath } from "../tls.ts";
import type { Change } from "./change.ts";

/** The user's own store of trusted authorities. None needs an administrator. */
interface TrustStore {
  title: string;
  has(thumbprint: string): Promise<boolean>;
  /** Where having the authority is not yet trusting it. */
  accepts?(certPath: string): Promise<boolean>;
  add(authorityPath: string, thumbprint: string): Promise<void>;
  remove(thumbprint: string): Promise<void>;
}

const windowsStore: TrustStore = {
  title: "your Trusted Root Certification Authorities (Windows asks you to confirm)",
  has: async (thumbprint) => (await tryCommand("certutil", "-user", "-store", "Root", thumbprint)).success,
  add: (path) => runCommand("certutil", "-user", "-addstore", "Root", path),
  remove: (thumbprint) => runCommand("certutil", "-user", "-delstore", "Root", thumbprint),
};

function macStore(): TrustStore {
  const keychain = join(homedir(), "Library", "Keychains", "login.keychain-db");
  return {
    title: "your login keychain (macOS asks for your password)",
    has: async (thumbprint) =>
      (await tryCommand("security", "find-certificate", "-a", "-Z", keychain)).output.includes(thumbprint),
    // Cancelling the password leaves the certificate in the keychain, untrusted.
    accepts: async (path) =>
      (await tryCommand("security", "verify-cert", "-L", "-c", path, "-p", "ssl", "-s", "localhost")).success,
    // Microsoft's tool adds -d, which needs an administrator's password.
    add: (path) => runCommand("security", "add-trusted-cert", "-r", "trustRoot", "-k", keychain, path),
    remove: (thumbprint) => runCommand("security", "delete-certificate", "-t", "-Z", thumbprint, keychain),
  };
}

/** Chrome, Chromium and Edge read this database, and prefer the first place if it exists. */
function linuxStore(): TrustStore {
  const places = [join(homedir(), ".pki", "nssdb"), join(homedir(), ".local", "share", "pki", "nssdb")];
  const folder = places.find((place) => existsSync(place)) ?? places[0]!;
  const entry = (
    thumbprint: string,
  ): string[] => ["-d", `sql:${folder}`, "-n", `office-bridge ${thumbprint}`];
  return {
    title: "the certificate database of Chrome, Chromium and Edge",
    has: async (thumbprint) => (await tryCommand("certutil", "-L", ...entry(thumbprint))).success,
    async add(path, thumbprint) {
      if ((await tryCommand("certutil", "-H")).missing) {
        throw new Error("certutil is not installed. Install libnss3-tools (nss-tools on Fedora).");
      }
      await Deno.mkdir(folder, { recursive: true, mode: 0o700 });
      if (!existsSync(join(folder, "cert9.db"))) {
        await runCommand("certutil", "-N", "--empty-password", "-d", `sql:${folder}`);
      }
      await runCommand("certutil", "-A", ...entry(thumbprint), "-t", "C,,", "-i", path);
    },
    remove: (thumbprint) => runCommand("certutil", "-D", ...entry(thumbprint)),
  };
}

export function trustStore(): TrustStore {
  return Deno.build.os === "windows" ? windowsStore : Deno.build.os === "darwin" ? macStore() : linuxStore();
}

export function trustChange(folder: string, tls: TlsFiles): Change {
  const [store, thumbprint] = [trustStore(), thumbprintOf(tls)];
  return {
    trace: { kind: "trust", thumbprint },
    place: store.title,
    holds: async () =>
      await store.has(thumbprint) && (await store.accepts?.(tlsPath(folder, "cert")) ?? true),
    apply: () => store.add(tlsPath(folder, "authority"), thumbprint),
  };
}

export async function removeTrust(thumbprint: string): Promise<void> {
  const store = trustStore();
  if (await store.has(thumbprint)) await store.remove(thumbprint);
}
