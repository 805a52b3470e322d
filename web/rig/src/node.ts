// The package as Node gets it, with paths and file: URLs leading to the disk.

import { readdirSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";

import { messageOf, RigError } from "./error.ts";
import { useDisk } from "./load/urls.ts";

export * from "./index.ts";

/** The runtime is in the middle of a call, so nothing may be thrown at it. */
function orNothing<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

const statusOf = (path: string) => orNothing(() => statSync(path, { throwIfNoEntry: false }));

useDisk({
  pathOf(location) {
    const text = String(location);
    if (/^(https?|data|blob):/i.test(text)) return undefined;
    return (/^file:/i.test(text) ? fileURLToPath(text) : text).replaceAll("\\", "/");
  },
  async read(path) {
    try {
      return await readFile(path);
    } catch (cause) {
      if (["ENOENT", "ENOTDIR"].includes((cause as NodeJS.ErrnoException).code ?? "")) return undefined;
      throw new RigError("readFailed", `${path}: cannot be read: ${messageOf(cause)}`, { cause });
    }
  },
  listing: {
    has: (path) => statusOf(path)?.isFile() ?? false,
    names(folder, ofFolders) {
      const here = folder || ".";
      const names = orNothing(() => readdirSync(here)) ?? [];
      return names.filter((name) => statusOf(`${here}/${name}`)?.isDirectory() === ofFolders);
    },
  },
});
