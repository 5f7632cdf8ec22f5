import type { Probe } from "../suite.ts";

export const objectProbes: Record<string, Probe<Excel.RequestContext>> = {
  "a hidden sheet cannot be activated, nor the last visible one hidden": {
    script: async (context, refusal) => {
      const sheet = context.workbook.worksheets.add();
      sheet.visibility = "Hidden";
      await context.sync();
      return [
        await refusal(() => sheet.activate()),
        await refusal(() => context.workbook.worksheets.getFirst().visibility = "Hidden"),
        await refusal(() => sheet.getNext().load("name")),
      ];
    },
    expected: ["InvalidOperation", "InvalidOperation", "ItemNotFound"],
  },

  "a deleted sheet's id is not used again": {
    script: async (context) => {
      const sheet = context.workbook.worksheets.add();
      sheet.load("id");
      await context.sync();
      const { id } = sheet;
      sheet.delete();
      const next = context.workbook.worksheets.add().load("id");
      await context.sync();
      return next.id === id;
    },
    expected: false,
  },

  "a window is named after its workbook": {
    needs: ["ExcelApiDesktop", "1.1"],
    script: async (context) => {
      const workbook = context.workbook.load("name");
      const windows = workbook.application.windows.load("items/name");
      await context.sync();
      return windows.items.some(({ name }) => name.startsWith(workbook.name.replace(/\.\w+$/, "")));
    },
    expected: true,
  },

  "the workbook's names leave out a sheet's, and a constant has no range": {
    script: async (context, refusal) => {
      const { names, worksheets } = context.workbook;
      const sheet = worksheets.add();
      sheet.names.add("Local", "=1");
      names.add("Constant", "=1");
      sheet.activate();
      const local = names.getItemOrNullObject("Local").load("name");
      await context.sync();
      return [local.isNullObject, await refusal(() => names.getItem("Constant").getRange().load("address"))];
    },
    expected: [true, "InvalidOperation"],
  },

  "frozen rows are told as whole rows": {
    script: async (context) => {
      const sheet = context.workbook.worksheets.add();
      sheet.freezePanes.freezeRows(2);
      const frozen = sheet.freezePanes.getLocationOrNullObject().load("rowCount,isEntireRow");
      await context.sync();
      return [frozen.rowCount, frozen.isEntireRow];
    },
    expected: [2, true],
  },

  "fitting to 0 pages is taken, and the print area is the name Print_Area": {
    script: async (context) => {
      const sheet = context.workbook.worksheets.add();
      const { pageLayout } = sheet;
      pageLayout.zoom = { horizontalFitToPages: 1, verticalFitToPages: 0 };
      pageLayout.setPrintArea("A1:B2");
      sheet.names.getItem("Print_Area").delete();
      const area = pageLayout.load("zoom").getPrintAreaOrNullObject().load("address");
      await context.sync();
      return [pageLayout.zoom, area.isNullObject];
    },
    expected: [{ scale: null, horizontalFitToPages: 1, verticalFitToPages: 0 }, true],
  },

  "a table makes its headers distinct text, also for an inserted column, and sums in its total row": {
    script: async (context) => {
      const sheet = context.workbook.worksheets.add();
      sheet.getRange("A1:C2").values = [[2031, "x", "x"], [1, 2, 3]];
      sheet.tables.add(sheet.getRange("A1:C2"), true).showTotals = true;
      sheet.getRange("B:B").insert("Right");
      const range = sheet.getRange("A1:D3").load("values");
      await context.sync();
      return [range.values[0], range.values[2]![3]];
    },
    expected: [["2031", /./, "x", "x2"], 3],
  },

  "an empty style is none, and tables cannot overlap": {
    script: async (context, refusal) => {
      const sheet = context.workbook.worksheets.add();
      const table = sheet.tables.add(sheet.getRange("A1:B2"), true);
      table.style = "";
      table.load("style");
      await context.sync();
      return [table.style || "", await refusal(() => sheet.tables.add(sheet.getRange("B1:C2"), true))];
    },
    expected: ["", "InvalidArgument"],
  },

  "a filter lists every column, with empty criteria for those it leaves": {
    script: async (context) => {
      const sheet = context.workbook.worksheets.add();
      const range = sheet.getRange("A1:B2");
      range.values = [["a", "b"], [1, 2]];
      sheet.autoFilter.apply(range, 1, { filterOn: "Custom", criterion1: ">0" });
      const filter = sheet.autoFilter.load("criteria");
      await context.sync();
      return filter.criteria.map((each) => each?.criterion1 || "");
    },
    expected: ["", ">0"],
  },

  "a conditional format's unset looks are null, and clearing part of it leaves the rest": {
    script: async (context) => {
      const sheet = context.workbook.worksheets.add();
      const { custom } = sheet.getRange("A1:A3").conditionalFormats.add("Custom");
      custom.rule.formula = "=TRUE";
      custom.format.font.bold = true;
      const font = custom.format.font.load("italic,color");
      await context.sync();
      sheet.getRange("A1").conditionalFormats.clearAll();
      const left = sheet.getRange().conditionalFormats.getItemAt(0).getRanges().load("cellCount");
      await context.sync();
      return [font.italic, font.color || null, left.cellCount];
    },
    expected: [null, null, 2],
  },

  "a validation rule has null for the kinds that are not in use": {
    script: async (context) => {
      const sheet = context.workbook.worksheets.add();
      const { dataValidation } = sheet.getRange("A1");
      dataValidation.rule = { wholeNumber: { operator: "GreaterThan", formula1: 10 } };
      dataValidation.load("rule");
      await context.sync();
      return dataValidation.rule;
    },
    expected: { list: null, wholeNumber: { formula1: "=10" } },
  },

  "a cell takes one comment": {
    needs: ["ExcelApi", "1.10"],
    script: async (context, refusal) => {
      const sheet = context.workbook.worksheets.add();
      context.workbook.comments.add(sheet.getRange("A1"), "One");
      await context.sync();
      return refusal(() => context.workbook.comments.add(sheet.getRange("A1"), "Two"));
    },
    expected: "InvalidArgument",
  },

  "a new chart has a title, a legend, and series along the longer side": {
    script: async (context) => {
      const sheet = context.workbook.worksheets.add();
      const range = sheet.getRange("A1:C4");
      range.values = [["Item", "A", "B"], ["x", 1, 2], ["y", 3, 4], ["z", 5, 6]];
      const chart = sheet.charts.add("ColumnClustered", range).load(
        "width,height,title/visible,legend/visible",
      );
      const series = chart.series.getCount();
      await context.sync();
      return [chart.width, chart.height, chart.title.visible, chart.legend.visible, series.value];
    },
    expected: [360, 216, true, true, 2],
  },

  "a hidden title or legend tells nothing and is shown by a setting, and a pie has no axes": {
    script: async (context, refusal) => {
      const sheet = context.workbook.worksheets.add();
      const range = sheet.getRange("A1:B2");
      range.values = [["Item", "A"], ["x", 1]];
      const chart = sheet.charts.add("Pie", range);
      const { title, legend } = chart;
      title.visible = legend.visible = false;
      title.load("text");
      legend.load("position");
      await context.sync();
      const hidden = [title.text || "", legend.position];
      title.text = "Shown";
      legend.position = "Top";
      title.load("visible");
      legend.load("visible");
      await context.sync();
      return [
        hidden,
        title.visible,
        legend.visible,
        await refusal(() => chart.axes.valueAxis.title.load("text")),
      ];
    },
    expected: [["", null], true, true, "InvalidArgument"],
  },
};
