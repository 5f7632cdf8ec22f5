import { HostObject } from "../../protocol/host_object.ts";
import type { WordFile } from "../model/file.ts";
import { deleteRun } from "../model/removal.ts";
import { makeRun, type Span } from "../model/text.ts";
import { putAt, trackInsertion } from "../model/typing.ts";
import { children, type Element, every, fromXml, parentOf } from "../model/wml.ts";
import { found } from "./collections.ts";

const RAISED = '<w:rPr><w:vertAlign w:val="superscript"/></w:rPr>';

class NoteItem extends HostObject {
  constructor(private readonly file: WordFile, private readonly run: Element, readonly type: string) {
    super();
  }

  delete() {
    deleteRun(this.file, this.run);
  }
}

const typeOf = (kind: string) => kind === "footnote" ? "Footnote" : "Endnote";

export function notesIn(file: WordFile, root: Element, kind: string) {
  return found(
    "NoteItem",
    every(root, new RegExp(`^${kind}Reference$`)).map((mark) =>
      new NoteItem(file, parentOf(mark), typeOf(kind))
    ),
  );
}

/** The mark goes after the range (the typings). */
export function addNote(file: WordFile, { end }: Span, kind: string, text: string): NoteItem {
  const [id, notes] = [file.newId(), file.editSide(`${kind}s`)];
  const note = notes.appendChild(
    fromXml(notes, `<w:${kind} w:id="${id}"><w:p><w:r>${RAISED}<w:${kind}Ref/></w:r></w:p></w:${kind}>`),
  ) as Element;
  children(note)[0].appendChild(makeRun(note, ` ${text}`));
  const run = putAt(
    file,
    end.paragraph,
    end.offset,
    "left",
    fromXml(end.paragraph, `<w:r>${RAISED}<w:${kind}Reference w:id="${id}"/></w:r>`),
  );
  trackInsertion(file, run);
  return new NoteItem(file, run, typeOf(kind));
}
