import assert from "node:assert/strict";
import { join } from "node:path";
import { startBridge } from "../support/bridge.ts";
import { CONTRACT, lines, openWord, p, PIXEL, styled, table } from "./support.ts";

const AWKWARD = 'a<b>&amp; ^p "q" </w:t> \t\x1e\x1f\x7f\x85 👩‍👩‍👧 שלום עולם مرحبا $& {page';

Deno.test("inserting into a Word document", async (t) => {
  await using bridge = await startBridge();

  await t.step("content goes where it is asked to, and leaves no empty paragraph behind", async () => {
    {
      await using blank = await openWord(bridge);
      await blank.tries("insert_text", { text: "a\n\nb" }, async (data) => {
        assert.deepEqual([data, await blank.texts()], [{ from: 1, to: 3, tracked: false }, ["a", "", "b"]]);
      });
      await blank.tries(
        "insert_table",
        { values: [[1]] },
        async () => assert.deepEqual(await blank.texts(), ["1", ""]),
      );
    }
    await using doc = await openWord(bridge, {
      ...CONTRACT,
      body: table(["cell"]) + p(styled("Heading1"), "head") + p(styled("Legal"), "one two three"),
    });
    const places: [object, string][] = [
      [{}, "cell,head,one two three,X"],
      [{ location: "start" }, "X,cell,head,one two three"],
      [{ after_paragraph: 1 }, "cell,X,head,one two three"],
      [{ after_paragraph: 2 }, "cell,head,X,one two three"],
    ];
    for (const [place, order] of places) {
      const calls: [string, object, string][] = [
        ["insert_text", { text: "X" }, "X"],
        ["insert_blocks", { blocks: [{ text: "X" }] }, "X"],
        ["insert_hyperlink", { url: "https://example.com", text: "X" }, "X"],
        ["insert_page_break", {}, "\f"],
        ["insert_image", { base64: PIXEL }, ""],
      ];
      for (const [op, args, text] of calls) {
        await doc.tries(op, { ...args, ...place }, async ({ from }) => {
          assert.equal((await doc.texts()).join(), order.replace("X", text));
          assert.equal((await doc.paragraphs({ from }))[0].style, "Normal");
        });
      }
    }
    await doc.tries("insert_table", { values: [["X"]], location: "start" }, async ({ table }) => {
      assert.deepEqual([table, await doc.texts()], [1, ["X", "", "cell", "head", "one two three"]]);
    });
    await doc.tries(
      "insert_text",
      { text: "X", after_paragraph: 3 },
      async () => assert.equal((await doc.paragraphs())[3].style, "Legal Text"),
    );
    for (
      const [args, result] of [[{ text: "2\nII" }, ["one 2", "II three"]], [{
        text: "**2**",
        format: "markdown",
      }, ["one 2 three"]]]
    ) {
      await doc.userSelects("two");
      await doc.tries(
        "insert_text",
        { ...args, location: "replace_selection" },
        async () => assert.deepEqual((await doc.texts()).slice(2), result),
      );
    }
    await doc.refuses(
      "invalid_argument",
      "insert_text",
      { text: "X", location: "end", after_paragraph: 1 },
      /not both/,
    );
    await doc.refuses("target_not_found", "insert_page_break", { after_paragraph: 9 });
  });

  await t.step("Markdown and blocks become headings, lists, tables and links", async () => {
    await using doc = await openWord(bridge);
    const shape = async () =>
      (await doc.paragraphs()).map(({ text, style, list, cell }) =>
        [list ? `${list.level}${list.label ?? "•"}` : cell ? `${cell.row}/${cell.column}` : style, text].join(
          " ",
        )
      );
    const text =
      "## A &amp; *B*\n\n3. x\n   - y\n4. z\n   1. w\n\n> q <b>r</b>\n\n- [x] done\n\n|h|i|\n|-|-:|\n|`1<2`|[l](https://e.example/?a=1&b)|\n\n```\na\n b\n```";
    await doc.tries("insert_text", { text, format: "markdown" }, async () => {
      assert.deepEqual(await shape(), [
        "Heading 2 A & B",
        "13. x",
        "2• y",
        "14. z",
        "2a. w",
        "Quote q <b>r</b>",
        "1• ☒ done",
        "1/1 h",
        "1/2 i",
        "2/1 1<2",
        "2/2 l",
        "Normal a\n b",
      ]);
      assert.deepEqual((await doc.paragraphs({ from: 11 }))[0].links, [{
        text: "l",
        url: "https://e.example/?a=1&b",
      }]);
      assert.match(doc.xml(), /<w:i w:val="1"\/>.*?>B<.*<w:tblHeader.*<w:jc w:val="right"/);
    });
    const item = (type: string, level = 1) => ({ type, level, text: "t" });
    const blocks = [
      item("heading", 3),
      item("number"),
      item("bullet", 2),
      item("number"),
      item("number", 2),
      { type: "page_break" },
      item("number"),
    ];
    await doc.tries("insert_blocks", { blocks }, async () => {
      assert.deepEqual(await shape(), [
        "Heading 3 t",
        "11. t",
        "2• t",
        "12. t",
        "2a. t",
        "Normal \f",
        "11. t",
      ]);
    });
    await doc.refuses(
      "invalid_argument",
      "insert_blocks",
      { blocks: [{ type: "bullet" }] },
      /blocks\[0\].*needs text/,
    );
    await doc.refuses("invalid_argument", "insert_text", {
      text: "![a](https://e.example/a.png)",
      format: "markdown",
    }, /insert_image/);
  });

  await t.step("any text that a file can hold arrives as that text, by every route", async () => {
    await using doc = await openWord(bridge, { body: p("old") + table(["cell"]) + p("end") });
    const routes: [string, object][] = [
      ["insert_text", { text: AWKWARD }],
      ["insert_text", { text: AWKWARD, after_paragraph: 1 }],
      ["insert_blocks", { blocks: [{ text: AWKWARD }] }],
      ["insert_table", { values: [[AWKWARD]] }],
      ["insert_hyperlink", { url: "mailto:a@example.com", text: AWKWARD }],
      ["replace_text", { find: "old", replace: AWKWARD }],
      ["edit_paragraphs", { edits: [{ paragraph: 1, expected: "old", text: AWKWARD }] }],
      ["tables", { action: "set_cells", table: 1, values: [[AWKWARD]] }],
      ["tables", { action: "add_rows", table: 1, values: [[AWKWARD]] }],
    ];
    for (const [op, args] of routes) {
      await doc.tries(op, args, async () => {
        assert.ok((await doc.texts()).includes(AWKWARD), op);
        await doc.tries("replace_text", { find: AWKWARD, replace: "x" });
      });
    }
    assert.equal((await doc.word("headers_footers", { header: AWKWARD })).header, AWKWARD);
    assert.equal(
      (await doc.word("comments", { action: "add", paragraph: 1, text: AWKWARD })).comments[0].text,
      AWKWARD,
    );
    assert.equal(
      (await doc.word("footnotes", { action: "add", paragraph: 1, text: AWKWARD })).notes[0].text,
      AWKWARD,
    );
    await doc.tries(
      "insert_text",
      { text: "שלום x" },
      () => assert.match(doc.xml(), /<w:bidi\/>.*<w:rtl\/>/),
    );
    for (const [text, code] of [["a\0", "0000"], ["\x07", "0007"], ["\ud83d", "D83D"]]) {
      await doc.refuses("invalid_argument", "insert_text", { text }, new RegExp(`cannot hold U\\+${code}`));
    }
  });

  await t.step("links take only http, https and mailto", async () => {
    await using doc = await openWord(bridge, lines("see here and here"));
    for (
      const url of [
        "javascript:alert(1)",
        "file:///etc/passwd",
        "\\\\host\\share",
        "ms-msdt:x",
        " https://a.example",
        "https:/x",
      ]
    ) {
      await doc.refuses("invalid_argument", "insert_hyperlink", { url }, /http:\/\/, https:\/\/ or mailto:/);
    }
    await doc.refuses(
      "invalid_argument",
      "insert_text",
      { text: "[a](javascript:x)", format: "markdown" },
      /mailto/,
    );
    const url = "https://example.com/a#b";
    await doc.refuses("ambiguous_target", "insert_hyperlink", { url, find: "here" });
    await doc.tries("insert_hyperlink", { url, find: "here", occurrence: 2 }, async () => {
      assert.deepEqual((await doc.paragraphs())[0].links, [{ text: "here", url }]);
      assert.match(doc.xml(), /here and <\/w:t><\/w:r><w:hyperlink/);
    });
    await doc.tries(
      "insert_hyperlink",
      { url, paragraph: 1 },
      async () => assert.equal((await doc.paragraphs())[0].links[0].text, "see here and here"),
    );
  });

  await t.step("a picture keeps its proportions, and a file that is none is refused", async () => {
    await using doc = await openWord(bridge, CONTRACT);
    const path = join(bridge.folder, "picture.png");
    await Deno.writeFile(path, Uint8Array.fromBase64(PIXEL));
    for (
      const [size, wanted] of [[{}, [1.5, 0.75]], [{ width: 100 }, [100, 50]], [{ height: 10 }, [20, 10]], [{
        width: 5,
        height: 9,
      }, [5, 9]]]
    ) {
      await doc.tries(
        "insert_image",
        { path, alt_text: 'A "<logo>"', alignment: "center", ...size },
        async ({ from, width, height }) => {
          assert.deepEqual([[width, height], (await doc.paragraphs({ from }))[0].objects], [wanted, [
            'picture: A "<logo>"',
          ]]);
          assert.match(
            doc.xml(),
            new RegExp(`"center".*<wp:extent cx="${width * 12700}" cy="${height * 12700}"`),
          );
        },
      );
    }
    await Deno.writeTextFile(path, "not a picture");
    await doc.refuses("invalid_argument", "insert_image", { path }, /not a PNG/);
    await doc.tries(
      "insert_table",
      { values: [["a"], [null, 2]], header: false, style: "Fancy Table" },
      () => {
        assert.match(doc.xml(), /<w:tblStyle w:val="Fancy"/);
        assert.doesNotMatch(doc.xml(), /tblHeader/);
      },
    );
  });
});
