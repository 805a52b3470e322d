// The examples lose their WebGL context while their time stands still, and must draw the same picture afterwards.

import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";

import type { Page } from "playwright-core";

import { openTab } from "./support/browser.ts";
import { siteFolder } from "./support/folders.ts";
import { decode, differingShare, type Picture } from "./support/pictures.ts";
import { reaches, small } from "./support/probe.ts";
import { serve } from "./support/server.ts";

declare global {
  /** Gives the page one display frame, so many milliseconds after the last, and returns the canvas as a data URL. */
  var showFrame: (elapsed: number) => Promise<string>;
}

function takeOverFrames() {
  let waiting: FrameRequestCallback[] = [];
  let time = 0;
  globalThis.requestAnimationFrame = (callback) => waiting.push(callback);
  globalThis.showFrame = async (elapsed) => {
    time += elapsed;
    const due = waiting;
    waiting = [];
    for (const callback of due) callback(time);
    // With JSPI, the frame runs as a microtask. The canvas keeps its picture only until the task ends.
    for (let i = 0; i < 10; ++i) await Promise.resolve();
    return document.querySelector("canvas")?.toDataURL() ?? "";
  };
}

async function frame(page: Page, elapsed = 0): Promise<Picture> {
  const url = await page.evaluate((elapsed) => showFrame(elapsed), elapsed);
  return decode(Buffer.from(url.slice(url.indexOf(",") + 1), "base64"));
}

const colours = ({ data }: Picture) => new Set(new Uint32Array(new Uint8Array(data).buffer)).size;

/** With `inFrame`, it goes at a draw call of a frame, whose other calls then meet a lost context. */
function loseAndRestore(page: Page, inFrame: boolean): Promise<void> {
  return page.evaluate(async (inFrame) => {
    const canvas = document.querySelector("canvas") as HTMLCanvasElement;
    const gl = canvas.getContext("webgl2") as WebGL2RenderingContext;
    const extension = gl.getExtension("WEBGL_lose_context") as WEBGL_lose_context;
    const next = (type: string) => new Promise((resolve) => canvas.addEventListener(type, resolve, { once: true }));
    const lost = next("webglcontextlost");
    const lose = () => {
      Reflect.deleteProperty(gl, "drawElementsInstanced");
      extension.loseContext();
    };
    if (inFrame) gl.drawElementsInstanced = lose;
    else lose();
    await showFrame(0);
    await lost;
    await new Promise((resolve) => setTimeout(resolve));
    extension.restoreContext();
    await next("webglcontextrestored");
  }, inFrame);
}

async function openExample(t: TestContext, name: string) {
  const { page, complaints } = await openTab(t, small);
  const host = await serve(siteFolder);
  t.after(() => host[Symbol.asyncDispose]());
  await page.addInitScript(takeOverFrames);
  await page.goto(`${host.url}examples/${name}/`);
  const [start, state] = [Date.now(), page.locator("#butai")];
  while ((await state.getAttribute("data-state")) === "loading" || colours(await frame(page, 200)) < 100) {
    assert.ok(Date.now() - start < 120_000, "nothing is drawn");
    await frame(page);
  }
  await reaches(page, "running");
  const lose = async (inFrame: boolean) => {
    await loseAndRestore(page, inFrame);
    complaints.splice(0, Infinity, ...complaints.filter((line) => !line.includes("CONTEXT_LOST_WEBGL")));
  };
  return { page, lose };
}

const examples = {
  effects: "rigs, a sheet's region in a slot, and effects",
  "model-effect": "a skinned model, its shaders, and text",
  town: "a map",
};

for (const [name, content] of Object.entries(examples)) {
  test(`${content}: the picture comes back after a lost context`, async (t) => {
    const { page, lose } = await openExample(t, name);
    const before = await frame(page);
    assert.ok(colours(before) > 100);
    // The second loss comes while all is being made again.
    for (const losses of [[false], [false, true]]) {
      for (const inFrame of losses) await lose(inFrame);
      assert.equal(differingShare(await frame(page), before, 0), 0);
    }
  });
}

test("a wipe that loses its old picture goes on without it, and the next is as it was", async (t) => {
  const { page, lose } = await openExample(t, "effects");
  /** The wipes lead to two stages by turns, and each takes a second. */
  const wipe = async (midway?: () => Promise<void>) => {
    await page.keyboard.press("Enter");
    for (let i = 0; i < 2; ++i) await frame(page, 250);
    await midway?.();
    const picture = await frame(page);
    for (let i = 0; i < 3; ++i) await frame(page, 250);
    return picture;
  };
  await wipe();
  const whole = await wipe();
  await wipe(() => lose(false));
  assert.equal(differingShare(await wipe(), whole, 0), 0);
  await wipe();
  const withoutOld = await wipe(() => lose(false));
  assert.ok(differingShare(withoutOld, whole) > 0.01);
  assert.ok(colours(withoutOld) > 100);
});
