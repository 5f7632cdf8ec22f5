import { strFromU8, unzipSync } from "fflate";
import { fileSlices } from "../../../runtime/document_file.ts";
import type { Run } from "../../../runtime/run.ts";
import { isOn } from "./xml.ts";

/** Before WordApi 1.4 only the file tells: `getOoxml` leaves the setting out (OfficeDev/office-js#2123). */
export async function isTrackingInFile(run: Run): Promise<boolean> {
  const slices: BlobPart[] = [];
  for await (const slice of fileSlices(run, "native")) slices.push(slice as BlobPart);
  const bytes = new Uint8Array(await new Blob(slices).arrayBuffer());
  const [settings] = Object.values(unzipSync(bytes, { filter: ({ name }) => name === "word/settings.xml" }));
  return settings !== undefined &&
    isOn(
      new DOMParser().parseFromString(strFromU8(settings), "text/xml").documentElement,
      "w:trackRevisions",
    );
}
