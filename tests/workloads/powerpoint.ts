import { join } from "node:path";
import { slidesIn } from "../powerpoint/contents.ts";
import { box, CHART, group, PNG, run, THREE } from "../powerpoint/deck.ts";
import { blankPresentation } from "../sim/mod.ts";
import { tableMarkup } from "../sim/powerpoint/api/table.ts";
import type { Workload, WorkloadCall } from "./workload.ts";

const SHAPES = box(10, [0, 0, 50, 20], run("Ten")) + box(11, [60, 5, 50, 20]) + box(12, [300, 9, 50, 20]) +
  group(13, box(14, [0, 0, 100, 50], run("Gamma")) + box(15, [0, 50, 100, 50])) +
  tableMarkup(16, { left: 400, top: 0, width: 90, height: 40 }, [["Area", "Sum"], ["North", "1"]]);

const FILLER = {
  title: "Plan for 2030",
  body: "First point\nSecond point",
  notes: "Notes",
  markup: group(10, group(11, box(12, [0, 0, 9, 9], run("2030")))),
};

function slideCount(scale: number): number {
  return scale === 0 ? 3 : scale === 1 ? 5 : 20 * scale;
}

const on = (op: string, args: object, more?: Partial<WorkloadCall>): WorkloadCall => ({
  op,
  args: { slide_index: 2, ...args },
  ...more,
});

export const WRITES: WorkloadCall[] = [
  { op: "add_slide", args: { title: "New", body: "a\n\tb", notes: "n", position: 2 } },
  { op: "add_slide", args: {}, note: "empty" },
  on("add_text_box", { text: "Box", bold: true }),
  on("format_slide", { font_size: 9, fill_color: "accent2", line_color: "#112233", background: "#000000" }),
  on("slides", { action: "delete" }),
  on("slides", { action: "delete", slide_index: 1 }, { note: "first" }),
  on("slides", { action: "move", position: 3 }),
  on("slides", { action: "duplicate" }),
  on("slides", { action: "apply_layout", layout: "Two Content" }),
  on("shapes", { action: "add", shape: "ellipse", text: "Hi" }),
  on("shapes", { action: "update", shape_ids: [2, 14], text: "Changed", x: 5 }),
  on("shapes", { action: "align", shape_ids: [10, 11], edge: "bottom" }),
  on("shapes", { action: "distribute", shape_ids: [10, 11, 12], direction: "horizontal" }),
  on("shapes", { action: "group", shape_ids: [10, 11] }),
  on("shapes", { action: "ungroup", shape_ids: [13] }),
  on("shapes", { action: "delete", shape_ids: [3, 13] }),
  on("add_image", { base64: PNG }),
  on("add_chart", { slide_index: 3, ...CHART }),
  on("tables", { action: "add", values: [["a"]], x: 5 }),
  on("tables", { action: "add", slide_index: 3, values: [["a"]] }, { note: "in a placeholder" }),
  on("tables", { action: "set_cells", shape_id: 16, row: 2, values: [["South", 2]] }),
  on("tables", { action: "add_rows", shape_id: 16 }),
  on("tables", { action: "delete_rows", shape_id: 16, row: 2 }),
  on("tables", { action: "add_columns", shape_id: 16, column: 1 }),
  on("tables", { action: "delete_columns", shape_id: 16, column: 2 }),
  on("notes", { text: "Other notes" }),
  { op: "replace_text", args: { find: "a", replace: "XY" } },
  { op: "replace_text", args: { find: "a", replace: "" }, note: "with nothing" },
];

export const powerpointWorkload: Workload = {
  host: "powerpoint",
  size: (scale) => `${slideCount(scale)} slides`,
  file: (scale) =>
    blankPresentation([
      THREE[0],
      { ...THREE[1], markup: SHAPES },
      THREE[2],
      ...Array(slideCount(scale) - 3).fill(FILLER),
    ]),
  calls: (_, folder) => [
    { op: "get_overview", args: {} },
    on("read_slide", {}),
    on("notes", {}, { note: "read" }),
    on("render_slide", {}),
    { op: "check_layout", args: {} },
    { op: "get_selection", args: {} },
    { op: "get_capabilities", args: {} },
    { op: "get_target", args: {} },
    { op: "list_docs", args: {} },
    { op: "activate", args: {} },
    { op: "export_file", args: { path: join(folder, "copy.pptx"), overwrite: true } },
    ...WRITES,
  ],
  contents: slidesIn,
};
