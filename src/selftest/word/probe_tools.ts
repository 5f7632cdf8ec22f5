import type { Probe, Script } from "../suite.ts";

/** Runs in the pane, so it can use nothing from this module. */
function toolsFor(context: Word.RequestContext) {
  const { document } = context;
  const schemas = "http://schemas.openxmlformats.org";
  const type = "application/vnd.openxmlformats-";
  const part = (name: string, contentType: string, xml: string): string =>
    `<pkg:part pkg:name="${name}" pkg:contentType="${type}${contentType}+xml"><pkg:xmlData>${xml}</pkg:xmlData></pkg:part>`;
  const links = (name: string, targets: string[][]): string => {
    const all = targets.map(([kind, target]) =>
      `<Relationship Id="${kind}" Type="${schemas}/officeDocument/2006/relationships/${kind}" Target="${target}"/>`
    );
    const xml = `<Relationships xmlns="${schemas}/package/2006/relationships">${
      all.join("")
    }</Relationships>`;
    return part(name, "package.relationships", xml);
  };
  const run = (text: string, format = ""): string =>
    `<w:r><w:rPr>${format}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
  /** Takes markup, or text for a run. */
  const p = (...content: string[]): string =>
    `<w:p>${content.map((each) => each.startsWith("<") ? each : run(each)).join("")}</w:p>`;

  async function paragraphs(): Promise<Word.Paragraph[]> {
    const all = document.body.paragraphs.load("items/text");
    await context.sync();
    return all.items;
  }

  return {
    document,
    body: document.body,
    run,
    p,
    paragraphs,
    sync: (): Promise<void> => context.sync(),
    find: (text: string): Word.Range => document.body.search(text, { matchCase: true }).getFirst(),
    table: (...rows: string[][]): string =>
      `<w:tbl><w:tblPr/><w:tblGrid>${'<w:gridCol w:w="2000"/>'.repeat(rows[0]!.length)}</w:tblGrid>${
        rows.map((cells) => `<w:tr>${cells.map((cell) => `<w:tc>${p(cell)}</w:tc>`).join("")}</w:tr>`).join(
          "",
        )
      }</w:tbl>`,
    control: (properties: string, content: string): string =>
      `<w:sdt><w:sdtPr><w:id w:val="4711"/>${properties}</w:sdtPr><w:sdtContent>${content}</w:sdtContent></w:sdt>`,
    texts: async (): Promise<string[]> => (await paragraphs()).map(({ text }) => text),

    /** Puts blocks into the last paragraph, which must be empty, as the add-in does. */
    async insert(blocks: string, sides: Record<string, string> = {}): Promise<void> {
      const parts = Object.entries({ document: `<w:body>${blocks}<w:p/></w:body>`, ...sides }).map((
        [name, xml],
      ) =>
        part(
          `/word/${name}.xml`,
          `officedocument.wordprocessingml.${name === "document" ? "document.main" : name}`,
          `<w:${name} xmlns:w="${schemas}/wordprocessingml/2006/main">${xml}</w:${name}>`,
        )
      );
      const ooxml = '<pkg:package xmlns:pkg="http://schemas.microsoft.com/office/2006/xmlPackage">' +
        links("/_rels/.rels", [["officeDocument", "word/document.xml"]]) +
        links("/word/_rels/document.xml.rels", Object.keys(sides).map((name) => [name, `${name}.xml`])) +
        `${parts.join("")}</pkg:package>`;
      document.body.paragraphs.getLast().insertOoxml(ooxml, "Start");
      await context.sync();
    },

    /** The elements of that name in a story's own markup, or in the parts beside it too. */
    async elements(name: string, story = document.body, everywhere = false): Promise<Element[]> {
      const ooxml = story.getOoxml();
      await context.sync();
      const whole = new DOMParser().parseFromString(ooxml.value, "text/xml");
      return [...(everywhere ? whole : whole.getElementsByTagName("w:body")[0]!).getElementsByTagName(name)];
    },
  };
}

/** A probe whose script gets the tools above in place of the bare context. */
export function probe(
  expected: unknown,
  script: (tools: ReturnType<typeof toolsFor>) => Promise<unknown>,
  needs?: Probe<unknown>["needs"],
): Probe<Word.RequestContext> {
  const composed: Script<Word.RequestContext> = (context) => script(toolsFor(context));
  composed.toString = () => `(context) => (${script})((${toolsFor})(context))`;
  return { expected, needs, script: composed };
}
