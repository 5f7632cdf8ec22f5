import { render } from "preact";
import type { HostAdapter } from "../runtime/run.ts";
import { Session } from "../runtime/session.ts";
import { App } from "./app.tsx";
import { followTheme } from "./theme.ts";

export async function startPane<Context>(adapter: HostAdapter<Context>): Promise<void> {
  followTheme();
  // The adapter only ever meets the context that it made itself.
  const session = await Session.start(adapter as unknown as HostAdapter);
  const root = document.getElementById("app")!;
  root.replaceChildren();
  render(<App session={session} />, root);
}
