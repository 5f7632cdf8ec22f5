import type { Probe } from "../suite.ts";

// Each names what it adds "Self-test", by which the suite's `wipe` finds it.
export const probes: Record<string, Probe<PowerPoint.RequestContext>> = {
  "a slide's id is its number in the file and its creation id": {
    script: async (context) => {
      const slide = context.presentation.slides.getItemAt(0).load("id");
      await context.sync();
      return slide.id;
    },
    expected: /^\d+#\d+$/,
  },

  "offsets count UTF-16 units, with one for a paragraph's end or a line break": {
    script: async (context) => {
      const box = context.presentation.slides.getItemAt(0).shapes.addTextBox("😀a\nb\vc");
      box.name = "Self-test";
      const letters = [2, 4, 6].map((start) => box.textFrame.textRange.getSubstring(start, 1).load("text"));
      await context.sync();
      return letters.map(({ text }) => text);
    },
    expected: ["a", "b", "c"],
  },

  "new text looks like the first character that it replaces": {
    script: async (context) => {
      const box = context.presentation.slides.getItemAt(0).shapes.addTextBox("abcd");
      box.name = "Self-test";
      const range = box.textFrame.textRange;
      range.getSubstring(1, 1).font.bold = true;
      range.getSubstring(1, 2).text = "xyz";
      const fonts = [0, 1, 3, 4].map((start) => range.getSubstring(start, 1).font.load("bold"));
      await context.sync();
      return fonts.map(({ bold }) => bold);
    },
    expected: [false, true, true, false],
  },

  "indent levels count from 0": {
    needs: ["PowerPointApi", "1.10"],
    script: async (context) => {
      const box = context.presentation.slides.getItemAt(0).shapes.addTextBox("a");
      box.name = "Self-test";
      const format = box.textFrame.textRange.paragraphFormat.load("indentLevel");
      await context.sync();
      return format.indentLevel;
    },
    expected: 0,
  },

  "a new row looks like its neighbour": {
    needs: ["PowerPointApi", "1.9"],
    script: async (context) => {
      const shape = context.presentation.slides.getItemAt(0).shapes.addTable(1, 1, { values: [["a"]] });
      shape.name = "Self-test";
      const table = shape.getTable();
      table.getCellOrNullObject(0, 0).horizontalAlignment = "Right";
      table.rows.add();
      const cell = table.getCellOrNullObject(1, 0).load("horizontalAlignment");
      await context.sync();
      return cell.horizontalAlignment;
    },
    expected: "Right",
  },

  "a line has no text frame": {
    script: async (context, refusal) => {
      const line = context.presentation.slides.getItemAt(0).shapes.addLine("Straight");
      line.name = "Self-test";
      await context.sync();
      return await refusal(() => line.textFrame.load("hasText"));
    },
    expected: "InvalidArgument",
  },

  "a member of a group is measured from the slide's edge": {
    needs: ["PowerPointApi", "1.8"],
    script: async (context) => {
      const { shapes } = context.presentation.slides.getItemAt(0);
      const members = [100, 200].map((left) => shapes.addGeometricShape("Rectangle", { left, top: 50 }));
      for (const member of members) member.name = "Self-test";
      const group = shapes.addGroup(members);
      group.name = "Self-test";
      group.left = 110;
      const moved = group.group.shapes.load("items/left");
      await context.sync();
      return moved.items.map(({ left }) => Math.round(left));
    },
    expected: [110, 210],
  },

  "a table cannot be grouped": {
    needs: ["PowerPointApi", "1.8"],
    script: async (context, refusal) => {
      const { shapes } = context.presentation.slides.getItemAt(0);
      const members = [shapes.addTable(1, 1), shapes.addTextBox("a")];
      for (const member of members) member.name = "Self-test";
      await context.sync();
      return await refusal(() => shapes.addGroup(members).name = "Self-test") !== null;
    },
    expected: true,
  },
};
