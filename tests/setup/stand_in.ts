// Plays reg, certutil and security for the forms that office-bridge uses, on a JSON file. Anything else fails.
import { X509Certificate } from "node:crypto";

const [statePath, program, ...args] = Deno.args;
const state = JSON.parse(Deno.readTextFileSync(statePath));
const line = [program, ...args].join("\t");
const thumbprintOf = (path: string) =>
  new X509Certificate(Deno.readTextFileSync(path)).fingerprint.replaceAll(":", "");
const issuerOf = (path: string) => new X509Certificate(Deno.readTextFileSync(path)).issuer;
const failing = state.failing && new RegExp(state.failing).test(line);
const { registry, certificates } = state;

// `reg` prints in the console's code page, not UTF-8.
const listValues = (entries: [string, string][]) =>
  entries.forEach(([name, data]) => console.log(`    ${name}    REG_SZ    ${data.replace(/[^ -~]/g, "?")}`));
const store = (path: string, trusted: boolean) =>
  certificates[thumbprintOf(path)] = { issuer: issuerOf(path), trusted };

const FORMS: [RegExp, (...parts: string[]) => unknown][] = [
  [
    /^reg\tadd\t(HKCU.*)\t\/v\t(.*)\t\/t\tREG_SZ\t\/d\t(.*)\t\/f$/,
    (key, name, data) => (registry[key] ??= {})[name] = data,
  ],
  [/^reg\tquery\t(.*)\t\/v\t(.*)$/, (key, name) => name in (registry[key] ?? {})],
  [/^reg\tquery\t(.*)\t\/f\t(.*)\t\/d\t\/e$/, (key, wanted) => {
    const found = Object.entries<string>(registry[key] ?? {}).filter(([, data]) => data === wanted);
    listValues(found);
    return found.length > 0;
  }],
  [/^reg\tquery\t([^\t]*)$/, (key) => registry[key] && (listValues(Object.entries(registry[key])), true)],
  [
    /^reg\tdelete\t(.*)\t\/v\t(.*)\t\/f$/,
    (key, name) => name in (registry[key] ?? {}) && delete registry[key][name],
  ],
  [/^reg\tdelete\t([^\t]*)\t\/f$/, (key) => key in registry && delete registry[key]],
  [/^certutil\t-user\t-addstore\tRoot\t(.*)$/, (path) => store(path, true)],
  [/^certutil\t-user\t-store\tRoot\t(\w{40})$/, (thumbprint) => certificates[thumbprint]],
  [
    /^certutil\t-user\t-delstore\tRoot\t(\w{40})$/,
    (thumbprint) => certificates[thumbprint] && delete certificates[thumbprint],
  ],
  [
    /^security\tadd-trusted-cert\t-r\ttrustRoot\t-k\t.*\/Library\/Keychains\/login.keychain-db\t(.*)$/,
    (path) => store(path, true),
  ],
  [
    /^security\tfind-certificate\t-a\t-Z\t.*$/,
    () => (Object.keys(certificates).forEach((each) => console.log(`SHA-1 hash: ${each}`)), true),
  ],
  [
    /^security\tverify-cert\t-L\t-c\t(.*)\t-p\tssl\t-s\tlocalhost$/,
    (path) => Object.values(certificates).some(({ issuer, trusted }) => trusted && issuer === issuerOf(path)),
  ],
  [
    /^security\tdelete-certificate\t-t\t-Z\t(\w{40})\t.*$/,
    (thumbprint) => certificates[thumbprint] && delete certificates[thumbprint],
  ],
];

const form = FORMS.find(([pattern]) => pattern.test(line));
if (!form) state.unknown.push(line);
// A cancelled password dialog leaves the certificate imported but not trusted.
if (failing && args[0] === "add-trusted-cert") store(args.at(-1)!, false);
const succeeded = !failing && form?.[1](...form[0].exec(line)!.slice(1));
if (failing) console.error("The user cancelled.");
Deno.writeTextFileSync(statePath, JSON.stringify(state));
Deno.exit(succeeded ? 0 : 1);
