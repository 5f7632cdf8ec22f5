import type { Targeting } from "../catalog/targeting.ts";
import type { Asker } from "../protocol/agents.ts";
import { BridgeError, UNCHANGED } from "../protocol/errors.ts";
import { type Host, HOST_FACTS } from "../protocol/hosts.ts";
import { listSome, quote } from "../protocol/text.ts";
import type { Documents, OpenDocument } from "./documents.ts";
import type { Pane } from "./pane.ts";

function listed(documents: OpenDocument[]): string {
  return listSome(documents.map(({ name, id }) => `${quote(name)} (${id})`));
}

function fold(name: string): string {
  return name.normalize("NFC").toLowerCase();
}

function named(open: OpenDocument[], given: string): OpenDocument[] {
  // A file's name may itself start with "#", so the text is tried as it is before the "#" is dropped.
  for (const text of [given, given.replace(/^#/, "")]) {
    const byId = open.filter(({ id, reported }) => id === text || reported.id === text);
    const matches = byId.length > 0 ? byId : open.filter(({ name }) => fold(name) === fold(text));
    if (matches.length > 0) return matches;
  }
  return [];
}

function isExpected(
  document: OpenDocument,
  { doc_id, name, path }: NonNullable<Targeting["expected_target"]>,
): boolean {
  return (doc_id === undefined || doc_id === document.id) &&
    (name === undefined || fold(name) === fold(document.name)) &&
    (path === undefined || path === document.path);
}

export function namesDocument({ document, doc_id, expected_target }: Targeting): boolean {
  const isNamed = document !== undefined && !/^#?active$/.test(document);
  return isNamed || doc_id !== undefined || expected_target !== undefined;
}

function notFound(host: Host, open: OpenDocument[], wanted: string): BridgeError {
  const { title, noun } = HOST_FACTS[host];
  const message = open.length === 0
    ? `No ${title} ${noun} is attached. ${UNCHANGED} Open one in ${title} and start the Office Bridge add-in there.`
    : `No attached ${noun} matches ${wanted}. ${UNCHANGED} Attached: ${listed(open)}.`;
  return new BridgeError("target_not_found", message);
}

function chooseDocument(documents: Documents, host: Host, targeting: Targeting, asker?: Asker): OpenDocument {
  const { document, doc_id, expected_target } = targeting;
  const open = documents.all(host);
  const activeId = asker?.doc_id ?? documents.focusedPane(host)?.document.id;
  const wanted: string[] = [];
  let matches = open;
  if (namesDocument({ document })) {
    matches = named(open, document!);
    wanted.push(quote(document!));
  } else if (activeId !== undefined && (document !== undefined || !namesDocument(targeting))) {
    matches = open.filter(({ id }) => id === activeId);
    wanted.push(asker ? "the one that the prompt came from" : "the active one");
  }
  if (doc_id !== undefined) {
    matches = matches.filter(({ id }) => id === doc_id);
    wanted.push(`doc_id ${quote(doc_id)}`);
  }
  if (expected_target) {
    matches = matches.filter((candidate) => isExpected(candidate, expected_target));
    wanted.push("expected_target");
  }
  if (matches.length === 1) return matches[0]!;
  if (matches.length === 0) throw notFound(host, open, wanted.join(" and "));
  throw new BridgeError(
    "ambiguous_target",
    `More than one ${HOST_FACTS[host].noun} could be meant: ${listed(matches)}. ${UNCHANGED} ` +
      `Pass one's id as document${wanted.length === 0 ? ", or click in it" : ""}.`,
  );
}

/** The one pane that a call is for. Where there is any doubt it throws. */
export function choosePane(documents: Documents, host: Host, targeting: Targeting, anyAsker?: Asker): Pane {
  const asker = anyAsker?.host === host ? anyAsker : undefined;
  const document = chooseDocument(documents, host, targeting, asker);
  const asking = asker && [...document.panes].find(({ paneId }) => paneId === asker.pane_id);
  if (asking) return asking;
  const focused = documents.focusedPane(host);
  if (focused?.document === document) return focused;
  const [only, another] = document.panes;
  if (!another) return only!;
  throw new BridgeError(
    "ambiguous_target",
    `${listed([document])} is open in ${document.panes.size} windows and none has the focus. ${UNCHANGED} ` +
      "Click in the one to use.",
  );
}

/** The pane that a call naming no document would get, if any. */
export function defaultPane(documents: Documents, host: Host): Pane | undefined {
  const [only, another] = documents.all(host).flatMap(({ panes }) => [...panes]);
  return documents.focusedPane(host) ?? (another ? undefined : only);
}
