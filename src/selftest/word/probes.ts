import type { Probe } from "../suite.ts";
import { probe } from "./probe_tools.ts";

// Word may leave an empty paragraph more or less after inserted markup, which the add-in
// allows for. So most of these look only at what has text.

export const probes: Record<string, Probe<Word.RequestContext>> = {
  "a story's markup has its paragraphs, those in tables too, and at most one more": probe(
    [["a", "b", "c"], true],
    async ({ insert, p, table, texts, elements }) => {
      await insert(p("a") + table(["b"]) + p("c"));
      const [listed, marked] = [await texts(), await elements("w:p")];
      return [listed.filter(Boolean), [0, 1].includes(marked.length - listed.length)];
    },
  ),

  "a header's markup is its own, even if it had to be made first": probe(
    "Probe",
    async ({ document, elements, sync }) => {
      const header = document.sections.getFirst().getHeader("Primary");
      const added = header.paragraphs.getFirst().insertText("Probe", "Start");
      const [first] = await elements("w:t", header);
      added.delete();
      await sync();
      return first?.textContent;
    },
  ),

  "markup leaves as many empty paragraphs after a table as after text": probe(
    0,
    async ({ body, insert, p, table, texts }) => {
      const leftBy = async (blocks: string): Promise<number> => {
        body.clear();
        await insert(blocks);
        return (await texts()).length;
      };
      return await leftBy(table(["a"])) - await leftBy(p("a"));
    },
  ),

  "an empty last paragraph can be deleted, and the one before keeps its formatting": probe(
    [["a"], 1],
    async ({ body, texts, elements }) => {
      const first = body.paragraphs.getFirst();
      first.insertText("a", "Start");
      const last = first.insertParagraph("", "After");
      first.alignment = "Centered";
      last.delete();
      return [
        await texts(),
        (await elements("w:jc")).filter((each) => each.getAttribute("w:val") === "center").length,
      ];
    },
  ),

  "a new paragraph is formatted like the one before it": probe(
    2,
    async ({ insert, p, paragraphs, elements }) => {
      await insert(p('<w:pPr><w:ind w:right="360"/></w:pPr>', "a") + p("z"));
      (await paragraphs())[0]!.insertParagraph("b", "After");
      return (await elements("w:ind")).length;
    },
  ),

  "a tracked paragraph at the very end is rejected without a trace": probe(
    ["a"],
    async ({ document, body, sync, texts }) => {
      body.paragraphs.getFirst().insertText("a", "Start");
      document.changeTrackingMode = "TrackAll";
      body.paragraphs.getFirst().insertParagraph("b", "After");
      await sync();
      body.getTrackedChanges().rejectAll();
      return await texts();
    },
    ["WordApi", "1.6"],
  ),

  "an inserted list joins the one that has its nsid": probe("2.", async ({ body, insert, p, find, sync }) => {
    const numbering = '<w:abstractNum w:abstractNumId="1"><w:nsid w:val="47110815"/><w:lvl w:ilvl="0">' +
      '<w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl></w:abstractNum>' +
      '<w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num>';
    for (const text of ["a", "b"]) {
      body.insertParagraph("", "End");
      const item = p('<w:pPr><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr></w:pPr>', text);
      await insert(item + p("z"), { numbering });
    }
    const item = find("b").paragraphs.getFirst().listItemOrNullObject.load("listString");
    await sync();
    return item.listString;
  }),

  "a style that the document has but does not use keeps its definition": probe(
    true,
    async ({ body, insert, p, elements }) => {
      for (const format of ["<w:i/>", '<w:noProof w:val="0"/>']) {
        body.clear();
        const styles = '<w:style w:type="paragraph" w:styleId="Probe"><w:name w:val="Self-test probe"/>' +
          `<w:rPr>${format}</w:rPr></w:style>`;
        await insert(p('<w:pPr><w:pStyle w:val="Probe"/></w:pPr>', "a") + p("z"), { styles });
      }
      const name = (await elements("w:name", body, true)).find((each) =>
        each.getAttribute("w:val") === "Self-test probe"
      );
      return (name?.parentNode as Element | undefined)?.getElementsByTagName("w:i").length === 1;
    },
  ),

  "inserted markup keeps other people's changes, a section break and a control's id": probe(
    [["Ann"], 2, ["4711"]],
    async ({ insert, p, run, control, elements }) => {
      await insert(
        p(`<w:ins w:id="1" w:author="Ann">${run("a")}</w:ins>`, control("", run("b"))) +
          p('<w:pPr><w:sectPr><w:pgSz w:w="9000" w:h="9000"/></w:sectPr></w:pPr>') + p("z"),
      );
      return [
        (await elements("w:ins")).map((each) => each.getAttribute("w:author")),
        (await elements("w:sectPr")).length,
        (await elements("w:id")).map((each) => each.getAttribute("w:val")),
      ];
    },
  ),

  "a bookmark is not inserted twice, and shrinks when one of its paragraphs goes": probe(
    [1, 1],
    async ({ body, insert, p, find, elements }) => {
      const count = async (): Promise<number> =>
        (await elements("w:bookmarkStart")).filter((each) => each.getAttribute("w:name") === "probe").length;
      const [start, end] = ['<w:bookmarkStart w:id="1" w:name="probe"/>', '<w:bookmarkEnd w:id="1"/>'];
      await insert(p(start, "a") + p("b", end));
      body.insertParagraph("", "End");
      await insert(p(start, "c", end));
      const inserted = await count();
      find("a").paragraphs.getFirst().delete();
      return [inserted, await count()];
    },
  ),

  "deleting whole paragraphs takes the control around them along": probe(
    [["a", "z"], 0],
    async ({ insert, p, control, paragraphs, texts, elements }) => {
      const gallery = '<w:docPartObj><w:docPartGallery w:val="Table of Contents"/></w:docPartObj>';
      await insert(p("a") + control(gallery, p("b") + p("c")) + p("z"));
      const [, first, last] = await paragraphs();
      first!.getRange("Whole").expandTo(last!.getRange("Whole")).delete();
      return [(await texts()).slice(0, 2), (await elements("w:sdt")).length];
    },
  ),

  "deleting a word leaves the spaces around it": probe("a  c", async ({ insert, p, find, texts }) => {
    await insert(p("a b c"));
    find("b").delete();
    return (await texts())[0];
  }),

  "new text is formatted like the first character that it replaces": probe(
    ["x"],
    async ({ insert, p, run, find, elements }) => {
      await insert(p("a ", run("b", "<w:b/>"), "c d"));
      find("bc").insertText("x", "Replace");
      return (await elements("w:b")).map((each) => each.parentNode!.parentNode!.textContent);
    },
  ),

  "tabs, line breaks and special hyphens are typed, and found by their codes": probe(
    [1, 1, 1, 1, 1],
    async ({ body, sync }) => {
      body.paragraphs.getFirst().insertText("a\tb\vc\x1ed\x1fe\xa0f", "Start");
      const found = ["^t", "^l", "^~", "^-", "^s"].map((code) =>
        body.search(code, { matchCase: true }).load("items/text")
      );
      await sync();
      return found.map(({ items }) => items.length);
    },
  ),

  "a search for a straight quote also finds curly ones": probe(
    ["'", "’"],
    async ({ body, insert, p, sync }) => {
      await insert(p("it's it’s"));
      const found = body.search("'", { matchCase: true }).load("items/text");
      await sync();
      return found.items.map(({ text }) => text);
    },
  ),

  "one author's neighbouring changes of one type are one change, even across paragraphs": probe(
    ["Added"],
    async ({ body, insert, p, run, sync }) => {
      const by = 'w:author="Ann" w:date="2030-01-01T00:00:00Z"';
      const added = (id: number, text: string, format?: string): string =>
        `<w:ins w:id="${id}" ${by}>${run(text, format)}</w:ins>`;
      const mark = `<w:pPr><w:rPr><w:ins w:id="1" ${by}/></w:rPr></w:pPr>`;
      await insert(p(mark, added(2, "a"), added(3, "b", "<w:b/>")) + p(added(4, "c"), "d"));
      const changes = body.getTrackedChanges().load("items/type");
      await sync();
      return changes.items.map(({ type }) => type);
    },
    ["WordApi", "1.6"],
  ),

  "a control's placeholder goes untracked when it is filled": probe(
    [0, 0],
    async ({ document, body, insert, p, run, control, elements }) => {
      await insert(p("a ", control("<w:showingPlcHdr/>", run("Click"))));
      document.changeTrackingMode = "TrackAll";
      body.contentControls.getFirst().insertText("b", "Replace");
      return [(await elements("w:del")).length, (await elements("w:showingPlcHdr")).length];
    },
    ["WordApi", "1.4"],
  ),

  "a merged cell gets the paragraphs of the others that are not empty": probe(
    ["a", "c"],
    async ({ insert, table, paragraphs, elements }) => {
      await insert(table(["a", "<w:pPr/>", "c"]));
      (await paragraphs())[0]!.parentTable.mergeCells(0, 0, 0, 2);
      const [cell] = await elements("w:tc");
      return [...cell!.getElementsByTagName("w:p")].map(({ textContent }) => textContent);
    },
    ["WordApi", "1.4"],
  ),

  "turning the page turns its size, and turning it back restores its margins": probe(
    [true, true],
    async ({ document, sync }) => {
      const setup = document.sections.getFirst().pageSetup;
      const turned = async (turn: boolean): Promise<number[]> => {
        if (turn) setup.orientation = setup.orientation === "Portrait" ? "Landscape" : "Portrait";
        setup.load("orientation,pageWidth,pageHeight,topMargin,leftMargin");
        await sync();
        return [setup.pageWidth, setup.pageHeight, setup.topMargin, setup.leftMargin];
      };
      const [first, second, third] = [await turned(false), await turned(true), await turned(true)];
      return [first[0] === second[1], first.join() === third.join()];
    },
    ["WordApiDesktop", "1.3"],
  ),
};
