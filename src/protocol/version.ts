export const VERSION = "0.1.0";
export const PROTOCOL_VERSION = 2;
export const SERVICE = "pi-office-bridge";
export const DEFAULT_PORT = 38617;

/** What this bridge can do. Clients tell an outdated bridge by what is missing here. */
export const BRIDGE_CAPABILITIES = [
  "http-health",
  "http-call",
  "token-proof",
  "checkpoints",
  "events",
  "mcp",
  "chat",
  "modes",
] as const;
