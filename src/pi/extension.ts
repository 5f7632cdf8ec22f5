// The Pi extension. `office-bridge install pi` writes its bundle as one file.
import { setTimeout as pause } from "node:timers/promises";
import { messageOf } from "../protocol/errors.ts";
import { DEFAULT_PORT } from "../protocol/version.ts";
import type { PiInstallation } from "../setup/pi_installation.ts";
import { parsePort, setting } from "../setup/settings.ts";
import type { Pi } from "./api.ts";
import { withDocuments } from "./completion.ts";
import { Link } from "./link.ts";
import { systemPromptSection } from "./prompts.ts";
import { bridgeReport, toolsReport } from "./reports.ts";
import { Tools } from "./tools.ts";

/** Written in front of the bundle when it is installed. */
declare const OFFICE_BRIDGE_INSTALLATION: PiInstallation;

const FLAG = "office-bridge-port";

/** Long enough for a running bridge, so that a first prompt has its tools. One that is starting catches up. */
const START_UP_WAIT_MS = 1500;

export default function officeBridge(pi: Pi): void {
  let link: Link | undefined;
  const linked = (): Link => {
    if (link) return link;
    throw new Error(`The Office extension is not running. Check --${FLAG}.`);
  };
  const tools = new Tools(
    pi,
    (request, controls) => linked().connection.call({ ...request, asker: linked().chat.asker }, controls),
  );

  pi.registerFlag(FLAG, {
    type: "string",
    description: `The office-bridge port (default: PI_OFFICE_BRIDGE_PORT, else ${DEFAULT_PORT})`,
  });

  pi.on("session_start", async (_, context) => {
    const given = pi.getFlag(FLAG) || setting("PI_OFFICE_BRIDGE_PORT") || OFFICE_BRIDGE_INSTALLATION.port ||
      DEFAULT_PORT;
    link?.close();
    link = new Link(pi, context, tools, parsePort(String(given), `--${FLAG}`), OFFICE_BRIDGE_INSTALLATION);
    context.ui.addAutocompleteProvider((current) =>
      withDocuments(current, () => link?.state?.documents ?? [])
    );
    await Promise.race([link.ready, pause(START_UP_WAIT_MS, undefined, { ref: false })]);
  });
  pi.on("session_shutdown", () => {
    link?.close();
    link = undefined;
  });
  pi.on("before_agent_start", ({ systemPrompt }) => ({
    systemPrompt: `${systemPrompt}\n\n${systemPromptSection(link?.state?.documents)}`,
  }));

  pi.on("model_select", ({ model }) => link?.chat.modelChanged(model.id));
  pi.on("message_start", (event) => link?.chat.messageStarted(event));
  pi.on("message_update", (event) => link?.chat.messageUpdated(event));
  pi.on("message_end", (event) => link?.chat.messageEnded(event));
  pi.on("tool_execution_start", (event) => link?.chat.toolStarted(event));
  pi.on("tool_execution_end", (event) => link?.chat.toolEnded(event));
  pi.on("agent_settled", () => link?.chat.settled());

  pi.registerCommand("office", {
    description: "Show the Office bridge and its panes",
    async handler(_, { ui }) {
      const { connection } = linked();
      await connection.health().then(
        (health) => ui.notify(bridgeReport(connection.port, health)),
        (error) => ui.notify(messageOf(error), "warning"),
      );
    },
  });
  pi.registerCommand("office-tools", {
    description: "List the Office tools",
    handler: (_, { ui }) => Promise.resolve(ui.notify(toolsReport(tools))),
  });
}
