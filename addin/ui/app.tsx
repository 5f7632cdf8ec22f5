import { type Signal, useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { type Mode, MODES } from "../../src/protocol/modes.ts";
import { count, inert } from "../../src/protocol/text.ts";
import type { Permissions } from "../runtime/permissions.ts";
import type { Session } from "../runtime/session.ts";
import { ActivityView } from "./activity_view.tsx";
import { Approval } from "./approval.tsx";
import { ChatView } from "./chat_view.tsx";
import { ConnectionView, Finding, STATE_NAMES } from "./connection_view.tsx";

const TABS = ["Chat", "Activity", "Connection"] as const;
type Tab = typeof TABS[number];

const MODE_WORDS: Record<Mode, [name: string, meaning: string]> = {
  auto: ["Auto", "Changes run at once. You can undo them."],
  ask: ["Ask", "You approve or deny each change."],
  read_only: ["Read-only", "Nothing can change this document."],
};

function ModeChoice({ permissions }: { permissions: Permissions }): VNode {
  const isLocked = permissions.bridgeReadOnly.value;
  const current = permissions.mode.value && (isLocked ? "read_only" : permissions.mode.value);
  return (
    <>
      <fieldset class="modes" disabled={isLocked || !current} aria-describedby="mode-meaning">
        <legend class="spoken">Mode</legend>
        {MODES.map((mode) => (
          <label key={mode}>
            <input
              type="radio"
              name="mode"
              checked={mode === current}
              onChange={() => permissions.setMode(mode)}
            />
            <span>{MODE_WORDS[mode][0]}</span>
          </label>
        ))}
      </fieldset>
      <p id="mode-meaning" class="hint">
        {current && (isLocked ? "The bridge was started read-only." : MODE_WORDS[current][1])}
      </p>
    </>
  );
}

function Tabs({ current }: { current: Signal<Tab> }): VNode {
  const onKeyDown = ({ key }: KeyboardEvent): void => {
    const at = TABS.indexOf(current.value);
    const next = { ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: -1 }[key];
    if (next === undefined) return;
    current.value = TABS.at(next % TABS.length)!;
    document.getElementById(`tab-${current.value}`)!.focus();
  };
  return (
    <div class="tabs" role="tablist" onKeyDown={onKeyDown}>
      {TABS.map((tab) => (
        <button
          key={tab}
          type="button"
          role="tab"
          id={`tab-${tab}`}
          aria-selected={tab === current.value}
          aria-controls="panel"
          tabIndex={tab === current.value ? 0 : -1}
          onClick={() => current.value = tab}
        >
          {tab}
        </button>
      ))}
    </div>
  );
}

export function App({ session }: { session: Session }): VNode {
  const tab = useSignal<Tab>("Chat");
  const { chat, activity, permissions, connection: { state: { value: state } } } = session;
  const name = inert(session.document.value.name);
  const [isConnected, request] = [state.is === "connected", permissions.request.value];
  return (
    <>
      <header>
        <div class="row">
          <h1 title={name} dir="auto">{name}</h1>
          <span role="status" class={`state ${state.is}`}>{STATE_NAMES[state.is]}</span>
        </div>
        <ModeChoice permissions={permissions} />
        <div role="alert">
          {state.is === "offline" && state.diagnosis && <Finding {...state.diagnosis} />}
          {state.is === "connected" && state.certificateDaysLeft !== undefined && (
            <p class="note">
              <strong>
                The bridge's certificate {state.certificateDaysLeft < 0
                  ? "has expired"
                  : `expires in ${count(state.certificateDaysLeft, "day")}`}.
              </strong>{" "}
              Run <code>office-bridge setup</code> to renew it.
            </p>
          )}
        </div>
      </header>
      <main>
        {request && <Approval key={request.id} request={request} permissions={permissions} />}
        <Tabs current={tab} />
        <div id="panel" role="tabpanel" aria-labelledby={`tab-${tab.value}`}>
          {tab.value === "Chat" && <ChatView chat={chat} isConnected={isConnected} />}
          {tab.value === "Activity" && <ActivityView activity={activity} isConnected={isConnected} />}
          {tab.value === "Connection" && <ConnectionView session={session} />}
        </div>
      </main>
    </>
  );
}
