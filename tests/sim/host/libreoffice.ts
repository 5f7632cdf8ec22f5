import { join } from "node:path";
import { pathToFileURL } from "node:url";

/** Converts a package with LibreOffice. Undefined when that is not installed or cannot open the package. */
export async function convertWithLibreOffice(
  bytes: Uint8Array,
  from: string,
  to: string,
): Promise<Uint8Array | undefined> {
  const directory = await Deno.makeTempDir({ prefix: "office-sim-" });
  try {
    const input = join(directory, `document.${from}`);
    const output = join(directory, "converted");
    await Deno.writeFile(input, bytes);
    // A profile of its own keeps the conversion from being handed to an instance that is already running.
    const profile = `-env:UserInstallation=${pathToFileURL(join(directory, "profile"))}`;
    const args = [profile, "--headless", "--convert-to", to, "--outdir", output, input];
    await new Deno.Command("soffice", { args, stdout: "null", stderr: "null" }).output();
    return await Deno.readFile(join(output, `document.${to}`));
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return undefined;
    throw error;
  } finally {
    await Deno.remove(directory, { recursive: true });
  }
}
