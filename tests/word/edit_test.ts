import assert from "node:assert/strict";
import { startBridge } from "../support/bridge.ts";
import { until } from "../support/wait.ts";
import { bold, CLAUSE, CONTRACT, deleted, lines, openWord, p, table } from "./support.ts";

const LONG = Array.from({ length: 90 }, (_, n) => `w${n}^`).join(" ");

/** A document, what to find in it, and its text with each match in brackets. */
const MATCHES: [body: string, args: object, marked: string][] = [
  [p(`${LONG}! ${LONG}?`), { find: `${LONG}?` }, `${LONG}! [${LONG}?]`],
  [p("x^2 xx2 x^^2"), { find: "x^2" }, "[x^2] xx2 x^^2"],
  [p("a^p a*b? aab?"), { find: "a*b?" }, "a^p [a*b?] aab?"],
  [p("voilà, voilàs revoilà VOILÀ"), { find: "voilà", whole_word: true }, "[voilà], voilàs revoilà [VOILÀ]"],
  [p("Case case"), { find: "case", match_case: true }, "Case [case]"],
  [
    p("the ", deleted("red fox, the "), "red ", deleted("old "), "fox"),
    { find: "the red fox" },
    "[the red fox]",
  ],
  [p("it’s it's"), { find: "it's" }, "it’s [it's]"],
  [p("qqq qq"), { find: "qq", whole_word: true }, "qqq [qq]"],
  [p("j j j"), { find: "j j" }, "[j j] j"],
  [p("İ 😀 שלום"), { find: "😀 שלום" }, "İ [😀 שלום]"],
  [p("k", "<w:r><w:tab/><w:br/></w:r>", "k"), { find: "k\t\nk" }, "[k\t\nk]"],
];

Deno.test("editing a Word document", async (t) => {
  await using bridge = await startBridge();

  await t.step("find, replace_text and format_range agree on every match", async () => {
    await using doc = await openWord(bridge, { body: MATCHES.map(([body]) => body).join("") });
    for (const [at, [, given, marked]] of MATCHES.entries()) {
      const args = { ...given, from: at + 1, to: at + 1 };
      const wanted = [...marked.matchAll(/\[([^\]]*)\]/g)].map(([, text]) => text);
      assert.deepEqual((await doc.word("find", args)).matches.map(({ text }) => text), wanted);
      await doc.tries("replace_text", { ...args, replace: "<&>" }, async ({ count }) => {
        assert.deepEqual([count, (await doc.texts())[at]], [
          wanted.length,
          marked.replace(/\[[^\]]*\]/g, "<&>"),
        ]);
      });
      await doc.tries("format_range", { ...args, italic: true }, () => {
        const italic = doc.xml().match(/<w:i [^>]*><\/w:rPr>.*?<\/w:r>/g)!.join("").replace("<w:tab/>", "\t")
          .replace("<w:br/>", "\n");
        assert.equal(italic.replace(/<[^>]*>/g, ""), wanted.join(""));
      });
    }
    assert.deepEqual(await doc.word("find", { find: "VOIL", max_results: 1 }), {
      count: 4,
      matches: [{ paragraph: 4, offset: 0, text: "voil", context: "voilà, voilàs revoilà VOILÀ" }],
    });
    assert.equal((await doc.word("replace_text", { find: "absent", replace: "" })).count, 0);
    await doc.refuses("target_not_found", "format_range", { find: "absent", bold: true });
  });

  await t.step("a phrase that is half bold is replaced, and each word keeps its formatting", async () => {
    await using doc = await openWord(bridge, { body: p("A ", bold("very big"), " old dog ran") });
    await doc.word("replace_text", { find: "big old", replace: "small young" });
    assert.equal(
      doc.xml().replace(/<w:b\/>/g, "*").replace(/<[^>]*>/g, "").trim(),
      "A *very *small young dog ran",
    );
  });

  await t.step(
    "links, fields, bookmarks, comments, notes and others' changes survive edits around them",
    async () => {
      await using doc = await openWord(bridge, CONTRACT);
      const kept = () =>
        doc.xml().match(
          /<w:(hyperlink|fldChar|instrText|commentR\w+|footnoteReference|del |bookmarkEnd)|w:name="\w+"|>sixty</g,
        );
      const before = kept();
      const text =
        "A seller collects inside thirty weeks after the cost table of June and section ten expire!";
      await doc.tries("edit_paragraphs", { edits: [{ paragraph: 2, expected: CLAUSE, text }] }, async () => {
        const [{ text: now, links }] = await doc.paragraphs({ from: 2 });
        assert.deepEqual([now, links[0].text, kept()], [text, "cost table", before]);
        assert.equal(
          /w:name="clause"\/>(.*?)<w:bookmarkEnd/.exec(doc.xml())![1].replace(/<[^>]*>/g, ""),
          "section ten",
        );
        assert.equal((await doc.word("comments")).comments[0].quote, "inside thirty weeks");
      });
      await doc.tries(
        "replace_text",
        { find: "price list", replace: "latest price list there" },
        async () => {
          assert.equal((await doc.paragraphs({ from: 2 }))[0].links[0].text, "price list");
        },
      );
      await doc.tries(
        "replace_text",
        { find: "Terms", replace: "Rules" },
        () => assert.match(doc.xml(), /_Toc1"\/><w:r><w:t[^>]*>Rules/),
      );
    },
  );

  await t.step("an edit that makes Word drop a comment is rolled back", async () => {
    await using doc = await openWord(bridge, CONTRACT);
    const { prototype } = doc.pane.window.Word.Range;
    const { insertText } = prototype;
    prototype.insertText = function (...args) {
      this.context.document.body.getComments().getFirst().delete();
      return insertText.apply(this, args);
    };
    await doc.refuses(
      "host_operation",
      "replace_text",
      { find: "days", replace: "weeks" },
      /dropped a comment/,
    );
  });

  await t.step(
    "one paragraph that Word reads otherwise does not lock the document, but a shift does",
    async () => {
      await using doc = await openWord(bridge, lines("one", "two", "three"));
      const { prototype } = doc.pane.window.Word.Paragraph;
      const { get } = Object.getOwnPropertyDescriptor(prototype, "text")!;
      let odd = /two/;
      Object.defineProperty(prototype, "text", {
        get() {
          return get!.call(this).replace(odd, "other");
        },
      });
      await doc.tries("replace_text", { find: "one", replace: "1" });
      odd = /two|three/;
      await doc.refuses("host_operation", "replace_text", { find: "one", replace: "1" }, /does not agree/);
    },
  );

  await t.step("an edit against a paragraph that the user has changed is stale_content", async () => {
    await using doc = await openWord(bridge, lines("one", "two", "three"));
    await doc.userReplaces("two", "2");
    const edits = [{ paragraph: 1, expected: "one", text: "1" }, {
      paragraph: 2,
      expected: "two",
      text: "II",
    }];
    await doc.refuses("stale_content", "edit_paragraphs", { edits }, /Paragraph 2 now reads "2"/);
    await doc.refuses("stale_content", "edit_paragraphs", {
      edits: [{ paragraph: 1, expected: "three", delete: true }],
    }, /is paragraph 3/);
    await doc.refuses("invalid_argument", "edit_paragraphs", { edits: [edits[0], edits[0]] }, /twice/);
    await doc.refuses(
      "invalid_argument",
      "edit_paragraphs",
      { edits: [{ paragraph: 1, expected: "one" }] },
      /text or delete/,
    );
  });

  await t.step(
    "a paragraph that holds a cell, a section or two tables apart is emptied, not deleted",
    async () => {
      const section = '<w:pPr><w:sectPr><w:pgSz w:w="9000" w:h="9000"/></w:sectPr></w:pPr>';
      await using doc = await openWord(bridge, {
        body: p(section, "a") + table(["b"]) + p("c") + table(["d"]) + p("e") + p("f"),
      });
      const edits = [..."abc"].map((expected, at) => ({ paragraph: at + 1, expected, delete: true }));
      await doc.tries(
        "edit_paragraphs",
        { edits: [...edits, { paragraph: 6, expected: "f", delete: true }] },
        async ({ emptied }) => {
          assert.deepEqual([emptied, await doc.texts()], [[1, 2, 3], ["", "", "", "d", "e"]]);
        },
      );
    },
  );

  await t.step(
    "each kind of formatting reaches the document, whether it is applied or inserted",
    async () => {
      await using doc = await openWord(bridge, { ...CONTRACT, ...lines("plain") });
      const effects: [object, RegExp][] = [
        [{ bold: true }, /<w:b w:val="1"/],
        [{ italic: true }, /<w:i w:val="1"/],
        [{ underline: true }, /<w:u w:val="single"/],
        [{ strikethrough: true }, /<w:strike w:val="1"/],
        [{ size: 10.5 }, /<w:sz w:val="21"/],
        [{ font: 'A"B' }, /w:ascii="A&quot;B"/],
        [{ color: "#a1b2c3" }, /<w:color w:val="A1B2C3"/],
        [{ highlight: "cyan" }, /<w:highlight w:val="cyan"/],
        [{ alignment: "justify" }, /<w:jc w:val="both"/],
        [{ space_before: 6 }, /w:before="120"/],
        [{ space_after: 0 }, /w:after="0"/],
        [{ line_spacing: 1.5 }, /w:line="360"/],
        [{ left_indent: 36 }, /w:left="720"/],
        [{ right_indent: 18 }, /w:right="360"/],
        [{ first_line_indent: -9 }, /w:hanging="180"/],
        [{ style: "legal text" }, /<w:pStyle w:val="Legal"/],
      ];
      const all = Object.assign({}, ...effects.map(([format]) => format));
      for (
        const [format, wanted] of [[all, effects.map(([, effect]) => effect)], [{ bold: false }, [
          /<w:b w:val="0"/,
        ]]]
      ) {
        const shows = () => wanted.forEach((effect) => assert.match(doc.xml(), effect));
        await doc.tries("format_range", { find: "lai", ...format }, shows);
        await doc.tries("insert_text", { text: "new", ...format }, shows);
        await doc.tries("insert_text", { text: "new", after_paragraph: 1, ...format }, shows);
        await doc.tries("insert_text", { text: "new", location: "replace_selection", ...format }, shows);
        await doc.tries("insert_blocks", { blocks: [{ text: "new", ...format }] }, shows);
      }
      await doc.tries(
        "format_range",
        { from: 1, shading: "#FFEECC" },
        () => assert.match(doc.xml(), /<w:pPr><w:shd [^>]*w:fill="FFEECC"/),
      );
      await doc.word("format_range", { from: 1, highlight: "red" });
      await doc.tries(
        "format_range",
        { from: 1, highlight: "none" },
        () => assert.doesNotMatch(doc.xml(), /highlight/),
      );
      await doc.refuses(
        "target_not_found",
        "format_range",
        { from: 1, style: "Legel Txt" },
        /nearest are "Legal Text", ".*", "/,
      );
      await doc.refuses(
        "target_not_found",
        "insert_text",
        { text: "x", style: "Headnig 2" },
        /nearest are "Heading 2"/,
      );
      await doc.refuses("invalid_argument", "format_range", { from: 1 }, /some formatting/);
      await doc.refuses("invalid_argument", "format_range", { bold: true }, /find or from/);
    },
  );
});

Deno.test("a long document's objects are all released after an edit, in lots", async () => {
  await using bridge = await startBridge();
  await using doc = await openWord(bridge, lines(...Array.from({ length: 2100 }, (_, at) => `Line ${at}`)));
  await doc.word("replace_text", { find: "Line", replace: "Row" });
  const { releases } = doc.document.stats;
  await until(() => releases.at(-1)?.held === 0, "the last release");
  assert.ok(releases.length > 2);
  assert.deepEqual(releases.filter(({ released }) => released > 2100), []);
});
