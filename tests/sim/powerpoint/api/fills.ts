import { child, children, type Element } from "../../ooxml/xml.ts";
import { invalidArgument, notImplemented } from "../../protocol/errors.ts";
import { HostObject } from "../../protocol/host_object.ts";
import { choose, EMU_PER_POINT, ensure, FILLS, place, solidFill } from "../model/markup.ts";
import type { Page } from "../model/page.ts";

export class ShapeFill extends HostObject {
  constructor(private readonly edit: () => Element) {
    super();
  }

  clear(): void {
    place(this.edit(), "<a:noFill/>", FILLS);
  }

  setSolidColor(colour: string): void {
    place(this.edit(), solidFill(colour), FILLS);
  }

  set transparency(share: number) {
    if (!(share >= 0 && share <= 1)) throw invalidArgument();
    const [colour] = children(child(this.edit(), "solidFill"));
    if (!colour) throw notImplemented("the transparency of a fill that is not the shape's own solid one");
    place(colour, `<a:alpha val="${Math.round((1 - share) * 100_000)}"/>`, ["alpha"]);
  }
}

export class ShapeLineFormat extends HostObject {
  constructor(private readonly edit: () => Element) {
    super();
  }

  /** Assumed: a line that is switched on has the text's colour. */
  set visible(visible: boolean) {
    if (!visible) place(this.line, "<a:noFill/>", FILLS);
    else if (!child(this.line, "solidFill")) {
      place(this.line, '<a:solidFill><a:schemeClr val="tx1"/></a:solidFill>', FILLS);
    }
  }

  set color(colour: string) {
    place(this.line, solidFill(colour), FILLS);
  }

  set weight(points: number) {
    if (points < 0) throw invalidArgument();
    this.line.setAttribute("w", String(Math.round(points * EMU_PER_POINT)));
  }

  set dashStyle(name: string) {
    const dash = choose({ Solid: "solid", Dash: "dash", RoundDot: "sysDot", DashDot: "dashDot" }, name);
    place(this.line, `<a:prstDash val="${dash}"/>`, ["prstDash", "custDash"]);
  }

  private get line(): Element {
    return ensure(this.edit(), "a:ln");
  }
}

class SlideBackgroundFill extends HostObject {
  constructor(private readonly page: Page) {
    super();
  }

  setSolidFill({ color = "" }: { color?: string } = {}): void {
    const markup = `<p:bg><p:bgPr>${solidFill(color)}<a:effectLst/></p:bgPr></p:bg>`;
    this.page.touch();
    place(child(this.page.root, "cSld")!, markup, ["bg"]);
  }
}

export class SlideBackground extends HostObject {
  constructor(private readonly page: Page) {
    super();
  }

  get fill(): SlideBackgroundFill {
    return new SlideBackgroundFill(this.page);
  }
}
