import * as z from "zod";
import { excessIn } from "../protocol/json_shape.ts";
import { LIMITS, MEGABYTE } from "../protocol/limits.ts";
import { type BridgeFrame, CLOSE, type PaneFrame, paneFrame } from "../protocol/frames.ts";
import { inert } from "../protocol/text.ts";
import { BRIDGE_CAPABILITIES, PROTOCOL_VERSION, SERVICE, VERSION } from "../protocol/version.ts";
import { daysLeft, needsRenewal } from "../setup/tls.ts";
import type { Bridge } from "./bridge.ts";
import { Pane, type PaneSocket } from "./pane.ts";

const compiledFrame = z.compile(paneFrame);

const HELLO_TIMEOUT_MS = 10_000;

function isOversized(text: string): boolean {
  // UTF-8 takes one to three bytes for each unit of a string, so most frames need no measuring.
  if (text.length * 3 <= LIMITS.messageBytes) return false;
  return text.length > LIMITS.messageBytes || new Blob([text]).size > LIMITS.messageBytes;
}

/** The pane protocol on one socket: the handshake, then each frame to where it belongs. */
export class PaneLink {
  readonly #bridge: Bridge;
  readonly #socket: PaneSocket;
  readonly #helloTimer: ReturnType<typeof setTimeout>;
  #pane?: Pane;
  #closed = false;

  constructor(bridge: Bridge, socket: PaneSocket) {
    this.#bridge = bridge;
    this.#socket = socket;
    this.#helloTimer = setTimeout(() => this.#refuse("protocol", "No hello arrived."), HELLO_TIMEOUT_MS);
  }

  receive(data: unknown): void {
    if (this.#closed || this.#pane?.connected === false) return;
    if (typeof data !== "string") return this.#complain("Frames must be text.");
    if (isOversized(data)) {
      return this.#refuse("too_large", `A frame may be at most ${LIMITS.messageBytes / MEGABYTE} MB.`);
    }
    // Replies are checked only when large, to keep the usual ones quick.
    const excess = data.length > 2 * MEGABYTE && excessIn(data, Infinity);
    if (excess) return this.#refuse("too_large", `A frame ${excess}.`);
    let raw: Record<string, unknown> | null;
    try {
      raw = JSON.parse(data);
    } catch {
      return this.#complain("A frame is not JSON.");
    }
    if (raw?.type === "hello" && raw.protocolVersion !== PROTOCOL_VERSION) {
      const remedy = "Reload the pane, or update office-bridge.";
      return this.#refuse(
        "protocol_mismatch",
        `This bridge speaks pane protocol ${PROTOCOL_VERSION}. ${remedy}`,
      );
    }
    const parsed = compiledFrame.safeParse(raw);
    if (parsed.success) return this.#handle(parsed.data);
    const { path, message } = parsed.error.issues[0]!;
    const reason = inert(`Bad frame, at ${path.join(".") || "the top"}: ${message}.`);
    if (typeof raw?.id === "string") this.#pane?.listeners.get(raw.id)?.garbled(reason);
    this.#complain(reason);
  }

  close(code: number = CLOSE.shutdown, reason = ""): void {
    if (this.#closed) return;
    this.#closed = true;
    clearTimeout(this.#helloTimer);
    if (!this.#pane) return this.#socket.close(code, reason);
    this.#bridge.documents.detach(this.#pane, code, reason);
    // Nobody is left to read the replies, or to press Stop.
    this.#bridge.chat.stop(this.#pane);
  }

  #handle(frame: PaneFrame): void {
    const { documents, chat, controls } = this.#bridge;
    const pane = this.#pane;
    if (!pane) {
      if (frame.type !== "hello") return this.#complain("The first frame must be hello.");
      clearTimeout(this.#helloTimer);
      this.#pane = new Pane(frame, this.#socket);
      const { addinBuild, home: { tls } } = this.#bridge.options;
      this.#send({
        type: "welcome",
        addinBuild,
        certificateDaysLeft: needsRenewal(tls) ? daysLeft(tls) : undefined,
        protocolVersion: PROTOCOL_VERSION,
        serverName: SERVICE,
        serverVersion: VERSION,
        capabilities: BRIDGE_CAPABILITIES,
      });
      return documents.attach(this.#pane);
    }
    switch (frame.type) {
      case "hello":
        return this.#complain("This pane has already said hello.");
      case "pane_state":
        if (frame.focused) documents.focus(pane);
        else if (frame.focused === false) documents.blur(pane);
        return;
      case "document_changed":
        return documents.documentChanged(pane, frame.document);
      case "user_message":
        documents.focus(pane);
        return chat.submit(pane, frame);
      case "stop_prompt":
        return chat.stop(pane, frame.promptId);
      case "set_mode":
        return void controls.setMode(pane, frame);
      case "get_change":
        return void controls.sendChange(pane, frame);
      case "undo":
        return void controls.undo(pane, frame);
      case "ping":
        return this.#send({ type: "pong", ts: frame.ts });
      case "status":
        return;
      default:
        return pane.listeners.get(frame.id)?.heard(frame);
    }
  }

  #send(frame: BridgeFrame): void {
    this.#socket.send(JSON.stringify(frame));
  }

  /** A pane in good standing stays connected; a stranger is closed. */
  #complain(message: string): void {
    if (this.#pane) this.#send({ type: "error", code: "protocol", message });
    else this.#refuse("protocol", message);
  }

  #refuse(code: string, message: string): void {
    this.#send({ type: "error", code, message });
    this.close(CLOSE.refused, code);
  }
}
