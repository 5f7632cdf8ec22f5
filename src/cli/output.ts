import type { Progress } from "../protocol/envelope.ts";

const encoder = new TextEncoder();
const ERASE_LINE = "\r\x1b[K";

function write(stream: typeof Deno.stdout, text: string): void {
  const bytes = encoder.encode(text);
  try {
    for (let written = 0; written < bytes.length;) written += stream.writeSync(bytes.subarray(written));
  } catch (error) {
    // The reader, such as `head`, has all that it wants.
    if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
  }
}

export function print(text: string): void {
  write(Deno.stdout, `${text}\n`);
}

export function printJson(data: unknown): void {
  print(JSON.stringify(data, null, Deno.stdout.isTerminal() ? 2 : undefined));
}

export function printError(text: string): void {
  write(Deno.stderr, `${text}\n`);
}

export function bold(text: string): string {
  return Deno.stdout.isTerminal() && !Deno.noColor ? `\x1b[1m${text}\x1b[22m` : text;
}

/** Runs `work`, showing its progress on one line if standard error is a terminal. */
export async function withProgress<Result>(
  label: string,
  work: (onProgress?: (progress: Progress) => void) => Promise<Result>,
): Promise<Result> {
  if (!Deno.stderr.isTerminal()) return work();
  let shown = false;
  try {
    return await work(({ done, total }) => {
      shown = true;
      write(Deno.stderr, `${ERASE_LINE}${label}: ${Math.floor(100 * done / total)}%`);
    });
  } finally {
    if (shown) write(Deno.stderr, ERASE_LINE);
  }
}
