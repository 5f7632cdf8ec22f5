import { Package, PACKAGE_ROOT } from "../ooxml/package.ts";
import { addChild } from "../ooxml/xml.ts";
import { WordFile } from "./model/file.ts";
import { fromXml, NAMESPACES } from "./model/wml.ts";

/** Markup for the body and for the parts beside it. */
export interface DocumentSpec {
  body?: string;
  styles?: string[];
  numbering?: string[];
  footnotes?: string[];
  comments?: string[];
  commentsExtended?: string[];
  /** Addresses by relationship id. */
  links?: Record<string, string>;
  tracking?: boolean;
}

const DEFAULTS = [
  '<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Calibri" w:hAnsi="Calibri"/><w:sz w:val="22"/></w:rPr>' +
  '</w:rPrDefault><w:pPrDefault><w:pPr><w:spacing w:after="160"/></w:pPr></w:pPrDefault></w:docDefaults>',
  '<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/></w:style>',
];

const LETTER =
  '<w:sectPr><w:pgSz w:w="12240" w:h="15840"/><w:pgMar w:top="1440" w:right="1440" w:bottom="1440" ' +
  'w:left="1440" w:header="720" w:footer="720" w:gutter="0"/></w:sectPr>';

/** A .docx, by default with one empty paragraph. */
export function blankDocument(
  { body = "<w:p/>", styles = [], links = {}, tracking = false, ...sides }: DocumentSpec = {},
): Uint8Array {
  const contents = Package.empty();
  contents.add({
    path: "word/document.xml",
    contentType: "wordprocessingml.document.main",
    source: PACKAGE_ROOT,
    kind: "officeDocument",
    xml: `<w:document ${NAMESPACES}><w:body>${body}${LETTER}</w:body></w:document>`,
  });
  const file = new WordFile(contents);
  for (
    const [kind, entries] of Object.entries({ styles: [...DEFAULTS, ...styles], settings: [], ...sides })
  ) {
    const root = file.editSide(kind);
    for (const xml of entries) root.appendChild(fromXml(root, xml));
  }
  for (const [Id, Target] of Object.entries(links)) {
    const Type = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/hyperlink";
    addChild(contents.editRelationships(file.main), "Relationship", {
      Id,
      Type,
      Target,
      TargetMode: "External",
    });
  }
  file.set("trackRevisions", tracking);
  return contents.save();
}
