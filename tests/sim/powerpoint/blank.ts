import { Package, PACKAGE_ROOT } from "../ooxml/package.ts";
import { commonSlideData, NAMESPACES, placeholderMarkup } from "./model/markup.ts";

export interface SlideSpec {
  /** With a title or a body, the slide has the layout "Title and Content"; otherwise "Blank". */
  title?: string;
  body?: string;
  notes?: string;
  /** More shapes, as XML with ids from 10. */
  markup?: string;
  /** The number of a slide that a click on the title jumps to. */
  linksTo?: number;
  hasComment?: boolean;
}

const ACCENTS = ["accent1", "accent2", "accent3", "accent4", "accent5", "accent6", "hlink", "folHlink"];
const COLOUR_MAP = `<p:clrMap bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2" ${
  ACCENTS.map((name) => `${name}="${name}"`).join(" ")
}/>`;

const PRESENTATION = "ppt/presentation.xml";
const MASTER = "ppt/slideMasters/slideMaster1.xml";
const NOTES_MASTER = "ppt/notesMasters/notesMaster1.xml";
const THEME = "ppt/theme/theme1.xml";

const TITLE = placeholderMarkup(2, "Title 1", 'type="title"');
const BODY_FRAME = { left: 60, top: 140, width: 840, height: 350 };
const LAYOUTS = {
  "Title Slide": placeholderMarkup(2, "Title 1", 'type="ctrTitle"', "", { ...BODY_FRAME, height: 140 }) +
    placeholderMarkup(3, "Subtitle 2", 'type="subTitle" idx="1"', "", {
      ...BODY_FRAME,
      top: 290,
      height: 100,
    }),
  "Title and Content": TITLE + placeholderMarkup(3, "Content Placeholder 2", 'idx="1"'),
  "Two Content": TITLE +
    placeholderMarkup(3, "Content Placeholder 2", 'idx="1"', "", { ...BODY_FRAME, width: 410 }) +
    placeholderMarkup(4, "Content Placeholder 3", 'idx="2"', "", { ...BODY_FRAME, left: 490, width: 410 }),
  "Title Only": TITLE,
  Blank: "",
};

const layoutPath = (name: string) =>
  `ppt/slideLayouts/slideLayout${Object.keys(LAYOUTS).indexOf(name) + 1}.xml`;
const slidePath = (number: number) => `ppt/slides/slide${number}.xml`;

/** Returns the id of the new relationship. */
function add(
  contents: Package,
  path: string,
  source: string,
  kind: string,
  xml: string,
  type = kind,
): string {
  return contents.add({
    path,
    source,
    kind,
    xml,
    contentType: kind === "theme" ? kind : `presentationml.${type}`,
  });
}

/** A 960 × 540 point .pptx with five layouts and, by default, one empty slide. */
export function blankPresentation(slides: SlideSpec[] = [{}]): Uint8Array {
  const contents = Package.empty();
  const layoutLinks = Object.entries(LAYOUTS).map(([name, shapes]) => {
    contents.relate(layoutPath(name), "slideMaster", MASTER);
    const xml = `<p:sldLayout ${NAMESPACES}>${commonSlideData(shapes, name)}</p:sldLayout>`;
    return add(contents, layoutPath(name), MASTER, "slideLayout", xml);
  });
  const masterLink = add(contents, MASTER, PRESENTATION, "slideMaster", master(layoutLinks));
  add(contents, THEME, MASTER, "theme", theme());
  contents.relate(PRESENTATION, "theme", THEME);
  const entries = slides.map((slide, n) =>
    `<p:sldId id="${256 + n}" r:id="${addSlide(contents, slide, n + 1)}"/>`
  );
  const notesMasters = slides.some(({ notes }) => notes !== undefined) ? addNotesMaster(contents) : "";
  const presentation = `<p:presentation ${NAMESPACES}>` +
    `<p:sldMasterIdLst><p:sldMasterId id="2147483648" r:id="${masterLink}"/></p:sldMasterIdLst>${notesMasters}` +
    `<p:sldIdLst>${entries.join("")}</p:sldIdLst>` +
    '<p:sldSz cx="12192000" cy="6858000"/><p:notesSz cx="6858000" cy="9144000"/></p:presentation>';
  add(contents, PRESENTATION, PACKAGE_ROOT, "officeDocument", presentation, "presentation.main");
  return contents.save();
}

function addSlide(contents: Package, spec: SlideSpec, number: number): string {
  const { title, body, notes, markup = "", linksTo, hasComment } = spec;
  const path = slidePath(number);
  const hasText = (title ?? body) !== undefined;
  contents.relate(path, "slideLayout", layoutPath(hasText ? "Title and Content" : "Blank"));
  let shapes = hasText
    ? placeholderMarkup(2, "Title 1", 'type="title"', title) +
      placeholderMarkup(3, "Content 2", 'idx="1"', body)
    : "";
  if (linksTo) {
    const link = contents.relate(path, "slide", slidePath(linksTo));
    shapes = shapes.replace(
      "/>",
      `><a:hlinkClick r:id="${link}" action="ppaction://hlinksldjump"/></p:cNvPr>`,
    );
  }
  if (notes !== undefined) {
    // The header has the index that the notes usually have.
    const page = placeholderMarkup(2, "Header", 'type="hdr" idx="1"', "A header") +
      placeholderMarkup(3, "Notes", 'type="body" idx="3"', notes);
    const notesPath = `ppt/notesSlides/notesSlide${number}.xml`;
    add(contents, notesPath, path, "notesSlide", `<p:notes ${NAMESPACES}>${commonSlideData(page)}</p:notes>`);
    contents.relate(notesPath, "slide", path);
    contents.relate(notesPath, "notesMaster", NOTES_MASTER);
  }
  if (hasComment) {
    const comment = '<p:cm authorId="0" idx="1"><p:pos x="0" y="0"/><p:text>Check this</p:text></p:cm>';
    add(
      contents,
      `ppt/comments/comment${number}.xml`,
      path,
      "comments",
      `<p:cmLst ${NAMESPACES}>${comment}</p:cmLst>`,
    );
  }
  return add(
    contents,
    path,
    PRESENTATION,
    "slide",
    `<p:sld ${NAMESPACES}>${commonSlideData(shapes + markup)}</p:sld>`,
  );
}

/** Returns the presentation's list of it. */
function addNotesMaster(contents: Package): string {
  const xml = `<p:notesMaster ${NAMESPACES}>${commonSlideData()}${COLOUR_MAP}</p:notesMaster>`;
  const link = add(contents, NOTES_MASTER, PRESENTATION, "notesMaster", xml);
  add(contents, "ppt/theme/theme2.xml", NOTES_MASTER, "theme", theme());
  return `<p:notesMasterIdLst><p:notesMasterId r:id="${link}"/></p:notesMasterIdLst>`;
}

function master(layoutLinks: string[]): string {
  const shapes = placeholderMarkup(2, "Title", 'type="title"', "", { ...BODY_FRAME, top: 30, height: 100 }) +
    placeholderMarkup(3, "Text", 'type="body" idx="1"', "", BODY_FRAME);
  const layouts = layoutLinks.map((link, n) => `<p:sldLayoutId id="${2147483649 + n}" r:id="${link}"/>`);
  const bullets = [2800, 2400, 2000].map((size, n) =>
    `<a:lvl${n + 1}pPr marL="${
      228600 + 457200 * n
    }" indent="-228600"><a:buChar char="•"/><a:defRPr sz="${size}"/></a:lvl${n + 1}pPr>`
  );
  return `<p:sldMaster ${NAMESPACES}>${commonSlideData(shapes)}${COLOUR_MAP}` +
    `<p:sldLayoutIdLst>${
      layouts.join("")
    }</p:sldLayoutIdLst><p:txStyles><p:titleStyle><a:lvl1pPr><a:defRPr sz="4400"/>` +
    `</a:lvl1pPr></p:titleStyle><p:bodyStyle>${bullets.join("")}</p:bodyStyle></p:txStyles></p:sldMaster>`;
}

function theme(): string {
  const colour = (name: string, rgb: string) => `<a:${name}><a:srgbClr val="${rgb}"/></a:${name}>`;
  const colours = colour("dk1", "000000") + colour("lt1", "FFFFFF") + colour("dk2", "333333") +
    colour("lt2", "EEEEEE") + ACCENTS.map((name, n) => colour(name, `${33 + 11 * (n % 6)}6699`)).join("");
  const font = '<a:latin typeface="Calibri"/><a:ea typeface=""/><a:cs typeface=""/>';
  const fill = '<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>';
  const styles = (list: string, style: string) => `<a:${list}>${style.repeat(3)}</a:${list}>`;
  return `<a:theme ${NAMESPACES} name="Plain"><a:themeElements>` +
    `<a:clrScheme name="Plain">${colours}</a:clrScheme>` +
    `<a:fontScheme name="Plain"><a:majorFont>${font}</a:majorFont><a:minorFont>${font}</a:minorFont></a:fontScheme>` +
    `<a:fmtScheme name="Plain">${styles("fillStyleLst", fill)}${
      styles("lnStyleLst", `<a:ln>${fill}</a:ln>`)
    }` +
    styles("effectStyleLst", "<a:effectStyle><a:effectLst/></a:effectStyle>") +
    `${styles("bgFillStyleLst", fill)}</a:fmtScheme></a:themeElements></a:theme>`;
}
