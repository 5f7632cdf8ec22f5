/** `office_excel_write_cells`, `excel.write_cells` and `write_cells` are all "Write cells". */
export function humanName(name: string): string {
  const words = name.replace(/^(office[_.])?((excel|word|powerpoint)[_.])?/, "").replaceAll("_", " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

const CLIENTS: Record<string, string> = {
  pane: "You",
  pi: "Pi",
  cli: "Command line",
  http: "A program",
  library: "A program",
};

export function clientName(client: string): string {
  return Object.hasOwn(CLIENTS, client)
    ? CLIENTS[client]!
    : client.replace(/^mcp ?(.*)/, (_, name) => name || "An MCP client");
}

export function timeOf(iso: string): string {
  const date = new Date(iso);
  const day = date.toDateString() === new Date().toDateString()
    ? {}
    : { day: "numeric", month: "short" } as const;
  return date.toLocaleString(Office.context.displayLanguage, { ...day, hour: "numeric", minute: "2-digit" });
}
