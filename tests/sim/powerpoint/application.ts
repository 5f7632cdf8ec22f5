import type { Caller, OfficeApplication } from "../host/application.ts";
import type { Package } from "../ooxml/package.ts";
import { Presentation } from "./api/presentation.ts";
import { Deck } from "./model/deck.ts";

export class PowerPointApplication implements OfficeApplication {
  private readonly deck: Deck;

  constructor(contents: Package) {
    this.deck = new Deck(contents);
  }

  root(caller: Caller): Presentation {
    this.deck.isOnline = caller.isOnline;
    return new Presentation(this.deck, caller);
  }

  save(): Uint8Array {
    return this.deck.contents.save();
  }
}
