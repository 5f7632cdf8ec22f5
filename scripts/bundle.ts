import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** Runs a program in the checkout, and throws if it fails. */
export async function run(
  program: string,
  args: string[],
  options: Deno.CommandOptions = {},
): Promise<string> {
  const { success, stdout, stderr } = await new Deno.Command(program, { args, cwd: ROOT, ...options })
    .output();
  const [output, errors] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
  if (!success) throw new Error(`${[program, ...args].join(" ")} failed:\n${output}${errors}`);
  return output!;
}

/** One minified file that holds `entry` and all that it imports. */
export function bundle(entry: string, platform: "browser" | "deno", ...flags: string[]): Promise<string> {
  return run(Deno.execPath(), ["bundle", "--quiet", "--minify", "--platform", platform, ...flags, entry]);
}

/** For Node. The `deno` platform would load CommonJS dependencies in a way that only Deno has. */
export function nodeBundle(entry: string): Promise<string> {
  return bundle(entry, "browser", "--keep-names", "--external=node:*");
}
