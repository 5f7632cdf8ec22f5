import { HostObject } from "../../protocol/host_object.ts";
import type { WordFile } from "../model/file.ts";
import { localName, stylesOf } from "../model/styles.ts";
import { attribute, storyOf } from "../model/wml.ts";
import { Body } from "./body.ts";
import { Collection, found } from "./collections.ts";
import { oneOf } from "./font.ts";
import { SearchOptions } from "./paragraph.ts";
import { Range } from "./range.ts";
import { sectionsOf } from "./section.ts";

class Style extends HostObject {
  constructor(readonly nameLocal: string, readonly type: string) {
    super();
  }
}

export class Document extends HostObject {
  constructor(private readonly file: WordFile) {
    super();
  }

  _NewObject(name: string) {
    return name === "Microsoft.WordServices.SearchOptions" ? new SearchOptions() : undefined;
  }

  get body() {
    return new Body(this.file, this.file.body);
  }

  get sections() {
    return new Collection("Section", () => sectionsOf(this.file));
  }

  get changeTrackingMode() {
    return this.file.tracking ? "TrackAll" : "Off";
  }

  set changeTrackingMode(mode: string) {
    this.file.set("trackRevisions", oneOf({ Off: false, TrackAll: true, TrackMineOnly: true }, mode));
  }

  get saved() {
    return this.file.saved;
  }

  /** Nothing is written to disk. */
  save() {
    this.file.saved = true;
  }

  getSelection() {
    const { selection } = this.file;
    const stands = selection &&
      [selection.start, selection.end].every(({ paragraph }) => storyOf(paragraph) !== paragraph);
    return stands ? new Range(this.file, selection) : this.body.getRange("Start");
  }

  getStyles() {
    const types = { paragraph: "Paragraph", character: "Character", table: "Table", numbering: "List" };
    return found(
      "Style",
      stylesOf(this.file).map((style) =>
        new Style(localName(style), oneOf(types, attribute(style, "w:type")!))
      ),
    );
  }

  /** There is no window to raise; tests see the call in `stats.calledMembers`. */
  activate(): void {}
}
