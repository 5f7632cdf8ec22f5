/// <reference types="@types/office-js" />
import type { DocumentHandle } from "../client/methods.ts";
import type { Host } from "../protocol/hosts.ts";

/**
 * Starts in a blank document, and throws if Office does something else than expected. Its writes are restored
 * afterwards, so it must itself clear up after any that only a backup can take back.
 */
export type Scenario<Name extends Host> = (document: DocumentHandle<Name>, folder: string) => Promise<void>;

/** Sends what `queue` queues, and gives the code that Office refuses it with, or null. */
export type Refusal = (queue: () => unknown) => Promise<string | null>;

/** An arrow function that is sent to the pane as source, so it can use nothing from its module. */
export type Script<Context> = (context: Context, refusal: Refusal) => Promise<unknown>;

/** Asks Office itself about one thing that the simulator assumes. */
export interface Probe<Context> {
  needs?: [set: string, version: string];
  script: Script<Context>;
  expected: unknown;
}

/** Scenarios and probes are keyed by a sentence that says what holds. */
export interface Suite<Name extends Host, Context> {
  /** Whether there is nothing in the document that its user could miss. */
  isBlank(document: DocumentHandle<Name>): Promise<boolean>;
  /** Content that no operation shows, as the names of the file's parts and what they must hold to count. */
  contentInFile: [part: RegExp, holding?: RegExp][];
  /** The smallest write after which it is not blank. */
  scribble: { op: string; args: Record<string, unknown> };
  scenarios: Record<string, Scenario<Name>>;
  probes: Record<string, Probe<Context>>;
  /** Makes the document blank again after any probe. */
  wipe: Script<Context>;
}
