import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Chat, type Exchange, isOpen, type ToolUse } from "../runtime/chat.ts";
import { Markdown } from "./markdown.tsx";
import { humanName } from "./words.ts";

/** Within this of the end, the reader is following along. */
const FOLLOWING_PIXELS = 60;

function ToolLine({ use, isLive }: { use: ToolUse; isLive: boolean }): VNode {
  const status = use.status === "start" && !isLive ? "cut" : use.status;
  const spoken = { start: "Running", end: "Done", error: "Failed", cut: "Cut off" }[status];
  return (
    <p class={`tool ${status}`}>
      <span class="mark" role="img" aria-label={spoken} />
      <span>
        {humanName(use.tool)} {use.subject && <span class="subject">{use.subject}</span>}
        {use.error && <span class="reason">{use.error.replace(/^\w*Error: /, "")}</span>}
      </span>
    </p>
  );
}

function ExchangeView({ exchange, chat }: { exchange: Exchange; chat: Chat }): VNode {
  const { promptId, prompt, parts, state, error } = exchange;
  const said = {
    queued: "Waiting for Pi…",
    running: "Working…",
    stopped: "Stopped.",
    failed: error ?? "It failed.",
    done: "",
  }[state];
  return (
    <article class="exchange" aria-busy={isOpen(exchange)}>
      <p class="prompt" dir="auto">
        <span class="spoken">You said:</span>
        {prompt}
      </p>
      {parts.map((part, index) =>
        typeof part === "string"
          ? <Markdown key={index} text={part} />
          : <ToolLine key={index} use={part} isLive={isOpen(exchange)} />
      )}
      {state !== "done" && (
        <p class={`outcome ${state}`}>
          <span>{said}</span>
          {isOpen(exchange)
            ? <button type="button" onClick={() => chat.stop(promptId)}>Stop</button>
            : (
              <button type="button" disabled={!chat.agent.value} onClick={() => chat.submit(prompt)}>
                Send again
              </button>
            )}
        </p>
      )}
    </article>
  );
}

function AgentChoice({ chat }: { chat: Chat }): VNode {
  const [agents, agent] = [chat.agents.value, chat.agent.value];
  const names = agents.map(({ label, model }) => [`Pi in ${label}`, model].filter(Boolean).join(" · "));
  if (agents.length < 2) return <span class="agent" title={names[0]}>{agent && names[0]}</span>;
  return (
    <select
      class="agent"
      aria-label="Talking to"
      value={agent!.id}
      onChange={(event) => chat.chosenAgentId.value = event.currentTarget.value}
    >
      {agents.map(({ id }, index) => <option key={id} value={id}>{index + 1}. {names[index]}</option>)}
    </select>
  );
}

function Composer({ chat, isConnected }: { chat: Chat; isConnected: boolean }): VNode {
  const text = chat.draft.value.trim();
  const send = (event: Event): void => {
    event.preventDefault();
    if (text !== "" && chat.submit(text)) chat.draft.value = "";
  };
  return (
    <form class="composer" onSubmit={send}>
      {isConnected && !chat.agent.value && (
        <p class="note" role="status">
          <strong>Pi is not running.</strong> Run <code>office-bridge install pi</code> once, then{" "}
          <code>pi</code>. What you type here is kept.
        </p>
      )}
      <div class="field">
        <textarea
          aria-label="Message"
          placeholder="Ask about this document"
          rows={2}
          dir="auto"
          value={chat.draft.value}
          onInput={(event) => chat.draft.value = event.currentTarget.value}
          onKeyDown={(event) => isSendKey(event) && send(event)}
        />
        <div class="row">
          <AgentChoice chat={chat} />
          <button type="submit" class="primary" disabled={text === "" || !chat.agent.value}>Send</button>
        </div>
      </div>
    </form>
  );
}

/** Safari ends a composition before the Enter that confirms it, and marks that key only by its code. */
function isSendKey({ key, shiftKey, isComposing, keyCode }: KeyboardEvent): boolean {
  return key === "Enter" && !shiftKey && !isComposing && keyCode !== 229;
}

export function ChatView({ chat, isConnected }: { chat: Chat; isConnected: boolean }): VNode {
  const exchanges = chat.exchanges.value;
  const log = useRef<HTMLDivElement>(null);
  const isFollowing = useRef(true);
  const newest = exchanges.at(-1)?.promptId;
  useLayoutEffect(() => void (isFollowing.current = true), [newest]);
  const follow = (): void => {
    if (isFollowing.current) log.current!.scrollTop = log.current!.scrollHeight;
  };
  useLayoutEffect(follow, [exchanges]);
  // A notice or an approval makes the log shorter.
  useLayoutEffect(() => {
    const observer = new ResizeObserver(follow);
    observer.observe(log.current!);
    return () => observer.disconnect();
  }, []);
  const noteScroll = (): void => {
    const { scrollHeight, scrollTop, clientHeight } = log.current!;
    isFollowing.current = scrollHeight - scrollTop - clientHeight < FOLLOWING_PIXELS;
  };
  return (
    <>
      <div class="content" role="log" aria-label="Conversation" tabIndex={0} ref={log} onScroll={noteScroll}>
        {exchanges.length === 0 && (
          <p class="empty">
            <strong>Work with Pi in this document</strong>
            It sees what you have selected. Every change it makes is listed under Activity, where you can undo
            it.
          </p>
        )}
        {exchanges.map((exchange) => (
          <ExchangeView
            key={exchange.promptId}
            exchange={exchange}
            chat={chat}
          />
        ))}
      </div>
      <Composer chat={chat} isConnected={isConnected} />
    </>
  );
}
