import { Buffer } from "node:buffer";
import { posix } from "node:path";
import { escapeXml, serializeXml } from "../../ooxml/xml.ts";
import type { WordFile } from "./file.ts";
import { attribute, child, children, copy, type Element, val } from "./wml.ts";

const RELATIONSHIPS = "http://schemas.openxmlformats.org/package/2006/relationships";
const MAIN_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml";
const SHARED = ["styles", "numbering", "settings"];

export function linksOf(file: WordFile, source: string): Element[] {
  try {
    return children(file.contents.xml(linksPath(source)));
  } catch {
    return [];
  }
}

export function linksPath(source: string): string {
  return posix.join(posix.dirname(source), "_rels", `${posix.basename(source)}.rels`);
}

export function resolve(source: string, link: Element): string {
  return posix.resolve("/", posix.dirname(source), attribute(link, "Target")!).slice(1);
}

/** Only the default styles and those in use (create-better-add-ins-for-word-with-office-open-xml.md). */
function usedStyles(styles: Element, markup: string): string {
  const used = new Set([...markup.matchAll(/<w:(?:p|r|tbl)Style w:val="([^"]*)"/g)].map(([, id]) => id));
  const byId = new Map(
    children(styles, "style").map((style) => [escapeXml(attribute(style, "w:styleId")!), style]),
  );
  for (const id of used) used.add(val(byId.get(id), "basedOn") ?? id);
  const kept = copy(styles, false);
  for (const [id, style] of byId) {
    if (used.has(id) || attribute(style, "w:default") === "1") kept.appendChild(copy(style));
  }
  return serializeXml(kept);
}

/** A story as a package in one XML document. Assumed: Word adds an empty paragraph at its end. */
export function exportStory(file: WordFile, story: Element): string {
  const source = file.pathOf(story);
  const whole = serializeXml(story.ownerDocument!.documentElement!);
  const end = story === file.body && child(story, "sectPr")
    ? whole.lastIndexOf("<w:sectPr")
    : whole.lastIndexOf(`</${story.nodeName}>`);
  const ended = `${whole.slice(0, end)}<w:p/>${whole.slice(end)}`;
  const main = story === file.body
    ? ended
    : ended.replace(/^<w:\w+([^>]*)>/, "<w:document$1><w:body>").replace(
      /<\/w:\w+>$/,
      "</w:body></w:document>",
    );
  const isShared = (link: Element) => SHARED.includes(posix.basename(attribute(link, "Type")!));
  const parts = new Map<string, { type: string; xml?: string; bytes?: Uint8Array }>();

  function addLinks(name: string, links: Element[]) {
    if (links.length === 0) return;
    const xml = `<Relationships xmlns="${RELATIONSHIPS}">${links.map(serializeXml).join("")}</Relationships>`;
    parts.set(linksPath(name), { type: "application/vnd.openxmlformats-package.relationships+xml", xml });
    for (
      const path of links.filter((link) => !link.hasAttribute("TargetMode")).map((link) =>
        resolve(name, link)
      )
    ) {
      if (parts.has(path)) continue;
      const { bytes, contentType: type } = file.contents.take(path);
      parts.set(
        path,
        type.endsWith("xml")
          ? { type, xml: file.contents.text(path).replace(/^<\?xml[^>]*>\s*/, "") }
          : { type, bytes },
      );
      addLinks(path, linksOf(file, path));
    }
  }

  parts.set("word/document.xml", { type: MAIN_TYPE, xml: main });
  const borrowed = story === file.body ? [] : linksOf(file, file.main).filter(isShared).map((link, at) => {
    const renamed = copy(link);
    renamed.setAttribute("Id", `shared${at}`);
    return renamed;
  });
  addLinks("word/document.xml", [...linksOf(file, source), ...borrowed]);
  const styles = file.side("styles");
  if (styles) {
    parts.get(file.pathOf(styles))!.xml = usedStyles(
      styles,
      [...parts.values()].map(({ xml }) => xml).join(""),
    );
  }
  // OfficeDev/office-js#2123
  const settings = file.side("settings") && parts.get(file.pathOf(file.side("settings")!))!;
  if (settings) settings.xml = settings.xml!.replace(/<w:trackRevisions[^>]*>/, "");
  const markup = [...parts].map(([name, { type, xml, bytes }]) =>
    `<pkg:part pkg:name="/${name}" pkg:contentType="${type}">` +
    (bytes
      ? `<pkg:binaryData>${Buffer.from(bytes).toString("base64")}</pkg:binaryData>`
      : `<pkg:xmlData>${xml}</pkg:xmlData>`) +
    "</pkg:part>"
  );
  return '<?xml version="1.0" standalone="yes"?>\n<?mso-application progid="Word.Document"?>\n' +
    `<pkg:package xmlns:pkg="http://schemas.microsoft.com/office/2006/xmlPackage">${
      markup.join("")
    }</pkg:package>`;
}
