import { strToU8, zipSync } from "fflate";
import type { Host } from "../protocol/hosts.ts";
import { MANIFEST_VERSION } from "./manifest.ts";

const SCHEMAS = "http://schemas.microsoft.com/office";
const MAIN_FOLDERS: Record<Host, string> = { excel: "xl", word: "word", powerpoint: "ppt" };
const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>';

/** Zips the parts of an empty file with those that make Office open a sideloaded add-in's pane with the file. */
export function withTaskPane(blank: Record<string, string>, host: Host, manifestId: string): Uint8Array {
  const parts = { ...blank };
  const folder = `${MAIN_FOLDERS[host]}/webextensions`;
  const relationship = (type: string, target: string): string =>
    `<Relationship Id="rIdOfficeBridge" Type="${SCHEMAS}/2011/relationships/${type}" Target="/${folder}/${target}"/>`;
  const override = (part: string, type: string): string =>
    `<Override PartName="/${folder}/${part}" ContentType="application/vnd.ms-office.${type}+xml"/>`;
  const append = (part: string, markup: string): void => {
    parts[part] = parts[part]!.replace(/<\/\w+>\s*$/, (end) => markup + end);
  };

  const added = {
    "webextension.xml":
      `<we:webextension xmlns:we="${SCHEMAS}/webextensions/webextension/2010/11" id="{${crypto.randomUUID()}}">` +
      `<we:reference id="${manifestId}" version="${MANIFEST_VERSION}" store="developer" storeType="Registry"/>` +
      "<we:alternateReferences/><we:properties/><we:bindings/></we:webextension>",
    "taskpanes.xml": `<wetp:taskpanes xmlns:wetp="${SCHEMAS}/webextensions/taskpanes/2010/11" ` +
      'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">' +
      '<wetp:taskpane dockstate="" visibility="1" width="350" row="1"><wetp:webextensionref r:id="rIdOfficeBridge"/>' +
      "</wetp:taskpane></wetp:taskpanes>",
    "_rels/taskpanes.xml.rels":
      '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">' +
      `${relationship("webextension", "webextension.xml")}</Relationships>`,
  };
  for (const [name, xml] of Object.entries(added)) parts[`${folder}/${name}`] = DECLARATION + xml;
  append("_rels/.rels", relationship("webextensiontaskpanes", "taskpanes.xml"));
  append(
    "[Content_Types].xml",
    override("webextension.xml", "webextension") + override("taskpanes.xml", "webextensiontaskpanes"),
  );
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}
