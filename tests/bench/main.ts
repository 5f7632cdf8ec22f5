// Usage: deno task bench [PART…]
import { cpus } from "node:os";
import { powerpointWorkload } from "../workloads/powerpoint.ts";
import { interfaces, startTime, toolTokens } from "./entry_points.ts";
import { operations } from "./operations.ts";
import { csvAtSize, excel } from "./excel.ts";
import { relay } from "./relay.ts";
import { word } from "./word.ts";

const PARTS: Record<string, () => Promise<void>> = {
  powerpoint: () => operations(powerpointWorkload),
  tokens: toolTokens,
  relay,
  start: startTime,
  interfaces,
  word,
  excel,
  csv: csvAtSize,
};

console.log(`Deno ${Deno.version.deno} on ${cpus().length} × ${cpus()[0].model}. Office is simulated.`);
for (const name of Deno.args.length > 0 ? Deno.args : Object.keys(PARTS)) {
  if (!PARTS[name]) throw new Error(`The parts are ${Object.keys(PARTS).join(", ")}.`);
  await PARTS[name]();
}
