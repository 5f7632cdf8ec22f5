import type { Probe } from "../suite.ts";

export const cellProbes: Record<string, Probe<Excel.RequestContext>> = {
  "an apostrophe keeps text, and so does a sign before what is no formula": {
    script: async (context) => {
      const sheet = context.workbook.worksheets.add();
      const range = sheet.getRange("A1:D1");
      range.formulas = [["'=1+1", "'0042", "- (", "1234567890123456789"]];
      range.load("formulas,valueTypes");
      await context.sync();
      return [range.formulas[0], range.valueTypes[0]];
    },
    expected: [["=1+1", "0042", "- (", 1234567890123450000], ["String", "String", "String", "Double"]],
  },

  "a Text cell takes numbers and formulas as text": {
    script: async (context) => {
      const sheet = context.workbook.worksheets.add();
      const range = sheet.getRange("A1:B1");
      range.numberFormat = [["@", "@"]];
      range.formulas = [[5, "=1+1"]];
      range.load("values");
      await context.sync();
      return range.values[0];
    },
    expected: ["5", "=1+1"],
  },

  "one formula fills a range relatively, and an unknown name keeps its case": {
    script: async (context) => {
      const sheet = context.workbook.worksheets.add();
      const range = sheet.getRange("B1:B2");
      range.formulas = [["=a1+noSuchName"]];
      range.load("formulas,values");
      await context.sync();
      return [range.formulas.flat(), range.values[0]];
    },
    expected: [["=A1+noSuchName", "=A2+noSuchName"], ["#NAME?"]],
  },

  "a refused write changes nothing": {
    script: async (context, refusal) => {
      const sheet = context.workbook.worksheets.add();
      await context.sync();
      const code = await refusal(() => sheet.getRange("A1:B1").formulas = [[1, "=SUM(1,"]]);
      const range = sheet.getRange("A1").load("values");
      await context.sync();
      return [code, range.values[0]];
    },
    expected: ["InvalidArgument", [""]],
  },

  "overlong text and formulas, whole columns and another sheet's address are InvalidArgument": {
    script: async (context, refusal) => {
      const sheet = context.workbook.worksheets.add();
      context.workbook.worksheets.add("Other");
      await context.sync();
      return [
        await refusal(() => sheet.getRange("A1").values = [["x".repeat(32_768)]]),
        await refusal(() => sheet.getRange("A1").formulas = [[`=1${"+1".repeat(4096)}`]]),
        await refusal(() => sheet.getRange("A:A").values = [[1]]),
        await refusal(() => sheet.getRange("Other!A1").load("address")),
      ];
    },
    expected: Array(4).fill("InvalidArgument"),
  },

  "a spilled cell has no formula, and contents, merges and tables block a spill": {
    script: async (context) => {
      const sheet = context.workbook.worksheets.add();
      sheet.getRange("B2").values = [[1]];
      sheet.getRange("C2:C3").merge();
      sheet.tables.add(sheet.getRange("E2:E3"), true);
      sheet.getRange("A1:E1").formulas = [[
        "=SEQUENCE(2)",
        "=SEQUENCE(2)",
        "=SEQUENCE(2)",
        "",
        "=SEQUENCE(2)",
      ]];
      const [first, spilled] = [
        sheet.getRange("A1:E1").load("valueTypes"),
        sheet.getRange("A2").load("formulas,values"),
      ];
      await context.sync();
      return [first.valueTypes[0], spilled.formulas[0], spilled.values[0]];
    },
    expected: [["Double", "Error", "Error", "Empty", "Error"], [""], [2]],
  },

  "formulas that spill or work on a range are saved as arrays": {
    needs: ["ExcelApi", "1.12"],
    script: async (context) => {
      const sheet = context.workbook.worksheets.add();
      sheet.getRange("A1:C1").formulas = [["=SEQUENCE(2)", "=SUM(E1:E2*2)", "=SUM(E1:E2)"]];
      const cells = ["A1", "B1", "C1"].map((cell) => sheet.getRange(cell).load("savedAsArray"));
      await context.sync();
      return cells.map(({ savedAsArray }) => savedAsArray);
    },
    expected: [true, true, false],
  },

  "a plain #VALUE! is an error in valuesAsJson": {
    needs: ["ExcelApi", "1.16"],
    script: async (context) => {
      const sheet = context.workbook.worksheets.add();
      const cell = sheet.getRange("A1");
      cell.formulas = [["#VALUE!"]];
      cell.load("valuesAsJson");
      await context.sync();
      return cell.valuesAsJson[0]![0]!.type;
    },
    expected: "Error",
  },

  "functions.date counts as DATE in a cell does": {
    script: async (context) => {
      const sheet = context.workbook.worksheets.add();
      const cell = sheet.getRange("A1");
      cell.formulas = [["=DATE(1970,1,1)"]];
      cell.load("values");
      const date = context.workbook.functions.date(1970, 1, 1).load("value");
      await context.sync();
      return date.value === cell.values[0]![0];
    },
    expected: true,
  },

  "numbers sort before text and logical values, and duplicates ignore case": {
    script: async (context) => {
      const sheet = context.workbook.worksheets.add();
      const range = sheet.getRange("A1:A6");
      range.values = [[true], [""], ["b"], [2], ["a"], ["A"]];
      range.sort.apply([{ key: 0 }]);
      sheet.getRange("A1:A5").removeDuplicates([0], false);
      range.load("values");
      await context.sync();
      return range.values.flat();
    },
    expected: [2, "a", "b", true, "", ""],
  },

  "a cell tells its own borders, and an indent aligns it left": {
    script: async (context) => {
      const sheet = context.workbook.worksheets.add();
      const border = { style: "Continuous", weight: "Thin", color: "#000000" } as const;
      sheet.getRange("A1").setCellProperties([[{ format: { indentLevel: 1, borders: { bottom: border } } }]]);
      const cells = sheet.getRange("A1:A2").getCellProperties({
        format: { horizontalAlignment: true, borders: { style: true } },
      });
      await context.sync();
      return cells.value.map((
        [cell],
      ) => [cell!.format!.horizontalAlignment, cell!.format!.borders!.top!.style]);
    },
    expected: [["Left", "None"], ["General", "None"]],
  },

  "merging takes in the merges it touches, and spreads the first cell's formats": {
    needs: ["ExcelApi", "1.13"],
    script: async (context) => {
      const sheet = context.workbook.worksheets.add();
      sheet.getRange("A1").setCellProperties([[{ format: { font: { bold: true } } }]]);
      sheet.getRange("A1:B1").merge();
      sheet.getRange("B1:C1").merge();
      const merged = sheet.getRange("A1:C1").getMergedAreasOrNullObject().load("cellCount,areaCount");
      await context.sync();
      sheet.getRange("A1:C1").unmerge();
      const last = sheet.getRange("C1").getCellProperties({ format: { font: { bold: true } } });
      await context.sync();
      return [merged.areaCount, merged.cellCount, last.value[0]![0]!.format!.font!.bold];
    },
    expected: [1, 3, true],
  },

  "asking for over 512 merged areas is InvalidArgument": {
    needs: ["ExcelApi", "1.13"],
    script: async (context, refusal) => {
      const sheet = context.workbook.worksheets.add();
      for (let row = 0; row <= 512; row++) sheet.getRangeByIndexes(row, 0, 1, 2).merge();
      await context.sync();
      return refusal(() => sheet.getRange("A1:B513").getMergedAreasOrNullObject().load("areaCount"));
    },
    expected: "InvalidArgument",
  },

  "a protected sheet denies writes and the search for special cells": {
    script: async (context, refusal) => {
      const sheet = context.workbook.worksheets.add();
      sheet.protection.protect();
      await context.sync();
      return [
        await refusal(() => sheet.getRange("A1").values = [[1]]),
        await refusal(() =>
          sheet.getRange("A1:B2").getSpecialCellsOrNullObject("Formulas", "Errors").load("address")
        ),
      ];
    },
    expected: ["AccessDenied", "AccessDenied"],
  },
};
