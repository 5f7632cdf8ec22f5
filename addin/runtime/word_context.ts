/**
 * `Word.run` ends by releasing every object that was loaded, in one request, which takes office.js time
 * quadratic in their number. A long document's paragraphs and ranges therefore go in lots of this size.
 */
const LOT = 2000;

type Held = Word.Paragraph | Word.Range | Word.RangeCollection;

const held = new WeakMap<Word.RequestContext, Held[][]>();

export function releaseAtEnd(context: Word.RequestContext, objects: Held[]): void {
  held.get(context)!.push(objects);
}

async function release(objects: Held[]): Promise<void> {
  for (let start = 0; start < objects.length; start += LOT) {
    const { context } = objects[start]!;
    context.trackedObjects.remove(objects.slice(start, start + LOT));
    await context.sync();
  }
}

export async function withContext<Result>(
  use: (context: Word.RequestContext) => Promise<Result>,
): Promise<Result> {
  let kept: Held[] = [];
  // A failure is left to `Word.run`, since a sync of ours would send the writes that it left queued.
  const result = await Word.run(async (context) => {
    held.set(context, []);
    const result = await use(context);
    kept = held.get(context)!.flat().slice(LOT);
    // This takes them off the list that `Word.run` releases.
    context.trackedObjects.add(kept);
    return result;
  });
  // As with `Word.run`'s own release, nothing waits for this, and its failure costs only memory.
  release(kept).catch(() => {});
  return result;
}
