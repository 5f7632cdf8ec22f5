import type { Health } from "../../src/protocol/envelope.ts";
import { PROTOCOL_VERSION, SERVICE, VERSION } from "../../src/protocol/version.ts";
import { paneKey, socketUrl } from "./bridge_address.ts";

export interface Diagnosis {
  is: "current" | "mismatch" | "wrong_key" | "timeout" | "blocked" | "absent";
  title: string;
  /** Commands are in backticks. */
  remedy: string;
}

const TIMEOUT_MS = 4000;

const FAULTS = {
  wrong_key: {
    title: "The bridge does not know this pane's key",
    remedy: "The add-in is from another bridge. Run `office-bridge setup`, then restart Office.",
  },
  timeout: {
    title: "The bridge did not answer in time",
    remedy: "It may be stuck. Run `office-bridge stop`, or end it, and start it again.",
  },
  blocked: {
    title: "The browser is blocking the connection",
    remedy:
      "Open this site's permissions from the address bar, allow local network access, and reload the page.",
  },
  absent: {
    title: "No bridge is running",
    remedy: "Run `office-bridge start` in a terminal. This pane connects by itself.",
  },
};

function fault(is: keyof typeof FAULTS): Diagnosis {
  return { is, ...FAULTS[is] };
}

/** Chromium has had both names. A browser that has neither does not block. */
async function isDeniedByBrowser(): Promise<boolean> {
  const states = await Promise.allSettled(
    ["loopback-network", "local-network-access"].map(async (name) =>
      (await navigator.permissions.query({ name: name as PermissionName })).state
    ),
  );
  return states.find((state) => state.status === "fulfilled")?.value === "denied";
}

function socketOpens(signal: AbortSignal): Promise<boolean> {
  const socket = new WebSocket(socketUrl());
  return new Promise<boolean>((resolve) => {
    socket.onopen = () => resolve(true);
    socket.onerror = signal.onabort = () => resolve(false);
  }).finally(() => socket.close());
}

async function examine(signal: AbortSignal): Promise<Diagnosis> {
  const reply = await fetch(`/health?key=${encodeURIComponent(paneKey())}`, { signal, cache: "no-store" });
  const health: Health = await reply.json();
  if (health.service !== SERVICE) return fault("absent");
  if (
    !health.capabilities || health.protocolVersion !== PROTOCOL_VERSION || health.serverVersion !== VERSION
  ) {
    return {
      is: "mismatch",
      title: `The bridge is version ${health.serverVersion}, and this pane ${VERSION}`,
      remedy: "Close and reopen the pane. If they still differ, update office-bridge.",
    };
  }
  if (!health.keyAccepted) return fault("wrong_key");
  if (!await socketOpens(signal)) return fault(signal.aborted ? "timeout" : "blocked");
  return { is: "current", title: `The bridge is current (${VERSION})`, remedy: "Everything is in order." };
}

/** A failed WebSocket tells a page nothing, so the cause is found in other ways. */
export async function diagnose(): Promise<Diagnosis> {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), TIMEOUT_MS);
  try {
    return await examine(deadline.signal);
  } catch {
    return fault(deadline.signal.aborted ? "timeout" : await isDeniedByBrowser() ? "blocked" : "absent");
  } finally {
    clearTimeout(timer);
  }
}
