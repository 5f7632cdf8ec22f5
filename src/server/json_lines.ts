import { NDJSON } from "../protocol/envelope.ts";

/** A reader this many lines behind is cut off, so that it cannot fill the bridge's memory. */
const MOST_UNREAD_LINES = 10_000;

/** A reply of JSON lines that lasts until `produce` resolves. `gone` resolves when the reader leaves. */
export function jsonLines(
  produce: (send: (json: string) => void, gone: Promise<void>) => Promise<void>,
): Response {
  const encoder = new TextEncoder();
  let open = true;
  let leave!: () => void;
  const gone = new Promise<void>((resolve) => {
    leave = () => {
      open = false;
      resolve();
    };
  });
  const body = new ReadableStream<Uint8Array>({
    start(controller) {
      const end = (): void => {
        if (open) controller.close();
        leave();
      };
      const send = (json: string): void => {
        if (open) controller.enqueue(encoder.encode(`${json}\n`));
        if (controller.desiredSize! < -MOST_UNREAD_LINES) end();
      };
      produce(send, gone).finally(end);
    },
    cancel: leave,
  });
  // no-transform keeps the runtime from compressing, which would hold lines back.
  return new Response(body, {
    headers: { "content-type": NDJSON, "cache-control": "no-store, no-transform" },
  });
}
