import type { ShapeData } from "../../catalog/powerpoint/fields.ts";
import { expect } from "../expect.ts";
import { addSlideWith, type Deck, type Scenarios, SECOND, undo } from "./deck.ts";

async function addRectangles(deck: Deck, ...corners: [x: number, y: number][]): Promise<string[]> {
  await addSlideWith(deck);
  const ids: string[] = [];
  for (const [x, y] of corners) {
    const { shapes } = await deck.shapes({ action: "add", ...SECOND, x, y, width: 40, height: 20 });
    ids.push(shapes[0]!.id);
  }
  return ids;
}

async function shapesOn(deck: Deck): Promise<ShapeData[]> {
  return (await deck.readSlide(SECOND)).shapes;
}

export const shapeScenarios: Scenarios = {
  async "a text box has the frame and formatting asked for"(deck) {
    await addSlideWith(deck);
    const asked = {
      ...{ text: "a < b\nc", x: 50, y: 60, width: 300, height: 90 },
      ...{ font_name: "Arial", font_size: 21, font_color: "#112233", bold: true, italic: true },
      ...{ fill_color: "#FFEEDD", line_color: "#445566" },
    };
    const unread = { underline: true, bullets: true, fill_transparency: 0.5, line_width: 2 };
    await deck.addTextBox({ ...SECOND, ...asked, ...unread, alignment: "right", line_dash: "dash" });
    expect(await shapesOn(deck), [{ type: "text_box", ...asked }]);
    await undo(deck);
    expect(await shapesOn(deck), []);
  },

  async "a slide's fonts, fills and lines are set and restored"(deck) {
    await addSlideWith(deck, "title");
    const { font_size } = (await shapesOn(deck))[0]!;
    const format = { font_size: 13, fill_color: "#010203", line_color: "#040506" };
    await deck.formatSlide({ ...SECOND, ...format, font_color: "accent2", vertical_alignment: "bottom" });
    expect(await shapesOn(deck), [{ ...format, font_color: /^#/ }]);
    await undo(deck);
    expect(await shapesOn(deck), [{ font_size, fill_color: undefined, line_color: undefined }]);
  },

  async "the background, rotation, alt text and indents are set"(deck) {
    const shape_ids = await addRectangles(deck, [50, 50]);
    expect(await deck.formatSlide({ ...SECOND, background: "#102030" }), { background: "#102030" });
    const changes = { rotation: 30, alt_text: "Described", name: "Named" };
    await deck.shapes({ action: "update", ...SECOND, shape_ids, ...changes, text: "a\n\tb" });
    expect(await shapesOn(deck), [{ ...changes, text: "a\nb", levels: [0, 1] }]);
    await deck.shapes({ action: "update", ...SECOND, shape_ids, text: "c\nd" });
    expect(await shapesOn(deck), [{ levels: undefined }]);
  },

  async "shapes are aligned, distributed and deleted"(deck) {
    const shape_ids = await addRectangles(deck, [10, 10], [60, 50], [210, 90]);
    await deck.shapes({ action: "distribute", ...SECOND, shape_ids, direction: "horizontal" });
    await deck.shapes({ action: "align", ...SECOND, shape_ids, edge: "bottom" });
    expect(await shapesOn(deck), [{ x: 10, y: 90 }, { x: 110, y: 90 }, { x: 210, y: 90 }]);
    await deck.shapes({ action: "delete", ...SECOND, shape_ids: shape_ids.slice(1) });
    expect(await shapesOn(deck), [{ id: shape_ids[0] }]);
  },

  async "shapes are stacked and grouped, and a member is moved on the slide"(deck) {
    const [back, front] = await addRectangles(deck, [10, 10], [100, 50]) as [string, string];
    await deck.shapes({ action: "update", ...SECOND, shape_ids: [back], z_order: "front" });
    expect(await shapesOn(deck), [{ id: front }, { id: back }]);
    const { shapes: [group] } = await deck.shapes({ action: "group", ...SECOND, shape_ids: [back, front] });
    await deck.shapes({ action: "update", ...SECOND, shape_ids: [front], x: 200, text: "Member" });
    expect(await shapesOn(deck), [{ type: "group", children: [{ x: 200, text: "Member" }, { x: 10 }] }]);
    await deck.shapes({ action: "ungroup", ...SECOND, shape_ids: [group!.id] });
    expect(await shapesOn(deck), [{ id: front, x: 200 }, { id: back, x: 10 }]);
  },

  async "an outline that is given only a width has a colour"(deck) {
    await addSlideWith(deck);
    expect(await deck.addTextBox({ ...SECOND, text: "a", line_width: 2 }), { line_color: /^(?!none)./ });
  },

  async "a line can be level"(deck) {
    await addSlideWith(deck);
    await deck.shapes({ action: "add", ...SECOND, shape: "line", x: 20, y: 30, width: 200 });
    expect(await shapesOn(deck), [{ type: "line", x: 20, y: 30, width: 200, height: 0 }]);
  },

  async "a deleted placeholder leaves an empty one"(deck) {
    await addSlideWith(deck, "title");
    await deck.shapes({ action: "delete", ...SECOND, shape_ids: [(await shapesOn(deck))[0]!.id] });
    expect(await shapesOn(deck), [{ placeholder: "title", text: "" }]);
  },

  async "faults of layout are found"(deck) {
    await addRectangles(deck, [-20, 10], [100, 100], [110, 105]);
    expect((await deck.checkLayout(SECOND)).issues, [{ kind: "off_slide" }, { kind: "overlap" }]);
  },
};
