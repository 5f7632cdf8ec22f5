/// <reference types="@types/office-js" />
import vm from "node:vm";
import { XMLSerializer } from "@xmldom/xmldom";
import * as dom from "linkedom";
import { Connection } from "../host/connection.ts";
import type { DocumentState } from "../host/state.ts";
import { DOMParser } from "../ooxml/xml.ts";
import { EventLoop, PageEventTarget } from "./event_loop.ts";
import type { HostBindings, PageBindings } from "./external.ts";
import { Network } from "./network.ts";
import { OFFICE_CDN, preludeFor, readLibraryFile } from "./office_library.ts";
import type { MemoryStorage } from "./storage.ts";

/** A page's global object, with `Office`, `Excel` and the rest once office.js has loaded. */
export type PageWindow = Window & typeof globalThis;

/** What outlives a reload. */
export interface Surroundings {
  url: URL;
  sessionStorage: MemoryStorage;
  localStorage: MemoryStorage;
  errors: unknown[];
  reload(): void;
}

const BORROWED_GLOBALS = {
  AbortController,
  AbortSignal,
  Blob,
  DOMException,
  DOMParser,
  Headers,
  Response,
  TextDecoder,
  TextEncoder,
  URL,
  URLSearchParams,
  XMLSerializer,
  atob,
  btoa,
  console,
  crypto,
  performance,
  structuredClone,
  CustomEvent: dom.CustomEvent,
  Element: dom.Element,
  Event: dom.Event,
  HTMLElement: dom.HTMLElement,
  Node: dom.Node,
};

/** office.js is megabytes long, and compiling it once is most of what makes a pane cheap. */
const compiled = new Map<string, vm.Script>();

function compileOnce(filename: string, read: () => string | undefined): vm.Script {
  let script = compiled.get(filename);
  if (!script) {
    const source = read();
    if (source === undefined) throw new Error(`The office.js package has no ${filename}`);
    compiled.set(filename, script = new vm.Script(source, { filename }));
  }
  return script;
}

/** One load of a page, in a realm of its own. */
export class Webview {
  readonly window = vm.createContext(vm.constants.DONT_CONTEXTIFY) as PageWindow & PageBindings;
  readonly connection: Connection;
  readonly network: Network;
  private readonly loop: EventLoop;
  private readonly events: PageEventTarget;
  private readonly loadingScripts = new Set<Promise<void>>();

  constructor(private readonly state: DocumentState, private readonly surroundings: Surroundings) {
    this.loop = new EventLoop((error) => surroundings.errors.push(error));
    this.events = new PageEventTarget(this.loop);
    this.network = new Network(surroundings.url, this.loop);
    this.connection = new Connection(state, (event, payload) => {
      queueMicrotask(() => this.loop.run(() => this.window.simulatorDispatch(event, payload)));
    });
  }

  /** Resolves when the page's scripts, and those they add, have run. */
  async load(): Promise<void> {
    const { document } = dom.parseHTML(await this.download(this.surroundings.url));
    Object.assign(document, { readyState: "loading", visibilityState: "visible", hasFocus: () => false });
    this.defineGlobals(document);
    this.watchForAddedScripts(document.head);
    addEventListener("unhandledrejection", this.claimRejection);

    const { host, profile } = this.state;
    compileOnce(`prelude ${host} ${profile.platform} ${profile.version}`, () => preludeFor(this.state))
      .runInContext(
        this.window,
      );
    for (const element of [...document.querySelectorAll<HTMLScriptElement>("script[src]")]) {
      if (element.getAttribute("type") === "module") {
        throw new Error("The simulated pane cannot run modules.");
      }
      await this.runScript(element);
    }
    Object.assign(document, { readyState: "complete" });
    this.loop.run(() => document.dispatchEvent(new this.window.Event("DOMContentLoaded")));
    this.emit("DOMContentLoaded");
    while (this.loadingScripts.size > 0) await Promise.all(this.loadingScripts);
    this.emit("load");
  }

  emit(type: string): void {
    this.events.emit(type, {}, this.window);
  }

  async unload(): Promise<void> {
    this.emit("pagehide");
    this.loop.stop();
    await Promise.all([this.connection.close(), this.network.close()]);
    // Rejections are reported a turn after they happen.
    await new Promise((resolve) => setTimeout(resolve));
    removeEventListener("unhandledrejection", this.claimRejection);
  }

  private readonly claimRejection = (event: PromiseRejectionEvent): void => {
    if (!(event.promise instanceof this.window.Promise)) return;
    event.preventDefault();
    this.loop.report(event.reason);
  };

  private defineGlobals(document: Document): void {
    const { window, events, connection, network, loop } = this;
    const { url, sessionStorage, localStorage, reload } = this.surroundings;
    // The page's own promise, which stays pending if the page goes away first.
    const handOver = <T>(promise: Promise<T>) =>
      new window.Promise<T>((resolve, reject) => {
        promise.then((value) => loop.run(() => resolve(value)), (error) => loop.run(() => reject(error)));
      });
    const bindings: HostBindings = {
      simulatorExecute: (method, params) => handOver(connection.execute(method, params)),
      simulatorSaveSettings: (settings) => connection.saveSettings(settings),
    };
    Object.assign(window, BORROWED_GLOBALS, loop.globals, bindings, {
      simulatorState: connection.pageState,
      window,
      self: window,
      top: window,
      parent: window,
      name: "",
      document,
      location: Object.assign(new URL(url), { reload }),
      history: {},
      navigator: { userAgent: "SimulatedOffice", language: "en-US", onLine: true },
      sessionStorage,
      localStorage,
      WebSocket: network.socketClass(),
      fetch: (target: string | URL, init?: RequestInit) => handOver(network.fetch(target, init)),
      // There is no layout, so nothing is ever resized.
      ResizeObserver: class {
        observe(): void {}
        disconnect(): void {}
      },
      matchMedia: (media: string) => Object.assign(new PageEventTarget(loop), { media, matches: false }),
      addEventListener: events.addEventListener.bind(events),
      removeEventListener: events.removeEventListener.bind(events),
    });
  }

  // office.js loads the rest of itself by appending script elements to the head.
  private watchForAddedScripts(head: HTMLElement): void {
    const append = head.appendChild.bind(head);
    head.appendChild = <T extends Node>(node: T): T => {
      const element = node as Node as HTMLScriptElement;
      if (node.nodeName === "SCRIPT" && element.getAttribute("src")) {
        const loading = this.runScript(element).catch((error) => {
          this.loop.report(error);
          this.loop.run(() => element.dispatchEvent(new this.window.Event("error")));
        }).finally(() => this.loadingScripts.delete(loading));
        this.loadingScripts.add(loading);
      }
      return append(node);
    };
  }

  private async runScript(element: HTMLScriptElement): Promise<void> {
    const url = new URL(element.getAttribute("src") ?? "", this.surroundings.url);
    const script = await this.fetchScript(url);
    this.loop.run(() => script.runInContext(this.window));
    this.loop.run(() => element.dispatchEvent(new this.window.Event("load")));
  }

  private async fetchScript(url: URL): Promise<vm.Script> {
    if (url.href.startsWith(OFFICE_CDN)) return compileOnce(url.href, () => readLibraryFile(url));
    return new vm.Script(await this.download(url), { filename: url.href });
  }

  private async download(url: URL): Promise<string> {
    const response = await this.network.fetch(url);
    if (!response.ok) throw new Error(`${url.origin}${url.pathname} answered ${response.status}.`);
    return await response.text();
  }
}
