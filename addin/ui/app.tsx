import type { ComponentChildren, VNode } from "preact";
import type { ConnectionState } from "../runtime/connection.ts";
import type { Session } from "../runtime/session.ts";

function describe(state: ConnectionState): string {
  switch (state.is) {
    case "connecting":
      return "Connecting…";
    case "connected":
      return `Connected to office-bridge ${state.serverVersion}`;
    case "outdated":
      return "The bridge is older than this add-in. Update office-bridge.";
    case "refused":
      return state.reason;
    case "offline":
      return "Not connected. Start office-bridge; this pane keeps trying.";
  }
}

export function Notice({ children }: { children: ComponentChildren }): VNode {
  return (
    <main>
      <h1>Office Bridge</h1>
      <p role="alert">{children}</p>
    </main>
  );
}

export function App({ session }: { session: Session }): VNode {
  const state = session.connection.state.value;
  return (
    <main>
      <h1>{session.document.value.name}</h1>
      <p role="status" class={`status ${state.is}`}>{describe(state)}</p>
    </main>
  );
}
