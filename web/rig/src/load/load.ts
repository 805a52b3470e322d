import { AtlasImages } from "../atlas-images.ts";
import { destroy } from "../resource.ts";
import { c, check, lend } from "../runtime/calls.ts";
import { init } from "../runtime/init.ts";
import { FileCache } from "./file-imports.ts";
import type { RigFiles } from "./source.ts";

export interface LoadOptions {
  /** Multiplies every length. */
  scale?: number | undefined;
  /** Overrides what the atlas says about its pages' alpha, or what their pixels suggest. */
  premultiplied?: boolean | undefined;
  /** Load even if the atlas lacks regions. They are drawn in magenta. */
  allowMissingRegions?: boolean | undefined;
  /** Gives the same bits as a portable rig in C or C++ on any processor, for replays and lockstep games. */
  portable?: boolean | undefined;
  /** Whether to read and decode the pages' images. By default, wherever there is `createImageBitmap`. */
  images?: boolean | undefined;
  signal?: AbortSignal | undefined;
}

/** As ButaiLoadFlag. */
function flagsOf({ premultiplied, allowMissingRegions, portable }: LoadOptions): number {
  return (premultiplied === undefined ? 0 : premultiplied ? 1 : 2) | (allowMissingRegions ? 4 : 0) | (portable ? 8 : 0);
}

/** @internal */
export async function loadRig(
  { source, skeleton, atlas }: RigFiles,
  options: LoadOptions,
): Promise<[id: number, images: AtlasImages]> {
  const files = new FileCache(source);
  // The runtime asks for this one first, and nearly always takes it.
  const likelyAtlas = atlas ?? skeleton.replace(/\.(json|skel)(\.txt|\.bytes)?$/i, ".atlas");
  await Promise.all([init(), ...[...new Set([skeleton, likelyAtlas])].map((path) => files.read(path))]);
  const load = (path: number, atlasPath: number) =>
    c.butai_rig_load_from_disk(path, atlasPath, options.scale ?? 1, flagsOf(options));
  const id = await files.run(() => lend(skeleton, (path) => lend(atlas, (other) => load(path, other))), check, destroy);
  const images = new AtlasImages(id);
  try {
    if (options.images ?? "createImageBitmap" in globalThis) await images.load(files);
    options.signal?.throwIfAborted();
    return [id, images];
  } catch (error) {
    images.close();
    destroy(id);
    throw error;
  }
}
