import assert from "node:assert/strict";
import { unzipSync } from "fflate";
import { startBridge } from "../support/bridge.ts";
import { CONTRACT, control, openWord, p, run, styled, table } from "./support.ts";

Deno.test("a Word document's tables, pages, notes and controls", async (t) => {
  await using bridge = await startBridge();

  await t.step("tables are read, filled, reshaped and formatted", async () => {
    await using doc = await openWord(bridge, { body: table(["a", "b"], [p("c") + p("C"), "d"]) + p("end") });
    assert.deepEqual((await doc.word("tables")).tables, [{
      table: 1,
      from: 1,
      to: 5,
      values: [["a", "b"], ["c\nC", "d"]],
    }]);
    const cases: [object, string, RegExp?][] = [
      [{ action: "set_cells", values: [[null, "x\ny"], [3]] }, "a,x\ny;3,d"],
      [{ action: "set_cells", row: 2, column: 2, values: [[""]] }, "a,b;c\nC,"],
      [{ action: "add_rows", count: 2, values: [["x"]] }, "a,b;c\nC,d;x,;,"],
      [{ action: "add_rows", row: 1, values: [[1, 2], [3, 4]] }, "1,2;3,4;a,b;c\nC,d"],
      [{ action: "delete_rows", row: 2 }, "a,b"],
      [{ action: "add_columns", values: [[1, 2], [3, 4]] }, "a,b,1,2;c\nC,d,3,4"],
      [{ action: "add_columns", column: 2, count: 2 }, "a,,,b;c\nC,,,d"],
      [{ action: "delete_columns", column: 1 }, "b;d"],
      [{ action: "merge", row: 1, column: 1, to_column: 2 }, "a\nb;c\nC,d", /gridSpan w:val="2"/],
      [{ action: "merge", row: 1, column: 2, to_row: 2 }, "a,b\nd;c\nC,", /vMerge w:val="restart"/],
      [
        { action: "format", borders: "outside", border_color: "#FF0000", border_width: 2 },
        "",
        /<w:top w:val="single" w:sz="16" w:color="FF0000".*<w:insideH w:val="nil"/,
      ],
      [{ action: "format", borders: "none" }, "", /<w:top w:val="nil"/],
      [{ action: "format", widths: [50, 75] }, "", /gridCol w:w="1000".*gridCol w:w="1500"/],
      [{ action: "format", shading: "#EEEEEE", row: 2, column: 2 }, "", /^(?:(?!EEEEEE).)*>C<.*EEEEEE/s],
    ];
    for (const [args, values, markup = /./] of cases) {
      await doc.tries("tables", { table: 1, ...args }, ({ tables }) => {
        assert.equal(tables[0].values.join(";"), values || "a,b;c\nC,d");
        assert.match(doc.xml(), markup);
      });
    }
    await doc.tries(
      "tables",
      { action: "delete", table: 1 },
      async () => assert.deepEqual(await doc.texts(), ["end"]),
    );
    await doc.refuses("target_not_found", "tables", {
      action: "set_cells",
      table: 1,
      row: 2,
      values: [[1], [2]],
    }, /no row 3/);
    await doc.refuses(
      "invalid_argument",
      "tables",
      { action: "delete_rows", table: 1, row: 1, count: 2 },
      /every row/,
    );
    await doc.refuses(
      "invalid_argument",
      "tables",
      { action: "add_rows", table: 1, values: [[1, 2, 3]] },
      /must fit/,
    );
    await doc.refuses(
      "invalid_argument",
      "tables",
      { action: "delete", table: 1, row: 1 },
      /row does not go with delete/,
    );
    await doc.word("tables", { action: "merge", table: 1, row: 1, column: 2, to_row: 2 });
    await doc.refuses("invalid_argument", "tables", { action: "add_columns", table: 1 }, /merged/);
    await doc.refuses("invalid_argument", "tables", {
      action: "set_cells",
      table: 1,
      row: 2,
      column: 2,
      values: [[1]],
    }, /merged into/);
  });

  await t.step("headers, footers and page setup are set per section, and restored", async () => {
    const square = '<w:pPr><w:sectPr><w:pgSz w:w="9000" w:h="9000"/></w:sectPr></w:pPr>';
    await using doc = await openWord(bridge, { body: p(square, "one") + p("two") });
    const set = { header: "Draft\nPrivate", footer: "Page {page} of {pages}" };
    assert.deepEqual(await doc.word("headers_footers", { ...set, alignment: "right" }), set);
    const footer = Object.keys(unzipSync(doc.document.bytes())).map((name) =>
      /word\/(footer.*)\.xml/.exec(name)?.[1]
    ).find(Boolean);
    assert.match(doc.xml(footer), /"right".* PAGE .* NUMPAGES /);
    assert.deepEqual(await doc.word("headers_footers", { section: 2 }), set);
    assert.deepEqual(await doc.word("headers_footers", { pages: "first_page" }), { header: "", footer: "" });
    await doc.tries("format_range", { from: 1, bold: true });
    await doc.refuses("would_overwrite", "headers_footers", { header: "Final" }, /holds "Draft/);
    assert.deepEqual(await doc.word("headers_footers", { header: "Final", allow_overwrite: true }), {
      ...set,
      header: "Final",
    });
    await doc.undo();
    assert.deepEqual(await doc.word("headers_footers"), set);
    await doc.undo();
    assert.deepEqual(await doc.word("headers_footers"), { header: "", footer: "" });
    await doc.refuses("target_not_found", "headers_footers", { section: 3 }, /no section 3/);

    const { sections: old } = await doc.word("page_setup");
    const margins = {
      top_margin: 10,
      bottom_margin: 20,
      left_margin: 30,
      right_margin: 40,
      different_first_page: true,
    };
    await doc.tries(
      "page_setup",
      { section: 2, paper: "a4", orientation: "landscape", ...margins },
      async () => {
        const turned = { ...old[1], ...margins, orientation: "landscape", width: 841.9, height: 595.3 };
        assert.deepEqual((await doc.word("page_setup")).sections, [old[0], turned]);
      },
    );
    const { sections } = await doc.word("page_setup", {
      width: 400,
      height: 500,
      different_even_pages: true,
    });
    assert.deepEqual(
      sections.map(({ width, height, different_even_pages }) => [width, height, different_even_pages]),
      [[400, 500, true], [400, 500, true]],
    );
    await doc.undo();
    assert.deepEqual((await doc.word("page_setup")).sections, old);
    await doc.refuses("invalid_argument", "page_setup", { left_margin: 1440 }, /no room/);
  });

  await t.step(
    "a table of contents is a field, is rebuilt in its place, and says when it lacks page numbers",
    async () => {
      await using doc = await openWord(bridge, {
        ...CONTRACT,
        body: p("Title") + p(styled("Heading1"), "One") + p("text"),
      });
      await doc.word("insert_text", { text: "## Two\n\n#### Deep", format: "markdown" });
      await doc.tries("table_of_contents", { after_paragraph: 1 }, async ({ note, ...data }) => {
        assert.deepEqual(data, { from: 2, to: 3, tracked: false, entries: 2, page_numbers: false });
        assert.match(note, /Update Field/);
        assert.ok(doc.document.stats.calledMembers.has("Field.updateResult"));
        await doc.tries("table_of_contents", { levels: 4 }, async ({ from, to }) => {
          assert.deepEqual([
            from,
            to,
            (await doc.paragraphs({ to: 5 })).map(({ style, text }) => `${style} ${text}`),
          ], [2, 4, ["Normal Title", "TOC 1 One", "TOC 2 Two", "TOC 4 Deep", "Heading 1 One"]]);
          assert.deepEqual(doc.xml().match(/TOC \\o "[^"]*"/g), ['TOC \\o "1-4"']);
        });
      });
      await doc.tries(
        "table_of_contents",
        { location: "end", levels: 1 },
        ({ from }) => assert.equal(from, 6),
      );
    },
  );

  await t.step("a control that is bound to data is taken back with its twins", async () => {
    const bound = (path: string) => `<w:dataBinding w:xpath="/${path}"/><w:text/>`;
    await using doc = await openWord(bridge, {
      body: p(control(1, bound("a"), run("old"))) + p("between") + p(control(2, bound("a"), run("old"))) +
        p(control(3, `<w:showingPlcHdr/>${bound("b")}`, run("Click here"))),
    });
    const values = [{ name: "1", value: "new" }, { name: "3", value: "too" }];
    await doc.tries("content_controls", { action: "fill", values }, async () => {
      assert.deepEqual(await doc.texts(), ["new", "between", "new", "too"]);
    });
  });

  await t.step("notes are listed, added after their text and deleted", async () => {
    await using doc = await openWord(bridge, CONTRACT);
    const { notes } = await doc.word("footnotes", { action: "add", find: "buyer", text: "Or agent." });
    assert.deepEqual(notes, [{ number: 1, paragraph: 2, text: "Or agent." }, {
      number: 2,
      paragraph: 2,
      text: "Working days.",
    }]);
    await doc.tries(
      "footnotes",
      { action: "delete", number: 2 },
      (data) => assert.deepEqual(data.notes, notes.slice(0, 1)),
    );
    await doc.tries(
      "footnotes",
      { action: "add", kind: "endnote", find: "Signed", text: "Last." },
      async (data) => {
        assert.deepEqual(data.notes, [{ number: 1, paragraph: 8, text: "Last." }]);
        assert.match(doc.xml(), /Signed<\/w:t><\/w:r><w:r>.{0,60}<w:endnoteReference/);
        await doc.tries("footnotes", { action: "delete", kind: "endnote", number: 1 });
      },
    );
    await doc.refuses("target_not_found", "footnotes", { action: "delete", number: 3 });
  });

  await t.step("a template's controls are filled by tag, title or id", async () => {
    const box = '<w:alias w:val="Agreed"/><w14:checkbox><w14:checked w14:val="0"/></w14:checkbox>';
    await using doc = await openWord(bridge, {
      body: p(
        "Dear ",
        control(1, '<w:tag w:val="name"/><w:showingPlcHdr/><w:text/>', run("Click here")),
        control(2, box, run("☐")),
      ) +
        control(3, '<w:tag w:val="name"/><w:lock w:val="sdtLocked"/>', p("a") + p("b")) +
        p(control(4, '<w:lock w:val="contentLocked"/>', run("fixed"))),
    });
    const values = ({ controls }) => controls.map(({ value }) => value);
    assert.deepEqual(values(await doc.word("content_controls")), [null, false, "a\nb", "fixed"]);
    const fill = (...values) => ({
      action: "fill",
      values: values.map(([name, value]) => ({ name, value })),
    });
    await doc.tries("content_controls", fill(["name", "Ann"], ["Agreed", true]), async (data) => {
      assert.deepEqual([values(data), await doc.texts()], [["Ann", true, "Ann", "fixed"], [
        "Dear Ann☒",
        "Ann",
        "fixed",
      ]]);
    });
    await doc.tries(
      "content_controls",
      { action: "add", find: "Dear", tag: "greeting", title: "Greeting" },
      ({ controls: [{ tag, title, value }] }) => {
        assert.deepEqual([tag, title, value], ["greeting", "Greeting", "Dear"]);
      },
    );
    await doc.refuses("invalid_argument", "content_controls", fill(["name", "x"], ["4", "y"]), /locked/);
    await doc.refuses("invalid_argument", "content_controls", fill(["Agreed", "yes"]), /true or false/);
    await doc.refuses("target_not_found", "content_controls", fill(["nam", "x"]), /Did you mean "name"/);
  });

  await t.step(
    "a control that this Word cannot reach, or that holds more than text, is refused",
    async () => {
      const boxed = `<w:r><w:pict><w:txbxContent>${control(2, "", p("b"))}</w:txbxContent></w:pict></w:r>`;
      const body = p(control(1, "<w:date/>", run("a")), boxed) + control(3, "", table(["c"]) + p("d")) +
        p("e");
      const fill = (name: string) => ({ action: "fill", values: [{ name, value: "x" }] });
      {
        await using desktop = await openWord(bridge, { body });
        await desktop.tries("content_controls", fill("1"));
      }
      await using doc = await openWord(bridge, { body }, { profile: "web" });
      await doc.refuses("unsupported", "content_controls", fill("1"), /WordApiDesktop 1\.3/);
      await doc.refuses("invalid_argument", "content_controls", fill("2"), /in a text box/);
      await doc.refuses("invalid_argument", "content_controls", fill("3"), /holds a table/);
    },
  );
});
