import type { Context, MiddlewareHandler } from "hono";
import { cors } from "hono/cors";
import { BridgeError } from "../protocol/errors.ts";

const LOOPBACK_NAMES = ["localhost", "127.0.0.1", "[::1]"];
const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

/** Takes the same time wherever the two differ. `timingSafeEqual` needs bytes, which costs a tenth of a small call. */
export function secretMatcher(secret: string): (given: string | undefined) => boolean {
  return (given = "") => {
    let difference = given.length ^ secret.length;
    for (let at = 0; at < secret.length; at++) difference |= given.charCodeAt(at) ^ secret.charCodeAt(at);
    return difference === 0;
  };
}

export function bearerToken(c: Context): string | undefined {
  return /^Bearer +(.+)$/i.exec(c.req.header("authorization") ?? "")?.[1];
}

// Hono's bearer-auth answers a malformed header with 400 and its own body; the contract wants 401 and ours.
export function requireToken(token: string): MiddlewareHandler {
  const isToken = secretMatcher(token);
  return (c, next) => {
    if (isToken(bearerToken(c))) return next();
    throw new BridgeError(
      "unauthorized",
      "The token is missing or wrong, so nothing ran. Send the token file from the bridge's home, or " +
        "OFFICE_BRIDGE_TOKEN, as Authorization: Bearer TOKEN.",
    );
  };
}

/** Keeps web pages out: those of other origins, and those that point their own name at loopback. */
export function localOnly(port: number, httpsPort: number, allowedOrigins: string[]): MiddlewareHandler {
  const own = new Set(
    LOOPBACK_NAMES.flatMap((name) => [`http://${name}:${port}`, `https://${name}:${httpsPort}`]),
  );
  const withCors = cors({ origin: [...own, ...allowedOrigins], exposeHeaders: ["Mcp-Session-Id"] });
  return (c, next) => {
    // HTTP/2 has no Host header; its authority is in the URL.
    if (!LOOPBACK_HOST.test(c.req.header("host") ?? new URL(c.req.url).host)) {
      throw new BridgeError("forbidden", "The Host header is not loopback, so nothing ran. Use localhost.");
    }
    const origin = c.req.header("origin");
    if (origin === undefined) return next();
    if (!own.has(origin) && !allowedOrigins.includes(origin)) {
      const remedy = "List it in PI_OFFICE_BRIDGE_ALLOWED_ORIGINS to allow it.";
      throw new BridgeError("forbidden", `This page's origin is not allowed, so nothing ran. ${remedy}`);
    }
    return c.req.header("upgrade") ? next() : withCors(c, next);
  };
}
