import type { HostObject } from "../protocol/host_object.ts";

/** What an object model may know of the page that is calling it. */
export interface Caller {
  /** The document's current file name. */
  readonly documentName: string;
  /** Object-model events that the page listens to, such as "Workbook.onActivated". */
  readonly subscriptions: Set<string>;
  readonly isOnline: boolean;
  notifySelectionChanged(): void;
  /** Puts off a change until the page's next batch has been answered. */
  afterNextBatch(change: () => void): void;
}

/** One open document in Excel, Word or PowerPoint. */
export interface OfficeApplication {
  /** The object behind `context.workbook`, `context.document` or `context.presentation`. */
  root(caller: Caller): HostObject;
  save(): Uint8Array;
}
