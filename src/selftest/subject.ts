import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import type { Connection } from "../client/connection.ts";
import { InvalidArgumentError } from "../client/errors.ts";
import { type DocumentHandle, handleFor } from "../client/methods.ts";
import type { HistoryEntrySummary } from "../protocol/history_entry.ts";
import { type Host, HOST_FACTS } from "../protocol/hosts.ts";
import type { Script, Suite } from "./suite.ts";

const CLIENT = "selftest";

const REFUSAL = `async (queue) => {
  try { queue(); await context.sync(); return null } catch (error) { return error.code ?? String(error) }
}`;

/** The document under test, with what every host can be asked alike. */
export class Subject<Name extends Host = Host> {
  readonly host: Name;
  readonly handle: DocumentHandle<Name>;
  readonly suite: Suite<Name, never>;
  readonly #connection: Connection;

  constructor(connection: Connection, host: Name, suite: Suite<Name, never>, docId: string) {
    this.host = host;
    this.suite = suite;
    this.handle = handleFor(host, connection, CLIENT, docId);
    this.#connection = connection;
  }

  other(docId: string): Subject<Name> {
    return new Subject(this.#connection, this.host, this.suite, docId);
  }

  /** For operations that take no document. */
  async ask<Data>(op: string, args: Record<string, unknown> = {}, app: string = this.host): Promise<Data> {
    return (await this.#connection.call({ app, op, args, client: CLIENT }, { writes: true })).data as Data;
  }

  call<Data>(op: string, args: Record<string, unknown> = {}): Promise<Data> {
    return this.ask(op, { ...args, doc_id: this.handle.docId });
  }

  history<Data>(args: Record<string, unknown>): Promise<Data> {
    return this.call(`${HOST_FACTS[this.host].noun}_history`, args);
  }

  isBlank(): Promise<boolean> {
    return this.suite.isBlank(this.handle);
  }

  /** Whether it is safe to start here. Where Office gives no file, only what operations show can be checked. */
  async isUnused(folder: string): Promise<boolean> {
    if (!await this.isBlank()) return false;
    const path = join(folder, `${this.handle.docId}${HOST_FACTS[this.host].extensions[0]}`);
    try {
      await this.call("export_file", { path });
    } catch (error) {
      // Another extension means macros or a template.
      return !(error instanceof InvalidArgumentError);
    }
    return !Object.entries(unzipSync(await Deno.readFile(path))).some(([name, bytes]) =>
      this.suite.contentInFile.some(([part, holding]) =>
        part.test(name) && (holding?.test(strFromU8(bytes)) ?? true)
      )
    );
  }

  async run(script: Script<never>): Promise<unknown> {
    const code = `return (${script})(context, ${REFUSAL})`;
    return (await this.call<{ result: unknown }>("run_script", { code, force: true })).result;
  }

  /** Restores the self-test's own writes, latest first, and takes them out of the history. */
  async tidy(): Promise<void> {
    const own = async (): Promise<HistoryEntrySummary[]> =>
      (await this.history<{ entries: HistoryEntrySummary[] }>({ action: "list", limit: 1000 })).entries
        .filter(({ client }) => client === CLIENT);
    for (const { snapshot_id, state, restores, summary } of await own()) {
      if (state === "restored" || restores || summary.startsWith("whole-file backup")) continue;
      await this.history({ action: "restore", snapshot_id });
    }
    for (const { snapshot_id } of await own()) await this.history({ action: "delete", snapshot_id });
  }
}
