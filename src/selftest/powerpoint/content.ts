import { CHART_TYPES } from "../../catalog/powerpoint/content.ts";
import { expect } from "../expect.ts";
import { addSlideWith, type Scenarios, SECOND, undo } from "./deck.ts";

/** 4 × 2 pixels. */
const PICTURE =
  "iVBORw0KGgoAAAANSUhEUgAAAAQAAAACCAIAAADwyuo0AAAAEElEQVR4nGPQSDgBRwzIHACDmgqB8o5vmwAAAABJRU5ErkJggg==";

const DATA = { categories: ["Q1", "Q2"], series: [{ name: "Sales", values: [4, 7.5] }] };

export const contentScenarios: Scenarios = {
  async "a chart takes an empty placeholder, and outlasts a picture being added"(deck) {
    await addSlideWith(deck, "title", "content");
    await deck.addChart({ ...SECOND, type: "column", ...DATA, title: "Sales", data_labels: true });
    await deck.addImage({ ...SECOND, base64: PICTURE, x: 10, y: 20, width: 100, alt_text: "Described" });
    const chart = { type: "chart", placeholder: "content", chart: { type: "column", ...DATA } };
    const image = { type: "image", x: 10, y: 20, width: 100, height: 50, alt_text: "Described" };
    expect(await deck.readSlide(SECOND), { shapes: [{ text: "Title" }, chart, image] });
    await undo(deck);
    expect(await deck.readSlide(SECOND), { shapes: [{ text: "Title" }, chart] });
  },

  async "each type of chart is accepted"(deck) {
    await addSlideWith(deck);
    for (const type of CHART_TYPES) {
      expect(await deck.addChart({ ...SECOND, type, ...DATA, categories: [1, 2] }), { chart: { type } });
      await undo(deck);
    }
  },

  async "a table takes an empty placeholder, and its cells are set and searched"(deck) {
    await addSlideWith(deck, "title", "content");
    const { id } = await deck.tables({ action: "add", ...SECOND, values: [["Item", "Sum"], ["Tea", 12]] });
    await deck.tables({ action: "set_cells", ...SECOND, shape_id: id, row: 2, values: [[null, 13]] });
    expect(await deck.replaceText({ find: "Tea", replace: "Coffee" }), { count: 1 });
    const table = { type: "table", values: [["Item", "Sum"], ["Coffee", "13"]] };
    expect(await deck.readSlide(SECOND), { shapes: [{ text: "Title" }, table] });
  },

  async "rows and columns are added empty, and deleted"(deck) {
    await addSlideWith(deck);
    const { id } = await deck.tables({ action: "add", ...SECOND, values: [["a", "b"]], font_size: 12 });
    const table = { ...SECOND, shape_id: id };
    await deck.tables({ action: "add_rows", ...table, row: 1, count: 2 });
    expect(await deck.tables({ action: "add_columns", ...table }), {
      values: [["", "", ""], ["", "", ""], ["a", "b", ""]],
    });
    await deck.tables({ action: "delete_rows", ...table, row: 1, count: 2 });
    expect(await deck.tables({ action: "delete_columns", ...table, column: 1 }), { values: [["b", ""]] });
  },
};
