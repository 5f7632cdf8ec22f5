/** Asking for a request's signal costs a tenth of a small call, so it is asked only of calls that last this long. */
const WATCHED_AFTER_MS = 5;

const unwatched = new Map<Request, () => void>();
let timer: ReturnType<typeof setTimeout> | undefined;

function watchAll(): void {
  timer = undefined;
  for (const [{ signal }, hungUp] of unwatched) {
    if (signal.aborted) hungUp();
    else signal.addEventListener("abort", hungUp);
  }
  unwatched.clear();
}

/** Calls `hungUp` if the client leaves before `answered` is called for its request. */
export function onHangUp(request: Request, hungUp: () => void): void {
  unwatched.set(request, hungUp);
  timer ??= setTimeout(watchAll, WATCHED_AFTER_MS);
}

export function answered(request: Request): void {
  unwatched.delete(request);
}
