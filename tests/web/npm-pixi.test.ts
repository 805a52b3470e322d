// The PixiJS adapter, in Chromium.

import assert from "node:assert/strict";
import { after, test, type TestContext } from "node:test";

import type { Rig } from "butai-rig";
import type { Application } from "pixi.js";
import type { Page } from "playwright-core";

import { servePages } from "./npm/page.ts";
import { openTab } from "./support/browser.ts";
import { sourceFolder } from "./support/folders.ts";

declare const app: Application;
declare const rigs: Record<"fox" | "swatches", Rig>;
/** Renders the stage, and gives the count of its draw calls and its pixels. */
declare function draw(): { calls: number; pixels: string };

const host = await servePages(sourceFolder);
after(() => host[Symbol.asyncDispose]());

async function start(t: TestContext): Promise<Page> {
  const { page } = await openTab(t, { viewport: { width: 64, height: 64 } });
  await page.goto(`${host.url}pixi.html`);
  await page.evaluate(async () => {
    const app = new PIXI.Application();
    await app.init({ width: 64, height: 64, autoStart: false, background: "gray" });
    const synthetic = "data/tests/rig/data/data/synthetic";
    const fox = await ButaiRig.Rig.load("data/assets/fox/fox.json");
    const swatches = await ButaiRig.Rig.load(`${synthetic}/4.2/swatches.json`, { atlas: `${synthetic}/shapes.atlas` });
    const { gl } = app.renderer as import("pixi.js").WebGLRenderer;
    const drawElements = gl.drawElements.bind(gl);
    let calls = 0;
    gl.drawElements = (...values) => {
      ++calls;
      drawElements(...values);
    };
    const draw = () => {
      calls = 0;
      app.render();
      const pixels = new Uint8Array(4 * 64 * 64);
      gl.readPixels(0, 0, 64, 64, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      return { calls, pixels: pixels.join() };
    };
    Object.assign(globalThis, { app, rigs: { fox, swatches }, draw });
  });
  return page;
}

test("puppets and sprites share a draw call, and only a change of blend mode or batcher costs another", async (t) => {
  const page = await start(t);
  const calls = await page.evaluate(() => {
    const add = (rig: Rig) => app.stage.addChild(new ButaiRig.PuppetView(rig, { scale: 0.02, ticker: null }));
    for (let i = 0; i < 100; ++i) {
      add(rigs.fox).puppet.color = { r: 1, g: i / 100, b: 1, a: 1 };
      app.stage.addChild(new PIXI.Sprite(PIXI.Texture.WHITE));
    }
    const foxes = draw().calls;
    app.stage.removeChildren();
    const { batches } = add(rigs.swatches).puppet.drawList();
    const blendRuns = batches.filter(({ blend }, i) => blend !== batches[i - 1]?.blend).length;
    const extra = draw().calls - blendRuns;
    app.stage.removeChildren();
    for (let i = 0; i < 10; ++i) {
      const { puppet } = add(rigs.swatches);
      for (const { name, blend } of rigs.swatches.slots) puppet.slot(name).visible = blend === "normal";
    }
    return { foxes, extra, twoColour: draw().calls };
  });
  assert.deepEqual(calls, { foxes: 1, extra: 0, twoColour: 1 });
});

test("a view that has changed since the last frame is drawn as a new one would be", async (t) => {
  const page = await start(t);
  const faults = await page.evaluate(async () => {
    const faults = [];
    for (const rig of Object.values(rigs)) {
      const view = new ButaiRig.PuppetView(rig, { scale: 0.12, x: 32, y: 45, ticker: null });
      const { puppet } = view;
      app.stage.addChild(view);
      const first = puppet.slot(0);
      const changes = {
        place: () => (view.x += 3),
        tint: () => (view.tint = 0x80ff40),
        alpha: () => (view.alpha = 0.6),
        pose() {
          puppet.bone(0).pose = { rotation: 20 };
          view.update(0);
        },
        colour() {
          puppet.color = { r: 1, g: 0.2, b: 1, a: 1 };
          view.refresh();
        },
        hide() {
          first.visible = false;
          view.refresh();
        },
        premultiplied: () => rig.setPremultiplied(true),
        unload() {
          view.unload();
          first.visible = true;
        },
      };
      let last = draw().pixels;
      for (const [name, change] of Object.entries(changes)) {
        await change();
        const { pixels } = draw();
        const { position, scale, tint, alpha } = view;
        const fresh = new ButaiRig.PuppetView(rig, { position, scale, tint, alpha, ticker: null });
        fresh.puppet.restore(puppet.snapshot());
        // In a scene of its own, so that the stage's batches stay as they are.
        const { stage } = app;
        app.stage = new PIXI.Container({ children: [fresh] });
        if (pixels === last || pixels !== draw().pixels) faults.push(`${rig.path}: ${name}`);
        app.stage.destroy({ children: true });
        [app.stage, last] = [stage, pixels];
      }
      view.destroy();
    }
    return faults;
  });
  assert.deepEqual(faults, []);
});

test("a ticker plays views, which have bounds and hits, and are freed with the application", async (t) => {
  const page = await start(t);
  const seen = await page.evaluate(() => {
    const { ticker } = app;
    const view = app.stage.addChild(new ButaiRig.PuppetView(rigs.fox, { ticker, height: 50, x: 30, y: 60 }));
    const [height, top] = [Math.round(view.height), Math.round(view.getBounds().y / 10) * 10];
    const hits = [view.puppet.bone("head").world, { x: -180, y: -300 }].map((point) => view.containsPoint(point));
    const entry = view.puppet.play("run", { loop: true });
    ticker.update(performance.now());
    const [before, { pixels }] = [entry.trackTime, draw()];
    ticker.update(ticker.lastTime + 50);
    const played = [Math.round(1000 * (entry.trackTime - before)), draw().pixels !== pixels];
    for (const rig of Object.values(rigs)) rig.dispose();
    draw();
    app.destroy(true, { children: true });
    return { height, top, hits, played, objects: ButaiRig.memoryUsage().objects };
  });
  assert.deepEqual(seen, { height: 50, top: 10, hits: [true, false], played: [50, true], objects: 0 });
});
