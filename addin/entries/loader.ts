// taskpane.js. A pane lives in one host, so only that host's script is loaded.
/// <reference types="@types/office-js" />
import { HOSTS } from "../../src/protocol/hosts.ts";

function explain(text: string): void {
  const note = document.createElement("p");
  note.className = "note";
  note.setAttribute("role", "alert");
  note.textContent = text;
  document.querySelector("main")!.replaceChildren(note);
}

async function load(): Promise<void> {
  if (typeof Office === "undefined") {
    return explain("Office's own script could not be loaded. Check the internet connection, then reload.");
  }
  const { host } = await Office.onReady();
  const name = HOSTS.find((known) => known === String(host).toLowerCase());
  if (!name) return explain("This page is an add-in. Open it from Excel, Word or PowerPoint.");
  const script = document.createElement("script");
  script.src = new URL(`${name}.js`, location.href).href;
  script.onerror = () => explain("The bridge went away while the pane was loading. Start it, then reload.");
  document.head.appendChild(script);
}

load();
