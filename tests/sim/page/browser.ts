import type { Page } from "playwright-core";
import { Connection } from "../host/connection.ts";
import type { DocumentState } from "../host/state.ts";
import type { HostBindings, PageBindings } from "./external.ts";
import { OFFICE_CDN, preludeFor, readLibraryFile } from "./office_library.ts";

const APPLICATION_LIBRARY = /-win32-[\d.]+(\.debug)?\.js$/;

/** Makes a real browser page a pane of the document. Returns what disconnects it. */
export async function attachBrowserPage(state: DocumentState, page: Page): Promise<() => Promise<void>> {
  let connection: Connection | undefined;
  let attached = true;

  const bindings: HostBindings = {
    simulatorExecute: async (method, params) => await connection?.execute(method, params),
    simulatorSaveSettings: (settings) => connection?.saveSettings(settings),
  };
  for (const [name, binding] of Object.entries(bindings)) await page.exposeFunction(name, binding);
  await page.addInitScript(preludeFor(state));

  await page.route(`${OFFICE_CDN}**`, async (route) => {
    const url = new URL(route.request().url());
    const body = readLibraryFile(url);
    if (body === undefined) return await route.fulfill({ status: 404 });
    // Each load fetches this file just before it asks about the document, so a reload starts afresh here.
    if (attached && APPLICATION_LIBRARY.test(url.pathname)) {
      const frame = route.request().frame();
      await connection?.close();
      connection = new Connection(state, (event, payload) => {
        frame.evaluate(
          (message) =>
            (globalThis as unknown as PageBindings).simulatorDispatch(...JSON.parse(message) as [0, []]),
          JSON.stringify([event, payload]),
        ).catch(() => {}); // An event for a page that has gone is lost, as in Office.
      });
      await frame.evaluate(
        (simulatorState) => void Object.assign(globalThis, { simulatorState }),
        connection.pageState,
      );
    }
    await route.fulfill({
      body,
      contentType: "text/javascript",
      headers: { "access-control-allow-origin": "*" },
    });
  });

  async function detach(): Promise<void> {
    attached = false;
    await connection?.close();
  }
  page.once("close", detach);
  return detach;
}
