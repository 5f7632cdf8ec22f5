import { inert } from "../protocol/text.ts";

export interface CommandResult {
  success: boolean;
  /** The program is not installed. */
  missing: boolean;
  output: string;
}

/** Arguments go to the program as they are, never through a shell. It may ask the user for a password. */
export async function tryCommand(program: string, ...args: string[]): Promise<CommandResult> {
  try {
    const { success, stdout, stderr } = await new Deno.Command(program, { args, stdin: "inherit" }).output();
    return {
      success,
      missing: false,
      output: new TextDecoder().decode(stdout) + new TextDecoder().decode(stderr),
    };
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
    return { success: false, missing: true, output: "it is not installed" };
  }
}

export async function runCommand(program: string, ...args: string[]): Promise<void> {
  const { success, output } = await tryCommand(program, ...args);
  if (!success) {
    throw new Error(`${program} failed: ${inert(output.trim().replace(/\s+/g, " ").slice(0, 300))}`);
  }
}
