import { CommanderError } from "commander";
import { BridgeError, messageOf } from "../protocol/errors.ts";
import { inert } from "../protocol/text.ts";
import { printError } from "./output.ts";

const EXIT = { done: 0, failed: 1, usage: 2 };

/** Runs a command, and reports its failure if commander has not. */
export async function exitCodeOf(command: () => Promise<unknown>): Promise<number> {
  try {
    await command();
    return EXIT.done;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.usage;
    printError(inert(error instanceof BridgeError ? String(error) : messageOf(error)));
    return error instanceof BridgeError && error.code === "invalid_argument" ? EXIT.usage : EXIT.failed;
  }
}
