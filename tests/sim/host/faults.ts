import type { Interruption } from "../protocol/batch.ts";
import { HostError } from "../protocol/errors.ts";

export interface Hold {
  /** Settles when the batch has arrived and is being held. */
  reached: Promise<void>;
  release(): void;
}

interface PlannedFault {
  interruption?: Interruption;
  hold?: { applied: boolean; wait(): Promise<void> };
}

/** Failures that a test plans. Round trips count from 1, the next batch. */
export class Faults {
  /** PDF export succeeds with no bytes (OfficeDev/office-js#5473). */
  emptyPdf = false;
  /** The same for the document in its own format, which the typings deny to Excel on the web. */
  emptyFile = false;

  private readonly planned = new Map<number, PlannedFault>();
  private readonly failingMembers = new Map<string, string>();
  private roundTrips = 0;

  /**
   * Fails the nth batch after `afterActions` property writes and method calls were applied, or at its end
   * if it has fewer.
   */
  failRoundTrip(n: number, { afterActions = 0, code = "GeneralException" } = {}): void {
    this.plan(n).interruption = { afterActions, error: plannedError(code) };
  }

  /** Fails every use of a member, such as "Window.activate", until the returned function is called. */
  failMember(member: string, code = "GeneralException"): () => void {
    this.failingMembers.set(member, code);
    return () => void this.failingMembers.delete(member);
  }

  /** Freezes the nth batch, and its page's later ones, before it runs or (`applied`) before it is answered. */
  holdRoundTrip(n: number, { applied = false } = {}): Hold {
    const reached = Promise.withResolvers<void>();
    const released = Promise.withResolvers<void>();
    this.plan(n).hold = {
      applied,
      wait() {
        reached.resolve();
        return released.promise;
      },
    };
    return { reached: reached.promise, release: () => released.resolve() };
  }

  /** For the host: what is planned for the batch that has just arrived. */
  nextRoundTrip(): PlannedFault {
    return this.planned.get(++this.roundTrips) ?? {};
  }

  /** For the host: throws if the member is meant to fail. */
  checkMember(member: string): void {
    const code = this.failingMembers.get(member);
    if (code !== undefined) throw plannedError(code);
  }

  private plan(n: number): PlannedFault {
    if (!Number.isInteger(n) || n < 1) throw new RangeError(`Round trips count from 1, not ${n}.`);
    const fault = this.planned.get(this.roundTrips + n) ?? {};
    this.planned.set(this.roundTrips + n, fault);
    return fault;
  }
}

function plannedError(code: string): HostError {
  return new HostError(code, "The test planned this failure.");
}
