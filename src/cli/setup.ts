import { messageOf } from "../protocol/errors.ts";
import { inert } from "../protocol/text.ts";
import { manifestPath } from "../setup/changes/sideload.ts";
import { trustStore } from "../setup/changes/trust.ts";
import { openHome } from "../setup/home.ts";
import { Ledger } from "../setup/ledger.ts";
import { lastServeFlags, storeServeFlags } from "../setup/serve_flags.ts";
import { storedPaneKey } from "../setup/settings.ts";
import { addinStep, type Installation, isDone, offeredSteps, type Step, trustStep } from "../setup/steps.ts";
import { needsRenewal, openTls, promoteNextTls, readTls, tlsFolder } from "../setup/tls.ts";
import { start, stopIfRunning } from "./bridge_commands.ts";
import { agrees, thisInstallation } from "./installation.ts";
import { bold, print, printError } from "./output.ts";

interface SetupFlags {
  port?: number;
  httpsPort?: number;
  dryRun?: boolean;
  yes?: boolean;
  login: boolean;
  clients: boolean;
}

function show(title: string, places: string[], note = ""): void {
  print(`- ${title}${note}${places.map((place) => `\n    ${inert(place)}`).join("")}`);
}

/** Says what is still to do, making nothing: before the first start there is no certificate or key to name. */
async function showPlan(installation: Installation, offers: Step[]): Promise<void> {
  const { home } = installation;
  const [tls, paneKey] = [readTls(tlsFolder(home)), storedPaneKey(home)];
  print(bold("Setup changes these, for your user only:"));
  if (!tls || needsRenewal(tls)) {
    show("Make a certificate that is good only for localhost, and trust it", [trustStore().title]);
  }
  const steps = [
    ...tls && !needsRenewal(tls) ? [trustStep(tlsFolder(home), tls)] : [],
    await addinStep(installation, paneKey ?? ""),
    ...offers,
  ];
  for (const step of steps) {
    const places = step.changes.map(({ place }) =>
      paneKey ? place : place.replace(/[\da-f]{8}-[\da-f-]{27}/, "ID")
    );
    if (await isDone(step)) show(step.title, [], ": already done");
    else show(step.title, places, step.offer ? ", if you wish" : "");
  }
}

async function carryOut(ledger: Ledger, step: Step, beforeTidying?: () => Promise<void>): Promise<void> {
  for (const change of step.changes) if (!await change.holds()) await ledger.apply(step.id, change);
  await beforeTidying?.();
  for (const entry of ledger.outdated(step.id, step.changes)) await ledger.takeBack(entry);
}

/** An ageing certificate goes on being served until its successor is trusted. */
async function trustCertificate(ledger: Ledger, { home, port }: Installation): Promise<void> {
  const isRenewal = needsRenewal(await openTls(tlsFolder(home)));
  const folder = tlsFolder(home, isRenewal ? "next" : "current");
  await carryOut(ledger, trustStep(folder, await openTls(folder)), async () => {
    if (!isRenewal) return;
    await stopIfRunning(port);
    await promoteNextTls(home);
  });
}

function showNextSteps({ home }: Installation): void {
  if (Deno.build.os !== "linux") {
    print(`\n${bold("Next:")} restart Excel, Word or PowerPoint, and choose Home > Add-ins > Office Bridge.`);
  }
  print(
    `\n${
      bold("For Office on the web:")
    } open a document, choose Home > Add-ins > More Settings > Upload My Add-in, ` +
      `and pick\n    ${inert(manifestPath(home))}\nAllow local network access when the browser asks.`,
  );
  print("\nIf anything does not work, run: office-bridge doctor");
}

export async function setup(flags: SetupFlags): Promise<void> {
  const installation = thisInstallation(flags.port);
  installation.httpsPort = flags.httpsPort ?? installation.httpsPort;
  const offers = offeredSteps(installation).filter(({ offer }) => flags[offer!]);
  await showPlan(installation, offers);
  if (flags.dryRun || !agrees("\nGo ahead?", flags.yes)) return print("\nNothing was changed.");
  const accepted: Step[] = [];
  for (const step of offers) {
    if (await isDone(step) || agrees(`${step.title}?`, flags.yes)) accepted.push(step);
  }

  const { paneKey } = await openHome(installation.home);
  const { home, port, httpsPort } = installation;
  await storeServeFlags(home, { ...lastServeFlags(home, port), httpsPort });
  const ledger = new Ledger(home);
  const jobs: [string, () => Promise<void>][] = [
    ["Trust the certificate", () => trustCertificate(ledger, installation)],
    ...[await addinStep(installation, paneKey), ...accepted].map((
      step,
    ): typeof jobs[0] => [step.title, () => carryOut(ledger, step)]),
    ["Start the bridge", () => start({ port, quiet: true })],
  ];
  print("");
  let failures = 0;
  for (const [title, job] of jobs) {
    await job().then(() => print(`done    ${title}`), (error) => {
      failures++;
      printError(`FAILED  ${title}: ${inert(messageOf(error))}`);
      if (Deno.build.os === "darwin" && error?.code === "EPERM") {
        printError(
          "        Allow this terminal to access other apps' data, in System Settings > Privacy & Security.",
        );
      }
    });
  }
  if (failures > 0) {
    throw new Error("Setup is not complete. Run it again once that is put right; what is done stays done.");
  }
  showNextSteps(installation);
}
