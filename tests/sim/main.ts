import { basename, resolve } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { paneUrl } from "../support/pane_url.ts";
import { openDocument, type ProfileName, type SimulatedDocument } from "./mod.ts";
import { PROFILE_NAMES } from "./profiles.ts";

interface Options {
  profile: ProfileName;
  latency: number;
  port?: number;
}

const ERROR_POLL_MS = 500;

function integerBetween(lowest: number, highest: number) {
  return (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= lowest && Number(text) <= highest) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${lowest} to ${highest}.`);
  };
}

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

async function openFile(file: string, { profile, latency }: Options): Promise<SimulatedDocument> {
  const bytes = await Deno.readFile(file).catch((error) => {
    const reason = error instanceof Deno.errors.NotFound ? "there is no such file" : messageOf(error);
    throw new Error(`Cannot read ${file}: ${reason}.`);
  });
  return await openDocument({ bytes, name: basename(file), url: resolve(file), profile, latencyMs: latency });
}

async function simulate(files: string[], options: Options): Promise<void> {
  const documents = await Promise.all(files.map((file) => openFile(file, options)));
  const url = await paneUrl(options.port).catch((error) => {
    throw new Error(`Cannot attach to the bridge. ${messageOf(error)}`);
  });
  const panes = await Promise.all(documents.map((document) => document.openPane(url)));

  Deno.addSignalListener("SIGINT", async () => {
    await Promise.all(documents.map((document) => document.close()));
    Deno.exit();
  });
  // This also keeps the process alive while a pane has no socket.
  setInterval(() => {
    for (const [index, pane] of panes.entries()) {
      for (const error of pane.errors.splice(0)) {
        console.error(`Error in the pane of ${files[index]}:`, error);
      }
    }
  }, ERROR_POLL_MS);
  for (const file of files) console.log(`Opened ${file} (${options.profile}).`);
  console.log("Changes stay in memory. Press Ctrl+C to stop.");
}

const program = new Command("deno task sim")
  .description(
    "Open files in simulated Office and attach them to the running bridge. They are never written to.",
  )
  .argument("<file...>", ".xlsx, .docx or .pptx files")
  .addOption(new Option("--profile <name>", "the Office to imitate").choices(PROFILE_NAMES).default("m365"))
  .option("--latency <ms>", "delay for each call to Office", integerBetween(0, 600_000), 0)
  .option("--port <number>", "the bridge's HTTP port", integerBetween(1, 65_535))
  .action(simulate);

await program.parseAsync().catch((error) => program.error(`error: ${messageOf(error)}`));
