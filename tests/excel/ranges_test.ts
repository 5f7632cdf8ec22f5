import assert from "node:assert/strict";
import { assertHas, withSales } from "./workbook.ts";

Deno.test("editing ranges, validation, names and comments", async (t) => {
  await using book = await withSales();
  const edit = (args, check?) => book.reversibly("edit_range", args, check);
  const column = async (range) => (await book.values(range)).flat();
  const isBold = (row, column) => book.formatOf("Sales", row, column).font.bold;
  await book.excel("format_cells", { range: "A4:E4", bold: true, number_format: "0.0" });
  await book.excel("write_cells", { start_cell: "F2", values: [["=A1"], ["007"]], literal: true });

  await t.step("clearing takes contents, formats or both", async () => {
    for (
      const [what, expected] of [[undefined, [null, true]], ["formats", ["North", false]], ["all", [
        null,
        false,
      ]]]
    ) {
      await edit(
        { action: "clear", range: "A3:F4", what },
        async () => assert.deepEqual([...await column("A4"), isBold(3, 0)], expected),
      );
    }
  });

  await t.step("a copy adjusts formulas, brings formats and keeps text as text", async () => {
    await edit({ action: "copy", range: "C2:F4", destination: "H7" }, async () => {
      const { formulas, values } = await book.everything("H7:K9");
      assert.deepEqual([formulas[0], values[0][3], values[1][3], isBold(8, 7)], [
        [null, null, "=H7*I7", null],
        "=A1",
        "007",
        true,
      ]);
    });
    await edit({ action: "copy", range: "E4", destination: "Empty!A1", what: "values" }, async () => {
      assertHas(await book.everything("Empty!A1"), {
        values: [[28]],
        formulas: [[null]],
        number_formats: [["General"]],
      });
    });
    await edit(
      { action: "copy", range: "A4", destination: "A2", what: "formats" },
      () => assert.ok(isBold(1, 0)),
    );
    await book.fails("would_overwrite", "edit_range", { action: "copy", range: "A3", destination: "A2" });
    await edit({ action: "copy", range: "A3", destination: "A2", allow_overwrite: true });
  });

  await t.step("sorting and removing duplicates move formats along, and are restored in place", async () => {
    await edit(
      { action: "sort", range: "A1:F5", columns: ["item", "C"], descending: [false, true] },
      async () => {
        assert.deepEqual([await column("E2:E5"), isBold(1, 0)], [[28, 8, 7.5, 2.5], true]);
      },
    );
    await edit(
      { action: "sort", range: "A1:A5", columns: [1], has_headers: false },
      async () => assert.deepEqual(await column("A1"), ["East"]),
    );
    await edit(
      { action: "remove_duplicates", range: "A1:F5", columns: ["Item"] },
      async ({ rows_removed }) => {
        assert.deepEqual([rows_removed, await column("B2:B4")], [2, ["Tea", "Jam", null]]);
      },
    );
    await book.fails(
      "invalid_argument",
      "edit_range",
      { action: "sort", range: "A1:F5", columns: ["Prise"] },
      /Did you mean "Price"/,
    );
  });

  await t.step("filters add up, and are restored", async () => {
    const hidden = () =>
      [...book.sheetXml("Sales").matchAll(/<row r="(\d+)"[^>]*hidden/g)].map(([, row]) => row).join();
    await edit(
      { action: "filter", range: "A1:E5", columns: ["Region"], values: ["North", "East"] },
      async () => {
        assert.equal(hidden(), "3");
        await edit(
          { action: "filter", range: "A1:E5", columns: ["Units"], condition: ">2" },
          () => assert.equal(hidden(), "3,5"),
        );
        await book.reversibly("format_cells", { range: "C2:C5", number_format: "integer", italic: true });
        await edit({ action: "clear_filter", range: "A1" }, () => assert.equal(hidden(), ""));
      },
    );
  });

  await t.step("validation of each type is set, replaced and restored", async () => {
    const set = (args, check?) =>
      book.reversibly("data_validation", { action: "set", range: "G2:G9", ...args }, check);
    const extras = { allow_blank: false, prompt: "Pick one", error_message: "No" };
    await set({ type: "list", values: ["a", 'b"'], ...extras }, async (data) => {
      assertHas(data, { type: "list", rule: { list: { inCellDropDown: true, source: 'a,b"' } }, ...extras });
      for (
        const [args, stored] of [
          [{ type: "whole_number", operator: "between", value: 1, value2: 9 }, /<formula1>1<.*<formula2>9</],
          [{ type: "date", operator: ">=", value: "2031-04-03" }, /greaterThanOrEqual.*<formula1>47941</],
          [{ type: "custom", value: "=G2>A1" }, /G2&gt;A1/],
          [{ type: "list", value: "=$A$2:$A$5" }, /<formula1>\$A\$2/],
        ]
      ) await set(args, () => assert.match(book.sheetXml("Sales"), stored));
      await book.reversibly(
        "data_validation",
        { action: "clear", range: "G2:G9" },
        ({ type }) => assert.equal(type, "none"),
      );
      assertHas(await book.excel("data_validation", { action: "get", range: "G3" }), extras);
    });
    await book.fails("invalid_argument", "data_validation", {
      action: "set",
      range: "G2",
      type: "list",
      values: ["a,b"],
    }, /no commas/);
    await book.excel("data_validation", {
      action: "set",
      range: "G2",
      type: "text_length",
      operator: "<",
      value: 5,
    });
    await book.withBackup("data_validation", { action: "clear", range: "G1:G9" });
  });

  await t.step("names are set, changed, deleted and restored", async () => {
    const names = (args, check?) => book.reversibly("named_ranges", args, check);
    const tax = async () => (await column("'Tom''s plan'!B2"))[0];
    await names(
      { action: "set", name: "Units", refers_to: "C2:C5", scope: "Sales", comment: "Sold" },
      ({ names }) => {
        assert.deepEqual(names, [{
          name: "Units",
          refers_to: "=Sales!$C$2:$C$5",
          scope: "Sales",
          comment: "Sold",
        }]);
      },
    );
    await names(
      { action: "set", name: "Rate", refers_to: "=0.5" },
      async () => assert.equal(await tax(), 23),
    );
    await names({ action: "delete", name: "Rate" }, async () => assert.equal(await tax(), "#NAME?"));
    const outside = { action: "set", name: "Far", refers_to: "=[Other.xlsx]S!A1" };
    await book.fails("invalid_argument", "named_ranges", outside, /allow_external/);
    await names({ ...outside, allow_external: true });
    await book.fails(
      "invalid_argument",
      "named_ranges",
      { action: "set", name: "Q1", refers_to: "A1" },
      /no valid name/,
    );
    await book.fails("target_not_found", "named_ranges", { action: "delete", name: "Nope" });
  });

  await t.step("a comment's whole life", async () => {
    const comment = (args, check?) => book.reversibly("comments", { range: "B2", ...args }, check);
    await comment({ action: "add", text: "Why <this>?" }, async () => {
      await comment({ action: "reply", text: "Because" }, async () => {
        const author = "Simulated User";
        assert.deepEqual((await book.excel("comments", { action: "read", range: "A1:C3" })).comments, [
          {
            address: "Sales!B2",
            author,
            text: "Why <this>?",
            resolved: false,
            replies: [{ author, text: "Because" }],
          },
        ]);
      });
      await comment(
        { action: "update", text: "Why?" },
        ({ comments }) => assert.equal(comments[0].text, "Why?"),
      );
      await comment({ action: "resolve" }, () => comment({ action: "reopen" }));
      await book.fails("would_overwrite", "comments", { action: "add", range: "B2", text: "Again" });
      assert.deepEqual((await book.excel("comments", { action: "read", sheet: "Empty" })).comments, []);
    });
    await book.fails("target_not_found", "comments", { action: "reply", range: "B2", text: "Hello" });
    await book.excel("comments", { action: "add", range: "B2", text: "Here" });
    const sort = { action: "sort", range: "A1:F5", columns: ["Units"] };
    const steps = [{ op: "excel.get_cell", args: { cell: "A1" } }, { op: "excel.edit_range", args: sort }];
    await book.bridge.fails("invalid_argument", "office.batch", { steps }, /cannot share a batch/);
    await book.withBackup("edit_range", sort);
    await book.withBackup("comments", { action: "delete", range: "B2" });
    assert.deepEqual((await book.excel("comments", { action: "read" })).comments, []);
  });

  await t.step("references follow a move", async () => {
    await book.fails("would_overwrite", "edit_range", { action: "move", range: "E2:E5", destination: "D2" });
    await book.withBackup("edit_range", { action: "move", range: "E2:E5", destination: "J3" });
    assertHas(await book.everything("'Tom''s plan'!B1"), {
      formulas: [["=SUM(Sales!J3:J6)"]],
      values: [[46]],
    });
  });
});
