import { box, CHART, group, openDeck, run } from "../powerpoint/deck.ts";
import { startBridge } from "../support/bridge.ts";
import { atMost, show } from "./report.ts";

const READ = 4;
const WRITE = 5;

/** Every slide has a title, bullets, notes and a group within a group. */
export async function powerpointRoundTrips(): Promise<void> {
  const slide = {
    title: "Plan for 2030",
    body: "First point\nSecond point",
    notes: "Notes",
    markup: group(10, group(11, box(12, [0, 0, 9, 9], run("2030")))),
  };
  const calls: [string, number, object][] = [
    ["get_overview", READ, {}],
    ["read_slide", READ, { slide_index: 5 }],
    ["check_layout", READ, {}],
    ["replace_text", WRITE, { find: "2030", replace: "2031" }],
    ["presentation_history", WRITE, { action: "restore" }],
    ["add_slide", WRITE, { title: "New", body: "Point" }],
    ["add_text_box", WRITE, { slide_index: 5, text: "Box" }],
    ["format_slide", WRITE, { slide_index: 5, bold: true }],
    ["notes", WRITE, { slide_index: 5, text: "Other notes" }],
    ["add_chart", WRITE, { slide_index: 5, ...CHART }],
  ];
  const counts: number[][] = calls.map(() => []);
  await using bridge = await startBridge();
  for (const slides of [5, 200]) {
    await using deck = await openDeck(bridge, Array(slides).fill(slide));
    for (const [n, [op, , args]] of calls.entries()) {
      deck.document.resetStats();
      const { stats, error } = await deck.call(op, args);
      if (error) throw new Error(error);
      counts[n].push(Math.max(deck.document.stats.roundTrips, stats.syncs));
    }
  }
  const rows = calls.map(([op, limit], n) => [op, ...counts[n], atMost(Math.max(...counts[n]), limit)]);
  show("Round trips to PowerPoint", ["operation", "5 slides", "200 slides", "target"], rows);
}
