// Plays the demo as a person does, and judges by the picture alone.

import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";

import type { BrowserContextOptions } from "playwright-core";

import { desktop, openTab, phone } from "./support/browser.ts";
import { siteFolder } from "./support/folders.ts";
import { decode, differingShare, type Picture, pixel } from "./support/pictures.ts";
import { reaches, removeJspi } from "./support/probe.ts";
import { serve } from "./support/server.ts";

type Point = readonly [x: number, y: number];

// In the game's logical pixels, from its layouts.
const startButton: Point = [900, 296];
const pauseButton: Point = [1228, 44];
const resumeButton: Point = [640, 316];
const rightButton: Point = [300, 610];

async function openDemo(t: TestContext, device: BrowserContextOptions, jspi: boolean) {
  const host = await serve(siteFolder);
  t.after(() => host[Symbol.asyncDispose]());
  const { page } = await openTab(t, device);
  if (!jspi) await removeJspi(page);
  await page.goto(host.url);
  await reaches(page, "running");

  const { width, height } = page.viewportSize() ?? assert.fail("no viewport");
  const scale = Math.min(width / 1280, height / 720);
  const at = ([x, y]: Point): Point => [width / 2 + (x - 640) * scale, height / 2 + (y - 360) * scale];
  const [x, y] = at([0, 0]);
  const look = async () =>
    decode(await page.screenshot({ scale: "css", clip: { x, y, width: 1280 * scale, height: 720 * scale } }));
  const until = async (what: string, isSo: (picture: Picture) => boolean) => {
    for (const deadline = Date.now() + 180_000; Date.now() < deadline;) {
      const picture = await look();
      if (isSo(picture)) return picture;
    }
    assert.fail(`the demo never showed ${what}`);
  };
  const sees = (what: string, [x, y]: Point, color: number[]) =>
    until(what, (picture) =>
      pixel(picture, Math.round(x * scale), Math.round(y * scale)).every((v, i) => Math.abs(v - (color[i] ?? 0)) < 12),
    );
  return {
    page,
    at,
    title: () => sees("a button of its title", [780, 372], [73, 59, 128]),
    level: () => sees("a heart", [48, 44], [255, 90, 110]),
    paused: () => sees("the panel of its pause menu", [640, 530], [44, 36, 84]),
    // Petals and the fox's breathing change far less than scrolling does.
    scrolledFrom: (before: Picture) => until("any scrolling", (now) => differingShare(now, before) > 0.15),
  };
}

test("the demo is played by keyboard and mouse at a desktop's size, with JSPI", async (t) => {
  const demo = await openDemo(t, desktop, true);
  const { keyboard, mouse } = demo.page;
  await demo.title();
  await keyboard.press("Enter");
  const start = await demo.level();
  await keyboard.down("ArrowRight");
  await demo.scrolledFrom(start);
  await keyboard.up("ArrowRight");
  await keyboard.press("Escape");
  await demo.paused();
  await mouse.click(...demo.at(resumeButton));
  await demo.level();
  await mouse.click(...demo.at(pauseButton));
  await demo.paused();
});

test("the demo is played by touch at a phone's size, without JSPI", async (t) => {
  const demo = await openDemo(t, phone, false);
  const { page } = demo;
  await demo.title();
  await page.touchscreen.tap(...demo.at(startButton));
  const start = await demo.level();
  const browser = await page.context().newCDPSession(page);
  const [x, y] = demo.at(rightButton);
  await browser.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
  await demo.scrolledFrom(start);
  await browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await page.touchscreen.tap(...demo.at(pauseButton));
  await demo.paused();
  await page.touchscreen.tap(...demo.at(resumeButton));
  await demo.level();
});
