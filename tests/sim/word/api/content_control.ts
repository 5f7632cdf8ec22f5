import { HostError, notImplemented } from "../../protocol/errors.ts";
import { HostObject } from "../../protocol/host_object.ts";
import { storeBoundValue } from "../model/bindings.ts";
import type { WordFile } from "../model/file.ts";
import { deleteParagraph, deleteRun, discardRun } from "../model/removal.ts";
import { formatOf, makeRun, runsIn, setText } from "../model/text.ts";
import { spanBetween, trackInsertion } from "../model/typing.ts";
import {
  assign,
  child,
  closest,
  type Element,
  ensure,
  every,
  find,
  paragraphsIn,
  remove,
  val,
} from "../model/wml.ts";
import { Collection } from "./collections.ts";
import { insertBeside } from "./paragraph.ts";
import { Range } from "./range.ts";

const TYPES = {
  text: "PlainText",
  checkbox: "CheckBox",
  dropDownList: "DropDownList",
  comboBox: "ComboBox",
  date: "DatePicker",
  picture: "Picture",
  group: "Group",
  repeatingSection: "RepeatingSection",
  docPartList: "BuildingBlockGallery",
  // The worst case: the controls around a table of contents, cover page or page number are never listed.
  docPartObj: "",
};

/** Only the types asked for (the typings), and none in a text box (OfficeDev/office-js#2945). */
export function controlsIn(file: WordFile, root: Element, types: string[]) {
  const typeOf = (control: Element) =>
    Object.entries(TYPES).find(([name]) => find(control, "sdtPr", name))?.[1] ?? "RichText";
  return new Collection(
    "ContentControl",
    () =>
      every(root, /^sdt$/).filter((control) =>
        types.includes(typeOf(control)) && !closest(control, "txbxContent")
      )
        .map((control) => new ContentControl(file, control)),
  );
}

class CheckboxContentControl extends HostObject {
  constructor(private readonly file: WordFile, private readonly control: Element) {
    super();
  }

  set isChecked(on: boolean) {
    find(this.file.edit(this.control), "sdtPr", "checkbox", "checked")!.setAttribute(
      "w14:val",
      on ? "1" : "0",
    );
    setText(every(child(this.control, "sdtContent")!, /^t$/)[0], on ? "☒" : "☐");
  }
}

export class ContentControl extends HostObject {
  private readonly properties: Element;
  private readonly content: Element;

  constructor(private readonly file: WordFile, private readonly element: Element) {
    super();
    [this.properties, this.content] = [child(element, "sdtPr")!, child(element, "sdtContent")!];
  }

  get id() {
    return Number(val(this.properties, "id"));
  }

  set tag(tag: string) {
    assign(ensure(this.file.edit(this.properties), "tag"), { val: tag });
  }

  set title(title: string) {
    assign(ensure(this.file.edit(this.properties), "alias"), { val: title });
  }

  private unlock(lock: string, remaining: string, locked: boolean) {
    if (locked) throw notImplemented("locking a content control");
    const element = child(this.file.edit(this.properties), "lock");
    if (val(element) === lock) remove(element);
    else if (val(element) === "sdtContentLocked") assign(element!, { val: remaining });
  }

  set cannotDelete(locked: boolean) {
    this.unlock("sdtLocked", "contentLocked", locked);
  }

  set cannotEdit(locked: boolean) {
    this.unlock("contentLocked", "sdtLocked", locked);
  }

  get checkboxContentControl() {
    return child(this.properties, "checkbox") ? new CheckboxContentControl(this.file, this.element) : null;
  }

  private refuseIf(lock: RegExp) {
    if (lock.test(val(this.properties, "lock") ?? "")) {
      throw new HostError("AccessDenied", "The content control is locked.");
    }
  }

  /** Assumed: a placeholder goes without being tracked, and its formatting with it. */
  insertText(text: string, location: string) {
    if (location !== "Replace" || /[\r\n]/.test(text) || every(this.content, /^tc$/).length > 1) {
      throw notImplemented("that way of filling a control");
    }
    this.refuseIf(/contentLocked/i);
    const placeholder = child(this.file.edit(this.properties), "showingPlcHdr");
    const [old, paragraphs] = [runsIn(this.content), paragraphsIn(this.content)];
    const run = makeRun(this.content, text, formatOf(placeholder ? this.properties : old[0]));
    for (const each of old.reverse()) (placeholder ? discardRun : deleteRun)(this.file, each);
    for (const paragraph of paragraphs.slice(0, -1)) deleteParagraph(this.file, paragraph);
    remove(placeholder);
    trackInsertion(this.file, (paragraphs.at(-1) ?? this.content).appendChild(run) as Element);
    storeBoundValue(this.file, this.element, text);
    return new Range(this.file, spanBetween(run, run));
  }

  insertParagraph(text: string, location: string) {
    if (paragraphsIn(this.content).length === 0) throw notImplemented("a paragraph beside an inline control");
    return insertBeside(this.file, this.element, text, location);
  }
}
