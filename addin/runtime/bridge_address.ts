// The pane is served by its bridge, and gets its key from the manifest's URL.

export function paneKey(): string {
  return new URLSearchParams(location.search).get("key") ?? "";
}

export function socketUrl(): string {
  return `${location.origin.replace(/^http/, "ws")}/?key=${encodeURIComponent(paneKey())}`;
}
