import { join } from "node:path";
import type { DocumentSummary } from "../protocol/envelope.ts";
import { HOST_FACTS } from "../protocol/hosts.ts";
import { expect, expectError } from "./expect.ts";
import type { Subject } from "./subject.ts";

/** Something that was not tried, with the reason. */
export class Skipped extends Error {}

async function startOf(path: string, length: number): Promise<string> {
  return new TextDecoder().decode((await Deno.readFile(path)).subarray(0, length));
}

export const ANY_HOST: Record<string, (subject: Subject, folder: string) => Promise<void>> = {
  async "the document is listed, and can be made the target"(subject) {
    const { docId } = subject.handle;
    const listed = await subject.ask<DocumentSummary[]>("list_documents", {}, "office");
    expect(listed.find(({ id }) => id === docId), { host: subject.host });
    await subject.call("activate");
    expect((await subject.ask<{ doc_id: string }>("get_target")).doc_id === docId, true);
    expect((await subject.ask<Record<string, unknown>>("list_docs"))[docId], { active: true });
    expect(await subject.ask("describe", { op: `${subject.host}.get_overview` }, "office"), {
      available: true,
    });
  },

  async "a write is restored, and redone by restoring the restore"(subject) {
    await subject.call(subject.suite.scribble.op, subject.suite.scribble.args);
    expect(await subject.isBlank(), false);
    await subject.history({ action: "restore" });
    expect(await subject.isBlank(), true);
    const { entries } = await subject.history<{ entries: [{ snapshot_id: string }] }>({ action: "list" });
    await subject.history({ action: "restore", snapshot_id: entries[0].snapshot_id });
    expect(await subject.isBlank(), false);
  },

  async "a batch is all or nothing"({ host, handle, suite }) {
    const missing = {
      excel: { op: "excel.get_cell", args: { sheet: 999, cell: "A1" } },
      word: { op: "word.read_document", args: { from: 999 } },
      powerpoint: { op: "powerpoint.read_slide", args: { slide_index: 999 } },
    };
    const steps = [{ op: `${host}.${suite.scribble.op}`, args: suite.scribble.args }, missing[host]];
    await expectError("target_not_found", handle.batch({ steps }));
    expect(await suite.isBlank(handle), true);
    await handle.batch({ steps: [steps[0]!, { op: `${host}.get_overview` }] });
    expect(await suite.isBlank(handle), false);
  },

  async "it is exported in its own format"(subject, folder) {
    const path = join(folder, `copy${HOST_FACTS[subject.host].extensions[0]}`);
    await subject.call("export_file", { path });
    expect(await startOf(path, 2), "PK");
  },

  async "it is exported as PDF"(subject, folder) {
    const path = join(folder, "copy.pdf");
    await subject.call(subject.suite.scribble.op, subject.suite.scribble.args);
    await subject.call("export_file", { path });
    expect(await startOf(path, 4), "%PDF");
  },

  async "a script runs in the pane"(subject) {
    expect(await subject.run(() => Promise.resolve(typeof Office.context.host)), "string");
  },

  async "a new file opens with its pane, and is saved"(subject) {
    const { platform } = await subject.call<{ platform: string }>("get_capabilities");
    if (platform === "OfficeOnline") throw new Skipped("Office on the web cannot be launched.");
    const { kind, extensions } = HOST_FACTS[subject.host];
    // Not in the folder that is deleted afterwards: Office keeps this file open.
    const path = join(await Deno.makeTempDir({ prefix: "office-bridge-" }), `Self-test${extensions[0]}`);
    const { doc_id } = await subject.ask<{ doc_id: string }>(`new_${kind}`, { path });
    expect((await subject.ask<{ doc_id: string }>(`open_${kind}`, { path })).doc_id === doc_id, true);
    const made = subject.other(doc_id);
    expect(await made.isBlank(), true);
    if (subject.host !== "powerpoint") await made.call("save");
  },
};
