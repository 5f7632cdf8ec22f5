export const HOSTS = ["excel", "word", "powerpoint"] as const;
export type Host = typeof HOSTS[number];

/** `office` holds the operations that belong to no single host. */
export type App = Host | "office";

export interface HostFacts {
  title: string;
  /** Starts every `doc_id`, and is the KIND of a `resource_id`. */
  kind: string;
  noun: string;
  /** The extensions of its Open XML formats, the usual one first. */
  extensions: readonly [string, ...string[]];
}

export const HOST_FACTS: Record<Host, HostFacts> = {
  excel: { title: "Excel", kind: "book", noun: "workbook", extensions: [".xlsx", ".xlsm", ".xltx", ".xltm"] },
  word: { title: "Word", kind: "doc", noun: "document", extensions: [".docx", ".docm", ".dotx", ".dotm"] },
  powerpoint: {
    title: "PowerPoint",
    kind: "pres",
    noun: "presentation",
    extensions: [".pptx", ".pptm", ".potx", ".potm", ".ppsx", ".ppsm"],
  },
};
