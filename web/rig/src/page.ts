import type { Item } from "./rig-info.ts";

export type Filter = "nearest" | "linear";
export type Wrap = "clamp" | "repeat";

/** Anything decoded that a texture can be made from. */
export type PageImage = ImageBitmap | HTMLImageElement | HTMLCanvasElement | OffscreenCanvas;

/** One texture of a rig. It never changes, so a renderer may keep a texture for it until `onPageClosed`. */
export interface Page {
  /** As the atlas spells it. */
  readonly name: string;
  readonly path: string;
  readonly width: number;
  readonly height: number;
  readonly minFilter: Filter;
  readonly magFilter: Filter;
  readonly mipmapFilter: Filter | undefined;
  readonly wrapU: Wrap;
  readonly wrapV: Wrap;
  /** Whether the file's colour is already multiplied by alpha: as the atlas says, or else as its pixels suggest. */
  readonly premultiplied: boolean;
  /** An atlas's is an `ImageBitmap` that is premultiplied either way. Undefined if images were not loaded. */
  readonly image: PageImage | undefined;
}

const closeListeners = new WeakMap<Page, Set<() => void>>();

/** Calls `listener` once the page is no longer drawn, for freeing its texture. It returns a function that cancels that. */
export function onPageClosed(page: Page, listener: () => void): () => void {
  const listeners = closeListeners.get(page) ?? new Set();
  closeListeners.set(page, listeners.add(listener));
  return () => listeners.delete(listener);
}

/** @internal */
export function closePage(page: Page): void {
  for (const listener of closeListeners.get(page) ?? []) listener();
  closeListeners.delete(page);
}

/** @internal The numbers are those of ButaiInfo and ButaiText. */
export function readPage(name: string, item: Item): Page {
  const filter = (info: number) => (item.number(info) === 1 ? "linear" : "nearest");
  const wrap = (info: number) => (item.number(info) === 1 ? "repeat" : "clamp");
  return {
    name,
    path: item.text(206),
    width: item.number(117),
    height: item.number(118),
    premultiplied: item.number(119) !== 0,
    minFilter: filter(120),
    magFilter: filter(121),
    mipmapFilter: item.number(122) < 0 ? undefined : filter(122),
    wrapU: wrap(123),
    wrapV: wrap(124),
    image: undefined,
  };
}

/** @internal */
export function pageOfImage(image: PageImage): Page {
  const { width, height } = image;
  const sampling = { minFilter: "linear", magFilter: "linear", wrapU: "clamp", wrapV: "clamp" } as const;
  return { name: "", path: "", width, height, ...sampling, mipmapFilter: undefined, premultiplied: false, image };
}
