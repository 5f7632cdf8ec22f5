import { createMcpHandler, isLegacyRequest, type Server } from "@modelcontextprotocol/server";
import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/server";
import { LIMITS } from "../protocol/limits.ts";
import { type Backend, createMcpServer, type ToolSet } from "./server.ts";

/** Clients often leave without ending their session. Beyond this, the one unused for longest is ended. */
const MOST_SESSIONS = 200;

const BODY_LIMIT = { maxRequestBodySize: LIMITS.messageBytes };

interface Session {
  server: Server;
  transport: WebStandardStreamableHTTPServerTransport;
}

function toolSetOf(request: Request | undefined): ToolSet {
  return request && new URL(request.url).searchParams.get("tools") === "slim" ? "slim" : "all";
}

/** MCP over streamable HTTP. Clients from before 2026-07-28 get sessions, as only those carry list changes to them. */
export class McpOverHttp {
  readonly #backend: Backend;
  readonly #modern: ReturnType<typeof createMcpHandler>;
  readonly #sessions = new Map<string, Session>();

  constructor(backend: Backend) {
    this.#backend = backend;
    this.#modern = createMcpHandler(({ requestInfo }) => createMcpServer(backend, toolSetOf(requestInfo)), {
      legacy: "reject",
      ...BODY_LIMIT,
    });
  }

  async fetch(request: Request): Promise<Response> {
    if (!await isLegacyRequest(request, undefined, BODY_LIMIT)) return this.#modern.fetch(request);
    const id = request.headers.get("mcp-session-id");
    if (id === null) return (await this.#openSession(toolSetOf(request))).transport.handleRequest(request);
    const session = this.#sessions.get(id);
    if (!session) {
      return Response.json({
        jsonrpc: "2.0",
        id: null,
        error: { code: -32001, message: "Session not found" },
      }, { status: 404 });
    }
    this.#remember(id, session);
    return session.transport.handleRequest(request);
  }

  toolsChanged(): void {
    this.#modern.notify.toolsChanged();
    for (const { server } of this.#sessions.values()) server.sendToolListChanged().catch(() => {});
  }

  async #openSession(tools: ToolSet): Promise<Session> {
    const server = createMcpServer(this.#backend, tools);
    const transport = new WebStandardStreamableHTTPServerTransport({
      ...BODY_LIMIT,
      sessionIdGenerator: () => crypto.randomUUID(),
      onsessioninitialized: (id): void => this.#remember(id, { server, transport }),
    });
    server.onclose = () => this.#sessions.delete(transport.sessionId ?? "");
    await server.connect(transport);
    return { server, transport };
  }

  #remember(id: string, session: Session): void {
    this.#sessions.delete(id);
    this.#sessions.set(id, session);
    const [oldest] = this.#sessions.values();
    if (this.#sessions.size > MOST_SESSIONS) oldest!.server.close().catch(() => {});
  }
}
