import { fromCallback } from "./office_errors.ts";
import type { Run } from "./run.ts";

/** The most that Office allows. */
const SLICE_BYTES = 4_194_304;

/** Office keeps at most two files open, and refuses a third. */
let closing: Promise<void> | undefined;

/** The live document as a file, slice by slice. */
export async function* fileSlices(run: Run, format: "native" | "pdf"): AsyncGenerator<Uint8Array> {
  const type = format === "pdf" ? Office.FileType.Pdf : Office.FileType.Compressed;
  await closing;
  const file = await run.request<Office.File>((done) =>
    Office.context.document.getFileAsync(type, { sliceSize: SLICE_BYTES }, done)
  );
  try {
    for (let index = 0; index < file.sliceCount && file.size > 0; index++) {
      const slice = await run.request<Office.Slice>((done) => file.getSliceAsync(index, done));
      yield new Uint8Array(slice.data);
      run.progress(index + 1, file.sliceCount);
    }
  } finally {
    // Only the next opening depends on the answer, so this travels beside whatever the call does next.
    closing = fromCallback<void>((done) => file.closeAsync(done)).catch(() => {});
  }
}
