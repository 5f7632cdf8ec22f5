import { expect } from "../expect.ts";
import { expectValues, onScratchSheet, type Scenarios, SCRATCH, undo, writeSales } from "./steps.ts";

export const sheetScenarios: Scenarios = {
  async "inserted rows and columns move references, and are restored"(book) {
    await writeSales(book);
    await book.modifyStructure({ action: "insert_rows", position: 2, count: 2 });
    await book.modifyStructure({ action: "insert_columns", position: "B" });
    expect(await book.readRange({ range: "D4", mode: "detailed" }), { formulas: [["=C4*2"]] });
    await undo(book);
    await undo(book);
    await expectValues(book, "A2:C2", [["Tea", 3, 6]]);
  },

  async "sheets are added, copied, renamed, moved and hidden"(book) {
    await book.modifyStructure({ action: "add_sheet", new_name: "Tom's plan" });
    await book.setCell({ cell: "'Tom''s plan'!A1", value: 5 });
    await book.modifyStructure({ action: "duplicate_sheet", sheet: 2, new_name: "Copy" });
    await book.modifyStructure({ action: "rename_sheet", sheet: "Copy", new_name: "Plan-2" });
    await book.modifyStructure({ action: "move_sheet", sheet: "Plan-2", position: 2 });
    await book.modifyStructure({ action: "hide_sheet", sheet: "Plan-2" });
    expect((await book.getOverview()).sheets.slice(1), [
      { name: "Plan-2", visibility: "hidden" },
      { name: "Tom's plan", visibility: "visible" },
    ]);
    await expectValues(book, "Plan-2!A1", [[5]]);
    expect(await book.modifyStructure({ action: "unhide_sheet", sheet: "Plan-2" }), {
      visibility: "visible",
    });
  },

  "moving keeps references, and deleting says what it broke": onScratchSheet(async (book) => {
    const on = { sheet: SCRATCH, force: true };
    expect(await book.editRange({ action: "move", range: "B2:B4", destination: "E2", ...on }), {
      new_error_count: 0,
    });
    expect(await book.readRange({ range: `${SCRATCH}!C2`, mode: "detailed" }), { formulas: [["=E2*2"]] });
    await book.modifyStructure({ action: "delete_rows", position: 2, ...on });
    expect(await book.modifyStructure({ action: "delete_columns", position: "E", ...on }), {
      new_error_count: 2,
    });
    await expectValues(book, `${SCRATCH}!A2:C2`, [["Jam", null, "#REF!"]]);
  }),

  async "view settings are set and restored"(book) {
    const before = await book.viewSettings();
    const settings = {
      gridlines: false,
      headings: false,
      freeze_rows: 1,
      freeze_columns: 2,
      tab_color: "#FF0000",
    };
    expect(await book.viewSettings({ ...settings, activate: true }), settings);
    expect(await book.viewSettings({ freeze_columns: 0 }), { freeze_rows: 1, freeze_columns: 0 });
    expect(Math.round((await book.viewSettings({ standard_width: 20 })).standard_width as number), 20);
    for (let step = 0; step < 3; step++) await undo(book);
    expect(await book.viewSettings(), before);
  },

  async "page setup is set and restored"(book) {
    const before = await book.pageSetup();
    const setup = {
      orientation: "landscape",
      paper: "a5",
      fit_wide: 1,
      print_area: "A1:C9",
      title_rows: "1:2",
      center: true,
      gridlines: true,
      header: "R&D",
      footer: "{page}/{pages}",
    } as const;
    expect(await book.pageSetup(setup), setup);
    expect(Math.round((await book.pageSetup({ margin_top: 36 })).margin_top as number), 36);
    await undo(book);
    await undo(book);
    expect(await book.pageSetup(), before);
  },

  async "names are set in English syntax, used and deleted"(book) {
    await writeSales(book);
    await book.namedRanges({ action: "set", name: "Sold", refers_to: "B2:B4", comment: "Units" });
    await book.namedRanges({ action: "set", name: "Share", refers_to: "=MAX(0.5,0)" });
    await book.setCell({ cell: "E1", value: "=SUM(Sold)*Share" });
    await expectValues(book, "Sold", [[3], [7], [1]]);
    await book.namedRanges({ action: "delete", name: "Share" });
    await expectValues(book, "E1", [["#NAME?"]]);
    await undo(book);
    await expectValues(book, "E1", [[5.5]]);
    expect((await book.namedRanges({ action: "list" })).names.length, 2);
  },
};
