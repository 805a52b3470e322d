/// <reference lib="esnext.disposable" preserve="true" />

import { RigError } from "../error.ts";
import type { Puppet } from "../puppet.ts";
import type { Color } from "../values.ts";
import { Batcher } from "./batcher.ts";
import type { Camera } from "./camera.ts";
import { contextOptions } from "./shared-context.ts";

export interface RenderOptions {
  /** By default the origin is at the middle, and a unit is a pixel. */
  camera?: Camera | undefined;
  /** Clear by default. Null keeps what has been drawn. */
  background?: Color | null | undefined;
  /** The size of the picture, from the bottom left corner; by default the canvas's. */
  width?: number | undefined;
  height?: number | undefined;
}

/** Draws puppets with WebGL 2. It sets all the state that it needs each time, so the context can be shared. */
export class Renderer implements Disposable {
  readonly gl: WebGL2RenderingContext;
  #batcher: Batcher | undefined;
  #width = 1;
  #height = 1;
  readonly #onLost = (event: Event) => {
    // Otherwise the browser would never give the context back.
    event.preventDefault();
    this.#release();
  };

  constructor(target: HTMLCanvasElement | OffscreenCanvas | WebGL2RenderingContext) {
    const gl = "getContext" in target ? (target as OffscreenCanvas).getContext("webgl2", contextOptions) : target;
    if (!gl) throw new RigError("unsupported", "WebGL 2 is not available");
    this.gl = gl;
    gl.canvas.addEventListener("webglcontextlost", this.#onLost);
  }

  /** While the context is lost, nothing is drawn. Once it is back, the next `render` sends everything again. */
  get lost(): boolean {
    return this.gl.isContextLost();
  }

  /** Of the last `render`. */
  get drawCalls(): number {
    return this.#batcher?.drawCalls ?? 0;
  }

  get triangles(): number {
    return this.#batcher?.triangles ?? 0;
  }

  /** Draws puppets as they were last posed, the first at the back. Disposed ones are passed over. */
  render(puppets: Puppet | Iterable<Puppet>, options: RenderOptions = {}): void {
    const { gl } = this;
    if (this.lost) return;
    const { camera = { x: 0, y: 0, zoom: 1 }, background = { r: 0, g: 0, b: 0, a: 0 } } = options;
    const { width = gl.drawingBufferWidth, height = gl.drawingBufferHeight } = options;
    [this.#width, this.#height] = [width, height];
    gl.viewport(0, 0, width, height);
    for (const test of [gl.CULL_FACE, gl.DEPTH_TEST, gl.STENCIL_TEST, gl.SCISSOR_TEST]) gl.disable(test);
    gl.colorMask(true, true, true, true);
    if (background) {
      const { r, g, b, a } = background;
      gl.clearColor(r * a, g * a, b * a, a);
      gl.clear(gl.COLOR_BUFFER_BIT);
    }
    gl.enable(gl.BLEND);
    gl.blendEquation(gl.FUNC_ADD);
    const batcher = (this.#batcher ??= new Batcher(gl));
    batcher.begin(camera.x, camera.y, (2 * camera.zoom) / width, (2 * camera.zoom) / height);
    for (const puppet of Symbol.iterator in puppets ? puppets : [puppets]) {
      if (puppet.disposed) continue;
      const list = puppet.drawList();
      for (const batch of list.batches) batcher.add(list, batch, puppet.rig.page(batch.page));
    }
    batcher.flush();
    gl.bindVertexArray(null);
  }

  /** The last picture, top row first and with straight alpha. Call it before the browser shows that picture. */
  readPixels(): ImageData {
    const { gl } = this;
    const [width, height] = [this.#width, this.#height];
    const drawn = new Uint8Array(4 * width * height);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, drawn);
    const picture = new ImageData(width, height);
    const { data } = picture;
    for (let row = 0; row < height; ++row)
      data.set(drawn.subarray(4 * width * row, 4 * width * (row + 1)), 4 * width * (height - 1 - row));
    for (let at = 0; at < data.length; at += 4) {
      const alpha = data[at + 3] ?? 0;
      if (alpha % 255 !== 0) for (let i = at; i < at + 3; ++i) data[i] = ((data[i] ?? 0) * 255) / alpha;
    }
    return picture;
  }

  /** Frees its textures and buffers. */
  dispose(): void {
    this.gl.canvas.removeEventListener("webglcontextlost", this.#onLost);
    this.#release();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #release(): void {
    this.#batcher?.dispose();
    this.#batcher = undefined;
  }
}
