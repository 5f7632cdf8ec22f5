import { Package, PACKAGE_ROOT } from "../ooxml/package.ts";

/** A .docx with one empty paragraph. */
export function blankDocument(): Uint8Array {
  const contents = Package.empty();
  contents.add({
    path: "word/document.xml",
    contentType: "wordprocessingml.document.main",
    source: PACKAGE_ROOT,
    kind: "officeDocument",
    xml: '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">' +
      '<w:body><w:p/><w:sectPr><w:pgSz w:w="12240" w:h="15840"/></w:sectPr></w:body></w:document>',
  });
  return contents.save();
}
