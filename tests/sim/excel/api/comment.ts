import { addChild, attribute, child, children, type Element, isTrue } from "../../ooxml/xml.ts";
import { invalidArgument, itemNotFound } from "../../protocol/errors.ts";
import { HostCollection, HostObject } from "../../protocol/host_object.ts";
import { cellsAddress, parseArea, size } from "../model/area.ts";
import { assertAllowed } from "../model/editing.ts";
import { addPart } from "../model/parts.ts";
import { drop, setAttributes } from "../model/sections.ts";
import type { Sheet } from "../model/sheet.ts";
import type { Range } from "./range.ts";

// The parts of [MS-XLSX]. Excel also writes a note for each thread, for older versions; the simulator does not.
const NAMESPACE = "http://schemas.microsoft.com/office/spreadsheetml/2018/threadedcomments";
const USER = {
  displayName: "Simulated User",
  id: "{00000000-0005-0000-0000-000000000001}",
  providerId: "None",
};

function entriesOf({ book: { contents } }: Sheet, source: string, kind: string): Element[] {
  return contents.related(source, kind).flatMap((path) => children(contents.xml(path)));
}

function editList(
  { book: { contents } }: Sheet,
  source: string,
  kind: "person" | "threadedComment",
): Element {
  if (contents.related(source, kind).length === 0) {
    const [root, type] = kind === "person"
      ? ["personList", "person"]
      : ["ThreadedComments", "threadedcomments"];
    const { id } = addPart(
      contents,
      source,
      kind,
      `xl/${kind}s/${kind}1.xml`,
      `ms-excel.${type}`,
      `<${root} xmlns="${NAMESPACE}"/>`,
    );
    children(contents.editRelationships(source)).find((link) => attribute(link, "Id") === id)!
      .setAttribute("Type", `http://schemas.microsoft.com/office/2017/10/relationships/${kind}`);
  }
  return contents.edit(contents.related(source, kind)[0]!);
}

function editThreads(sheet: Sheet): Element {
  assertAllowed(sheet, "objects");
  return editList(sheet, sheet.path, "threadedComment");
}

function post(sheet: Sheet, ref: string, text: string, parentId?: string): Element {
  if (!text) throw invalidArgument();
  const list = editThreads(sheet);
  const people = editList(sheet, sheet.book.contents.mainPart, "person");
  if (!children(people).some((person) => attribute(person, "id") === USER.id)) {
    addChild(people, "person", USER);
  }
  const id = `{${crypto.randomUUID().toUpperCase()}}`;
  const entry = setAttributes(addChild(list, "threadedComment"), { ref, personId: USER.id, id, parentId });
  addChild(entry, "text").textContent = text;
  return entry;
}

class CommentReply extends HostObject {
  constructor(protected readonly home: Range, protected readonly entry: Element) {
    super();
  }

  get id(): string {
    return attribute(this.entry, "id")!;
  }

  get content(): string {
    return child(this.entry, "text")?.textContent ?? "";
  }

  set content(text: string) {
    editThreads(this.home.sheet);
    child(this.entry, "text")!.textContent = text;
  }

  get authorName(): string {
    const { sheet } = this.home;
    const people = entriesOf(sheet, sheet.book.contents.mainPart, "person");
    return attribute(
      people.find((person) => attribute(person, "id") === attribute(this.entry, "personId")),
      "displayName",
    ) ?? "";
  }

  getLocation(): Range {
    return this.home.at(parseArea(attribute(this.entry, "ref")));
  }

  delete(): void {
    children(editThreads(this.home.sheet)).filter((each) =>
      each === this.entry || attribute(each, "parentId") === this.id
    ).forEach(drop);
  }
}

class Comment extends CommentReply {
  get resolved(): boolean {
    return isTrue(attribute(this.entry, "done"));
  }

  set resolved(done: boolean) {
    editThreads(this.home.sheet);
    setAttributes(this.entry, { done });
  }

  get replies(): CommentReplyCollection {
    return new CommentReplyCollection(this.home, this.entry);
  }
}

abstract class Posts<Item extends CommentReply> extends HostCollection<Item> {
  getItem(id: string): Item {
    return this.items.find((item) => item.id === id) ?? itemNotFound();
  }
}

class CommentReplyCollection extends Posts<CommentReply> {
  constructor(private readonly home: Range, private readonly first: Element) {
    super();
  }

  get items(): CommentReply[] {
    return children(this.first.parentNode as Element).filter((each) =>
      attribute(each, "parentId") === attribute(this.first, "id")
    )
      .map((each) => new CommentReply(this.home, each));
  }

  add(text: string): CommentReply {
    return new CommentReply(
      this.home,
      post(this.home.sheet, attribute(this.first, "ref")!, text, attribute(this.first, "id")),
    );
  }
}

export class CommentCollection extends Posts<Comment> {
  /** `homes` has a range of each sheet. */
  constructor(private readonly homes: Range[]) {
    super();
  }

  get items(): Comment[] {
    return this.homes.flatMap((home) =>
      entriesOf(home.sheet, home.sheet.path, "threadedComment").filter((each) =>
        !each.hasAttribute("parentId")
      )
        .map((each) => new Comment(home, each))
    );
  }

  getItemByCell(cell: Range): Comment {
    return this.on(cell) ?? itemNotFound();
  }

  /** More than one cell is InvalidArgument (the typings). Assumed: so is a cell that has a comment. */
  add(cell: Range, text: string): Comment {
    if (size(cell.area) > 1 || this.on(cell)) throw invalidArgument();
    return new Comment(cell, post(cell.sheet, cellsAddress(cell.area), text));
  }

  private on({ address }: Range): Comment | undefined {
    return this.items.find((comment) => comment.getLocation().address === address);
  }
}
