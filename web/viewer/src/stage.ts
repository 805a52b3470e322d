// The picture: runs each frame, draws when something has changed, and measures what that costs.

import { type Color, Renderer } from "butai-rig";

import { byId } from "./dom.ts";
import { OverlayPen, type Overlays } from "./overlays.ts";
import type { Player } from "./player.ts";
import { Viewport } from "./viewport.ts";

export const backgrounds = { grey: "#2f3544", black: "#000000", white: "#ffffff", checks: undefined };

/** Means over the last half second, in milliseconds. Browsers' clocks are too coarse for one frame. */
export interface Cost {
  update: number;
  submitting: number;
  interval: number;
}

const noFrames = () => ({ update: 0, submitting: 0, interval: 0, frames: 0 });

export function colorOf(hex: string | undefined): Color {
  if (hex === undefined) return { r: 0, g: 0, b: 0, a: 0 };
  const channel = (at: number) => parseInt(hex.slice(at, at + 2), 16) / 255;
  return { r: channel(1), g: channel(3), b: channel(5), a: 1 };
}

/** Sends "frame" after drawing. */
export class Stage extends EventTarget {
  player: Player | undefined;
  /** As #rrggbb. None is a checkerboard. */
  background: string | undefined = backgrounds.grey;
  cost: Cost | undefined;
  readonly overlays: Overlays = { bones: false, meshes: false, bounds: false, clipping: false };
  readonly #picture = byId("picture", HTMLCanvasElement);
  readonly #overlay = byId("overlay", HTMLCanvasElement);
  readonly renderer = new Renderer(this.#picture);
  readonly viewport = new Viewport(this.#overlay, () => this.redraw());
  #isStale = true;
  #lastTime = 0;
  #sums = noFrames();

  constructor() {
    super();
    this.#picture.addEventListener("webglcontextrestored", () => this.redraw());
    const frame = (time: number) => {
      requestAnimationFrame(frame);
      if (this.player) this.#runFrame(this.player, time - this.#lastTime);
      this.#lastTime = time;
    };
    requestAnimationFrame(frame);
  }

  redraw(): void {
    this.#isStale = true;
  }

  /** For when something else is to be measured. */
  forgetCost(): void {
    this.cost = undefined;
    this.#sums = noFrames();
  }

  #runFrame(player: Player, interval: number): void {
    const start = performance.now();
    // After a hidden tab or a long load, the animation goes on from where it was.
    const hasMoved = player.update(Math.min(interval / 1000, 0.1));
    if (!hasMoved && !this.#isStale) return;
    this.#isStale = false;
    const updated = performance.now();
    this.#drawPicture(player);
    if (!player.paused) this.#measure({ update: updated - start, submitting: performance.now() - updated, interval });
    this.#drawOverlays(player);
    this.dispatchEvent(new Event("frame"));
  }

  #measure(frame: Cost): void {
    const sums = this.#sums;
    sums.update += frame.update;
    sums.submitting += frame.submitting;
    sums.interval += frame.interval;
    const frames = ++sums.frames;
    if (sums.interval < 500) return;
    this.cost = {
      update: sums.update / frames,
      submitting: sums.submitting / frames,
      interval: sums.interval / frames,
    };
    this.#sums = noFrames();
  }

  /** Gives the canvas's pixels to a CSS pixel. */
  #resize(canvas: HTMLCanvasElement): number {
    const width = Math.ceil(this.viewport.width * devicePixelRatio);
    const height = Math.ceil(this.viewport.height * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    return width / this.viewport.width;
  }

  #drawPicture(player: Player): void {
    const { camera } = this.viewport;
    const zoom = camera.zoom * this.#resize(this.#picture);
    this.#picture.classList.toggle("checks", this.background === undefined);
    this.renderer.render(player.puppets, { camera: { ...camera, zoom }, background: colorOf(this.background) });
  }

  #drawOverlays(player: Player): void {
    const { camera, width, height, pointer } = this.viewport;
    const density = this.#resize(this.#overlay);
    const context = this.#overlay.getContext("2d");
    if (!context) return;
    context.setTransform(density, 0, 0, density, 0, 0);
    context.clearRect(0, 0, width + 1, height + 1);
    new OverlayPen(context, player.lead, camera, { x: width / 2, y: height / 2 }).draw(this.overlays, pointer);
  }
}
