import { createHash, X509Certificate } from "node:crypto";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import type { TestBridge } from "./bridge.ts";

export const LOOPBACK_ONLY = [
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
  "--no-proxy-server",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

async function succeeds(program: string, ...args: string[]): Promise<boolean> {
  const options = {
    args,
    stdout: "inherit",
    stderr: "inherit",
    env: { DEBIAN_FRONTEND: "noninteractive" },
  } as const;
  return await Promise.resolve().then(() => new Deno.Command(program, options).output()).then(
    ({ success }) => success,
    () => false,
  );
}

function findBrowser(): string | undefined {
  const folders = (Deno.env.get("PATH") ?? "").split(delimiter);
  const onPath = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((folder) => join(folder, name))
  );
  return [Deno.env.get("CHROMIUM") ?? "", ...onPath, chromium.executablePath()].find((path) =>
    existsSync(path)
  );
}

/** Chromium from `CHROMIUM` or the PATH. If there is none it is installed: Debian's as root, else Playwright's. */
export async function browserPath(): Promise<string> {
  if (!findBrowser() && Deno.uid() === 0 && await succeeds("apt-get", "update", "-qq")) {
    await succeeds("apt-get", "install", "-qq", "--yes", "--no-install-recommends", "chromium");
  }
  if (!findBrowser()) await succeeds(Deno.execPath(), "run", "-A", "playwright-core", "install", "chromium");
  const path = findBrowser();
  if (!path) throw new Error("No Chromium was found, and none could be installed. Set CHROMIUM to one.");
  return path;
}

/** A browser that reaches only loopback, and accepts this bridge's certificate and no other. */
export async function launchBrowser(bridge: TestBridge, aliasOfLoopback?: string) {
  const { publicKey } = new X509Certificate(
    Deno.readTextFileSync(join(bridge.home, "certificates", "localhost.crt")),
  );
  const pin = createHash("sha256").update(publicKey.export({ type: "spki", format: "der" })).digest("base64");
  const alias = aliasOfLoopback ? `MAP ${aliasOfLoopback} 127.0.0.1, ` : "";
  const flags = LOOPBACK_ONLY.map((flag) => flag.replace("MAP *", `${alias}MAP *`));
  const browser = await chromium.launch({
    executablePath: await browserPath(),
    args: [`--ignore-certificate-errors-spki-list=${pin}`, ...flags],
  });
  bridge.defer(() => browser.close());
  return browser;
}

export function securePageUrl(bridge: TestBridge, key = bridge.paneKey): string {
  return `https://localhost:${bridge.port + 100}/taskpane.html?key=${key}`;
}

if (import.meta.main) await browserPath();
