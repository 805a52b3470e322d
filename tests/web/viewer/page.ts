// The viewer in a tab, and a rig of plain cards to open in it: a red one of 40 × 20 behind a green one of 10 × 10.

import assert from "node:assert/strict";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, type TestContext } from "node:test";
import { setTimeout } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";

import type { BrowserContextOptions, Page } from "playwright-core";

import { openTab } from "../support/browser.ts";
import { siteFolder, sourceFolder } from "../support/folders.ts";
import { decode, type Picture, pixel } from "../support/pictures.ts";
import { serve } from "../support/server.ts";

export type Content = Record<string, string | Uint8Array>;
export type Colour = readonly number[];

export const [red, green, blue, yellow] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 0],
] as const;

const data = (name: string) => readFile(path.join(sourceFolder, "tests/support/data", name));
export const skeleton = String(await data("cards.json"));
export const atlas = String(await data("cards.atlas"));
export const png = await data("cards.png");
export const cards = { "cards.json": skeleton, "cards.atlas": atlas, "cards.png": png };

export const host = await serve(path.join(siteFolder, "viewer"));
export const scratch = await mkdtemp(path.join(tmpdir(), "butai-viewer-"));
after(() => Promise.all([host[Symbol.asyncDispose](), rm(scratch, { recursive: true })]));

export async function eventually<T>(look: () => Promise<T>, wanted: T, what: string): Promise<void> {
  const deadline = Date.now() + 60_000;
  let seen;
  while (!isDeepStrictEqual((seen = await look()), wanted) && Date.now() < deadline) await setTimeout(50);
  assert.deepEqual(seen, wanted, `${what}: saw ${JSON.stringify(seen)}`);
}

export function boxOf(picture: Pick<Picture, "width" | "height" | "data">, colour: Colour, levels = 1) {
  let [left, top, right, bottom] = [Infinity, Infinity, 0, 0];
  for (let y = 0; y < picture.height; ++y) {
    for (let x = 0, at = 4 * y * picture.width; x < picture.width; ++x, at += 4) {
      if (colour.some((value, channel) => Math.abs((picture.data[at + channel] ?? 0) - value) > levels)) continue;
      [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), y + 1];
    }
  }
  return right > 0 ? { x: left, y: top, width: right - left, height: bottom - top } : undefined;
}

/** The green card's width and its lift over the red one, in the rig's units. */
export function greenCard(picture: Parameters<typeof boxOf>[0], levels = 1): [number, number] | undefined {
  const [back, front] = [boxOf(picture, red, levels), boxOf(picture, green, levels)];
  if (!back || !front) return undefined;
  const lift = back.y + back.height / 2 - front.y - front.height / 2;
  return [Math.round((40 * front.width) / back.width), Math.round((40 * lift) / back.width) + 0];
}

/** Gives the paths of what lies directly in the new folder. */
export async function written(files: Content): Promise<string[]> {
  const folder = await mkdtemp(path.join(scratch, "drop-"));
  for (const [name, content] of Object.entries(files)) {
    await mkdir(path.dirname(path.join(folder, name)), { recursive: true });
    await writeFile(path.join(folder, name), content);
  }
  return [...new Set(Object.keys(files).map((name) => path.join(folder, name.replace(/\/.*/, ""))))];
}

export class ViewerPage {
  readonly page: Page;

  private constructor(page: Page) {
    this.page = page;
  }

  /** It is paused, as for a user who wants less motion. The test fails if the page asks for more than its own files. */
  static async open(test: TestContext, options: BrowserContextOptions = {}): Promise<ViewerPage> {
    const { page } = await openTab(test, {
      viewport: { width: 980, height: 560 },
      reducedMotion: "reduce",
      ...options,
    });
    const own = /^(|\?lang=..|icon\.svg|viewer\.css|[\w-]+\.js|butai-rig\.wasm|fox\/fox\.(json|atlas|png))$/;
    const others: string[] = [];
    page.context().on("request", (request) => {
      const url = request.url();
      const isOwn = request.method() === "GET" && url.startsWith(host.url) && own.test(url.slice(host.url.length));
      if (!isOwn && !url.startsWith("blob:")) others.push(url);
    });
    test.after(() => assert.deepEqual(others, []));
    await page.goto(host.url);
    const viewer = new ViewerPage(page);
    await viewer.expectText("#status", /^fox\.json · Spine 4\.2/);
    return viewer;
  }

  /** As from a file manager, so that folders come as folders. */
  async drop(files: Content): Promise<void> {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: await written(files), dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await session.send("Input.dispatchDragEvent", { type, x: 300, y: 200, data });
    }
    await session.detach();
  }

  async show(files: Content, name = "cards.json"): Promise<void> {
    await this.drop(files);
    await this.expectText("#status", name);
  }

  async expectText(selector: string, hasText: string | RegExp): Promise<void> {
    await this.page.locator(selector).filter({ hasText }).waitFor();
  }

  async picture(): Promise<Picture> {
    const clip = await this.page.locator("#stage").boundingBox();
    assert(clip);
    return decode(await this.page.screenshot({ clip, scale: "css" }));
  }

  async corner(): Promise<number[]> {
    return pixel(await this.picture(), 3, 3);
  }

  expectColour(what: string, colour: Colour, shown = true): Promise<void> {
    return eventually(async () => boxOf(await this.picture(), colour) !== undefined, shown, what);
  }

  expectGreenCard(what: string, width: number, lift: number): Promise<void> {
    return eventually(async () => greenCard(await this.picture()), [width, lift], what);
  }

  control(role: Parameters<Page["getByRole"]>[0], name: string | RegExp) {
    return this.page.getByRole(role, { name, exact: true });
  }
}
