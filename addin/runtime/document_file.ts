import type { Run } from "./run.ts";

/** The most that Office allows. */
const SLICE_BYTES = 4_194_304;

/** The live document as a file, slice by slice. */
export async function* fileSlices(run: Run, format: "native" | "pdf"): AsyncGenerator<Uint8Array> {
  const type = format === "pdf" ? Office.FileType.Pdf : Office.FileType.Compressed;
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
    // Office keeps at most two files open, and refuses a third.
    await run.request<void>((done) => file.closeAsync(done));
  }
}
