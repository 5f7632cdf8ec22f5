import * as z from "zod";
import { type Host, HOST_FACTS } from "../protocol/hosts.ts";
import { defineOperation, type Definition } from "./define.ts";

const wait_ms = z.int().min(1).optional().describe("How long to wait for its pane; default 60,000.");
const data = z.object({ doc_id: z.string(), name: z.string() });
const newArguments = z.object({
  path: z.string().min(1).optional().describe("Where to make it; default: a dated name in Documents."),
  wait_ms,
});
const openArguments = z.object({ path: z.string().min(1), wait_ms });

export type NewOperation = Definition<typeof newArguments, typeof data, "bridge">;
export type OpenOperation = Definition<typeof openArguments, typeof data, "bridge">;

const LAUNCHING = { effect: "outside", runsIn: "bridge", untargeted: true, rare: ["wait_ms"], data } as const;

export function newOperation(host: Host): NewOperation {
  return defineOperation({
    ...LAUNCHING,
    summary: `Open a new blank ${HOST_FACTS[host].noun}, and make it the target.`,
    details: "The file is made with the add-in's pane set to open. It never replaces another file.",
    args: newArguments,
    example: {},
  });
}

export function openOperation(host: Host): OpenOperation {
  return defineOperation({
    ...LAUNCHING,
    summary: `Open a ${HOST_FACTS[host].noun} file, and make it the target.`,
    details: "The file is not modified, so unless it starts the add-in by itself the user has to.",
    args: openArguments,
    example: { path: `Report${HOST_FACTS[host].extensions[0]}` },
  });
}
