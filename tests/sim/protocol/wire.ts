// The batch format, as office.js's debug build writes and reads it.

export enum ActionType {
  Instantiate = 1,
  Query,
  Method,
  SetProperty,
  Trace,
  RecursiveQuery,
  QueryAsJson,
  EnsureUnchanged,
  Update,
}

export enum PathType {
  Root = 1,
  NewObject,
  Method,
  Property,
  Indexer,
  Reference,
  Null,
}

/** Mirrors the shape of the arguments: a path id where the argument is an object, otherwise 0. */
export type ReferencedPaths = Array<number | ReferencedPaths>;

export interface ArgumentInfo {
  Arguments?: unknown[];
  ReferencedObjectPathIds?: ReferencedPaths;
}

export interface QueryInfo {
  Select?: string[];
  Expand?: string[];
  Skip?: number;
  Top?: number;
}

export interface RecursiveQueryInfo {
  /** By API class. */
  Queries: Record<string, QueryInfo>;
  MaxDepth?: number;
}

export interface Action {
  Id: number;
  ActionType: ActionType;
  Name: string;
  ObjectPathId: number;
  ArgumentInfo?: ArgumentInfo;
  QueryInfo?: QueryInfo;
  RecursiveQueryInfo?: RecursiveQueryInfo;
  ObjectState?: Record<string, unknown>;
}

export interface ObjectPath {
  Id: number;
  ObjectPathType: PathType;
  Name: string;
  ParentObjectPathId?: number;
  ArgumentInfo?: ArgumentInfo;
}

export interface BatchRequest {
  Actions: Action[];
  ObjectPaths: Record<number, ObjectPath>;
}

export interface ActionResult {
  ActionId: number;
  Value: unknown;
}

export type BatchResponse =
  | { Results: ActionResult[]; TraceIds: number[] }
  | {
    Error: { Code: string; Message: string; Location: string; ActionIndex: number };
    ProcessedResults: { Results: ActionResult[] };
    TraceIds: number[];
  };

/** "GetRange" on the wire is `getRange` in the typings. */
export function memberName(wireName: string): string {
  return wireName.charAt(0).toLowerCase() + wireName.slice(1);
}

export function wireName(memberName: string): string {
  return memberName.charAt(0).toUpperCase() + memberName.slice(1);
}
