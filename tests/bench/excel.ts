import { join } from "node:path";
import { run } from "../../scripts/bundle.ts";
import { withWorkbook } from "../support/office.ts";
import { pause } from "../support/wait.ts";
import { excelWorkload, oneSheetWorkload } from "../workloads/excel.ts";
import { operations } from "./operations.ts";
import { atMost, rounded, show, timeMs } from "./report.ts";

/** On the web profile, which refuses a request or reply over 5 MB. */
export async function csvAtSize(): Promise<void> {
  const lines = [];
  for (const rowCount of [25_000, 50_000, 100_000]) {
    await using book = await withWorkbook({}, { profile: "web" });
    const { bridge, document } = book;
    const [input, output] = ["in.csv", "out.csv"].map((name) => join(bridge.folder, name));
    const row = (r: number) =>
      `0${r},Customer ${r % 997},2031-04-${10 + r % 19},${r},${r / 8},North,${r % 7},${
        r * 3
      }.25,note ${r},true\r\n`;
    Deno.writeTextFileSync(input, Array.from({ length: rowCount }, (_, r) => row(r)).join(""));
    let peak = 0;
    const sample = async () =>
      peak = Math.max(
        peak,
        Number(await run("ps", ["-o", "rss=", "-p", String(bridge.process!.pid)])) / 1024,
      );
    for (
      const [op, args] of [["import_csv", { path: input, start_cell: "A1" }], ["export_csv", {
        path: output,
        range: "A:J",
      }]] as const
    ) {
      document.resetStats();
      let [replies, running] = [[], true];
      const watching = (async () => {
        while (running) await Promise.all([sample(), pause(100)]);
      })();
      const ms = await timeMs(async () => {
        const body = JSON.stringify({ app: "excel", op, args, timeout_ms: 900_000 });
        const reply = await bridge.fetch("/call", {
          method: "POST",
          body,
          headers: { accept: "application/x-ndjson" },
        });
        replies = (await reply.text()).trim().split("\n").map((line) => JSON.parse(line));
      });
      running = false;
      await watching;
      if (!replies.at(-1).ok) throw new Error(replies.at(-1).error);
      const largest = rounded(document.stats.largestRequestBytes / 1e6);
      lines.push([
        op,
        rowCount * 10,
        rounded(ms / 1000),
        document.stats.roundTrips,
        replies.length - 1,
        largest,
        Math.round(peak),
        atMost(peak, 250),
      ]);
    }
    if (Deno.readTextFileSync(output) !== Deno.readTextFileSync(input)) {
      throw new Error("The export differs from the import.");
    }
  }
  show("Excel: CSV at size", [
    "operation",
    "cells",
    "s",
    "round trips",
    "progress",
    "largest request MB",
    "bridge peak MB",
    "target",
  ], lines);
}

async function batchOfTwenty(): Promise<void> {
  await using book = await withWorkbook();
  const steps = Array.from(
    { length: 20 },
    (_, n) =>
      n % 2
        ? { op: "excel.format_cells", args: { range: `A${n + 1}`, bold: true } }
        : { op: "excel.set_cell", args: { cell: `A${n + 1}`, value: n } },
  );
  await book.bridge.data("office.batch", { steps });
  const { roundTrips } = book.document.stats;
  show("A batch of 20 disjoint writes and formats", ["round trips", "target"], [[
    roundTrips,
    atMost(roundTrips, 6),
  ]]);
}

export async function excel(): Promise<void> {
  await operations(oneSheetWorkload, [1]);
  await operations(excelWorkload);
  await batchOfTwenty();
}
