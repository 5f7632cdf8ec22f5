export type HostName = "excel" | "word" | "powerpoint";
export type ProfileName = "m365" | "web" | "2024" | "2021";

/** The highest supported version of each requirement set. */
export type RequirementSets = Readonly<Record<string, string>>;

export interface Profile {
  platform: "PC" | "OfficeOnline";
  version: string;
  sets: RequirementSets;
  /** The largest batch request or response, in bytes. */
  payloadLimit: number;
}

export const NAMESPACES = { excel: "Excel", word: "Word", powerpoint: "PowerPoint" } as const;

const COMMON_SETS: RequirementSets = {
  CompressedFile: "1.1",
  DocumentEvents: "1.1",
  File: "1.1",
  PdfFile: "1.1",
  RichApiRuntime: "1.2",
  Settings: "1.1",
};

const SHARED_RUNTIME = { SharedRuntime: "1.1" };
const EVERY_EXCEL = { ...SHARED_RUNTIME, DelayForCellEdit: "1.1" };

// Source: each application's requirement-set page; the perpetual versions are Windows volume licences.
const HOST_SETS: Record<ProfileName, Record<HostName, RequirementSets>> = {
  m365: {
    excel: { ...EVERY_EXCEL, ExcelApi: "1.21", ExcelApiDesktop: "1.1" },
    word: { ...SHARED_RUNTIME, WordApi: "1.9", WordApiDesktop: "1.5" },
    powerpoint: { ...SHARED_RUNTIME, PowerPointApi: "1.10" },
  },
  web: {
    excel: { ...EVERY_EXCEL, ExcelApi: "1.21", ExcelApiOnline: "1.1" },
    word: { ...SHARED_RUNTIME, WordApi: "1.9", WordApiOnline: "1.1" },
    powerpoint: { ...SHARED_RUNTIME, PowerPointApi: "1.10" },
  },
  2024: {
    excel: { ...EVERY_EXCEL, ExcelApi: "1.17" },
    word: { ...SHARED_RUNTIME, WordApi: "1.8", WordApiDesktop: "1.1" },
    powerpoint: { ...SHARED_RUNTIME, PowerPointApi: "1.5" },
  },
  2021: {
    excel: { ...EVERY_EXCEL, ExcelApi: "1.14" },
    word: { WordApi: "1.3" },
    powerpoint: { ...SHARED_RUNTIME, PowerPointApi: "1.2" },
  },
};

const VERSIONS: Record<ProfileName, string> = {
  m365: "16.0.20000.20000",
  web: "16.0.20000.20000",
  2024: "16.0.17932.20000",
  2021: "16.0.14332.20000",
};

export const PROFILE_NAMES = Object.keys(HOST_SETS) as ProfileName[];

// Source: resource-limits-and-performance-optimization.md. Reading "5MB" as decimal is the stricter choice.
const EXCEL_WEB_PAYLOAD_LIMIT = 5_000_000;

export function profileFor(name: ProfileName, host: HostName): Profile {
  return {
    platform: name === "web" ? "OfficeOnline" : "PC",
    version: VERSIONS[name],
    sets: { ...COMMON_SETS, ...HOST_SETS[name][host] },
    payloadLimit: name === "web" && host === "excel" ? EXCEL_WEB_PAYLOAD_LIMIT : Infinity,
  };
}

/** Whether `sets` include a requirement written as in the typings, such as "ExcelApi 1.13". */
export function meets(sets: RequirementSets, requirement: string): boolean {
  const [name = "", version = ""] = requirement.split(" ");
  const highest = sets[name];
  return highest !== undefined && ordinal(highest) >= ordinal(version);
}

function ordinal(version: string): number {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  return major * 1000 + minor;
}
