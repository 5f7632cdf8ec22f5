import { Command, Option } from "commander";
import { VERSION } from "../protocol/version.ts";
import { exitCodeOf } from "./exit_code.ts";
import { portOption, positiveInteger } from "./options.ts";
import { print } from "./output.ts";

/** Each command's code is loaded only when it runs. */
function program(): Command {
  const json = new Option("--json", "print JSON, for scripts");
  const dryRun = new Option("--dry-run", "only say what would change");
  const yes = new Option("-y, --yes", "do not ask");
  const httpsPort = portOption(
    "--https-port",
    "HTTPS port, which Office loads the add-in from (default: port + 100)",
  );
  const root = new Command("office-bridge")
    .description(
      "Lets programs and AI agents work in the Excel, Word and PowerPoint documents you have open.",
    )
    .version(VERSION)
    .enablePositionalOptions()
    .configureOutput({ writeOut: (text) => print(text.trimEnd()) })
    .exitOverride();

  root.command("serve").description("run the bridge in the foreground (the default)")
    .addOption(portOption())
    .addOption(httpsPort)
    .option("--read-only", "refuse every write")
    .option("--allow-scripts", "offer run_script, which runs callers' Office.js code in the pane")
    .option("--pi", "run Pi in the background for chat in the panes, without its shell and file tools")
    .addOption(new Option("--pi-tools", "the same, with them").implies({ pi: true }))
    .addOption(new Option("--resume", "use the options of the last serve").hideHelp())
    .action(async (options) => (await import("./serve.ts")).serve(options));

  root.command("setup").description("trust the certificate, register the add-in and start the bridge")
    .addOption(portOption()).addOption(httpsPort).addOption(dryRun).addOption(yes)
    .option("--no-login", "do not start at login")
    .option("--no-clients", "do not register with Pi or MCP clients")
    .action(async (options) => (await import("./setup.ts")).setup(options));

  root.command("doctor").description("check the set-up, and say how to fix what is wrong")
    .addOption(portOption()).addOption(json)
    .action(async (options) => (await import("./doctor.ts")).doctor(options));

  root.command("selftest").description("try every operation on the attached Office, in blank documents")
    .addOption(portOption())
    .option("--report <file>", "where the report goes (default: a dated name in this folder)")
    .action(async (options) => (await import("./selftest.ts")).selftest(options));

  root.command("uninstall").description("take back what setup did")
    .addOption(portOption()).addOption(dryRun).addOption(yes)
    .option("--purge", "delete the history too")
    .action(async (options) => (await import("./uninstall.ts")).uninstall(options));

  root.command("start").description("run the bridge in the background, with the options of the last serve")
    .addOption(portOption())
    .option("--home <folder>", "in place of OFFICE_BRIDGE_HOME")
    .action(async (options) => (await import("./bridge_commands.ts")).start(options));

  root.command("status").description("say whether a bridge is running, and what is attached")
    .addOption(portOption()).addOption(json)
    .action(async (options) => (await import("./bridge_commands.ts")).status(options));

  root.command("stop").description("ask the running bridge to finish its calls and exit")
    .addOption(portOption())
    .action(async (options) => (await import("./bridge_commands.ts")).stop(options));

  root.command("documents").description("list the attached documents")
    .addOption(portOption()).addOption(json)
    .action(async (options) => (await import("./bridge_commands.ts")).documents(options));

  root.command("ops").description("list the operations, or explain one").argument("[op]").addOption(json)
    .action(async (op, options) => (await import("./ops.ts")).ops(op, options));

  root.command("call").description("run one operation, such as excel.get_cell --cell A1")
    .usage("APP.OP [--args JSON|@FILE|-] [--NAME VALUE]… [--json]")
    .helpOption(false).allowUnknownOption().argument("[words...]")
    .action(async (words) =>
      (await import("./call.ts")).call(words, async (id) => (await import("./ops.ts")).ops(id, {}))
    );

  root.command("log").description("show the latest calls").addOption(json)
    .option("-n, --lines <count>", "how many", positiveInteger, 30)
    .action(async (options) => (await import("./log.ts")).log(options));

  root.command("mcp").description("serve MCP over standard input and output")
    .addOption(portOption())
    .addOption(
      new Option("--tools <set>", "slim lists only three tools").choices(["all", "slim"]).default("all"),
    )
    .action(async (options) => (await import("./mcp.ts")).mcp(options));

  const install = root.command("install").description("register office-bridge with another program");
  install.command("pi").description("write the extension into Pi's extensions folder")
    .action(async () => (await import("./install.ts")).installPi());
  install.command("mcp").description("register the MCP server with a client")
    .argument("<client>", "claude-desktop, claude-code, cursor or vscode")
    .addOption(portOption())
    .addOption(new Option("--tools <set>", "slim lists only three tools").choices(["all", "slim"]))
    .action(async (client, options) => (await import("./install.ts")).installMcp(client, options));
  return root;
}

/** Resolves with the exit code. */
export function main(args: string[]): Promise<number> {
  // Not commander's default command, which would turn a misspelt command into an argument of serve.
  const servesByDefault = args.length === 0 || /^--(?!help$|version$)/.test(args[0]!);
  return exitCodeOf(() =>
    program().parseAsync(servesByDefault ? ["serve", ...args] : args, { from: "user" })
  );
}
