import { extname } from "node:path";
import type { Page } from "playwright-core";
import { ExcelApplication } from "./excel/application.ts";
import type { OfficeApplication } from "./host/application.ts";
import { Connection } from "./host/connection.ts";
import type { Faults } from "./host/faults.ts";
import type { PageState } from "./host/native.ts";
import { DocumentState } from "./host/state.ts";
import type { Stats } from "./host/stats.ts";
import { Package } from "./ooxml/package.ts";
import { attachBrowserPage } from "./page/browser.ts";
import { preludeFor } from "./page/office_library.ts";
import { MemoryStorage } from "./page/storage.ts";
import { SimulatedPane } from "./pane.ts";
import { PowerPointApplication } from "./powerpoint/application.ts";
import { type HostName, NAMESPACES, profileFor, type ProfileName } from "./profiles.ts";
import { WordApplication } from "./word/application.ts";

export interface OpenOptions {
  bytes: Uint8Array;
  /** The file name. */
  name: string;
  /** By default, from the name's extension. */
  host?: HostName;
  /** Null for a document that was never saved; by default a made-up path ending in the name. */
  url?: string | null;
  profile?: ProfileName;
  latencyMs?: number;
}

interface HostKind {
  extension: RegExp;
  /** The root element of the package's main part. */
  rootElement: string;
  Application: new (contents: Package) => OfficeApplication;
}

const HOSTS: Record<HostName, HostKind> = {
  excel: { extension: /^\.xl[st][xm]$/i, rootElement: "workbook", Application: ExcelApplication },
  word: { extension: /^\.do[ct][xm]$/i, rootElement: "document", Application: WordApplication },
  powerpoint: {
    extension: /^\.p[po]t[xm]$/i,
    rootElement: "presentation",
    Application: PowerPointApplication,
  },
};

export function openDocument(options: OpenOptions): Promise<SimulatedDocument> {
  return Promise.try(() => {
    const { bytes, name, host = hostOf(name), profile = "m365", latencyMs = 0 } = options;
    const folder = profile === "web" ? "https://tenant.example/Documents/" : "C:\\Users\\Sim\\Documents\\";
    const url = options.url === undefined ? folder + name : options.url;
    const state = new DocumentState(host, profileFor(profile, host), start(host, name, bytes), name, url);
    state.latencyMs = latencyMs;
    return new SimulatedDocument(state);
  });
}

function hostOf(name: string): HostName {
  const host = (Object.keys(HOSTS) as HostName[]).find((host) => HOSTS[host].extension.test(extname(name)));
  if (!host) throw new Error(`${name} is not named like an .xlsx, .docx or .pptx file.`);
  return host;
}

function start(host: HostName, name: string, bytes: Uint8Array): OfficeApplication {
  const { rootElement, Application } = HOSTS[host];
  try {
    const contents = new Package(bytes);
    if (contents.xml(contents.mainPart).localName !== rootElement) {
      throw new Error(`it holds no ${rootElement}`);
    }
    return new Application(contents);
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new Error(`${NAMESPACES[host]} cannot open ${name}: ${reason}`, { cause });
  }
}

/** A document open in simulated Office, and the person at its keyboard. */
export class SimulatedDocument {
  private readonly localStorage = new MemoryStorage();
  private readonly closers: Array<() => Promise<void>> = [];

  constructor(private readonly state: DocumentState) {}

  get stats(): Stats {
    return this.state.stats;
  }

  get faults(): Faults {
    return this.state.faults;
  }

  get latencyMs(): number {
    return this.state.latencyMs;
  }

  set latencyMs(milliseconds: number) {
    this.state.latencyMs = milliseconds;
  }

  /** Excel's cell-edit mode. */
  get editingCell(): boolean {
    return this.state.cellEdit !== undefined;
  }

  set editingCell(editing: boolean) {
    ExcelApplication.of(this.state.application);
    if (editing === this.editingCell) return;
    this.state.cellEdit?.resolve();
    this.state.cellEdit = editing ? Promise.withResolvers() : undefined;
  }

  /** Opens the page in a new window of this document. */
  async openPane(pageUrl: string): Promise<SimulatedPane> {
    const pane = new SimulatedPane(this.state, new URL(pageUrl), this.localStorage);
    this.closers.push(() => pane.close());
    await pane.load();
    return pane;
  }

  /** Makes a Playwright page a pane of this document. Call it before `page.goto`. */
  async attachTo(page: Page): Promise<void> {
    this.closers.push(await attachBrowserPage(this.state, page));
  }

  /** For a page that is served some other way: the script to run before office.js, which wants `HostBindings`. */
  get prelude(): string {
    const pageState: PageState = { url: this.state.url ?? "", settings: this.state.settings };
    return `globalThis.simulatorState = ${JSON.stringify(pageState)}; ${preludeFor(this.state)}`;
  }

  /** That page's way to the host. */
  connect(dispatch: ConstructorParameters<typeof Connection>[1]): Connection {
    const connection = new Connection(this.state, dispatch);
    this.closers.push(() => connection.close());
    return connection;
  }

  resetStats(): void {
    this.state.stats.reset();
  }

  /** The package as it would be saved now. */
  bytes(): Uint8Array {
    return this.state.application.save();
  }

  /** Gives the document a new location and name. Nothing is written to disk. */
  saveAs(url: string): void {
    this.state.url = url;
    this.state.name = url.split(/[\\/]/).at(-1) ?? url;
  }

  userTypes(sheetName: string, address: string, input: string | number | boolean): void {
    ExcelApplication.of(this.state.application).userTypes(sheetName, address, input);
  }

  setListSeparator(separator: string): void {
    ExcelApplication.of(this.state.application).setListSeparator(separator);
  }

  userRenamesSheet(oldName: string, newName: string): void {
    ExcelApplication.of(this.state.application).userRenamesSheet(oldName, newName);
  }

  async close(): Promise<void> {
    await Promise.all(this.closers.splice(0).map((close) => close()));
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}
