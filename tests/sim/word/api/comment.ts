import { escapeXml } from "../../ooxml/xml.ts";
import { HostObject } from "../../protocol/host_object.ts";
import { now, USER, type WordFile } from "../model/file.ts";
import { commentState, discardRun } from "../model/removal.ts";
import { makeRun, rawText, type Span } from "../model/text.ts";
import { bracket, putAt, spanBetween } from "../model/typing.ts";
import {
  attribute,
  children,
  type Element,
  every,
  fromXml,
  make,
  paragraphsIn,
  parentOf,
} from "../model/wml.ts";
import { Collection } from "./collections.ts";
import { Range } from "./range.ts";

const W14 = "http://schemas.microsoft.com/office/word/2010/wordml";
const W15 = "http://schemas.microsoft.com/office/word/2012/wordml";

/** A comment's thread and resolved state hang on the id of its last paragraph ([MS-DOCX], commentEx). */
function editState(file: WordFile, comment: Element): Element {
  const states = file.editSide("commentsExtended");
  const last = children(file.edit(comment), "p").at(-1)!;
  if (!last.hasAttribute("w14:paraId")) {
    last.setAttributeNS(W14, "w14:paraId", file.newId().toString(16).toUpperCase().padStart(8, "0"));
  }
  return commentState(file, comment) ??
    states.appendChild(
      fromXml(states, `<w15:commentEx w15:paraId="${attribute(last, "w14:paraId")}" w15:done="0"/>`),
    ) as Element;
}

export function addComment(file: WordFile, span: Span, text: string): Comment {
  const [id, comments, near] = [file.newId(), file.editSide("comments"), span.end.paragraph];
  const comment = comments.appendChild(
    fromXml(comments, `<w:comment w:id="${id}" w:author="${escapeXml(USER)}" w:date="${now()}"/>`),
  ) as Element;
  for (const line of text.split(/\r\n?|\n/)) {
    comment.appendChild(make(comment, "p")).appendChild(makeRun(comment, line));
  }
  editState(file, comment);
  putAt(file, near, span.end.offset, "left", fromXml(near, `<w:r><w:commentReference w:id="${id}"/></w:r>`));
  bracket(file, span, make(near, "commentRangeStart", { id }), make(near, "commentRangeEnd", { id }));
  return new Comment(file, comment);
}

export function commentsIn(file: WordFile, root: Element): Collection<Comment> {
  return new Collection(
    "Comment",
    () =>
      [
        ...new Set(
          every(root, /^comment(RangeStart|Reference)$/).map((mark) =>
            file.remark("comment", attribute(mark, "w:id"))!
          ),
        ),
      ]
        .filter((comment) => comment && !attribute(commentState(file, comment), "w15:paraIdParent"))
        .map((comment) => new Comment(file, comment)),
  );
}

class CommentReply extends HostObject {
  constructor(protected readonly file: WordFile, readonly element: Element) {
    super();
  }

  /** Not the id in the file. */
  get id() {
    return String(7_000_000 + Number(attribute(this.element, "w:id")));
  }

  get authorName() {
    return attribute(this.element, "w:author") ?? "";
  }

  get creationDate() {
    return attribute(this.element, "w:date") ?? new Date(0).toISOString();
  }

  get content() {
    return paragraphsIn(this.element).map(rawText).join("\r").replaceAll("\0", "");
  }

  protected mark(name: string): Element | undefined {
    return every(this.file.body, new RegExp(`^comment${name}$`)).find((mark) =>
      attribute(mark, "w:id") === attribute(this.element, "w:id")
    );
  }

  delete() {
    discardRun(this.file, parentOf(this.mark("Reference")!));
  }
}

class Comment extends CommentReply {
  get resolved() {
    return attribute(commentState(this.file, this.element), "w15:done") === "1";
  }

  set resolved(done: boolean) {
    for (const { element } of [this, ...this.replies.items]) {
      editState(this.file, element).setAttributeNS(W15, "w15:done", done ? "1" : "0");
    }
  }

  get replies() {
    return new Collection("CommentReply", () => {
      const id = attribute(commentState(this.file, this.element), "w15:paraId");
      return children(this.file.side("comments")).filter((other) =>
        id && attribute(commentState(this.file, other), "w15:paraIdParent") === id
      )
        .map((other) => new CommentReply(this.file, other));
    });
  }

  getRange() {
    const reference = parentOf(this.mark("Reference")!);
    return new Range(
      this.file,
      spanBetween(this.mark("RangeStart") ?? reference, this.mark("RangeEnd") ?? reference),
    );
  }

  reply(text: string) {
    const { element } = addComment(this.file, this.getRange().span, text);
    const parent = attribute(editState(this.file, this.element), "w15:paraId")!;
    editState(this.file, element).setAttributeNS(W15, "w15:paraIdParent", parent);
    return new CommentReply(this.file, element);
  }

  override delete() {
    for (const reply of this.replies.items) reply.delete();
    super.delete();
  }
}
