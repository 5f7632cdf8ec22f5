import { resolve } from "node:path";
import { CATALOG_VERSION } from "../catalog/mod.ts";
import { Connection } from "../client/connection.ts";
import type { DocumentSummary } from "../protocol/envelope.ts";
import { HOST_FACTS, HOSTS } from "../protocol/hosts.ts";
import { count, inert } from "../protocol/text.ts";
import { VERSION } from "../protocol/version.ts";
import type { HostReport, Result } from "../selftest/report.ts";
import { testHost } from "../selftest/runner.ts";
import { print } from "./output.ts";

function printResult(title: string, { status, name, detail }: Result): void {
  const label = (status === "fail" ? "FAIL" : status).padEnd(12);
  print(`${label}${title}: ${name}${detail ? `\n${"".padEnd(12)}${inert(detail)}` : ""}`);
}

function defaultReportName(): string {
  return `office-bridge-selftest-${new Date().toISOString().replace(/\D/g, "").slice(0, 14)}.json`;
}

export async function selftest({ port, report }: { port?: number; report?: string }): Promise<void> {
  const path = resolve(report ?? defaultReportName());
  const { data } = await new Connection({ port }).call({ app: "office", op: "list_documents" }, {
    writes: false,
  });
  const documents = data as DocumentSummary[];
  const hosts: HostReport[] = [];
  for (const host of HOSTS.filter((host) => documents.some((each) => each.host === host))) {
    const { title } = HOST_FACTS[host];
    const folder = await Deno.makeTempDir({ prefix: "office-bridge-" });
    const tested = await testHost(host, documents, { port, folder }, (result) => printResult(title, result))
      .finally(() => Deno.remove(folder, { recursive: true }));
    if (typeof tested === "string") print(`${title} was not tested: ${inert(tested)}`);
    else hosts.push(tested);
  }
  if (hosts.length === 0) {
    throw new Error(
      "Nothing was tested. Open a blank workbook, document or presentation, and in it choose " +
        "Home > Add-ins > Office Bridge.",
    );
  }
  const system = `${Deno.build.os} ${Deno.build.arch}`;
  const json = JSON.stringify({ version: VERSION, catalog: CATALOG_VERSION, system, hosts }, null, 2);
  await Deno.writeTextFile(path, `${json}\n`);
  const results = hosts.flatMap((host) => host.results);
  const total = (status: Result["status"]): number => results.filter((each) => each.status === status).length;
  print(
    `${total("pass")} passed, ${total("fail")} failed, ${total("unsupported")} unsupported, ` +
      `${total("skipped")} skipped. The report is ${inert(path)}`,
  );
  if (total("fail") > 0) throw new Error(`${count(total("fail"), "check")} failed.`);
}
