import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import type { NewOperation, OpenOperation } from "../../catalog/launching.ts";
import { BridgeError } from "../../protocol/errors.ts";
import { type Host, HOST_FACTS } from "../../protocol/hosts.ts";
import { quote } from "../../protocol/text.ts";
import { setting } from "../../setup/settings.ts";
import type { Call } from "../call.ts";
import type { OpenDocument } from "../documents.ts";
import { checkPath, writeUserFile } from "../user_files.ts";
import type { Handler } from "./handler.ts";

const DEFAULT_WAIT_MS = 60_000;

function launcher(host: Host): string[] {
  const chosen = setting("OFFICE_BRIDGE_LAUNCHER");
  if (chosen) return [chosen];
  // Not `start`, which would put the path through a shell.
  if (Deno.build.os === "windows") return ["rundll32", "url.dll,FileProtocolHandler"];
  return Deno.build.os === "darwin" ? ["open", "-a", `Microsoft ${HOST_FACTS[host].title}`] : ["xdg-open"];
}

function samePath(a: string, b: string): boolean {
  const [first, second] = [a, b].map((path) =>
    Deno.build.os === "linux" ? path : path.normalize("NFC").toLowerCase()
  );
  return first === second;
}

/** Office reports a file in a synchronised folder by its address in the cloud. */
function isInCloud({ path }: OpenDocument): boolean {
  return /^https:/i.test(path ?? "");
}

/** Launches the file unless it is attached already, and resolves once its pane is. */
async function attached(call: Call, path: string, waitMs: number): Promise<OpenDocument> {
  const { bridge, host } = call;
  const { title } = HOST_FACTS[host];
  const [name, realPath, before] = [basename(path), await Deno.realPath(path), bridge.documents.all(host)];
  const find = (): OpenDocument | undefined =>
    bridge.documents.all(host).find((document) => {
      if (isInCloud(document)) {
        return samePath(document.name, name) && !before.some(({ id }) => id === document.id);
      }
      return [path, realPath].some((each) => samePath(each, document.path ?? ""));
    });
  const already = find();
  if (already) return already;

  const namesake = before.find((document) => isInCloud(document) && samePath(document.name, name));
  const perhaps = namesake ? ` It may be ${namesake.id}, which was attached already from the cloud.` : "";

  let [timer, unwatch]: [ReturnType<typeof setTimeout>?, (() => void)?] = [];
  return new Promise<OpenDocument>((resolve, reject) => {
    const giveUp = (): void =>
      reject(
        new BridgeError(
          "timeout",
          `${
            quote(name)
          } was launched, but no pane has attached. In ${title} choose Enable Editing if it is offered, ` +
            "then Home > Add-ins > Office Bridge. If that is not there, run office-bridge setup." + perhaps,
        ),
      );
    const cannotLaunch = (): void =>
      reject(
        new BridgeError(
          "host_operation",
          `${quote(name)} could not be launched. Open it in ${title} yourself.`,
        ),
      );
    call.onStop = giveUp;
    timer = setTimeout(giveUp, waitMs);
    unwatch = bridge.watch(() => find() && resolve(find()!));
    if (call.stopped) {
      return reject(new BridgeError("timeout", `${call.stopped}. ${quote(name)} was not launched.`));
    }
    const [program, ...args] = launcher(host);
    try {
      new Deno.Command(program!, { args: [...args, path], stdin: "null", stdout: "null", stderr: "null" })
        .spawn()
        .status.then(({ success }) => success || cannotLaunch());
    } catch {
      cannotLaunch();
    }
  }).finally(() => {
    clearTimeout(timer);
    unwatch?.();
  });
}

async function launch(
  call: Call,
  path: string,
  waitMs = DEFAULT_WAIT_MS,
): Promise<{ doc_id: string; name: string }> {
  const document = await attached(call, path, waitMs);
  const [pane] = document.panes;
  const { documents } = call.bridge;
  if (pane && documents.focusedPane(call.host)?.document !== document) documents.focus(pane);
  if (pane) call.target = { pane, document };
  return { doc_id: document.id, name: document.name };
}

/** Not a temporary folder: pressing Save must keep the user's work. */
function unusedPath(host: Host): string {
  const { noun, extensions: [extension] } = HOST_FACTS[host];
  const folder = [join(homedir(), "Documents")].find((each) => existsSync(each)) ?? homedir();
  const stem = `New ${noun} ${new Date().toLocaleDateString("sv")}`;
  for (let number = 1;; number++) {
    const path = join(folder, `${stem}${number > 1 ? ` (${number})` : ""}${extension}`);
    if (!existsSync(path)) return path;
  }
}

export const newHandler: Handler<NewOperation> = async ({ path: given, wait_ms }, call) => {
  const { host, bridge: { options: { home, blankFile } } } = call;
  const path = given ?? unusedPath(host);
  if (existsSync(path)) {
    throw new BridgeError(
      "file_conflict",
      `${quote(basename(path))} already exists, and was left as it is. Choose another path.`,
    );
  }
  const bytes = await blankFile(host);
  await writeUserFile(
    path,
    { extensions: [HOST_FACTS[host].extensions[0]], home: home.folder },
    (write) => write(bytes),
  );
  return launch(call, path, wait_ms);
};

export const openHandler: Handler<OpenOperation> = async ({ path, wait_ms }, call) => {
  await checkPath(path, {
    extensions: [...HOST_FACTS[call.host].extensions],
    home: call.bridge.options.home.folder,
  }, "read");
  return launch(call, path, wait_ms);
};
