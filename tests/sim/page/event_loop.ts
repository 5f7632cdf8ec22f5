type Task = (...args: unknown[]) => unknown;
type Timer = ReturnType<typeof setTimeout>;

/** Runs a page's callbacks: it records what they throw, and runs none once the page has gone. */
export class EventLoop {
  private readonly timers = new Map<number, Timer>();
  private issued = 0;
  private stopped = false;

  constructor(readonly report: (error: unknown) => void) {}

  run(task: () => unknown): void {
    if (this.stopped) return;
    try {
      task();
    } catch (error) {
      this.report(error);
    }
  }

  /** The page's timer functions. */
  get globals() {
    const cancel = (id: number) => {
      clearTimeout(this.timers.get(id));
      this.timers.delete(id);
    };
    return {
      setTimeout: (task: Task, delay = 0, ...args: unknown[]) => this.schedule(() => task(...args), delay),
      setInterval: (task: Task, delay = 0, ...args: unknown[]) =>
        this.schedule(() => task(...args), delay, true),
      requestAnimationFrame: (task: Task) => this.schedule(() => task(performance.now()), 16),
      clearTimeout: cancel,
      clearInterval: cancel,
      cancelAnimationFrame: cancel,
      queueMicrotask: (task: Task) => queueMicrotask(() => this.run(task)),
    };
  }

  stop(): void {
    this.stopped = true;
    for (const timer of this.timers.values()) clearTimeout(timer);
    this.timers.clear();
  }

  private schedule(task: Task, delay: number, repeats = false): number {
    const id = ++this.issued;
    if (this.stopped) return id;
    const fire = () => {
      if (!repeats) this.timers.delete(id);
      this.run(task);
    };
    this.timers.set(id, repeats ? setInterval(fire, delay) : setTimeout(fire, delay));
    return id;
  }
}

type Listener = (event: object) => unknown;

/** An event target whose listeners run on a page's event loop. */
export class PageEventTarget {
  private readonly listeners = new Map<string, Map<Listener, { once?: boolean }>>();

  constructor(private readonly loop: EventLoop) {}

  addEventListener(type: string, listener: Listener, options?: boolean | AddEventListenerOptions): void {
    const { once, signal } = typeof options === "object" ? options : {} as AddEventListenerOptions;
    this.listeners.set(type, (this.listeners.get(type) ?? new Map()).set(listener, { once }));
    signal?.addEventListener("abort", () => this.removeEventListener(type, listener));
  }

  removeEventListener(type: string, listener: Listener): void {
    this.listeners.get(type)?.delete(listener);
  }

  /** Calls the listeners, and the `on…` handler of `target`. */
  emit(type: string, details: object = {}, target: object = this): void {
    const event = { type, target, preventDefault() {}, ...details };
    this.loop.run(() => Reflect.get(target, `on${type}`)?.call(target, event));
    for (const [listener, { once }] of [...this.listeners.get(type) ?? []]) {
      if (once) this.removeEventListener(type, listener);
      this.loop.run(() => listener.call(target, event));
    }
  }
}
