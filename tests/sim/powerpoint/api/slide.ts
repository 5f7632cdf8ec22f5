import { Buffer } from "node:buffer";
import { attribute, child } from "../../ooxml/xml.ts";
import { HostError, invalidArgument, itemNotFound } from "../../protocol/errors.ts";
import { HostObject } from "../../protocol/host_object.ts";
import type { Deck, Listed } from "../model/deck.ts";
import { applyLayout } from "../model/layouts.ts";
import { EMU_PER_POINT } from "../model/markup.ts";
import type { Page } from "../model/page.ts";
import { renderFirstSlide } from "../model/render.ts";
import { IdCollection, Listing } from "./collection.ts";
import { SlideBackground } from "./fills.ts";
import { ShapeCollection } from "./shape_collection.ts";
import { TagCollection } from "./tags.ts";

export class PageSetup extends HostObject {
  readonly slideWidth: number;
  readonly slideHeight: number;

  constructor(deck: Deck) {
    super();
    const points = (name: string) => Number(attribute(child(deck.root, "sldSz"), name)) / EMU_PER_POINT;
    [this.slideWidth, this.slideHeight] = [points("cx"), points("cy")];
  }
}

abstract class ListedPage extends HostObject {
  readonly id: string;
  readonly page: Page;

  constructor(protected readonly deck: Deck, protected readonly listed: Listed) {
    super();
    ({ id: this.id, page: this.page } = listed);
  }

  get name(): string {
    return this.page.name;
  }

  get shapes(): ShapeCollection {
    return new ShapeCollection(this.deck, this.page);
  }
}

class SlideLayout extends ListedPage {
  /** Source: OfficeDev/office-js#4906, where it depends on the template. */
  override get shapes(): ShapeCollection {
    if (this.deck.isOnline) throw new HostError("GeneralException", "GeneralException");
    return super.shapes;
  }
}

export class SlideMaster extends ListedPage {
  get layouts(): Listing<SlideLayout> {
    const { deck, page } = this;
    return new Listing(
      "SlideLayoutCollection",
      () => deck.layoutsOf(page).map((each) => new SlideLayout(deck, each)),
    );
  }
}

export class Slide extends ListedPage {
  get index(): number {
    const index = this.deck.slides.findIndex(({ id }) => id === this.id);
    return index < 0 ? itemNotFound() : index;
  }

  get slideMaster(): SlideMaster {
    const { path } = this.page.parent!.parent!;
    return new SlideMaster(this.deck, this.deck.masters.find(({ page }) => page.path === path)!);
  }

  get layout(): SlideLayout {
    const { path } = this.page.parent!;
    return this.slideMaster.layouts.items.find(({ page }) => page.path === path)!;
  }

  get background(): SlideBackground {
    return new SlideBackground(this.page);
  }

  get tags(): TagCollection {
    return new TagCollection(this.page);
  }

  applyLayout(layout: SlideLayout): void {
    applyLayout(this.page, layout.page);
  }

  delete(): void {
    this.deck.remove([this.deck.slides[this.index]!]);
  }

  moveTo(index: number): void {
    if (!this.deck.slides[index]) throw invalidArgument();
    this.deck.position(this.listed.entry, index);
  }

  exportAsBase64(): string {
    return new SlideCollection(this.deck).exportAsBase64Presentation([this.id]);
  }

  getImageAsBase64({ width, height }: { width?: number; height?: number } = {}): string {
    const { slideWidth, slideHeight } = new PageSetup(this.deck);
    const scales = [width && width / slideWidth, height && height / slideHeight].filter((scale) =>
      scale !== undefined
    );
    const scale = scales.length > 0 ? Math.min(...scales) : 96 / 72;
    const png = renderFirstSlide(
      this.deck.export([this.id]),
      Math.round(slideWidth * scale),
      Math.round(slideHeight * scale),
    );
    return Buffer.from(png).toString("base64");
  }
}

export class SlideCollection extends IdCollection<Slide> {
  constructor(private readonly deck: Deck) {
    super();
  }

  get items(): Slide[] {
    return this.deck.slides.map((slide) => new Slide(this.deck, slide));
  }

  exportAsBase64Presentation(values: (string | Slide)[]): string {
    const ids = values.map((value) => typeof value === "string" ? value : value.id);
    if (!ids.every((id) => this.deck.slides.some((slide) => slide.id === id))) throw invalidArgument();
    return Buffer.from(this.deck.export(ids)).toString("base64");
  }
}
