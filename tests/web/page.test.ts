// The page around a game: loading, its messages, the canvas's size, and frames.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import type { Page } from "playwright-core";

import { phone } from "./support/browser.ts";
import { buildFolder } from "./support/folders.ts";
import { message, prepareProbe, reaches, small, startProbe } from "./support/probe.ts";

const folder = path.join(buildFolder, "probes/page");

async function waitForPixels(page: Page, width: number, height: number) {
  await page.locator(`canvas[width="${width}"][height="${height}"]`).waitFor();
}

test("the bar follows the code, which may come with any type; then the game's title and icon show", async (t) => {
  const { page, host, url } = await prepareProbe(t);
  const code = await readFile(path.join(folder, "game.wasm"));
  const rest = Promise.withResolvers<undefined>();
  host.intercept = async (name, response) => {
    if (!name.endsWith(".wasm")) return false;
    response.setHeader("content-type", "text/plain").write(code.subarray(0, code.length >> 1));
    await rest.promise;
    response.end(code.subarray(code.length >> 1));
    return true;
  };
  await page.goto(url);
  await page.waitForFunction(() => Number(document.querySelector("#butai-progress")?.getAttribute("value")) > 0.3);
  assert.ok(Number(await page.locator("#butai-progress").getAttribute("value")) < 0.6);
  assert.match(await message(page), /^Probe\s+Loading…$/);
  rest.resolve(undefined);
  await reaches(page, "running");
  assert.equal(await page.title(), "Probe <&>");
  assert.match((await page.locator("link[rel=icon]").getAttribute("href")) ?? "", /^data:image\/png/);
});

test("each failed download can be retried, in Japanese too", async (t) => {
  const { page, host, url, complaints } = await prepareProbe(t, { device: { ...small, locale: "ja-JP" } });
  let broken = "loop.js";
  let status = 503;
  host.intercept = (name, response) => name.endsWith(broken) && !!response.writeHead(status).end("<html>");
  await page.goto(url);
  const steps: [RegExp, string, number][] = [
    [/ダウンロードに失敗しました/, "game.js", 404],
    [/game\.js/, "nothing", 0],
  ];
  const retry = async () => {
    for (const [told, next, nextStatus] of steps.splice(0)) {
      await page
        .locator("#butai-overlay")
        .filter({ hasText: told, has: page.getByRole("button") })
        .waitFor();
      [broken, status] = [next, nextStatus];
      await page.getByRole("button", { name: "再試行" }).click();
    }
    await reaches(page, "running");
  };
  await retry();

  [broken, status] = ["game.wasm", 404];
  await page.reload();
  // Some hosts answer with a page of their own, as if all were well.
  steps.push([/game\.wasm: HTTP 404/, "game.wasm", 200], [/game\.wasm: WebAssembly/, "nothing", 0]);
  await retry();
  assert.ok(complaints.splice(0).every((complaint) => complaint.startsWith("Failed to load resource")));
});

const lacks: [string, () => void, RegExp][] = [
  ["WebGL 2", () => (HTMLCanvasElement.prototype.getContext = () => null), /needs WebGL 2/],
  ["SIMD", () => (WebAssembly.validate = () => false), /WebAssembly with SIMD and exceptions/],
  ["WebAssembly", () => Reflect.deleteProperty(globalThis, "WebAssembly"), /WebAssembly with SIMD and exceptions/],
];
for (const [feature, remove, told] of lacks) {
  test(`a browser with no ${feature} is told so before the download`, async (t) => {
    const { page, host, url } = await prepareProbe(t);
    await page.addInitScript(remove);
    await page.goto(url);
    await reaches(page, "failed");
    assert.match(await message(page), told);
    assert.ok(!host.requests.some((name) => name.endsWith(".wasm")));
  });
}

test("a page that is opened as a file asks for a server", async (t) => {
  const { page } = await prepareProbe(t);
  await page.goto(pathToFileURL(path.join(folder, "index.html")).href);
  assert.match(await message(page), /needs a web server/);
});

test("the canvas follows its container and the display's density", async (t) => {
  const probe = await startProbe(t, { device: phone });
  const { page } = probe;
  await waitForPixels(page, 780, 1328);
  await probe.hears("size 320,545");
  await page.setViewportSize({ width: 400, height: 180 });
  await waitForPixels(page, 800, 360);
  await probe.hears("size 400,180");
  await page.addStyleTag({ content: "#butai { width: 160px; height: 90px; margin-left: 40px }" });
  await waitForPixels(page, 320, 180);
  await page.touchscreen.tap(50, 20);
  await probe.hears("down 1 20,40");
  const browser = await page.context().newCDPSession(page);
  await browser.send("Emulation.setDeviceMetricsOverride", {
    width: 400,
    height: 180,
    deviceScaleFactor: 3,
    mobile: true,
  });
  await waitForPixels(page, 480, 270);
});

test("the game enters and leaves the full screen, and hears when the browser leaves it", async (t) => {
  const probe = await startProbe(t);
  const { page } = probe;
  const becomes = (full: boolean) => page.waitForFunction((full) => !!document.fullscreenElement === full, full);
  for (const full of [true, false, true]) {
    await page.keyboard.press("1");
    await becomes(full);
    await probe.hears(full ? "full" : "windowed");
  }
  await page.keyboard.press("a");
  await probe.hears("press Key.A A");
  await page.evaluate(() => document.exitFullscreen());
  await probe.hears("windowed");
});

test("in another site's frame, the game takes the keys at a click, and the page does not scroll", async (t) => {
  const probe = await prepareProbe(t, { device: { viewport: { width: 400, height: 300 } } });
  const { page, host, url, complaints } = probe;
  let sandbox = "allow-scripts allow-same-origin";
  host.intercept = (name, response) =>
    name === "blog.html" &&
    !!response.setHeader("content-type", "text/html").end(`<link rel="icon" href="data:,">
      <body style="margin: 0; height: 2000px"><input autofocus style="display: block">
      <iframe sandbox="${sandbox}" src="${url}" width="320" height="180"></iframe>`);
  const open = async (state: string) => {
    await page.goto(`${host.url.replace("127.0.0.1", "localhost")}blog.html`);
    const frame = page.frames()[1] ?? assert.fail("no frame");
    await reaches(frame, state);
    return frame;
  };
  await open("running");
  await page.keyboard.type("hi");
  assert.equal(await page.locator("input").inputValue(), "hi");

  await page.mouse.click(100, 100);
  await probe.hears("focus");
  await page.mouse.wheel(0, 100);
  await probe.hears("wheel 0,-1");
  // The frame is not allowed the full screen, and the game learns that.
  await page.keyboard.press("1");
  await page.keyboard.press("PageDown");
  await page.keyboard.down("Space");
  assert.ok(!(await probe.hears("press Key.Space Space")).includes("full"));
  assert.equal(await page.evaluate(() => scrollY), 0);
  await page.locator("input").click();
  await probe.hears("release Key.Space");
  // Chromium may refuse such a frame its storage.
  assert.deepEqual(
    complaints.splice(0).filter((complaint) => !complaint.includes("its storage")),
    [],
  );

  sandbox = "allow-scripts";
  assert.match(await message(await open("failed")), /needs allow-same-origin/);
  assert.match(complaints.splice(0).join(), /CORS/);
});
