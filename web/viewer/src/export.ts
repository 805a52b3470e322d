// Pictures and videos of a rig as it is set up. They are drawn apart from the stage, frame by frame.

import { type Color, fitCamera, type Puppet, type Rect, Renderer } from "butai-rig";

import type { Setup } from "./setup.ts";
import { text } from "./text.ts";

export interface Framing {
  bounds: Rect;
  scale: number;
  background: Color;
}

export interface VideoOptions {
  format: "MP4" | "WebM";
  frameRate: number;
  loops: number;
  signal: AbortSignal;
  onProgress: (share: number) => void;
}

/** Every device can draw this, and every encoder take it. */
const longestSide = 2048;

/** Even, as video needs it. */
export function exportSize({ bounds, scale }: Pick<Framing, "bounds" | "scale">): [width: number, height: number] {
  const allowed = Math.min(scale, longestSide / Math.max(bounds.width, bounds.height));
  const side = (length: number) => 2 * Math.max(Math.round((length * allowed) / 2), 1);
  return [side(bounds.width), side(bounds.height)];
}

function context2d(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error(`no memory for a picture of ${width} × ${height}`);
  return context;
}

/** All exports draw on it, since a page may have only a few WebGL contexts. */
const sharedCanvas = document.createElement("canvas");

class FrameRenderer {
  readonly #framing: Framing;
  readonly #renderer: Renderer;
  readonly #drawn: CanvasRenderingContext2D;
  readonly #reduced: CanvasRenderingContext2D;

  constructor(setup: Setup, framing: Framing) {
    const [width, height] = exportSize(framing);
    // Pages seldom have mipmaps, so fine lines break up in a small picture. Pixel art is meant to stay hard.
    const isHard = setup.rig.pages.some((page) => page.minFilter === "nearest");
    const room = Math.floor(longestSide / Math.max(width, height));
    const factor = isHard ? 1 : Math.max(Math.min(Math.round(1 / framing.scale), room), 1);
    this.#framing = framing;
    this.#renderer = new Renderer(sharedCanvas);
    this.#drawn = context2d(width * factor, height * factor);
    this.#reduced = context2d(width, height);
    Object.assign(this.#reduced, { imageSmoothingQuality: "high", globalCompositeOperation: "copy" });
  }

  get canvas(): HTMLCanvasElement {
    return this.#reduced.canvas;
  }

  draw(puppet: Puppet): void {
    const { bounds, background } = this.#framing;
    const { width, height } = this.#drawn.canvas;
    if (sharedCanvas.width !== width || sharedCanvas.height !== height) Object.assign(sharedCanvas, { width, height });
    this.#renderer.render(puppet, { camera: fitCamera(bounds, width, height), background });
    this.#drawn.putImageData(this.#renderer.readPixels(), 0, 0);
    this.#reduced.drawImage(this.#drawn.canvas, 0, 0, this.canvas.width, this.canvas.height);
  }

  [Symbol.dispose](): void {
    this.#renderer.dispose();
  }
}

export async function exportPng(setup: Setup, puppet: Puppet, framing: Framing): Promise<Blob> {
  using frames = new FrameRenderer(setup, framing);
  frames.draw(puppet);
  const png = await new Promise<Blob | null>((resolve) => frames.canvas.toBlob(resolve));
  if (!png) throw new Error("the browser could not encode the picture");
  return png;
}

/** It lacks the frame at the animation's very end, so that it loops without a stutter. */
export async function exportVideo(setup: Setup, framing: Framing, options: VideoOptions): Promise<Blob> {
  if (!isSecureContext) throw new Error(text("insecure"));
  const { format, frameRate, loops, signal } = options;
  using puppet = setup.makePuppet();
  using frames = new FrameRenderer(setup, framing);
  const { openVideo } = await import("./video.ts");
  const video = await openVideo(frames.canvas, format, frameRate, framing.background.a < 1);
  if (!video) throw new Error(text("noEncoder", format));

  const count = Math.max(Math.round(setup.duration * frameRate * loops), 1);
  const advance = (time: number) => setup.step([puppet], () => puppet.update(time));
  // A hair past each frame's time, so that rounding never misses a stepped key.
  advance(1e-6);
  if (setup.tracks.every(({ loop }) => loop) && setup.rig.constraints.some(({ kind }) => kind === "physics")) {
    // Physics starts from rest, which the end of a loop would not join.
    const steps = Math.ceil(setup.duration * 60);
    for (let step = 0; step < steps; ++step) advance(setup.duration / steps);
    setup.seek(puppet, 1e-6);
    advance(0);
  }
  try {
    for (let frame = 0; frame < count; ++frame) {
      signal.throwIfAborted();
      frames.draw(puppet);
      await video.addFrame(frame);
      advance(1 / frameRate);
      options.onProgress((frame + 1) / count);
    }
  } catch (error) {
    await video.cancel();
    throw error;
  }
  const file = await video.finish();
  signal.throwIfAborted();
  return file;
}
