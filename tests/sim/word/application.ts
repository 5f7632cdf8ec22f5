import type { OfficeApplication } from "../host/application.ts";
import type { Package } from "../ooxml/package.ts";
import type { HostObject } from "../protocol/host_object.ts";
import { Document } from "./api/document.ts";
import { WordFile } from "./model/file.ts";

export class WordApplication implements OfficeApplication {
  private readonly file: WordFile;

  constructor(contents: Package) {
    this.file = new WordFile(contents);
  }

  root(): HostObject {
    return new Document(this.file);
  }

  save(): Uint8Array {
    return this.file.contents.save();
  }
}
