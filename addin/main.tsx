import { render } from "preact";
import type { Host } from "../src/protocol/hosts.ts";
import { excel } from "./ops/excel/mod.ts";
import { powerpoint } from "./ops/powerpoint/mod.ts";
import { word } from "./ops/word/mod.ts";
import { currentHost } from "./runtime/capabilities.ts";
import type { HostAdapter } from "./runtime/run.ts";
import { Session } from "./runtime/session.ts";
import { App, Notice } from "./ui/app.tsx";
import { followTheme } from "./ui/theme.ts";

// Each adapter only ever meets the context that it made itself.
const ADAPTERS = { excel, word, powerpoint } as unknown as Record<Host, HostAdapter | undefined>;

async function start(root: HTMLElement): Promise<void> {
  if (typeof Office === "undefined") {
    return render(
      <Notice>Office's own script could not be loaded. Check the internet connection, then reload.</Notice>,
      root,
    );
  }
  await Office.onReady();
  followTheme();
  const adapter = ADAPTERS[currentHost()];
  if (!adapter) {
    return render(<Notice>This page is an add-in. Open it from Excel, Word or PowerPoint.</Notice>, root);
  }
  render(<App session={await Session.start(adapter)} />, root);
}

start(document.getElementById("app")!);
