// What passes through `window.external`. The numbers are office.js's `MethodDispId`, `EventDispId` and
// `errorCodes`.

export enum NativeMethod {
  OpenFile = 77,
  GetSlice = 80,
  CloseFile = 81,
  GetFileProperties = 86,
  RunBatch = 93,
}

export enum NativeEvent {
  SelectionChanged = 2,
  ObjectModel = 33,
}

export enum Status {
  Success = 0,
  FileTypeNotSupported = 1009,
  NotSupported = 5000,
  InternalError = 5001,
  InvalidCallInContext = 5004,
  RequestTooLarge = 5103,
  ResponseTooLarge = 5104,
  TooManyOpenFiles = 11000,
}

/** Bytes travel as base64, which a browser connection carries far faster than an array of numbers. */
export type NativeValue = string | number | boolean | { base64: string } | NativeValue[];

export type NativeReply = [Status] | [Status, NativeValue];

/** What the page learns once, when it loads. */
export interface PageState {
  url: string;
  /** Values are JSON text. */
  settings: Record<string, string>;
}
