import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { ConnectionState } from "../runtime/connection.ts";
import { diagnose, type Diagnosis } from "../runtime/diagnosis.ts";
import type { Session } from "../runtime/session.ts";
import { hasSharedRuntime, setStartsWithDocument, startsWithDocument } from "../runtime/shared_runtime.ts";

export const STATE_NAMES: Record<ConnectionState["is"], string> = {
  connecting: "Connecting…",
  connected: "Connected",
  off: "Switched off",
  offline: "Not connected",
};

interface SwitchProps {
  label: string;
  hint: string;
  /** Undefined disables it. */
  checked: boolean | undefined;
  onChange(checked: boolean): void;
}

function Switch({ label, hint, checked, onChange }: SwitchProps): VNode {
  return (
    <label class="switch">
      <span>
        {label}
        <span class="hint">{hint}</span>
      </span>
      <input
        type="checkbox"
        role="switch"
        checked={checked ?? false}
        disabled={checked === undefined}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
    </label>
  );
}

function StartSwitch(): VNode {
  const starts = useSignal<boolean | undefined>(undefined);
  const hint = useSignal(
    hasSharedRuntime()
      ? "Connect whenever it is opened. This is saved in the file."
      : "This version of Office cannot do this.",
  );
  const refresh = async (change?: Promise<void>): Promise<void> => {
    try {
      await change;
      starts.value = await startsWithDocument();
    } catch {
      [starts.value, hint.value] = [undefined, "Office refused this setting."];
    }
  };
  useEffect(() => void (hasSharedRuntime() && refresh()), []);
  return (
    <Switch
      label="Start with this document"
      hint={hint.value}
      checked={starts.value}
      onChange={(on) => refresh(setStartsWithDocument(starts.value = on))}
    />
  );
}

export function Finding({ is, title, remedy }: Diagnosis): VNode {
  return (
    <p class={`note ${is}`}>
      <strong>{title}.</strong>{" "}
      {remedy.split("`").map((text, at) => at % 2 ? <code key={at}>{text}</code> : text)}
    </p>
  );
}

export function ConnectionView({ session }: { session: Session }): VNode {
  const { is } = session.connection.state.value;
  const finding = useSignal<Diagnosis | "testing" | undefined>(undefined);
  const test = async (): Promise<void> => {
    finding.value = "testing";
    finding.value = await diagnose();
  };
  return (
    <div class="content">
      <section class="card" aria-label="Connection">
        <dl>
          <div>
            <dt>State</dt>
            <dd>{STATE_NAMES[is]}</dd>
          </div>
          <div>
            <dt>Bridge</dt>
            <dd>{location.origin}</dd>
          </div>
        </dl>
        <Switch
          label="Enabled"
          hint="Let programs and agents reach this document."
          checked={is !== "off"}
          onChange={(on) => session.setEnabled(on)}
        />
        <StartSwitch />
        <button type="button" onClick={test}>Test connection</button>
        <div role="status">
          {finding.value === "testing"
            ? <p class="hint">Testing…</p>
            : finding.value && <Finding {...finding.value} />}
        </div>
      </section>
    </div>
  );
}
