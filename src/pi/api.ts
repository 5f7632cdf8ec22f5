// The part of Pi's public extension API that is used here, as 0.85 and 1.11 both have it.
import type { JsonSchema } from "../protocol/envelope.ts";
import type { Content } from "../protocol/model_content.ts";

export interface Message {
  role: string;
  content: string | Content[];
  stopReason?: string;
  errorMessage?: string;
}

export interface Suggestion {
  value: string;
  label: string;
  description?: string;
}

export interface AutocompleteProvider {
  triggerCharacters?: string[];
  getSuggestions(
    lines: string[],
    line: number,
    column: number,
    options: unknown,
  ): Promise<{ items: Suggestion[]; prefix: string } | null>;
  applyCompletion(
    lines: string[],
    line: number,
    column: number,
    item: Suggestion,
    prefix: string,
  ): { lines: string[]; cursorLine: number; cursorCol: number };
  shouldTriggerFileCompletion?(lines: string[], line: number, column: number): boolean;
}

export interface Context {
  cwd: string;
  model?: { id: string };
  isIdle(): boolean;
  abort(): void;
  ui: {
    notify(message: string, type?: "info" | "warning" | "error"): void;
    setStatus(key: string, text: string | undefined): void;
    addAutocompleteProvider(wrap: (current: AutocompleteProvider) => AutocompleteProvider): void;
  };
}

export interface Events {
  session_start: unknown;
  session_shutdown: unknown;
  before_agent_start: { systemPrompt: string };
  agent_settled: unknown;
  model_select: { model: { id: string } };
  message_start: { message: Message };
  message_update: { assistantMessageEvent: { type: string; delta?: string } };
  message_end: { message: Message };
  tool_execution_start: { toolCallId: string; toolName: string; args?: Record<string, unknown> };
  tool_execution_end: {
    toolCallId: string;
    toolName: string;
    isError: boolean;
    result?: { content?: Content[] };
  };
}

export interface Tool {
  name: string;
  label: string;
  description: string;
  parameters: JsonSchema;
  /** Writes are made in the order that the model gave them. */
  executionMode?: "sequential";
  execute(
    toolCallId: string,
    args: Record<string, unknown>,
    signal: AbortSignal | undefined,
  ): Promise<{ content: Content[]; details: unknown }>;
}

export interface Pi {
  on<Name extends keyof Events>(
    name: Name,
    handler: (event: Events[Name], context: Context) => unknown,
  ): void;
  registerFlag(name: string, options: { type: "string"; description: string }): void;
  getFlag(name: string): string | boolean | undefined;
  registerTool(tool: Tool): void;
  getActiveTools(): string[];
  setActiveTools(names: string[]): void;
  registerCommand(
    name: string,
    options: { description: string; handler(args: string, context: Context): Promise<void> },
  ): void;
  sendUserMessage(text: string, options: { deliverAs: "followUp" }): void;
}

export function textOf(content: string | Content[] = []): string {
  return typeof content === "string"
    ? content
    : content.map((part) => part.type === "text" ? part.text : "").join("");
}
