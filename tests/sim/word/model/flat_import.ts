import { Buffer } from "node:buffer";
import { posix } from "node:path";
import { RELATIONSHIPS_NAMESPACE } from "../../ooxml/package.ts";
import { addChild, parseXml, serializeXml } from "../../ooxml/xml.ts";
import { HostError } from "../../protocol/errors.ts";
import { showBoundValues } from "./bindings.ts";
import type { WordFile } from "./file.ts";
import { linksOf, linksPath, resolve } from "./flat_export.ts";
import { contentOf, prepend } from "./removal.ts";
import { lengthOf } from "./text.ts";
import { putAt, splitOff, trackInsertion } from "./typing.ts";
import {
  assign,
  attribute,
  before,
  child,
  children,
  type Element,
  every,
  remove,
  storyOf,
  val,
} from "./wml.ts";

function malformed(why: string): HostError {
  return new HostError("GeneralException", `The markup is malformed: ${why}`);
}

export function addLink(file: WordFile, source: string, values: Record<string, string>): string {
  const Id = `rIdSim${file.newId()}`;
  addChild(file.contents.editRelationships(source), "Relationship", { Id, ...values });
  return Id;
}

/** A package given to `insertOoxml`, whose content is made to fit the open document. */
class Incoming {
  readonly main: string;
  private readonly parts: Map<string, Element>;
  private readonly lists = new Map<string, string>();
  private readonly ids = new Map<string, string>();

  constructor(private readonly file: WordFile, xml: string) {
    try {
      this.parts = new Map(
        children(parseXml(xml)).map((part) => [attribute(part, "pkg:name")!.slice(1), part]),
      );
    } catch (error) {
      throw malformed(String(error));
    }
    this.main = this.related("", "officeDocument") ?? "";
    if (!this.root(this.main)) throw malformed("there is no main part");
  }

  root(path: string | undefined): Element | undefined {
    return children(child(this.parts.get(path!), "xmlData"))[0];
  }

  private links(source: string): Element[] {
    return children(this.root(linksPath(source)));
  }

  /** A part counts only if a relationship leads to it (create-better-add-ins-for-word-with-office-open-xml.md). */
  private related(source: string, kind: string): string | undefined {
    const link = this.links(source).find((link) => posix.basename(attribute(link, "Type")!) === kind);
    return link && resolve(source, link);
  }

  private entry(kind: string, key: string, value: string | undefined): Element | undefined {
    return children(this.root(this.related(this.main, kind))).find((each) => attribute(each, key) === value);
  }

  /** A copy of an element for the part that `host` is in, with all that it refers to brought along. */
  adopt(element: Element, host: Element, source = this.main): Element {
    const adopted = host.ownerDocument!.importNode(element, true);
    for (const each of every(adopted, /./)) {
      const name = each.localName!;
      if (/^(p|r|tbl)Style$/.test(name)) this.adoptStyle(each);
      else if (name === "numId") assign(each, { val: this.adoptList(val(each)!) });
      else if (/^(footnote|endnote|comment)Reference$/.test(name)) {
        this.adoptRemark(name.replace("Reference", ""), each);
      } else if (name.startsWith("commentRange")) this.renumber("comment", each);
      else if (name === "sdtPr") this.renumberControl(child(each, "id"), host);
      else if (name === "docPr") each.setAttribute("id", String(this.file.newId()));
      for (
        const link of [...each.attributes].filter(({ namespaceURI }) =>
          namespaceURI === RELATIONSHIPS_NAMESPACE
        )
      ) {
        each.setAttributeNS(
          link.namespaceURI,
          link.name,
          this.adoptLink(source, link.value, this.file.pathOf(host)),
        );
      }
    }
    return adopted;
  }

  /** A style that the document has wins, and one without a definition is ignored (the same guide). */
  private adoptStyle(use: Element): void {
    const given = this.entry("styles", "w:styleId", val(use));
    if (!given) return remove(use);
    const name = val(given, "name")!.toLowerCase();
    let style = children(this.file.side("styles"), "style").find((each) =>
      val(each, "name")?.toLowerCase() === name
    );
    if (!style) {
      const styles = this.file.editSide("styles");
      style = styles.appendChild(styles.ownerDocument!.importNode(given, true)) as Element;
    }
    assign(use, { val: attribute(style, "w:styleId")! });
  }

  /** Assumed: a list whose nsid the document has joins that list. */
  private adoptList(id: string): string {
    const list = this.entry("numbering", "w:numId", id);
    if (!list || this.lists.has(id)) return this.lists.get(id) ?? "0";
    const shape = this.entry("numbering", "w:abstractNumId", val(list, "abstractNumId"))!;
    const resident = children(this.file.side("numbering"), "abstractNum").find((each) =>
      val(shape, "nsid") && val(each, "nsid") === val(shape, "nsid")
    );
    const same = children(this.file.side("numbering"), "num").filter((each) =>
      resident && val(each, "abstractNumId") === attribute(resident, "w:abstractNumId")
    );
    let joined = same.find((each) => attribute(each, "w:numId") === id) ?? same[0];
    if (!joined) {
      const numbering = this.file.editSide("numbering");
      const fresh = (name: string, key: string) =>
        Math.max(0, ...children(numbering, name).map((each) => Number(attribute(each, key)))) + 1;
      const abstractNumId = fresh("abstractNum", "w:abstractNumId");
      numbering.insertBefore(
        assign(numbering.ownerDocument!.importNode(shape, true), { abstractNumId }),
        child(numbering, "num") ?? null,
      );
      joined = assign(numbering.ownerDocument!.importNode(list, true), { numId: fresh("num", "w:numId") });
      assign(child(numbering.appendChild(joined) as Element, "abstractNumId")!, { val: abstractNumId });
    }
    this.lists.set(id, attribute(joined, "w:numId")!);
    return this.lists.get(id)!;
  }

  private adoptRemark(kind: string, reference: Element): void {
    const id = attribute(reference, "w:id");
    const given = this.entry(`${kind}s`, "w:id", id);
    if (!given) throw malformed(`${kind} ${id} is missing`);
    const part = this.file.editSide(`${kind}s`);
    const remark = this.adopt(given, part, this.related(this.main, `${kind}s`));
    part.appendChild(assign(remark, { id: this.renumber(kind, reference) }));
    const last = children(remark, "p").at(-1);
    const paragraphId = kind === "comment" && attribute(last, "w14:paraId");
    const incoming = paragraphId && this.entry("commentsExtended", "w15:paraId", paragraphId);
    if (!incoming) return;
    const states = this.file.editSide("commentsExtended");
    const state = states.appendChild(states.ownerDocument!.importNode(incoming, true)) as Element;
    if (attribute(remark, "w:id") === id) return;
    for (
      const [holder, key] of [[last!, "w14:paraId"], [state, "w15:paraId"], [
        state,
        "w15:paraIdParent",
      ]] as const
    ) {
      if (holder.hasAttribute(key)) {
        holder.setAttribute(key, this.idFor("paragraph", attribute(holder, key)!, true));
      }
    }
  }

  /** Assumed: a control keeps its id unless that is taken. So do notes and comments here, whose ids nobody sees. */
  private idFor(kind: string, id: string, isTaken: boolean): string {
    if (!this.ids.has(kind + id)) {
      this.ids.set(kind + id, isTaken ? String(10_000_000 + this.file.newId()) : id);
    }
    return this.ids.get(kind + id)!;
  }

  private renumber(kind: string, mark: Element): string {
    const old = attribute(mark, "w:id")!;
    const id = this.idFor(kind, old, this.file.remark(kind, old) !== undefined);
    assign(mark, { id });
    return id;
  }

  private renumberControl(id: Element | undefined, host: Element): void {
    const isTaken = every(storyOf(host), /^sdtPr$/).some((other) => val(other, "id") === val(id));
    if (id) assign(id, { val: this.idFor("control", val(id)!, isTaken) });
  }

  private adoptLink(source: string, id: string, host: string): string {
    const link = this.links(source).find((link) => attribute(link, "Id") === id);
    if (!link) throw malformed(`the relationship ${id} is missing`);
    const [Type, Target] = [attribute(link, "Type")!, attribute(link, "Target")!];
    const resident = linksOf(this.file, host).find((each) =>
      attribute(each, "Id") === id && attribute(each, "Target") === Target
    );
    if (link.hasAttribute("TargetMode")) {
      return resident ? id : addLink(this.file, host, { Type, Target, TargetMode: "External" });
    }
    const path = resolve(source, link);
    const part = this.parts.get(path);
    if (!part) throw malformed(`the part ${path} is missing`);
    if (resident) return id;
    if (this.links(path).length > 0) {
      throw new HostError("NotImplemented", "The simulator does not copy parts that refer to others.");
    }
    const bytes = this.root(path)
      ? Buffer.from(serializeXml(this.root(path)!))
      : Buffer.from(part.textContent!, "base64");
    const stored = this.file.contents.put(path, { bytes, contentType: attribute(part, "pkg:contentType")! });
    return addLink(this.file, host, { Type, Target: posix.relative(posix.dirname(host), stored) });
  }
}

/** Assumed: a bookmark whose name is taken is left out. */
function dropTakenBookmarks(story: Element, content: Element): void {
  const marks = every(content, /^bookmark(Start|End)$/);
  if (marks.length === 0) return;
  const taken = new Set(every(story, /^bookmarkStart$/).map((mark) => attribute(mark, "w:name")));
  const ids = marks.filter((mark) => taken.has(attribute(mark, "w:name"))).map((mark) =>
    attribute(mark, "w:id")
  );
  marks.filter((mark) => ids.includes(attribute(mark, "w:id"))).forEach(remove);
}

/** The last paragraph loses its mark and runs on in the one that receives it (OfficeDev/office-js#2914). */
export function insertOoxml(file: WordFile, paragraph: Element, offset: number, xml: string): Element[] {
  const incoming = new Incoming(file, xml);
  const body = child(incoming.root(incoming.main), "body")!;
  remove(child(body, "sectPr"));
  const content = incoming.adopt(body, file.edit(paragraph));
  dropTakenBookmarks(storyOf(paragraph), content);
  showBoundValues(file, content);
  trackInsertion(file, content);
  const blocks = children(content);
  const tail = blocks.at(-1)?.localName === "p" ? contentOf(blocks.pop()!) : [];
  if (blocks.length > 0 && offset > 0) {
    const head = splitOff(file, paragraph, offset);
    if (blocks[0].localName === "p") {
      prepend(blocks[0], contentOf(head));
      remove(head);
    }
    offset = 0;
  }
  for (const block of blocks) before(paragraph, block);
  for (const element of tail.reverse()) {
    putAt(
      file,
      paragraph,
      offset,
      offset === 0 || offset === lengthOf(paragraph) ? "paragraph" : "left",
      element,
    );
  }
  return blocks;
}
