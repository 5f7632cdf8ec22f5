import { addChild, attribute, child, children, type Element } from "../../ooxml/xml.ts";
import { itemNotFound } from "../../protocol/errors.ts";
import { HostCollection, HostObject } from "../../protocol/host_object.ts";
import { detach, NAMESPACES, place } from "../model/markup.ts";
import type { Page } from "../model/page.ts";

class Tag extends HostObject {
  constructor(readonly element: Element) {
    super();
  }

  get key(): string {
    return attribute(this.element, "name")!;
  }

  get value(): string {
    return attribute(this.element, "val")!;
  }
}

/** A slide's tags. Source for the capitals: tagging-presentations-slides-shapes.md. */
export class TagCollection extends HostCollection<Tag> {
  constructor(private readonly page: Page) {
    super();
  }

  get items(): Tag[] {
    return this.path ? children(this.page.contents.xml(this.path)).map((tag) => new Tag(tag)) : [];
  }

  getItem(key: string): Tag {
    return this.items.find((tag) => tag.key === key.toUpperCase()) ?? itemNotFound();
  }

  add(key: string, val: string): void {
    const name = key.toUpperCase();
    detach(this.items.find((tag) => tag.key === name)?.element);
    addChild(this.page.contents.edit(this.path ?? this.addPart()), "tag", { name, val });
  }

  private get path(): string | undefined {
    return this.page.contents.related(this.page.path, "tags")[0];
  }

  private addPart(): string {
    const { contents, root } = this.page;
    const path = contents.put("ppt/tags/tag.xml", {
      bytes: new TextEncoder().encode(`<p:tagLst ${NAMESPACES}/>`),
      contentType: "application/vnd.openxmlformats-officedocument.presentationml.tags+xml",
    });
    const link = contents.relate(this.page.path, "tags", path);
    this.page.touch();
    place(child(root, "cSld")!, `<p:custDataLst><p:tags r:id="${link}"/></p:custDataLst>`);
    return path;
  }
}
