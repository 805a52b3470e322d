// Answers the runtime's questions about files; host.cpp asks them. The runtime cannot wait for a file, so it is told
// that one is missing until it has come, and is then run again.

import { bytes, textAt } from "../runtime/calls.ts";
import type { Bytes, Source } from "./source.ts";

/** Reads each file once. */
export class FileCache {
  readonly source: Source;
  /** What the runtime has asked for and not got, in the order of its asking. */
  readonly #wanted = new Set<string>();
  readonly #contents = new Map<string, Bytes | undefined>();

  constructor(source: Source) {
    this.source = source;
  }

  async read(path: string): Promise<Bytes | undefined> {
    if (!this.#contents.has(path)) this.#contents.set(path, await this.source.read(path));
    return this.#contents.get(path);
  }

  peek(path: string): Bytes | undefined {
    if (!this.#contents.has(path) && this.source.listing?.has(path) !== false) this.#wanted.add(path);
    return this.#contents.get(path);
  }

  /** Runs `attempt` until it has had every file that it asks for. `settle` takes that result, and `discard` the rest. */
  async run<T>(attempt: () => number, settle: (result: number) => T, discard: (result: number) => void): Promise<T> {
    for (;;) {
      this.#wanted.clear();
      const result = withFiles(this, attempt);
      if (this.#wanted.size === 0) return settle(result);
      discard(result);
      // What it asked for after the first file that exists, it may no longer need.
      for (const path of this.#wanted) if (await this.read(path)) break;
    }
  }
}

let current: FileCache | undefined;
let answer: Bytes | undefined;

function withFiles(files: FileCache, attempt: () => number): number {
  current = files;
  try {
    return attempt();
  } finally {
    current = answer = undefined;
  }
}

export const fileImports = {
  canList: () => current?.source.listing !== undefined,
  exists: (path: number) => current?.source.listing?.has(textAt(path)) ?? current?.peek(textAt(path)) !== undefined,
  read(path: number) {
    answer = current?.peek(textAt(path));
    return answer ? Math.min(answer.length, 2 ** 31 - 1) : -1;
  },
  list(folder: number, ofFolders: number) {
    const names = current?.source.listing?.names(textAt(folder), ofFolders !== 0) ?? [];
    answer = new TextEncoder().encode(names.sort().join("/"));
    return answer.length;
  },
  copyAnswer: (to: number) => bytes.set(answer ?? [], to),
};
