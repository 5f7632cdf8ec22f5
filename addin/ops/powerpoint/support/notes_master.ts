import { placeholderMarkup, textMarkup, treeMarkup } from "./markup.ts";
import { pageSize, type SlidePart, themeOf } from "./parts.ts";
import { outlineOf } from "./text.ts";
import { child, insert, markupOf, NAMESPACES, OFFICE_TYPES, remove } from "./xml.ts";

const ACCENTS = ["accent1", "accent2", "accent3", "accent4", "accent5", "accent6", "hlink", "folHlink"];

/** A presentation has none until its first notes, and a notes page takes its geometry from it. */
export function addNotesMaster(slide: SlidePart): string {
  const { file } = slide;
  const [page, shown] = [pageSize(file, "notesSz"), pageSize(file)];
  const [x, width] = [page.width * 0.1, page.width * 0.8];
  const scale = Math.min(width / shown.width, page.height * 0.35 / shown.height);
  const image = { width: shown.width * scale, height: shown.height * scale };
  const shapes = placeholderMarkup(2, "Slide Image", 'type="sldImg" idx="2"', "", {
    x: (page.width - image.width) / 2,
    y: page.height * 0.1,
    ...image,
  }) + placeholderMarkup(3, "Notes", 'type="body" idx="1"', textMarkup(outlineOf("")), {
    x,
    y: page.height * 0.5,
    width,
    height: page.height * 0.4,
  });
  const colours = ACCENTS.map((name) => `${name}="${name}"`).join(" ");
  const master = file.add(
    "ppt/notesMasters/notesMaster#.xml",
    `${OFFICE_TYPES}.presentationml.notesMaster+xml`,
    `<p:notesMaster ${NAMESPACES}><p:cSld>${treeMarkup(shapes)}</p:cSld>` +
      `<p:clrMap bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2" ${colours}/>` +
      '<p:notesStyle><a:lvl1pPr><a:defRPr sz="1200"/></a:lvl1pPr></p:notesStyle></p:notesMaster>',
  );
  // Each master needs a theme of its own. Fills that are pictures would lack their parts, so all are plain.
  const theme = themeOf(slide)!;
  const shared = ["clrScheme", "fontScheme"].map((name) => markupOf(child(theme, "themeElements", name)!));
  file.link(
    master,
    "theme",
    file.add(
      "ppt/theme/theme#.xml",
      `${OFFICE_TYPES}.theme+xml`,
      `<a:theme ${NAMESPACES} name="Notes"><a:themeElements>${shared.join("")}${plainFormats()}` +
        "</a:themeElements></a:theme>",
    ),
  );
  const presentation = file.edit(file.main);
  const link = file.link(file.main, "notesMaster", master);
  remove(child(presentation, "notesMasterIdLst"));
  insert(
    presentation,
    `<p:notesMasterIdLst><p:notesMasterId r:id="${link}"/></p:notesMasterIdLst>`,
    child(presentation, "handoutMasterIdLst") ?? child(presentation, "sldIdLst"),
  );
  return master;
}

function plainFormats(): string {
  const fill = '<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>';
  const lists = Object.entries({
    fillStyleLst: fill,
    lnStyleLst: `<a:ln>${fill}</a:ln>`,
    effectStyleLst: "<a:effectStyle><a:effectLst/></a:effectStyle>",
    bgFillStyleLst: fill,
  }).map(([name, style]) => `<a:${name}>${style.repeat(3)}</a:${name}>`);
  return `<a:fmtScheme name="Notes">${lists.join("")}</a:fmtScheme>`;
}
