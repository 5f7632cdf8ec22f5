import { Package, PACKAGE_ROOT, RELATIONSHIPS_NAMESPACE } from "../ooxml/package.ts";

const DRAWING_NAMESPACE = 'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"';
const NAMESPACES = `xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main" ` +
  `${DRAWING_NAMESPACE} xmlns:r="${RELATIONSHIPS_NAMESPACE}"`;

const NO_SHAPES = '<p:cSld><p:spTree><p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/>' +
  "</p:nvGrpSpPr><p:grpSpPr/></p:spTree></p:cSld>";

const ACCENTS = ["accent1", "accent2", "accent3", "accent4", "accent5", "accent6", "hlink", "folHlink"];

const PRESENTATION = "ppt/presentation.xml";
const MASTER = "ppt/slideMasters/slideMaster1.xml";
const LAYOUT = "ppt/slideLayouts/slideLayout1.xml";
const SLIDE = "ppt/slides/slide1.xml";
const THEME = "ppt/theme/theme1.xml";

/** A .pptx with one empty slide, and the master, layout and theme that a slide needs. */
export function blankPresentation(): Uint8Array {
  const contents = Package.empty();
  const add = (
    path: string,
    source: string,
    kind: string,
    xml: string,
    contentType = `presentationml.${kind}`,
  ) => contents.add({ path, source, kind, xml, contentType });

  const slideId = add(SLIDE, PRESENTATION, "slide", `<p:sld ${NAMESPACES}>${NO_SHAPES}</p:sld>`);
  const layoutId = add(
    LAYOUT,
    MASTER,
    "slideLayout",
    `<p:sldLayout ${NAMESPACES} type="blank">${NO_SHAPES}</p:sldLayout>`,
  );
  const masterId = add(MASTER, PRESENTATION, "slideMaster", master(layoutId));
  add(THEME, MASTER, "theme", theme(), "theme");
  add(
    PRESENTATION,
    PACKAGE_ROOT,
    "officeDocument",
    presentation(masterId, slideId),
    "presentationml.presentation.main",
  );
  contents.relate(SLIDE, "slideLayout", LAYOUT);
  contents.relate(LAYOUT, "slideMaster", MASTER);
  contents.relate(PRESENTATION, "theme", THEME);
  return contents.save();
}

function presentation(masterId: string, slideId: string): string {
  return `<p:presentation ${NAMESPACES}>` +
    `<p:sldMasterIdLst><p:sldMasterId id="2147483648" r:id="${masterId}"/></p:sldMasterIdLst>` +
    `<p:sldIdLst><p:sldId id="256" r:id="${slideId}"/></p:sldIdLst>` +
    '<p:sldSz cx="12192000" cy="6858000"/><p:notesSz cx="6858000" cy="9144000"/></p:presentation>';
}

function master(layoutId: string): string {
  const accents = ACCENTS.map((name) => `${name}="${name}"`).join(" ");
  return `<p:sldMaster ${NAMESPACES}>${NO_SHAPES}<p:clrMap bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2" ${accents}/>` +
    `<p:sldLayoutIdLst><p:sldLayoutId id="2147483649" r:id="${layoutId}"/></p:sldLayoutIdLst></p:sldMaster>`;
}

function theme(): string {
  const colour = (name: string, rgb: string) => `<a:${name}><a:srgbClr val="${rgb}"/></a:${name}>`;
  const colours = colour("dk1", "000000") + colour("lt1", "FFFFFF") + colour("dk2", "333333") +
    colour("lt2", "EEEEEE") + ACCENTS.map((name) => colour(name, "336699")).join("");
  const font = '<a:latin typeface="Calibri"/><a:ea typeface=""/><a:cs typeface=""/>';
  const fill = '<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>';
  const styles = (list: string, style: string) => `<a:${list}>${style.repeat(3)}</a:${list}>`;
  return `<a:theme ${DRAWING_NAMESPACE} name="Plain"><a:themeElements>` +
    `<a:clrScheme name="Plain">${colours}</a:clrScheme>` +
    `<a:fontScheme name="Plain"><a:majorFont>${font}</a:majorFont><a:minorFont>${font}</a:minorFont></a:fontScheme>` +
    `<a:fmtScheme name="Plain">${styles("fillStyleLst", fill)}${
      styles("lnStyleLst", `<a:ln>${fill}</a:ln>`)
    }` +
    styles("effectStyleLst", "<a:effectStyle><a:effectLst/></a:effectStyle>") +
    `${styles("bgFillStyleLst", fill)}</a:fmtScheme></a:themeElements></a:theme>`;
}
