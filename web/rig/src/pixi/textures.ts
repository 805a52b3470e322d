import { ImageSource, Texture } from "pixi.js";

import { RigError } from "../error.ts";
import { onPageClosed, type Page } from "../page.ts";

const textures = new WeakMap<Page, Texture>();
const addressModes = { clamp: "clamp-to-edge", repeat: "repeat" } as const;

/** One for each page, whatever draws it, until the page is closed. */
export function textureOf(page: Page): Texture {
  const known = textures.get(page);
  if (known) return known;
  if (!page.image) throw new RigError("invalidArgument", `${page.path}: the rig was loaded without its images`);
  const source = new ImageSource({
    resource: page.image,
    label: page.path,
    // WebGPU would undo, or repeat, the multiplying of an image that it took for the other kind.
    alphaMode: page.premultiplied ? "premultiplied-alpha" : "premultiply-alpha-on-upload",
    minFilter: page.minFilter,
    magFilter: page.magFilter,
    mipmapFilter: page.mipmapFilter ?? "nearest",
    autoGenerateMipmaps: page.mipmapFilter !== undefined,
    addressModeU: addressModes[page.wrapU],
    addressModeV: addressModes[page.wrapV],
  });
  const texture = new Texture({ source });
  textures.set(page, texture);
  onPageClosed(page, () => texture.destroy(true));
  return texture;
}
