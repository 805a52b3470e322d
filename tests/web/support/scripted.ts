import assert from "node:assert/strict";

import type { Page } from "playwright-core";

import { decode, type Picture } from "./pictures.ts";

/** Plays the game at `url` for so many frames, as BUTAI_FRAMES does natively, and returns the last. */
export async function lastFrame(page: Page, url: string, frames: number): Promise<Picture> {
  await page.addInitScript(
    (count) => Object.assign(globalThis, { butaiEnvironment: { BUTAI_FRAMES: count } }),
    `${frames}`,
  );
  await page.goto(url);
  const ended = page.locator("#butai:is([data-state=finished], [data-state=failed], [data-state=waiting])");
  assert.equal(await ended.getAttribute("data-status"), "0", await ended.innerText());
  const address = await page.locator("#butai-canvas").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  return decode(Buffer.from(address.replace(/^.*,/, ""), "base64"));
}
