// Headless Chromium: the one on PATH, or that BUTAI_CHROMIUM names.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, type TestContext } from "node:test";

import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";

import { hasClosed } from "./server.ts";

export const desktop: BrowserContextOptions = { viewport: { width: 1280, height: 720 } };
export const phone: BrowserContextOptions = {
  viewport: { width: 390, height: 664 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

/** SwiftShader comes with Chromium. The system's OpenGL is what a native program draws with. */
const drivers = {
  swiftShader: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
  system: ["--use-angle=gl-egl", "--enable-gpu", "--ignore-gpu-blocklist"],
};

export function launch(driver: keyof typeof drivers = "swiftShader"): Promise<Browser> {
  return chromium.launch({
    executablePath:
      process.env["BUTAI_CHROMIUM"] ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: [
      ...drivers[driver],
      "--autoplay-policy=document-user-activation-required",
      "--disable-quic",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    ],
  });
}

let shared: Promise<Browser> | undefined;
after(async () => (await shared)?.close());

export interface Tab {
  page: Page;
  /** The console's errors and warnings, and uncaught exceptions. A test removes those that it expects. */
  complaints: string[];
}

/** A tab with storage of its own. It closes with the test, which fails if any complaint is left. */
export async function openTab(
  test: TestContext,
  options: BrowserContextOptions = desktop,
  browser?: Browser,
): Promise<Tab> {
  const context = await (browser ?? (await (shared ??= launch()))).newContext({ locale: "en-US", ...options });
  context.setDefaultTimeout(120_000);
  const complaints: string[] = [];
  const complain = (page: Page | null, text: string) => {
    // A page may still be downloading when its test ends.
    if (!hasClosed(page?.url() ?? "")) complaints.push(text);
  };
  context.on("weberror", (thrown) => complain(thrown.page(), String(thrown.error().stack ?? thrown.error())));
  context.on("console", (message) => {
    // The driver says this of a screenshot.
    if (message.text().includes("GPU stall due to ReadPixels")) return;
    if (["error", "warning"].includes(message.type())) complain(message.page(), message.text());
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(complaints, []);
  });
  return { page: await context.newPage(), complaints };
}
