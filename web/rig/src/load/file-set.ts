// Files that the caller supplies.

import { messageOf, RigError } from "../error.ts";
import { c, lend } from "../runtime/calls.ts";
import { init } from "../runtime/init.ts";
import type { Bytes, Source } from "./source.ts";
import { readUrl } from "./urls.ts";

/** A string is the text itself. A URL is fetched if the file is needed. */
export type FileContent = Blob | ArrayBuffer | ArrayBufferView | string | URL;

/** Files by their paths. A `File` goes by its path within a picked folder, or else by its name. */
export type Files = Iterable<File | readonly [path: string, content: FileContent]> | Record<string, FileContent>;

/** @internal macOS spells a file's name with separate accents and voicing marks, and an atlas does not. */
export function tidyPath(path: string): string {
  const names = path.normalize().split(/[/\\]/);
  return names.filter((name) => name !== "" && name !== ".").join("/");
}

/** @internal */
export class FileSet implements Source {
  readonly listing = this;
  readonly contents = new Map<string, FileContent>();
  readonly #signal: AbortSignal | undefined;

  constructor(files: Files, signal?: AbortSignal) {
    this.#signal = signal;
    for (const file of Symbol.iterator in files ? files : Object.entries(files)) {
      const [path, content] = file instanceof Blob ? [file.webkitRelativePath || file.name, file] : file;
      this.contents.set(tidyPath(path), content);
    }
  }

  has(path: string): boolean {
    return this.contents.has(tidyPath(path));
  }

  names(folder: string, ofFolders: boolean): string[] {
    const prefix = tidyPath(folder).replace(/.$/su, "$&/");
    const inside = [...this.contents.keys()].filter((path) => path.startsWith(prefix));
    const below = inside.map((path) => path.slice(prefix.length)).filter((path) => path.includes("/") === ofFolders);
    return [...new Set(below.map((path) => path.replace(/\/.*/s, "")))];
  }

  async read(path: string): Promise<Bytes | undefined> {
    const content = this.contents.get(tidyPath(path));
    if (content === undefined) return undefined;
    if (content instanceof URL) return readUrl(content, this.#signal);
    if (typeof content === "string") return new TextEncoder().encode(content);
    if (ArrayBuffer.isView(content))
      return new Uint8Array(content.buffer as ArrayBuffer, content.byteOffset, content.byteLength);
    if (!(content instanceof Blob)) return new Uint8Array(content);
    try {
      return new Uint8Array(await content.arrayBuffer());
    } catch (cause) {
      throw new RigError("readFailed", `${path}: cannot be read: ${messageOf(cause)}`, { cause });
    }
  }

  /** In the order of their paths. */
  async *skeletons(): AsyncGenerator<string, undefined> {
    await init();
    for (const path of [...this.contents.keys()].sort()) {
      // These are most of a game's bytes, and need not be read to be ruled out.
      if (/\.(atlas|png|jpe?g|webp|avif|gif|psd|wav|ogg|mp3|mp4|webm|zip)$/i.test(path)) continue;
      const content = (await this.read(path)) ?? [];
      if (lend(content, (address) => c.butai_is_skeleton(address, content.length)) === 1) yield path;
    }
  }
}

/** The sorted paths of those files that are meant to be Spine skeletons, going by their content. */
export async function findSkeletons(files: Files): Promise<string[]> {
  const paths = [];
  for await (const path of new FileSet(files).skeletons()) paths.push(path);
  return paths;
}
