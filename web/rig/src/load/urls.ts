// Files on a server, and in Node on the disk.

import { messageOf, RigError } from "../error.ts";
import { type Bytes, noSuchFile, type RigFiles, type Source } from "./source.ts";

/** The disk, and the path on it that a location stands for, if any. */
export interface Disk extends Source {
  pathOf(location: string | URL): string | undefined;
}

let disk: Disk | undefined;

/** Node's entry point calls this, so that no bundler for browsers meets Node's modules. */
export function useDisk(files: Disk): void {
  disk = files;
}

function toUrl(location: string | URL): URL {
  const scope = globalThis as { document?: Document; location?: Location };
  try {
    return new URL(location, scope.document?.baseURI ?? scope.location?.href);
  } catch (cause) {
    throw new RigError("invalidArgument", `${String(location)}: not a valid URL`, { cause });
  }
}

const isInline = (url: URL) => url.protocol === "data:" || url.protocol === "blob:";

/** What the runtime and its messages call a URL. */
function pathOf(url: URL): string {
  if (isInline(url)) return `${url.protocol}URL`;
  try {
    return decodeURIComponent(url.pathname);
  } catch {
    return url.pathname;
  }
}

async function download(url: URL, signal?: AbortSignal): Promise<Bytes | undefined> {
  try {
    const response = await fetch(url, { signal: signal ?? null });
    // Object stores answer 403 for what they lack, and the servers of single-page sites send that page.
    if ([403, 404, 410].includes(response.status)) return undefined;
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const content = new Uint8Array(await response.arrayBuffer());
    return /^\s*<(!doctype )?html/i.test(new TextDecoder().decode(content.subarray(0, 64))) ? undefined : content;
  } catch (cause) {
    signal?.throwIfAborted();
    throw new RigError("readFailed", `${pathOf(url)}: cannot be fetched: ${messageOf(cause)}`, { cause });
  }
}

export async function readUrl(location: string | URL, signal?: AbortSignal): Promise<Bytes> {
  const path = disk?.pathOf(location);
  if (path !== undefined) return (await disk?.read(path)) ?? noSuchFile(path);
  const url = toUrl(location);
  return (await download(url, signal)) ?? noSuchFile(pathOf(url));
}

export function filesAt(skeleton: string | URL, atlas: string | URL | undefined, signal?: AbortSignal): RigFiles {
  const onDisk = disk?.pathOf(skeleton);
  if (disk && onDisk !== undefined)
    return { source: disk, skeleton: onDisk, atlas: atlas ? (disk.pathOf(atlas) ?? String(atlas)) : undefined };

  const skeletonUrl = toUrl(skeleton);
  const atlasUrl = atlas ? toUrl(atlas) : undefined;
  const skeletonPath = pathOf(skeletonUrl);
  let atlasPath = atlasUrl && pathOf(atlasUrl);
  if (atlasPath === skeletonPath) atlasPath += ".atlas";
  const read = async (path: string) => {
    if (path === skeletonPath) return download(skeletonUrl, signal);
    // The rest keep the host and the query of the file that leads to them, whatever their names hold.
    const url = new URL(atlasUrl ?? skeletonUrl);
    if (path === atlasPath) return download(url, signal);
    if (isInline(url)) return undefined;
    url.pathname = path.split("/").map(encodeURIComponent).join("/");
    return download(url, signal);
  };
  return { source: { read }, skeleton: skeletonPath, atlas: atlasPath };
}
