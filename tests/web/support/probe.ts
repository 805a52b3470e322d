// Plays tests/web/page_probe.cpp, and reads what it prints.

import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import type { TestContext } from "node:test";

import type { BrowserContextOptions, Frame, Page } from "playwright-core";

import { openTab, type Tab } from "./browser.ts";
import { buildFolder } from "./folders.ts";
import { type Host, serve } from "./server.ts";

export const small: BrowserContextOptions = { viewport: { width: 320, height: 180 } };

export interface ProbeOptions {
  device?: BrowserContextOptions;
  jspi?: boolean;
  environment?: Record<string, string>;
}

export interface Probe extends Tab {
  host: Host;
  url: string;
  /** Waits for a line, and takes it and those before it. */
  hears(line: string | RegExp, patience?: number): Promise<string[]>;
}

export async function removeJspi(page: Page): Promise<void> {
  await page.addInitScript(() => ["Suspending", "promising"].map((name) => Reflect.deleteProperty(WebAssembly, name)));
}

export function reaches(view: Page | Frame, state: string): Promise<void> {
  return view.locator(`#butai[data-state=${state}]`).waitFor({ state: "attached" });
}

/** Headless Chromium hides no tab, so the page is only told that it has. */
export function setHidden(page: Page, value: boolean): Promise<void> {
  return page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, value);
}

/** What the page says over the canvas. */
export const message = (view: Page | Frame): Promise<string> => view.locator("#butai-overlay").innerText();

/** A tab that has yet to go to the probe's address. */
export async function prepareProbe(test: TestContext, options: ProbeOptions = {}): Promise<Probe> {
  const tab = await openTab(test, options.device ?? small);
  const host = await serve(buildFolder);
  test.after(() => host[Symbol.asyncDispose]());
  if (options.jspi === false) await removeJspi(tab.page);
  await tab.page.addInitScript(
    (butaiEnvironment) => Object.assign(globalThis, { butaiEnvironment }),
    options.environment ?? {},
  );
  const lines: string[] = [];
  const printing = new EventEmitter();
  tab.page.on("console", (said) => {
    if (said.type() === "log") printing.emit("line", lines.push(said.text()));
  });
  const hears = async (wanted: string | RegExp, patience = 120_000) => {
    const signal = AbortSignal.timeout(patience);
    for (;;) {
      const found = lines.findIndex((line) => (typeof wanted === "string" ? line === wanted : wanted.test(line)));
      if (found >= 0) return lines.splice(0, found + 1);
      await once(printing, "line", { signal }).catch(() =>
        assert.fail(`no "${String(wanted)}" among: ${[...lines, ...tab.complaints].join(" | ")}`),
      );
    }
  };
  return { ...tab, host, url: `${host.url}probes/page/`, hears };
}

export async function startProbe(test: TestContext, options: ProbeOptions = {}): Promise<Probe> {
  const probe = await prepareProbe(test, options);
  await probe.page.goto(probe.url);
  await reaches(probe.page, "running");
  return probe;
}
