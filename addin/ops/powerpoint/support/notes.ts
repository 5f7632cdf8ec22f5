import { roleOf, treeOf } from "./inheritance.ts";
import { placeholderMarkup, textMarkup, treeMarkup, unusedId } from "./markup.ts";
import { addNotesMaster } from "./notes_master.ts";
import type { SlidePart } from "./parts.ts";
import { normalise, textOf } from "./text.ts";
import { child, children, insert, NAMESPACES, OFFICE_TYPES, remove } from "./xml.ts";

// The placeholder's index differs between producers, so only its type is looked at.
function notesShape(page: Element | undefined): Element | undefined {
  return children(treeOf(page)).find((shape) => roleOf(shape) === "body");
}

export function notesOf({ file, path }: SlidePart): string {
  return textOf(notesShape(file.xml(file.related(path, "notesSlide"))));
}

function addPage(slide: SlidePart): string {
  const { file, path } = slide;
  const tree = treeMarkup(placeholderMarkup(2, "Slide Image", 'type="sldImg"'));
  const page = file.add(
    "ppt/notesSlides/notesSlide#.xml",
    `${OFFICE_TYPES}.presentationml.notesSlide+xml`,
    `<p:notes ${NAMESPACES}><p:cSld>${tree}</p:cSld></p:notes>`,
  );
  file.link(path, "notesSlide", page);
  file.link(page, "slide", path);
  file.link(page, "notesMaster", file.related(file.main, "notesMaster") ?? addNotesMaster(slide));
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
  const paragraphs = normalise(text).split("\n").map((line) => ({ text: line, level: 0 }));
  insert(shape, textMarkup(paragraphs), child(shape, "extLst"));
}
