// Plays the demo as a person does, and judges by the picture alone; and has tests/demo's player see its story through.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test, type TestContext } from "node:test";
import { gzipSync } from "node:zlib";

import type { BrowserContextOptions, Page } from "playwright-core";

import { desktop, openTab, phone } from "./support/browser.ts";
import { siteFolder } from "./support/folders.ts";
import { decode, differingShare, type Picture, pixel } from "./support/pictures.ts";
import { prepareProbe, reaches, removeJspi } from "./support/probe.ts";
import { type Host, serve } from "./support/server.ts";

type Point = readonly [x: number, y: number];

// In the game's logical pixels, from its layouts and its map.
const places = {
  start: [900, 268],
  load: [900, 340],
  acceptName: [760, 268],
  skip: [1170, 38],
  firstChoice: [640, 396],
  pause: [1228, 44],
  resume: [640, 244],
  save: [640, 396],
  firstSlot: [640, 200],
  gate: [1152, 208],
  right: [292, 620],
} satisfies Record<string, Point>;

const [button, litButton, panel] = [
  [73, 59, 128],
  [235, 106, 59],
  [44, 36, 84],
];
/** A pixel by which each screen is known. */
const sights = {
  title: [[770, 412], button],
  titleWithSave: [[770, 340], litButton],
  naming: [[1000, 100], panel],
  cutScene: [[1100, 38], button],
  choice: [[480, 396], litButton],
  village: [[1208, 44], button],
  paused: [[455, 360], panel],
  slots: [[900, 620], panel],
  level: [
    [48, 44],
    [255, 90, 110],
  ],
} satisfies Record<string, [Point, number[]]>;

async function openDemo(
  t: TestContext,
  device: BrowserContextOptions,
  prepare?: (page: Page, host: Host) => Promise<void> | void,
) {
  const { page } = await openTab(t, device);
  const host = await serve(siteFolder);
  t.after(() => host[Symbol.asyncDispose]());
  await prepare?.(page, host);
  await page.goto(host.url);
  await reaches(page, "running");

  const { width, height } = page.viewportSize() ?? assert.fail("no viewport");
  const scale = Math.min(width / 1280, height / 720);
  const at = ([x, y]: Point): Point => [width / 2 + (x - 640) * scale, height / 2 + (y - 360) * scale];
  const [x, y] = at([0, 0]);
  const look = async () =>
    decode(await page.screenshot({ scale: "css", clip: { x, y, width: 1280 * scale, height: 720 * scale } }));
  const until = async (what: string, isSo: (picture: Picture) => boolean, meanwhile?: () => Promise<void>) => {
    for (const deadline = Date.now() + 180_000; Date.now() < deadline;) {
      const picture = await look();
      if (isSo(picture)) return picture;
      await meanwhile?.();
    }
    assert.fail(`the demo never showed ${what}`);
  };
  const sees = (sight: keyof typeof sights, meanwhile?: () => Promise<void>) => {
    const [[x, y], color] = sights[sight];
    const shows = (picture: Picture) =>
      pixel(picture, Math.round(x * scale), Math.round(y * scale)).every((v, i) => Math.abs(v - (color[i] ?? 0)) < 16);
    return until(sight, shows, meanwhile);
  };
  return {
    page,
    at,
    sees,
    // Petals and the fox's breathing change far less than scrolling does.
    scrolledFrom: (before: Picture) => until("any scrolling", (now) => differingShare(now, before) > 0.15),
  };
}

test("the demo is played by keyboard and mouse at a desktop's size, with JSPI and across a reload", async (t) => {
  const { page, at, sees, scrolledFrom } = await openDemo(t, desktop);
  const { keyboard, mouse } = page;
  await sees("title");
  await keyboard.press("Enter");
  await sees("naming");
  await keyboard.type("Kit");
  await keyboard.press("Enter");
  await sees("cutScene");
  await keyboard.press("Escape");
  await sees("choice");
  await keyboard.press("Enter");
  // A click anywhere reads on, and one here then opens the menu.
  await sees("paused", () => mouse.click(...at(places.pause)));
  await mouse.click(...at(places.save));
  await sees("slots");
  await mouse.click(...at(places.firstSlot));
  await page.waitForFunction(() => localStorage.getItem("butai:butai.foxfire:slot1.json")?.includes('"Kit"'));

  await page.reload();
  await sees("titleWithSave");
  await keyboard.press("Enter");
  await sees("slots");
  await keyboard.press("Enter");
  await sees("village");
  await mouse.click(...at(places.gate));
  const start = await sees("level");
  await keyboard.down("ArrowRight");
  await scrolledFrom(start);
  await keyboard.up("ArrowRight");
  await keyboard.press("Escape");
  await sees("paused");
});

test("the demo is played by touch at a phone's size, without JSPI", async (t) => {
  const { page, at, sees, scrolledFrom } = await openDemo(t, phone, removeJspi);
  const tap = (place: keyof typeof places) => page.touchscreen.tap(...at(places[place]));
  await sees("title");
  await tap("start");
  await sees("naming");
  await tap("acceptName");
  await sees("cutScene");
  await tap("skip");
  await sees("choice");
  await tap("firstChoice");
  await sees("paused", () => tap("pause"));
  await tap("resume");
  await sees("village");
  await tap("gate");
  const start = await sees("level");
  const browser = await page.context().newCDPSession(page);
  const [x, y] = at(places.right);
  await browser.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
  await scrolledFrom(start);
  await browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await tap("pause");
  await sees("paused");
  await tap("resume");
  await sees("level");
});

test("the demo's title shows after at most 3 MB, gzipped", async (t) => {
  const sent: string[] = [];
  let total = 0;
  // What would go beyond that is never answered.
  const ration = (_: Page, host: Host) => {
    host.intercept = (name) => {
      total += gzipSync(readFileSync(path.join(siteFolder, name))).length;
      sent.push(`${name} ${total}`);
      return total > 3_000_000;
    };
  };
  t.after(() => t.diagnostic(`bytes after each request: ${sent.join(", ")}`));
  const { sees } = await openDemo(t, { viewport: { width: 640, height: 360 } }, ration);
  await sees("title");
});

test("the story is played from the title to the end, with a save and a reload in between", async (t) => {
  const probe = await prepareProbe(t, { device: { viewport: { width: 96, height: 54 } } });
  for (const half of ["saved", "ended"]) {
    await probe.page.goto(`${probe.host.url}probes/story/`);
    assert.equal((await probe.hears(/^story: /, 400_000)).at(-1), `story: ${half}`);
  }
});
