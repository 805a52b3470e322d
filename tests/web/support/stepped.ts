// A game that takes real events, and whose frames the test gives. Its time is then the same on a machine of any speed.

import assert from "node:assert/strict";

import type { CDPSession, Page } from "playwright-core";

import { phone } from "./browser.ts";
import { decode, differingShare, type Picture } from "./pictures.ts";
import { removeJspi } from "./probe.ts";

// These are in the game's logical pixels.
export type Point = readonly [x: number, y: number];
export type Area = readonly [x: number, y: number, width: number, height: number];

interface Stepper {
  butaiStep(milliseconds: number, draws: boolean): Promise<void>;
}

/** Runs in the page, in place of the display. */
function installStepper() {
  let now = 0;
  let isDrawing = true;
  let asked = Promise.withResolvers<FrameRequestCallback>();
  const requestAnimationFrame = (callback: FrameRequestCallback) => asked.resolve(callback);
  const butaiStep: Stepper["butaiStep"] = async (milliseconds, draws) => {
    const callback = await asked.promise;
    asked = Promise.withResolvers();
    isDrawing = draws;
    callback((now += milliseconds));
  };
  Object.assign(globalThis, { requestAnimationFrame, butaiStep, butaiEnvironment: {} });

  // Software takes far longer to draw a frame than the game to play it, so only those that are looked at are drawn.
  const gl = WebGL2RenderingContext.prototype;
  for (const name of ["clear", "drawArrays", "drawElements", "drawElementsInstanced", "blitFramebuffer"]) {
    const apply = (draw: () => void, self: unknown, values: []) => isDrawing && draw.apply(self, values);
    Reflect.set(gl, name, new Proxy(Reflect.get(gl, name) as () => void, { apply }));
  }
  // The examples share their assets, and each would fetch the others' too.
  Object.defineProperty(navigator, "connection", { value: { saveData: true } });
}

export class SteppedGame {
  readonly page: Page;
  readonly #browser: CDPSession;
  readonly #size: Point;

  private constructor(page: Page, browser: CDPSession, size: Point) {
    this.page = page;
    this.#browser = browser;
    this.#size = size;
  }

  /** `size` is that of its AppOptions. With no JSPI, a frame has ended when its call returns. */
  static async start(page: Page, url: string, size: Point = [1280, 720]): Promise<SteppedGame> {
    await removeJspi(page);
    await page.addInitScript(installStepper);
    const game = new SteppedGame(page, await page.context().newCDPSession(page), size);
    await page.goto(url);
    await game.wait(0);
    return game;
  }

  async restart(): Promise<void> {
    await this.page.reload();
    await this.wait(0);
  }

  /** The game goes on, with a phone's screen and a finger. */
  async moveToPhone(): Promise<void> {
    const { viewport, deviceScaleFactor = 1 } = phone;
    assert.ok(viewport);
    await this.page.setViewportSize(viewport);
    await this.#browser.send("Emulation.setDeviceMetricsOverride", { ...viewport, deviceScaleFactor, mobile: true });
    await this.#browser.send("Emulation.setTouchEmulationEnabled", { enabled: true });
    const width = () => this.page.evaluate(() => document.querySelector("canvas")?.width);
    for (const deadline = Date.now() + 120_000; (await width()) !== viewport.width * deviceScaleFactor;) {
      assert.ok(Date.now() < deadline, "the canvas never took the phone's size");
      await this.wait(0);
    }
  }

  /** Plays so many of the game's seconds, in one frame at least. */
  wait(seconds: number): Promise<void> {
    return this.page.evaluate(async (seconds) => {
      const frames = Math.max(Math.round(seconds * 20), 1);
      const page = globalThis as unknown as Stepper;
      for (let i = 0; i < frames; ++i) await page.butaiStep((1000 * seconds) / frames, false);
    }, seconds);
  }

  /** Draws a frame in which no time passes. */
  async look([x, y, width, height]: Area): Promise<Picture> {
    const corners = [this.#onPage([x, y]), this.#onPage([x + width, y + height])] as const;
    const address = await this.page.evaluate(async ([[left, top], [right, bottom]]) => {
      await (globalThis as unknown as Stepper).butaiStep(0, true);
      const pixels = (length: number) => Math.round(length * devicePixelRatio);
      const part = document.createElement("canvas");
      [part.width, part.height] = [pixels(right - left), pixels(bottom - top)];
      const canvas = document.querySelector("canvas") as CanvasImageSource;
      part.getContext("2d", { willReadFrequently: true })?.drawImage(canvas, -pixels(left), -pixels(top));
      return part.toDataURL();
    }, corners);
    return decode(Buffer.from(address.replace(/^.*,/, ""), "base64"));
  }

  /** Asserts that an area stays as it is for so many seconds, and then changes within as many of the input. */
  async changes(what: string, area: Area, input: () => Promise<void>, seconds = 0.1): Promise<void> {
    const first = await this.look(area);
    await this.wait(seconds);
    const idle = await this.look(area);
    assert.equal(differingShare(first, idle), 0, `${what}: the area changes by itself`);
    await input();
    await this.wait(seconds);
    const share = differingShare(idle, await this.look(area));
    assert.ok(share > 0.02, `${what}: only ${share} of the area changed`);
  }

  async press(key: string, heldSeconds = 0): Promise<void> {
    await this.page.keyboard.down(key);
    await this.wait(heldSeconds);
    await this.page.keyboard.up(key);
    await this.wait(0);
  }

  /** With the mouse. Given two points, it drags. */
  readonly click = (from: Point, to = from): Promise<void> => {
    const { mouse } = this.page;
    const move = (point: Point) => mouse.move(...this.#onPage(point));
    return this.#inTurn([() => move(from), () => mouse.down(), () => move(to), () => mouse.up()]);
  };

  /** The same with a finger. */
  readonly tap = (from: Point, to?: Point): Promise<void> => {
    const send = (type: "touchStart" | "touchMove" | "touchEnd", points: Point[]) => () => {
      const touchPoints = points.map((point) => this.#onPage(point)).map(([x, y]) => ({ x, y }));
      return this.#browser.send("Input.dispatchTouchEvent", { type, touchPoints });
    };
    return this.#inTurn([send("touchStart", [from]), ...(to ? [send("touchMove", [to])] : []), send("touchEnd", [])]);
  };

  async #inTurn(events: (() => Promise<unknown>)[]): Promise<void> {
    for (const send of events) {
      await send();
      await this.wait(0);
    }
  }

  #onPage([x, y]: Point): Point {
    const { width, height } = this.page.viewportSize() ?? assert.fail("no viewport");
    const [across, down] = this.#size;
    const scale = Math.min(width / across, height / down);
    return [width / 2 + (x - across / 2) * scale, height / 2 + (y - down / 2) * scale];
  }
}
