import { Hono } from "hono";
import { etag } from "hono/etag";
import { secureHeaders } from "hono/secure-headers";
import { getMimeType } from "hono/utils/mime";
import { Buffer } from "node:buffer";
import { embedded } from "./embedded.ts";

const OFFICE_SCRIPTS = ["https://appsforoffice.microsoft.com", "https://ajax.aspnetcdn.com"];
const LOOPBACK = ["localhost", "127.0.0.1"].flatMap((host) =>
  ["http", "https", "ws", "wss"].map((scheme) => `${scheme}://${host}:*`)
);

// Office on the web frames the pane from domains that Microsoft does not list, so framing stays open.
// A page that frames it has no key, and so gets a pane that cannot connect.
const paneHeaders = secureHeaders({
  xFrameOptions: false,
  strictTransportSecurity: false,
  crossOriginResourcePolicy: "cross-origin",
  crossOriginOpenerPolicy: false,
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    // On the web office.js loads MicrosoftAjax.js, which evaluates strings.
    scriptSrc: ["'self'", ...OFFICE_SCRIPTS, "'unsafe-eval'"],
    // Excel on the web injects inline styles (OfficeDev/office-js#1687).
    styleSrc: ["'self'", "'unsafe-inline'"],
    imgSrc: ["'self'", "data:"],
    connectSrc: ["'self'", ...LOOPBACK, OFFICE_SCRIPTS[0]!],
    baseUri: ["'none'"],
    formAction: ["'none'"],
  },
});

function unpacked(content: string): ReadableStream {
  return new Response(Buffer.from(content, "base64")).body!.pipeThrough(new DecompressionStream("gzip"));
}

/** The pane's page and its assets. None of them holds a secret. */
export function addinRoutes(): Hono {
  const routes = new Hono();
  for (const [name, content] of Object.entries(embedded().addin)) {
    const isPicture = name.endsWith(".png");
    // Office drops ribbon icons that may not be cached; everything else must follow an upgrade at once.
    const headers = {
      "content-type": getMimeType(name)!,
      "cache-control": isPicture ? "max-age=86400" : "no-cache",
    };
    const paths = name === "taskpane.html" ? [`/${name}`, "/"] : [`/${name}`];
    routes.on(
      "GET",
      paths,
      paneHeaders,
      etag(),
      (c) => c.body(unpacked(content), 200, headers),
    );
  }
  return routes;
}
