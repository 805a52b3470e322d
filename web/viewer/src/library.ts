// The files that are open, and what a further drop does to them.

import { findSkeletons, Rig } from "butai-rig";

import { fileName, type FileSet } from "./files.ts";
import { text } from "./text.ts";

const folded = (path: string) => path.normalize().toLowerCase();
const sameName = (a: string, b: string) => folded(fileName(a)) === folded(fileName(b));
const partsOf = (rig: Rig) => [rig.path, rig.atlasPath, ...rig.pages.map((page) => page.path)];

/** A file that is damaged past recognition counts for its name, so that the runtime says what is wrong with it. */
async function skeletonsAmong(files: FileSet): Promise<string[]> {
  const named = (pattern: RegExp) =>
    [...files.keys()].filter((path) => pattern.test(path)).map((path) => path.normalize());
  const found = new Set([...(await findSkeletons(files)), ...named(/\.skel(\.bytes)?$/i)]);
  return found.size > 0 ? [...found].sort() : named(/\.json$/i);
}

function placeholderPage(): Promise<Blob> {
  const canvas = new OffscreenCanvas(1, 1);
  canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray([255, 0, 255, 255]), 1), 0, 0);
  return canvas.convertToBlob();
}

export class Library {
  skeletons: string[] = [];
  /** The skeleton that `load` reads. */
  chosen: string | undefined;
  #files: FileSet = new Map();
  /** The paths that the last load read, or missed. */
  #parts: string[] = [];
  #hasFailed = false;

  /** True if the files went to mend or update the chosen rig, and false if they took the place of all. */
  async add(added: FileSet): Promise<boolean> {
    const skeletons = await skeletonsAmong(added);
    const paths = [...added.keys()];
    const placeOf = (path: string) => this.#parts.find((part) => sameName(part, path));
    const { chosen } = this;
    const areParts = paths.length > 0 && paths.every((path) => placeOf(path) && !path.includes("/"));
    if (chosen !== undefined && (areParts || (this.#hasFailed && skeletons.length === 0))) {
      const folder = chosen.slice(0, -fileName(chosen).length);
      for (const [path, content] of added) this.#put(placeOf(path) ?? folder + fileName(path), content);
      return true;
    }
    // An atlas and its pages may come before their skeleton.
    if (chosen !== undefined) this.#files.clear();
    for (const [path, content] of added) this.#files.set(path, content);
    this.skeletons = skeletons;
    this.chosen = skeletons[0];
    this.#parts = [];
    return false;
  }

  async load(allowMissingRegions: boolean): Promise<Rig> {
    const skeleton = this.chosen;
    if (skeleton === undefined) {
      const names = [...this.#files.keys()].map(fileName);
      const listed = names.slice(0, 5).join(", ") + (names.length > 5 ? ", …" : "");
      throw new Error(names.length > 0 ? text("noSkeleton", listed) : text("noFiles"));
    }
    try {
      const files = allowMissingRegions ? await this.#withPlaceholders() : this.#files;
      const rig = await Rig.fromFiles(files, { skeleton, allowMissingRegions });
      this.#parts = partsOf(rig);
      this.#hasFailed = allowMissingRegions;
      return rig;
    } catch (error) {
      // The atlas says where the pages belong, which may be in another folder.
      const options = { skeleton, allowMissingRegions: true, images: false };
      using bare = await Rig.fromFiles(this.#files, options).catch(() => undefined);
      this.#parts = bare ? partsOf(bare) : [skeleton];
      this.#hasFailed = true;
      throw error;
    }
  }

  async #withPlaceholders(): Promise<FileSet> {
    const present = new Set([...this.#files.keys()].map(folded));
    const missing = this.#parts.filter((path) => path !== "" && !present.has(folded(path)));
    const page = await placeholderPage();
    return new Map([...this.#files, ...missing.map((path) => [path, page] as const)]);
  }

  #put(path: string, content: Blob): void {
    for (const old of this.#files.keys()) if (folded(old) === folded(path)) this.#files.delete(old);
    this.#files.set(path, content);
  }
}
