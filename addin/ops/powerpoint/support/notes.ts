import type { SlidePart } from "./deck.ts";
import { roleOf, treeOf } from "./inheritance.ts";
import { paragraphMarkup, textOf } from "./text.ts";
import { attribute, child, children, descendants, insert, NAMESPACES, remove } from "./xml.ts";

const CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.presentationml.notesSlide+xml";

// The placeholder's index differs between producers, so only its type is looked at.
function notesShape(page: Element | undefined): Element | undefined {
  return children(treeOf(page)).find((shape) => roleOf(shape) === "body");
}

export function notesOf({ file, path }: SlidePart): string {
  return textOf(notesShape(file.xml(file.related(path, "notesSlide"))));
}

export function unusedId(part: Element): number {
  return descendants(part, "cNvPr").reduce((most, each) => Math.max(most, Number(attribute(each, "id"))), 1) +
    1;
}

function placeholderMarkup(id: number, name: string, role: string): string {
  return `<p:sp><p:nvSpPr><p:cNvPr id="${id}" name="${name}"/><p:cNvSpPr/><p:nvPr><p:ph ${role}/></p:nvPr>` +
    "</p:nvSpPr><p:spPr/></p:sp>";
}

function addPage({ file, path }: SlidePart): string {
  const page = file.add(
    "ppt/notesSlides/notesSlide#.xml",
    CONTENT_TYPE,
    `<p:notes ${NAMESPACES}><p:cSld><p:spTree><p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/>` +
      `</p:nvGrpSpPr><p:grpSpPr/>${
        placeholderMarkup(2, "Slide Image", 'type="sldImg"')
      }</p:spTree></p:cSld></p:notes>`,
  );
  file.link(path, "notesSlide", page);
  file.link(page, "slide", path);
  const master = file.related(file.main, "notesMaster");
  if (master) file.link(page, "notesMaster", master);
  return page;
}

/** Changes a copy of a slide. */
export function setNotes(slide: SlidePart, text: string): void {
  const page = slide.file.edit(slide.file.related(slide.path, "notesSlide") ?? addPage(slide));
  const tree = treeOf(page)!;
  if (!notesShape(page)) {
    insert(tree, placeholderMarkup(unusedId(page), "Notes", 'type="body" idx="1"'), child(tree, "extLst"));
  }
  const shape = notesShape(page)!;
  remove(child(shape, "txBody"));
  insert(shape, `<p:txBody><a:bodyPr/>${paragraphMarkup(text)}</p:txBody>`, child(shape, "extLst"));
}
