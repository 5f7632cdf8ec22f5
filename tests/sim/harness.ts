import { blankWorkbook, openDocument, type OpenOptions, type SheetSpec, type WorkbookSpec } from "./mod.ts";
import { OFFICE_CDN } from "./page/office_library.ts";

// What the simulator's own tests share.

/** Serves a page that loads office.js and then `script`, under a strict policy; `/socket` echoes. */
export function servePage(script = "Office.onReady();") {
  const html = `<!doctype html><html><head><script src="${OFFICE_CDN}office.js"></script></head>` +
    '<body><script src="page.js"></script></body></html>';
  const policy = `default-src 'none'; script-src 'self' ${new URL(OFFICE_CDN).origin}`;
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    switch (new URL(request.url).pathname) {
      case "/":
        return new Response(html, {
          headers: { "content-type": "text/html", "content-security-policy": policy },
        });
      case "/page.js":
        return new Response(script, { headers: { "content-type": "text/javascript" } });
      case "/socket": {
        const origin = request.headers.get("origin");
        const { socket, response } = Deno.upgradeWebSocket(request);
        socket.onmessage = ({ data }) => socket.send(`${data} from ${origin}`);
        return response;
      }
      default:
        return new Response(null, { status: 404 });
    }
  });
  return { url: `http://127.0.0.1:${server.addr.port}/`, [Symbol.asyncDispose]: () => server.shutdown() };
}

/** A document with one pane in which office.js is ready. */
export async function openOffice(options: OpenOptions, script?: string) {
  const document = await openDocument(options);
  const server = servePage(script);
  const pane = await document.openPane(server.url);
  await pane.window.Office.onReady();
  return {
    document,
    pane,
    url: server.url,
    async [Symbol.asyncDispose]() {
      await document.close();
      await server[Symbol.asyncDispose]();
    },
  };
}

/** Copies a value out of the page's realm, whose prototypes would fail a strict comparison. */
export function plain<T>(value: T): T {
  return value === undefined ? value : JSON.parse(JSON.stringify(value));
}

export async function openWorkbook(
  source: WorkbookSpec | Uint8Array = {},
  options: Partial<OpenOptions> = {},
) {
  const bytes = source instanceof Uint8Array ? source : blankWorkbook(source);
  const office = await openOffice({ bytes, name: "Book.xlsx", ...options });

  /** Runs `batch`, syncs, and returns what it returned as plain data. */
  async function run<T>(batch: (workbook: Excel.Workbook, context: Excel.RequestContext) => T | Promise<T>) {
    return plain(
      await office.pane.window.Excel.run(async (context) => await batch(context.workbook, context)),
    );
  }

  const rangeAt = (workbook: Excel.Workbook, address: string) =>
    workbook.worksheets.getActiveWorksheet().getRange(address);

  return {
    ...office,
    run,
    async read<Key extends keyof Excel.Range>(address: string, property = "values" as Key) {
      return (await run((workbook) => rangeAt(workbook, address).load(property)))[property];
    },
    async write(
      address: string,
      assigned: unknown,
      property: "values" | "formulas" | "numberFormat" = "values",
    ) {
      await run((workbook) => void Object.assign(rangeAt(workbook, address), { [property]: assigned }));
    },
  };
}

/** A workbook with the one sheet "Data". */
export function openSheet(sheet: Omit<SheetSpec, "name"> = {}, workbook: WorkbookSpec = {}) {
  return openWorkbook({ ...workbook, sheets: [{ name: "Data", ...sheet }] });
}
