import { strToU8, zipSync } from "fflate";
import { Buffer } from "node:buffer";
import { cellName } from "../../../catalog/excel/address.ts";
import { escapeXml } from "../../../catalog/powerpoint/markup.ts";
import { type Chart, SCHEMAS } from "./chart_xml.ts";

const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`;
const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPES = "application/vnd.openxmlformats-";

function link(kind: string, target: string): string {
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">` +
    `<Relationship Id="rId1" Type="${RELATIONSHIPS}/${kind}" Target="${target}"/></Relationships>`;
}

function cellXml(value: string | number | null, address: string): string {
  if (value === null) return "";
  return typeof value === "number"
    ? `<c r="${address}"><v>${value}</v></c>`
    : `<c r="${address}" t="inlineStr"><is><t xml:space="preserve">${escapeXml(value)}</t></is></c>`;
}

/** The workbook that PowerPoint's Edit Data opens, in base64. */
export function chartWorkbook({ categories, series }: Chart): string {
  const rows = [
    [null, ...series.map(({ name }) => name)],
    ...categories.map((category, index) => [category, ...series.map(({ values }) => values[index]!)]),
  ].map((row, r) =>
    `<row r="${r + 1}">${row.map((value, c) => cellXml(value, cellName(r, c))).join("")}</row>`
  );
  const parts = {
    "[Content_Types].xml": `<Types xmlns="${SCHEMAS}/package/2006/content-types">` +
      `<Default Extension="rels" ContentType="${TYPES}package.relationships+xml"/>` +
      `<Override PartName="/xl/workbook.xml" ContentType="${TYPES}officedocument.spreadsheetml.sheet.main+xml"/>` +
      `<Override PartName="/xl/worksheets/sheet1.xml" ContentType="${TYPES}officedocument.spreadsheetml.worksheet+xml"/></Types>`,
    "_rels/.rels": link("officeDocument", "xl/workbook.xml"),
    "xl/_rels/workbook.xml.rels": link("worksheet", "worksheets/sheet1.xml"),
    "xl/workbook.xml": `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONSHIPS}"><sheets>` +
      '<sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets></workbook>',
    "xl/worksheets/sheet1.xml": `<worksheet xmlns="${MAIN}"><sheetData>${
      rows.join("")
    }</sheetData></worksheet>`,
  };
  const files = Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)]));
  return Buffer.from(zipSync(files)).toString("base64");
}
