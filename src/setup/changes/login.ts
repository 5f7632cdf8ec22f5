import { homedir } from "node:os";
import { join } from "node:path";
import { setting } from "../settings.ts";
import type { Change } from "./change.ts";
import { fileChange } from "./file.ts";
import { registryChange, RUN_KEY } from "./registry.ts";

function launchAgent(label: string, command: string[]): string {
  const strings = command.map((word) =>
    `<string>${word.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</string>`
  );
  return `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key><string>${label}</string>
  <key>ProgramArguments</key><array>${strings.join("")}</array>
  <key>RunAtLoad</key><true/>
  <key>AbandonProcessGroup</key><true/>
</dict>
</plist>
`;
}

function desktopEntry(command: string[]): string {
  // Escaped once for the quotes, and once more because the line is a string value.
  const quoted = command.map((word) =>
    `"${word.replace(/["`$\\]/g, "\\$&").replaceAll("\\", "\\\\").replaceAll("%", "%%")}"`
  );
  return `[Desktop Entry]\nType=Application\nName=office-bridge\nExec=${quoted.join(" ")}\nNoDisplay=true\n`;
}

/** Runs `command` when the user logs in. Each port has its own entry. */
export function loginChange(command: string[], port: number): Change {
  const name = `office-bridge-${port}`;
  if (Deno.build.os === "windows") {
    return registryChange(
      RUN_KEY,
      name,
      command.map((word) => `"${word}"`).join(" "),
    );
  }
  if (Deno.build.os === "darwin") {
    return fileChange(
      join(homedir(), "Library", "LaunchAgents", `${name}.plist`),
      launchAgent(name, command),
    );
  }
  const settings = setting("XDG_CONFIG_HOME") ?? join(homedir(), ".config");
  return fileChange(join(settings, "autostart", `${name}.desktop`), desktopEntry(command));
}
