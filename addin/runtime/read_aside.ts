import { toBridgeError } from "./office_errors.ts";
import { PaneCall } from "./pane_call.ts";
import { shareRoundTrips } from "./round_trips.ts";
import type { HostAdapter, Run } from "./run.ts";
import { Task } from "./task.ts";

/** Runs work for the pane itself, outside the bridge's calls. It may read and select, but not write. */
export function readAside<Result>(host: HostAdapter, work: (run: Run) => Promise<Result>): Promise<Result> {
  const call = new PaneCall(
    { type: "tool_call", id: "", tool: "", args: {}, deadline: Infinity },
    [],
    () => {},
  );
  return host.withContext(async (context) => {
    const task = new Task(work, context, call);
    await shareRoundTrips([task]);
    if (task.state.is === "done") return task.state.data as Result;
    throw toBridgeError(task.state.is === "failed" && task.state.error);
  });
}
