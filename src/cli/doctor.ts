import { connect } from "node:tls";
import { CATALOG_VERSION } from "../catalog/mod.ts";
import { Connection } from "../client/connection.ts";
import { ConnectionError } from "../client/errors.ts";
import type { Health } from "../protocol/envelope.ts";
import { count } from "../protocol/text.ts";
import { VERSION } from "../protocol/version.ts";
import { storedPaneKey, storedToken } from "../setup/settings.ts";
import { addinStep, type Installation, isDone, offeredSteps, trustStep } from "../setup/steps.ts";
import { daysLeft, needsRenewal, readTls, tlsFolder } from "../setup/tls.ts";
import { installedPort, thisInstallation } from "./installation.ts";
import { print, printJson } from "./output.ts";
import { table } from "./readable.ts";

/** Written only from fixed words, versions, ports and counts, so that it is safe to paste anywhere. */
interface Check {
  name: string;
  status: "ok" | "note" | "fail";
  detail: string;
  fix?: string;
}

const SETUP = "Run: office-bridge setup";
const RESTART = "Run: office-bridge stop, then office-bridge start";
const TLS_TIMEOUT_MS = 5000;

function check(
  name: string,
  passes: boolean,
  [good, bad]: [string, string],
  fix: string,
  severity: Check["status"] = "fail",
): Check {
  return passes ? { name, status: "ok", detail: good } : { name, status: severity, detail: bad, fix };
}

function servesOurCertificate(port: number, authority: string): Promise<boolean> {
  const socket = connect({
    host: "127.0.0.1",
    port,
    servername: "localhost",
    ca: authority,
    timeout: TLS_TIMEOUT_MS,
  });
  return new Promise<boolean>((resolve) => {
    socket.on("secureConnect", () => resolve(true)).on("error", () => resolve(false)).on(
      "timeout",
      () => resolve(false),
    );
  }).finally(() => socket.destroy());
}

function connectionChecks({ home, port }: Installation, health: Health | Error): Check[] {
  const reason = health instanceof ConnectionError ? health.reason : undefined;
  const faults = {
    down: ["no bridge is running", "Run: office-bridge start"],
    foreign: [
      "another program holds it",
      "Set PI_OFFICE_BRIDGE_PORT to a free port, then run: office-bridge setup",
    ],
    outdated: ["an outdated bridge holds it", "End that bridge, then run: office-bridge start"],
  };
  const [fault, fix] = reason ? faults[reason] : [];
  const hasToken = storedToken(home) !== undefined;
  return [
    check("port", !reason, [`a bridge answers on ${port}`, `${port}: ${fault}`], fix!),
    reason ? check("token", hasToken, ["there is one", "there is none yet"], SETUP) : check(
      "token",
      !(health instanceof Error),
      ["the bridge knows it", "the bridge has another"],
      "Use the OFFICE_BRIDGE_HOME or OFFICE_BRIDGE_TOKEN that the bridge was started with",
    ),
  ];
}

async function certificateChecks({ home }: Installation, health: Health | undefined): Promise<Check[]> {
  const tls = readTls(tlsFolder(home));
  if (!tls) return [check("certificate", false, ["", "there is none yet"], SETUP)];
  const days = daysLeft(tls);
  const life = days < 0 ? "it has expired" : `it expires in ${count(days, "day")}`;
  const checks = [
    check("certificate", !needsRenewal(tls), [life, life], SETUP),
    check("trust", await isDone(trustStep(tlsFolder(home), tls)), [
      "this user trusts it",
      "this user does not trust it",
    ], SETUP),
  ];
  if (!health || days < 0) return checks;
  const isServed = await servesOurCertificate(health.httpsPort, tls.authority);
  return [
    ...checks,
    check("https port", isServed, [
      `${health.httpsPort} serves it`,
      `${health.httpsPort} serves another certificate`,
    ], RESTART),
  ];
}

async function registrationChecks(installation: Installation): Promise<Check[]> {
  const paneKey = storedPaneKey(installation.home);
  const isRegistered = paneKey !== undefined && await isDone(await addinStep(installation, paneKey));
  const verb = Deno.build.os === "linux" ? "written" : "registered";
  const checks = [
    check("add-in", isRegistered, [
      `${verb} for this port and key`,
      `not ${verb} for this port, key and version`,
    ], SETUP),
  ];
  for (const step of offeredSteps(installation)) {
    checks.push(
      check(
        step.id,
        await isDone(step),
        ["registered", "not registered for this program and port"],
        SETUP,
        "note",
      ),
    );
  }
  return checks;
}

function runningChecks({ serverVersion, catalogVersion, allowScripts, panes }: Health): Check[] {
  const isCurrent = serverVersion === VERSION && catalogVersion === CATALOG_VERSION;
  const stale = panes.filter((pane) => pane.catalogVersion !== catalogVersion).length;
  const hosts = [...new Set(panes.map(({ host }) => host))].join(", ");
  return [
    check("version", isCurrent, [
      `the bridge is ${VERSION} too`,
      `the running bridge is another build (${serverVersion})`,
    ], RESTART),
    check(
      "panes",
      panes.length > 0,
      [`${count(panes.length, "pane")} in ${hosts}`, "none is attached"],
      "In Office choose Home > Add-ins > Office Bridge",
      "note",
    ),
    check(
      "scripts",
      !allowScripts,
      ["refused", "allowed"],
      "To refuse them: office-bridge stop, then office-bridge serve",
      "note",
    ),
    ...stale > 0
      ? [
        check(
          "pane version",
          false,
          ["", `${count(stale, "pane")} from another build`],
          "Close and reopen the pane",
        ),
      ]
      : [],
  ];
}

export async function doctor({ port, json }: { port?: number; json?: boolean }): Promise<void> {
  const stored = thisInstallation(port ?? installedPort());
  const answer = await new Connection({ port: stored.port }).health().catch((error: Error) => error);
  const health = answer instanceof Error ? undefined : answer;
  const installation = { ...stored, httpsPort: health?.httpsPort ?? stored.httpsPort };
  const checks = [
    ...connectionChecks(installation, answer),
    ...await certificateChecks(installation, health),
    ...await registrationChecks(installation),
    ...health ? runningChecks(health) : [],
  ];
  const failures = checks.filter(({ status }) => status === "fail").length;
  const platform = `${Deno.build.os} ${Deno.build.arch}`;
  if (json) printJson({ ok: failures === 0, version: VERSION, platform, checks });
  else {
    const rows = checks.flatMap((
      { name, status, detail, fix },
    ) => [[status === "fail" ? "FAIL" : status, name, detail], ...fix ? [["", "", fix]] : []]);
    print([`office-bridge ${VERSION} on ${platform}`, ...table(rows)].join("\n"));
  }
  if (failures > 0) throw new Error(`${count(failures, "check")} failed.`);
}
