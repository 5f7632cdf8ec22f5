function toHex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function randomHex(digits: number): string {
  return toHex(crypto.getRandomValues(new Uint8Array(digits / 2)));
}

export async function sha256Hex(text: string): Promise<string> {
  return toHex(new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text))));
}

/**
 * What a listener must answer to show that it knows the token. It covers the port, so a foreign service
 * cannot get the answer from a real bridge on another port.
 */
export async function tokenProof(token: string, port: number, challenge: string): Promise<string> {
  const encoder = new TextEncoder();
  const algorithm = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", encoder.encode(token), algorithm, false, ["sign"]);
  const message = encoder.encode(`office-bridge:${port}:${challenge}`);
  return toHex(new Uint8Array(await crypto.subtle.sign("HMAC", key, message)));
}
