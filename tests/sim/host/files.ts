import { Buffer } from "node:buffer";
import { convertWithLibreOffice } from "./libreoffice.ts";
import { type NativeReply, Status } from "./native.ts";
import type { DocumentState } from "./state.ts";

const COMPRESSED = 5;
const PDF = 6;
const EXTENSIONS = { excel: "xlsx", word: "docx", powerpoint: "pptx" };

// Source for both: `getFileAsync` in the typings.
const MAX_OPEN_FILES = 2;
const MAX_SLICE_BYTES = 4_194_304;

/** The copies of the document that one page has open through `getFileAsync`. */
export class OpenFiles {
  private readonly files = new Map<number, Uint8Array>();
  private issued = 0;

  constructor(private readonly state: DocumentState) {}

  async open(fileType: number): Promise<NativeReply> {
    if (fileType !== COMPRESSED && fileType !== PDF) return [Status.FileTypeNotSupported];
    if (this.files.size >= MAX_OPEN_FILES) return [Status.TooManyOpenFiles];
    const { faults, application } = this.state;
    const bytes = fileType === PDF
      ? await this.pdf()
      : faults.emptyFile
      ? new Uint8Array()
      : application.save();
    if (!bytes) return [Status.InternalError];
    this.files.set(++this.issued, bytes);
    return [Status.Success, [this.issued, bytes.length]];
  }

  slice(handle: number, offset: number, size: number): NativeReply {
    const file = this.files.get(handle);
    if (!file || size > MAX_SLICE_BYTES) return [Status.InternalError];
    const slice = Buffer.from(file.subarray(offset, offset + size));
    return [Status.Success, [{ base64: slice.toString("base64") }, slice.length]];
  }

  close(handle: number): NativeReply {
    return [this.files.delete(handle) ? Status.Success : Status.InternalError];
  }

  private async pdf(): Promise<Uint8Array | undefined> {
    const { faults, application, host } = this.state;
    if (faults.emptyPdf) return new Uint8Array();
    return await convertWithLibreOffice(application.save(), EXTENSIONS[host], "pdf");
  }
}
