import type { Caller } from "../../host/application.ts";
import { HostObject } from "../../protocol/host_object.ts";
import type { Deck } from "../model/deck.ts";
import { type InsertOptions, planInsertion } from "../model/insertion.ts";
import { Listing } from "./collection.ts";
import type { Shape } from "./shape.ts";
import { PageSetup, type Slide, SlideCollection, SlideMaster } from "./slide.ts";
import type { TextRange } from "./text.ts";

export class Presentation extends HostObject {
  constructor(private readonly deck: Deck, private readonly caller: Caller) {
    super();
  }

  get slides(): SlideCollection {
    return new SlideCollection(this.deck);
  }

  get slideMasters(): Listing<SlideMaster> {
    return new Listing(
      "SlideMasterCollection",
      () => this.deck.masters.map((each) => new SlideMaster(this.deck, each)),
    );
  }

  get pageSetup(): PageSetup {
    return new PageSetup(this.deck);
  }

  /** Source for the web's delay: docs/DESIGN.md of dannbleeker/SSF-Slide-Elements, which measured 2.8 seconds. */
  insertSlidesFromBase64(base64: string, options: InsertOptions = {}): void {
    const insert = planInsertion(this.deck, base64, options);
    if (this.deck.isOnline) this.caller.afterNextBatch(insert);
    else insert();
  }

  /** Assumed: the first slide is selected at the start, and once the selected ones are gone. */
  getSelectedSlides(): Listing<Slide> {
    const selected = (this.deck.selection.slides ?? []).flatMap((id) =>
      this.slides.getItemOrNullObject(id) ?? []
    );
    return new Listing(
      "SlideScopedCollection",
      () => selected.length > 0 ? selected : this.slides.items.slice(0, 1),
    );
  }

  getSelectedShapes(): Listing<Shape> {
    const { slides = [], shapes } = this.deck.selection;
    const all = this.slides.getItemOrNullObject(slides[0] ?? "")?.shapes.items ?? [];
    return new Listing("ShapeScopedCollection", () => all.filter(({ id }) => shapes.includes(id)));
  }

  getSelectedTextRangeOrNullObject(): TextRange | null {
    const { text } = this.deck.selection;
    const [shape] = this.getSelectedShapes().items;
    return text && shape ? shape.textFrame.textRange.getSubstring(text.start, text.length) : null;
  }

  setSelectedSlides(ids: string[]): void {
    this.deck.selection = { slides: ids.map((id) => this.slides.getItem(id).id), shapes: [] };
    this.caller.notifySelectionChanged();
  }
}
