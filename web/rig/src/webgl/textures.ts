import { RigError } from "../error.ts";
import { onPageClosed, type Page } from "../page.ts";

/** A texture for each page, from its first use until it is closed. */
export class Textures {
  readonly #gl: WebGL2RenderingContext;
  readonly #textures = new Map<Page, { texture: WebGLTexture; stopWatching: () => void }>();

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
  }

  bind(page: Page, unit: number): void {
    const gl = this.#gl;
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindSampler(unit, null);
    gl.bindTexture(gl.TEXTURE_2D, this.#textures.get(page)?.texture ?? this.#upload(page));
  }

  dispose(): void {
    for (const page of this.#textures.keys()) this.#remove(page);
  }

  #upload(page: Page): WebGLTexture {
    const gl = this.#gl;
    const { image } = page;
    if (!image) throw new RigError("invalidArgument", `${page.path}: the rig was loaded without its images`);
    const limit = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number | null;
    if (limit !== null && Math.max(image.width, image.height) > limit)
      throw new RigError("limitExceeded", `${page.path}: is larger than this device's limit of ${limit} pixels a side`);
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    // An ImageBitmap is sent as it is, whatever these say.
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, image);
    if (page.mipmapFilter) gl.generateMipmap(gl.TEXTURE_2D);
    const filters = {
      nearest: { none: gl.NEAREST, nearest: gl.NEAREST_MIPMAP_NEAREST, linear: gl.NEAREST_MIPMAP_LINEAR },
      linear: { none: gl.LINEAR, nearest: gl.LINEAR_MIPMAP_NEAREST, linear: gl.LINEAR_MIPMAP_LINEAR },
    };
    const wraps = { clamp: gl.CLAMP_TO_EDGE, repeat: gl.REPEAT };
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filters[page.minFilter][page.mipmapFilter ?? "none"]);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filters[page.magFilter].none);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, wraps[page.wrapU]);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, wraps[page.wrapV]);
    this.#textures.set(page, { texture, stopWatching: onPageClosed(page, () => this.#remove(page)) });
    return texture;
  }

  #remove(page: Page): void {
    const held = this.#textures.get(page);
    held?.stopWatching();
    this.#gl.deleteTexture(held?.texture ?? null);
    this.#textures.delete(page);
  }
}
