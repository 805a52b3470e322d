// An element's canvas. The shared renderer draws each picture, which is then copied here.

import type { Puppet } from "../puppet.ts";
import type { Color, Rect } from "../values.ts";
import { fitCamera } from "../webgl/camera.ts";
import { sharedRenderer } from "./frame-loop.ts";

/** Every device that has WebGL 2 and a screen that large can draw this. */
const longestSide = 4096;

/** Any colour of CSS; clear if it is none. */
export function parseColor(text: string): Color {
  const context = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (context) {
    context.fillStyle = "transparent";
    context.fillStyle = text;
    context.fillRect(0, 0, 1, 1);
  }
  const [r = 0, g = 0, b = 0, a = 0] = context?.getImageData(0, 0, 1, 1).data ?? [];
  return { r: r / 255, g: g / 255, b: b / 255, a: a / 255 };
}

export class Picture {
  readonly canvas = document.createElement("canvas");
  background: Color | undefined;
  /** The part of the puppet's space that shows. */
  view: Rect = { x: 0, y: 0, width: 0, height: 0 };
  /** In CSS pixels. */
  size = { width: 0, height: 0 };

  /** False if WebGL's context is lost. The last picture then stays. */
  draw(puppet: Puppet): boolean {
    const renderer = sharedRenderer();
    if (renderer.lost) return false;
    const density = Math.min(devicePixelRatio, longestSide / Math.max(this.size.width, this.size.height));
    const [width, height] = [Math.round(this.size.width * density), Math.round(this.size.height * density)];
    if (width === 0 || height === 0) return true;

    const drawn = renderer.gl.canvas;
    // Resizing is slow, so the shared canvas only grows.
    if (drawn.width < width) drawn.width = width;
    if (drawn.height < height) drawn.height = height;
    const camera = fitCamera(this.view, width, height);
    renderer.render(puppet, { camera, background: this.background, width, height });

    const { canvas } = this;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d");
    context?.clearRect(0, 0, width, height);
    context?.drawImage(drawn, 0, drawn.height - height, width, height, 0, 0, width, height);
    return true;
  }

  /** Also frees the canvas's memory. */
  clear(): void {
    this.canvas.width = this.canvas.height = 1;
  }
}
