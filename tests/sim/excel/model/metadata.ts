import type { Package } from "../../ooxml/package.ts";
import { attribute, child, children } from "../../ooxml/xml.ts";
import { notImplemented } from "../../protocol/errors.ts";
import { SPREADSHEET_NAMESPACE } from "./styles.ts";

const DYNAMIC_ARRAY = "XLDAPR";

const METADATA = `<metadata xmlns="${SPREADSHEET_NAMESPACE}" ` +
  'xmlns:xda="http://schemas.microsoft.com/office/spreadsheetml/2017/dynamicarray">' +
  `<metadataTypes count="1"><metadataType name="${DYNAMIC_ARRAY}" minSupportedVersion="120000" copy="1" ` +
  'pasteAll="1" pasteValues="1" merge="1" splitFirst="1" rowColShift="1" clearFormats="1" clearComments="1" ' +
  'assign="1" coerce="1" cellMeta="1"/></metadataTypes>' +
  `<futureMetadata name="${DYNAMIC_ARRAY}" count="1"><bk><extLst><ext uri="{bdbb8cdc-fa1e-496e-a857-3c3f30c029c3}">` +
  '<xda:dynamicArrayProperties fDynamic="1" fCollapsed="0"/></ext></extLst></bk></futureMetadata>' +
  '<cellMetadata count="1"><bk><rc t="1" v="0"/></bk></cellMetadata></metadata>';

/** The `cm` attribute that tells a dynamic array from a legacy one; adds the part it points into. */
export function dynamicArrayMetadata(contents: Package): number {
  const source = contents.mainPart;
  const [existing] = contents.related(source, "sheetMetadata");
  const path = existing ?? "xl/metadata.xml";
  if (!existing) {
    contents.add({
      path,
      source,
      kind: "sheetMetadata",
      contentType: "spreadsheetml.sheetMetadata",
      xml: METADATA,
    });
  }
  const root = contents.xml(path);
  const types = children(child(root, "metadataTypes")).map((type) => attribute(type, "name"));
  const index = children(child(root, "cellMetadata"))
    .findIndex((block) => types[Number(attribute(child(block, "rc"), "t")) - 1] === DYNAMIC_ARRAY);
  if (index < 0) throw notImplemented("saving a first dynamic array in a workbook with other cell metadata");
  return index + 1;
}
