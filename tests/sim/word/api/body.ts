import { notImplemented } from "../../protocol/errors.ts";
import { HostObject } from "../../protocol/host_object.ts";
import type { WordFile } from "../model/file.ts";
import { exportStory } from "../model/flat_export.ts";
import { discardBlock } from "../model/removal.ts";
import { type Revision, revisionsIn, settle, withOtherHalves } from "../model/revisions.ts";
import { spanOf } from "../model/text.ts";
import { after, type Element, make, outermost, paragraphsIn } from "../model/wml.ts";
import { Collection } from "./collections.ts";
import { commentsIn } from "./comment.ts";
import { controlsIn } from "./content_control.ts";
import { oneOf } from "./font.ts";
import { insertBeside, Paragraph, searchIn, type SearchOptions } from "./paragraph.ts";
import { Range } from "./range.ts";

class TrackedChange extends HostObject {
  constructor(private readonly file: WordFile, readonly revision: Revision) {
    super();
  }

  get type() {
    return this.revision.type;
  }

  get author() {
    return this.revision.author;
  }

  /** A deletion can report no text (OfficeDev/office-js#5188). */
  get text() {
    return this.type === "Added" ? this.revision.marks.map(({ textContent }) => textContent).join("") : "";
  }

  accept() {
    settle(this.file, withOtherHalves(this.revision.marks), true);
  }

  reject() {
    settle(this.file, withOtherHalves(this.revision.marks), false);
  }
}

class TrackedChanges extends Collection<TrackedChange> {
  constructor(private readonly file: WordFile, story: Element) {
    super("TrackedChange", () => revisionsIn(story).map((revision) => new TrackedChange(file, revision)));
  }

  acceptAll() {
    settle(this.file, this.items.flatMap(({ revision }) => revision.marks), true);
  }

  rejectAll() {
    settle(this.file, this.items.flatMap(({ revision }) => revision.marks), false);
  }
}

export class Body extends HostObject {
  constructor(private readonly file: WordFile, private readonly story: Element) {
    super();
  }

  get paragraphs() {
    return new Collection(
      "Paragraph",
      () => paragraphsIn(this.story).map((each) => new Paragraph(this.file, each)),
    );
  }

  get contentControls() {
    return controlsIn(this.file, this.story, ["RichText"]);
  }

  getContentControls({ types } = { types: ["RichText", "PlainText"] }) {
    return controlsIn(this.file, this.story, types);
  }

  getComments() {
    return commentsIn(this.file, this.story);
  }

  getTrackedChanges() {
    return new TrackedChanges(this.file, this.story);
  }

  getOoxml() {
    return exportStory(this.file, this.story);
  }

  getRange(location = "Whole") {
    const all = paragraphsIn(this.story);
    const start = () => spanOf(all[0], 0, all[0], 0);
    return new Range(
      this.file,
      oneOf({ Start: start, Whole: () => spanOf(all[0], 0, all.at(-1)) }, location)(),
    );
  }

  clear() {
    const blocks = outermost(this.story, ["p", "tbl", "sdt"]);
    if (this.file.tracking) throw notImplemented("clearing a story while changes are tracked");
    after(blocks.at(-1)!, make(this.story, "p"));
    for (const block of blocks) discardBlock(this.file, block);
  }

  search(text: string, options?: SearchOptions) {
    return searchIn(this.file, paragraphsIn(this.story), text, options);
  }

  insertParagraph(text: string, location: string) {
    const [at, side] = oneOf({ Start: [0, "Before"] as const, End: [-1, "After"] as const }, location);
    return insertBeside(this.file, outermost(this.story, ["p", "tbl", "sdt"]).at(at)!, text, side);
  }
}
