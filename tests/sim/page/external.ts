import type { NativeReply, NativeValue, PageState } from "../host/native.ts";
import type { Profile } from "../profiles.ts";

export interface ExternalConfig {
  namespace: "Excel" | "Word" | "PowerPoint";
  profile: Profile;
}

/** Globals that carry calls from the page to the host. */
export interface HostBindings {
  simulatorExecute(method: number, params?: unknown[]): Promise<NativeReply | undefined>;
  simulatorSaveSettings(settings: Record<string, string>): unknown;
}

/** Globals through which the host reaches the page. */
export interface PageBindings {
  simulatorState: PageState;
  simulatorDispatch(event: number, payload: NativeValue[]): void;
}

interface OfficeInternals {
  OfficeExt: { HostName: { Host: { getInstance(): { platformRemappings: Record<string, string> } } } };
}

type Callback = (reply: { toArray(): unknown[] }) => void;

/**
 * Defines the `window.external` that desktop Office gives its webview, which makes office.js start as it
 * does there. This runs in the page from its source text, so it can use nothing outside its own body.
 */
export function installExternal({ namespace, profile }: ExternalConfig, onLibraryLoaded: () => void): void {
  const page = globalThis as unknown as HostBindings & PageBindings & OfficeInternals;
  const handlers = new Map<number, (event: number, payload: unknown) => void>();
  const safeArray = (values: unknown[]) => ({ toArray: () => values });
  const succeed = (callback: Callback) => void Promise.resolve().then(() => callback(safeArray([0])));

  // Rebuilds a reply from the page's own arrays, so that `instanceof Array` holds.
  function adopt(value: NativeValue): unknown {
    if (Array.isArray(value)) return Array.from(value, adopt);
    return typeof value === "object" ? Array.from(atob(value.base64), (byte) => byte.charCodeAt(0)) : value;
  }

  const settingsStore = {
    Read(keys: string[], values: string[]) {
      keys.push(...Object.keys(page.simulatorState.settings));
      values.push(...Object.values(page.simulatorState.settings));
    },
    Write(keys: string[], values: string[]) {
      page.simulatorState.settings = Object.fromEntries(keys.map((key, index) => [key, values[index] ?? ""]));
      page.simulatorSaveSettings(page.simulatorState.settings);
    },
  };

  const context = {
    GetActivationMode: () => 2,
    GetAppCapabilities: () => 0,
    GetAppDataLocale: () => "en-US",
    GetAppType() {
      // office.js asks this first, and only once the application's library has run.
      onLibraryLoaded();
      // The web build needs Microsoft's servers around it, so the desktop build reports that platform instead.
      page.OfficeExt.HostName.Host.getInstance().platformRemappings.win32 = profile.platform;
      return { Excel: 1, Word: 2, PowerPoint: 4 }[namespace];
    },
    GetAppUILocale: () => "en-US",
    GetAppVersionMajor: () => 16,
    GetAppVersionMinor: () => 1,
    GetControlIntegrationLevel: () => 0,
    GetDocUrl: () => page.simulatorState.url,
    GetHostFullVersion: () => profile.version,
    GetOfficeThemeInfo: () => "{}",
    GetSettings: () => settingsStore,
    GetSolutionRef: () => "simulated-add-in",
    GetSolutionToken: () => "",
    GetSupportedMatrix: () => JSON.stringify(profile.sets),
  };

  Object.assign(page, {
    simulatorDispatch(event: number, payload: NativeValue[]) {
      handlers.get(event)?.(event, safeArray(Array.from(payload, adopt)));
    },
    external: {
      GetContext: () => context,
      GetHostInfo: () => [namespace, "Win32", "16.01", "en-US", "", "", "disableLogging", "0"].join("$"),
      GetLoggingAllowed: () => false,
      async Execute(method: number, params: unknown[] | undefined, callback: Callback) {
        const reply = await page.simulatorExecute(method, params);
        if (reply) callback(safeArray(Array.from(reply, adopt)));
      },
      RegisterEvent(event: number, _target: string, handler: () => void, callback: Callback) {
        handlers.set(event, handler);
        succeed(callback);
      },
      UnregisterEvent(event: number, _target: string, callback: Callback) {
        handlers.delete(event);
        succeed(callback);
      },
    },
  });
}
