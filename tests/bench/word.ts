import { join } from "node:path";
import { encode } from "gpt-tokenizer";
import { startBridge } from "../support/bridge.ts";
import { connectMcp } from "../support/mcp.ts";
import { openWord, p } from "../word/support.ts";
import { atMost, rounded, show, timeMs } from "./report.ts";

const SIZES = [10, 1250, 5000];

/** Two paragraphs in five hold the word that is replaced, and one block is inserted for every ten paragraphs. */
export async function word(): Promise<void> {
  await using bridge = await startBridge();
  const rows = new Map<string, { limit: number; runs: number[][] }>();
  const checkpoints: number[][] = [];
  let tokens = 0;
  for (const size of SIZES) {
    const texts = Array.from(
      { length: size },
      (_, n) => `Clause ${n}: the ${n % 5 < 2 ? "buyer" : "agent"} pays in time.`,
    );
    await using doc = await openWord(bridge, { body: texts.map((text) => p(text)).join("") });
    const blocks = Array.from(
      { length: size / 10 },
      (_, n) => ({ type: n % 2 ? "bullet" : "heading", text: `Block ${n}` }),
    );
    const calls: [string, number, string, object][] = [
      ["get_overview", 3, "get_overview", {}],
      ["read_document", 3, "read_document", {}],
      ["find", 3, "find", { find: "buyer" }],
      ["edit one paragraph", 4, "edit_paragraphs", {
        edits: [{ paragraph: 8, expected: texts[7], text: "Void." }],
      }],
      ["restore that", 4, "document_history", { action: "restore" }],
      ["4, 500, 2,000 replacements", 4, "replace_text", { find: "buyer", replace: "seller" }],
      ["restore those", 4, "document_history", { action: "restore" }],
      ["1, 125, 500 blocks", 4, "insert_blocks", { blocks }],
    ];
    for (const [label, limit, op, args] of calls) {
      doc.document.resetStats();
      const ms = await timeMs(() => doc.word(op, args));
      const { roundTrips, requestBytes, responseBytes } = doc.document.stats;
      rows.set(label, {
        limit,
        runs: [...rows.get(label)?.runs ?? [], [roundTrips, ms, (requestBytes + responseBytes) / 1000]],
      });
      if (op !== "edit_paragraphs") continue;
      const [{ snapshot_id }] = (await doc.word("document_history")).entries;
      checkpoints.push([size, (await Deno.stat(join(bridge.home, "history", `${snapshot_id}.0.json`))).size]);
    }
    tokens ||=
      encode(JSON.stringify((await (await connectMcp(bridge, { transport: "http" })).listTools()).tools))
        .length;
  }
  show(
    `Word at ${SIZES.join(", ")} paragraphs; times include the simulator's`,
    ["operation", "round trips", "target", "ms", "KB to and from Word"],
    [...rows].map(([label, { limit, runs }]) => {
      const column = (at: number) => runs.map((run) => rounded(run[at])).join(", ");
      return [
        label,
        column(0),
        atMost(Math.max(...runs.map(([trips]) => trips)), limit),
        column(1),
        column(2),
      ];
    }),
  );
  show("Checkpoint of a one-paragraph edit", ["paragraphs", "bytes"], checkpoints);
  show("Tool list with Word attached", ["tokens", "target"], [[tokens, atMost(tokens, 6000)]]);
}
