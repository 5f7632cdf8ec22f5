// Usage: deno task bench [PART…]
import { cpus } from "node:os";
import { excelWorkload } from "../workloads/excel.ts";
import { powerpointWorkload } from "../workloads/powerpoint.ts";
import { wordWorkload } from "../workloads/word.ts";
import { startTime, toolTokens } from "./entry_points.ts";
import { csvAtSize, excel } from "./excel.ts";
import { interfaces } from "./interfaces.ts";
import { launching } from "./launching.ts";
import { operations } from "./operations.ts";
import { relay } from "./relay.ts";
import { word } from "./word.ts";

const PARTS: Record<string, () => Promise<void>> = {
  tokens: toolTokens,
  relay,
  start: startTime,
  excel,
  word,
  powerpoint: () => operations(powerpointWorkload),
  csv: csvAtSize,
  "excel-interfaces": () => interfaces(excelWorkload),
  "word-interfaces": () => interfaces(wordWorkload),
  "powerpoint-interfaces": () => interfaces(powerpointWorkload),
  launching: () => launching([excelWorkload, wordWorkload, powerpointWorkload]),
};

console.log(`Deno ${Deno.version.deno} on ${cpus().length} × ${cpus()[0].model}. Office is simulated.`);
for (const name of Deno.args.length > 0 ? Deno.args : Object.keys(PARTS)) {
  if (!PARTS[name]) throw new Error(`The parts are ${Object.keys(PARTS).join(", ")}.`);
  await PARTS[name]();
}
