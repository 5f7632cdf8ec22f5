import type { DataOf } from "../catalog/define.ts";
import type { documentOperations } from "../catalog/documents.ts";
import { type CallControls, Connection } from "../client/connection.ts";
import type { CallRequest, DocumentSummary, Success } from "../protocol/envelope.ts";
import { BridgeError, messageOf } from "../protocol/errors.ts";
import { type Host, HOST_FACTS } from "../protocol/hosts.ts";
import { ANY_HOST, Skipped } from "./any_host.ts";
import { excelSuite } from "./excel/mod.ts";
import { expect } from "./expect.ts";
import { powerpointSuite } from "./powerpoint/mod.ts";
import type { HostReport, Result, Timing } from "./report.ts";
import { Subject } from "./subject.ts";
import type { Probe, Suite } from "./suite.ts";
import { wordSuite } from "./word/mod.ts";

const SUITES = { excel: excelSuite, word: wordSuite, powerpoint: powerpointSuite };

type Trial = [kind: Result["kind"], name: string, run: () => Promise<void>];

class TimedConnection extends Connection {
  readonly timings: Record<string, Timing> = {};

  override async call(request: CallRequest, controls: CallControls): Promise<Success> {
    const start = performance.now();
    const reply = await super.call(request, controls);
    const timing = this.timings[reply.operation!] ??= { calls: 0, round_trips: 0, ms: 0 };
    timing.calls++;
    timing.round_trips += reply.stats.syncs;
    timing.ms += Math.round(performance.now() - start);
    return reply;
  }
}

async function probe(subject: Subject, sets: Record<string, string>, probe: Probe<never>): Promise<void> {
  const [set, version] = probe.needs ?? [];
  if (set && (sets[set] ?? "0").localeCompare(version!, "en", { numeric: true }) < 0) {
    throw new BridgeError("unsupported", `It needs ${set} ${version}.`);
  }
  try {
    expect(await subject.run(probe.script), probe.expected);
  } finally {
    await subject.run(subject.suite.wipe);
  }
}

function trialsOf(subject: Subject, sets: Record<string, string>, folder: string): Trial[] {
  const { scenarios, probes } = subject.suite;
  return [
    ...Object.entries(scenarios).map(([name, run]): Trial => [
      "scenario",
      name,
      () => run(subject.handle, folder),
    ]),
    ...Object.entries(probes).map(([name, each]): Trial => ["probe", name, () => probe(subject, sets, each)]),
    // Last, because one of them brings another window to the front.
    ...Object.entries(ANY_HOST).map(([name, run]): Trial => ["scenario", name, () => run(subject, folder)]),
  ];
}

function outcomeOf(error: unknown): Pick<Result, "status" | "detail"> {
  if (error instanceof Skipped) return { status: "skipped", detail: error.message };
  if (!(error instanceof BridgeError)) return { status: "fail", detail: messageOf(error) };
  if (error.code === "forbidden" && error.message.includes("--allow-scripts")) {
    return { status: "skipped", detail: "It needs a bridge started with serve --allow-scripts." };
  }
  const detail = error.hostCode ? `${error} [${error.hostCode}]` : String(error);
  return { status: error.code === "unsupported" ? "unsupported" : "fail", detail };
}

async function* resultsOf(subject: Subject, trials: Trial[]): AsyncGenerator<Result> {
  let isBlank = true;
  for (const [kind, name, run] of trials) {
    if (!isBlank) {
      yield { kind, name, status: "skipped", detail: "The document is no longer blank.", ms: 0 };
      continue;
    }
    const start = performance.now();
    let outcome = await run().then(() => undefined, outcomeOf);
    const ms = Math.round(performance.now() - start);
    const untidy = await subject.tidy().then(() => undefined, (error) => outcomeOf(error).detail);
    isBlank = await subject.isBlank().catch(() => false);
    if (untidy || !isBlank) {
      const why = `Restoring afterwards failed: ${untidy ?? "the document is not blank."}`;
      outcome = { status: "fail", detail: outcome ? `${outcome.detail} ${why}` : why };
    }
    yield { kind, name, status: "pass", ...outcome, ms };
  }
}

/** The first of `candidates` that is unused, or else why none can be tested. */
async function choose(candidates: Subject[], folder: string): Promise<Subject | string> {
  let why = `no attached ${HOST_FACTS[candidates[0]!.host].noun} is blank.`;
  for (const candidate of candidates) {
    try {
      if (await candidate.isUnused(folder)) return candidate;
    } catch (error) {
      why = messageOf(error);
    }
  }
  return why;
}

/** Tests one host in a blank one of its documents, or says why it cannot. Files go in `folder`. */
export async function testHost(
  host: Host,
  documents: DocumentSummary[],
  { port, folder }: { port?: number; folder: string },
  onResult: (result: Result) => void,
): Promise<HostReport | string> {
  const connection = new TimedConnection({ port });
  const candidates = documents.filter((each) => each.host === host).sort((a, b) => +b.focused - +a.focused)
    .map(({ id }) => new Subject(connection, host, SUITES[host] as Suite<Host, never>, id));
  const subject = await choose(candidates, folder);
  if (typeof subject === "string") return subject;

  const { unavailable, ...office } = await subject.call<DataOf<typeof documentOperations.get_capabilities>>(
    "get_capabilities",
  );
  const personal = [folder, ...documents.flatMap(({ id, name }) => [id, name])];
  const results: Result[] = [];
  for await (const result of resultsOf(subject, trialsOf(subject, office.requirement_sets, folder))) {
    result.detail &&= personal.reduce((text, each) => text.replaceAll(each, "…"), result.detail);
    results.push(result);
    onResult(result);
  }
  return {
    host,
    ...office,
    unavailable: Object.fromEntries(unavailable.map(({ capability, needs }) => [capability, needs])),
    results,
    operations: connection.timings,
  };
}
