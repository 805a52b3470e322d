// <butai-rig> and the renderer under it, in Chromium.

import assert from "node:assert/strict";
import { after, test, type TestContext } from "node:test";

import type { Page } from "playwright-core";

import { servePages } from "./npm/page.ts";
import { openTab, type Tab } from "./support/browser.ts";
import { sourceFolder } from "./support/folders.ts";

declare global {
  /** The page's nth element, and how many pixels of its picture are not clear. */
  function rigAt(index: number): HTMLElementTagNameMap["butai-rig"];
  function inked(index: number): number;
}

const host = await servePages(sourceFolder);
after(() => host[Symbol.asyncDispose]());
const src = "data/assets/fox/fox.json";
const fox = (attributes = "") => `<butai-rig src="${src}" style="width: 40px" ${attributes}></butai-rig>`;

async function show(t: TestContext, html: string): Promise<Tab> {
  const tab = await openTab(t, { viewport: { width: 240, height: 200 } });
  await tab.page.goto(`${host.url}element.html`);
  host.requests.length = 0;
  await tab.page.evaluate((markup) => {
    const all: Element[] = [];
    const inked = (index: number) => {
      const canvas = all[index]?.shadowRoot?.querySelector("canvas") as HTMLCanvasElement;
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      copy?.drawImage(canvas, 0, 0);
      return copy?.getImageData(0, 0, canvas.width, canvas.height).data.filter((v, i) => i % 4 === 3 && v > 0).length;
    };
    Object.assign(globalThis, { rigAt: (index: number) => all[index], inked });
    document.body.innerHTML = markup;
    all.push(...document.querySelectorAll("butai-rig"));
  }, html);
  return tab;
}

const timeOf = (page: Page, index: number) => page.evaluate((i) => rigAt(i).puppet?.current()?.trackTime, index);

test("twenty share one download and context, rest off screen, and free all when removed", async (t) => {
  const { page } = await show(t, `${fox().repeat(19)}<div style="height: 2000px"></div>${fox()}`);
  await page.waitForFunction(() => inked(0) > 200 && inked(18) > 200 && rigAt(0).puppet?.current()?.trackTime);
  assert.deepEqual(host.requests.map((name) => name.replace(/.*\./, "")).sort(), ["atlas", "json", "png", "wasm"]);
  assert.equal(await timeOf(page, 19), 0);

  await page.evaluate(() => rigAt(19).scrollIntoView());
  await page.waitForFunction(() => inked(19) > 200 && rigAt(19).puppet?.current()?.trackTime);
  const stopped = await timeOf(page, 0);
  const moved = await page.evaluate(async () => {
    const { puppet } = rigAt(19);
    document.body.append(rigAt(19));
    await waitFrames(3);
    return rigAt(19).puppet === puppet;
  });
  assert.deepEqual([moved, await timeOf(page, 0)], [true, stopped]);

  await page.evaluate(() => document.body.replaceChildren());
  await page.waitForFunction(() => ButaiRig.memoryUsage().objects === 0);
  await page.evaluate(() => document.body.append(rigAt(3)));
  await page.waitForFunction(() => inked(3) > 200);
});

test("attributes choose what plays, and its events reach the page", async (t) => {
  const { page } = await show(t, fox('animation="attack" once skin="arctic" speed="4"'));
  const heard = await page.evaluate(async () => {
    const events: string[] = [];
    rigAt(0).addEventListener("load", () => events.push("load"));
    rigAt(0).addEventListener("event", ({ detail }) => events.push(detail.name));
    const puppet = await rigAt(0).ready();
    await new Promise((done) => rigAt(0).addEventListener("complete", done));
    Object.assign(rigAt(0), { paused: true, once: false, animation: "walk" });
    await waitFrames(3);
    const entry = puppet.current();
    return [events, puppet.skins, entry?.animation, entry?.loop, entry?.trackTime, entry?.mixingFrom];
  });
  assert.deepEqual(heard, [["load", "hit", "footstep"], ["arctic"], "walk", true, 0, undefined]);
});

test("an error shows as text, and goes when the attribute is put right", async (t) => {
  const { page, complaints } = await show(t, fox('animation="<b>rnu</b>"') + fox().replace("fox.json", "gone.json"));
  await page.getByRole("alert").filter({ hasText: '"<b>rnu</b>"' }).waitFor();
  await page.getByRole("alert").filter({ hasText: "gone.json: no such file" }).waitFor();
  await page.evaluate((good) => {
    rigAt(0).animation = "run";
    rigAt(1).src = good;
  }, src);
  await page.waitForFunction(() => inked(0) > 200 && inked(1) > 200);
  assert.equal(await page.getByRole("alert").count(), 0);
  const fired = await page.evaluate(() => {
    let message = "";
    rigAt(0).addEventListener("error", (event) => (message = event.message));
    rigAt(0).setAttribute("viewbox", "1 2 3");
    return message;
  });
  assert.match(fired, /viewbox="1 2 3".*expected left, bottom, width and height/);
  for (const complaint of complaints.splice(0)) assert.match(complaint, /404/);
});

test("it draws again after a lost context", async (t) => {
  const { page, complaints } = await show(t, fox("paused"));
  await page.waitForFunction(() => inked(0) > 200);
  const kept = await page.evaluate(async () => {
    const { prototype } = WebGL2RenderingContext;
    const gl = await new Promise<WebGL2RenderingContext>((found) => {
      const { viewport } = Object.getOwnPropertyDescriptors(prototype);
      prototype.viewport = function (this: WebGL2RenderingContext) {
        Object.defineProperty(prototype, "viewport", viewport);
        found(this);
      };
      rigAt(0).redraw();
    });
    rigAt(0).redraw();
    await waitFrames(2);
    const loser = gl.getExtension("WEBGL_lose_context");
    loser?.loseContext();
    rigAt(0).style.width = "80px";
    await waitFrames(3);
    const whileLost = inked(0);
    loser?.restoreContext();
    return whileLost;
  });
  assert.ok(kept > 200);
  await page.waitForFunction((before) => inked(0) > 3 * before, kept);
  for (const complaint of complaints.splice(0)) assert.match(complaint, /CONTEXT_LOST_WEBGL/);
});

test("the renderer joins a crowd into few calls, reads pixels, and follows images and the alpha switch", async (t) => {
  const { page } = await show(t, "");
  const seen = await page.evaluate(async (file) => {
    const { fitCamera, Puppet, Renderer, Rig } = ButaiRig;
    const text = await (await fetch(file.replace("json", "atlas"))).text();
    const rig = await Rig.fromFiles({
      "fox.json": new URL(file, location.href),
      "fox.png": new URL(file.replace("json", "png"), location.href),
      // In the old layout, an atlas does not say how its alpha is stored.
      "fox.atlas": text.replace(/^\s*pma:.*\n/m, ""),
    });
    const renderer = new Renderer(new OffscreenCanvas(32, 32));
    const crowd = Array.from({ length: 100 }, () => new Puppet(rig));
    renderer.render(crowd, { camera: { x: 0, y: 0, zoom: 0.01 } });
    const { drawCalls, triangles } = renderer;
    const puppet = new Puppet(rig);
    const vertices = 100 * (puppet.drawList().positions.length / 2);
    const allDrawn = triangles === (100 * puppet.drawList().indices.length) / 3;

    const sum = () => {
      renderer.render(puppet, { camera: fitCamera(puppet.bounds(), 32, 32), background: { r: 0, g: 0, b: 0, a: 1 } });
      return renderer.readPixels().data.reduce((total, level) => total + level);
    };
    const [guessed, straight] = [rig.page(0).premultiplied, sum()];
    await rig.setPremultiplied(true);
    const brighter = sum() > straight;
    await rig.setPremultiplied(undefined);
    const back = sum() === straight;

    const image = await createImageBitmap(new ImageData(new Uint8ClampedArray([0, 255, 0, 128]), 1));
    for (const slot of rig.slots.keys()) puppet.slot(slot).visible = slot === 0;
    puppet.slot(0).setImage(image, { placement: { a: 50, b: 0, c: 0, d: 50, x: 0, y: 0 } });
    const { x, y } = puppet.slot(0).bone.world;
    renderer.render(puppet, { camera: { x, y, zoom: 4 } });
    const pixel = [...renderer.readPixels().data.subarray(0, 4)];
    return { extraCalls: drawCalls - Math.ceil(vertices / 65535), allDrawn, guessed, brighter, back, pixel };
  }, src);
  const pixel = [0, 255, 0, 128];
  assert.deepEqual(seen, { extraCalls: 0, allDrawn: true, guessed: false, brighter: true, back: true, pixel });
});
