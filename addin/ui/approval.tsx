import type { ComponentChildren, VNode } from "preact";
import type { ApprovalRequest } from "../../src/protocol/frames.ts";
import type { Permissions } from "../runtime/permissions.ts";
import { clientName, humanName } from "./words.ts";

function show(value: unknown): ComponentChildren {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "object" || value === null) return String(value ?? "");
  if (!Array.isArray(value)) return <Fields fields={value} />;
  if (!value.some(Array.isArray)) return value.map((item, index) => <div key={index}>{show(item)}</div>);
  return (
    <div class="scroll" tabIndex={0} role="group" aria-label="Values">
      <table>
        <tbody>
          {value.map((row, r) => (
            <tr key={r}>{[row].flat().map((cell, c) => <td key={c}>{String(cell ?? "")}</td>)}</tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Fields({ fields }: { fields: object }): VNode {
  return (
    <dl>
      {Object.entries(fields).map(([name, value]) => (
        <div key={name} class={typeof value === "object" && value !== null ? "wide" : undefined}>
          <dt>{humanName(name)}</dt>
          <dd dir="auto">{value === null ? "empty" : show(value)}</dd>
        </div>
      ))}
    </dl>
  );
}

/** It does not take the keyboard: an Enter meant for a message must never approve a write. */
export function Approval(
  { request, permissions }: { request: ApprovalRequest; permissions: Permissions },
): VNode {
  const { client, steps, note } = request;
  return (
    <section class="approval" aria-labelledby="approval-title">
      <h2 id="approval-title">
        <span role="alert">
          <bdi>{clientName(client)}</bdi> wants to{" "}
          {steps.length > 1 ? `take ${steps.length} steps` : "make a change"}
        </span>
      </h2>
      <div class="steps" tabIndex={0} role="group" aria-label="What it will do">
        {steps.map(({ op, args }, index) => (
          <div key={index}>
            <strong>{steps.length > 1 && `${index + 1}. `}{humanName(op)}</strong>
            <Fields fields={args} />
          </div>
        ))}
        {note && <p>{note}</p>}
      </div>
      <div class="row">
        <button type="button" class="primary" onClick={() => permissions.answer(request, true)}>
          Approve
        </button>
        <button type="button" onClick={() => permissions.answer(request, false)}>Deny</button>
      </div>
    </section>
  );
}
