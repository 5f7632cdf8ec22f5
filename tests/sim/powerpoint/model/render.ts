import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { notImplemented } from "../../protocol/errors.ts";

/** A PNG of a presentation's first slide, from LibreOffice. A batch cannot wait, so this blocks. */
export function renderFirstSlide(bytes: Uint8Array, width: number, height: number): Uint8Array {
  const directory = Deno.makeTempDirSync({ prefix: "office-sim-" });
  try {
    Deno.writeFileSync(join(directory, "slide.pptx"), bytes);
    const size = { PixelWidth: { type: "long", value: width }, PixelHeight: { type: "long", value: height } };
    const profile = `-env:UserInstallation=${pathToFileURL(join(directory, "profile"))}`;
    const args = [
      profile,
      "--headless",
      "--convert-to",
      `png:impress_png_Export:${JSON.stringify(size)}`,
      "slide.pptx",
    ];
    new Deno.Command("soffice", { args, cwd: directory, stdout: "null", stderr: "null" }).outputSync();
    return Deno.readFileSync(join(directory, "slide.png"));
  } catch (error) {
    throw error instanceof Deno.errors.NotFound
      ? notImplemented("pictures of slides without LibreOffice")
      : error;
  } finally {
    Deno.removeSync(directory, { recursive: true });
  }
}
