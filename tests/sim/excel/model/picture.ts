import { Buffer } from "node:buffer";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Package } from "../../ooxml/package.ts";
import { child } from "../../ooxml/xml.ts";
import { notImplemented } from "../../protocol/errors.ts";
import type { Place } from "../formula/references.ts";
import { sheetAddress } from "./area.ts";
import { Book } from "./book.ts";
import { addName, redefineName } from "./names.ts";
import { drop, ensureChild, section, setAttributes } from "./sections.ts";
import { moveSheet } from "./tabs.ts";

/** A PNG, in base64, of a page on which LibreOffice prints the cells. A batch cannot wait, so this blocks. */
export function pictureOf({ sheet: original, area }: Place): string {
  const book = new Book(new Package(original.book.save()));
  const sheet = book.findSheet(original.name)!;
  moveSheet(sheet, 0);
  for (const name of book.names.filter(({ name }) => name.startsWith("Print_"))) {
    redefineName(book, name, undefined);
  }
  addName(
    book,
    "Print_Area",
    sheetAddress(sheet.name, area).replace(/([A-Z]+)(\d+)(?=:|$)/g, "$$$1$$$2"),
    sheet,
  );
  setAttributes(ensureChild(section(sheet, "sheetPr"), "pageSetUpPr"), { fitToPage: true });
  setAttributes(section(sheet, "pageSetup"), { fitToWidth: 1, fitToHeight: 1, orientation: "landscape" });
  drop(child(sheet.root, "headerFooter"));

  const directory = Deno.makeTempDirSync({ prefix: "office-sim-" });
  try {
    Deno.writeFileSync(join(directory, "range.xlsx"), book.save());
    const profile = `-env:UserInstallation=${pathToFileURL(join(directory, "profile"))}`;
    new Deno.Command("soffice", {
      args: [profile, "--headless", "--convert-to", "png", "range.xlsx"],
      cwd: directory,
    }).outputSync();
    return Buffer.from(Deno.readFileSync(join(directory, "range.png"))).toString("base64");
  } catch (error) {
    throw error instanceof Deno.errors.NotFound ? notImplemented("pictures without LibreOffice") : error;
  } finally {
    Deno.removeSync(directory, { recursive: true });
  }
}
