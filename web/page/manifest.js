// The list of a game's files, as `butai pack --for web` writes it.

const FORMAT = "butai-assets";
const VERSION = 1;

/**
 * @typedef {object} Part One download: the zlib streams of some files, end to end.
 * @property {URL} url
 * @property {number} size
 * @property {number} adler32
 * @property {"start" | "idle" | "never"} fetch When it is downloaded, if the game has not asked for it sooner.
 *
 * @typedef {object} PackedFile
 * @property {Part} part
 * @property {number} offset
 * @property {number} packed
 * @property {number} size
 * @property {Part[]} needs Its own part, and those of the files that it names.
 *
 * @typedef {{ parts: Part[], files: Map<string, PackedFile> }} Manifest The files are by their absolute paths.
 *
 * @typedef {{ path: string, size: number, packed: number, needs?: number[] }} StoredFile
 * @typedef {Pick<Part, "adler32" | "fetch"> & { name: string, files: StoredFile[] }} StoredPart
 */

/**
 * @param {string} text
 * @param {URL} folder
 * @returns {Manifest}
 */
export function parseManifest(text, folder) {
  const json = /** @type {unknown} */ (JSON.parse(text));
  const stored = /** @type {{ format?: string, version: number, parts: StoredPart[] }} */ (json ?? {});
  if (stored.format !== FORMAT) throw new Error("it was not written by butai pack");
  if (stored.version !== VERSION) {
    throw new Error(`it is of version ${stored.version}, and this page reads ${VERSION}: pack the game again`);
  }
  /** @type {Manifest["files"]} */
  const files = new Map();
  /** @type {[Part[], number[]][]} */
  const links = [];
  const parts = stored.parts.map(({ name, adler32, fetch, files: inside }) => {
    const part = { url: new URL(encodeURIComponent(name), folder), size: 0, adler32, fetch };
    for (const { path, size, packed, needs = [] } of inside) {
      const file = { part, offset: part.size, packed, size, needs: [part] };
      files.set(`/${path}`, file);
      links.push([file.needs, needs]);
      part.size += packed;
    }
    return part;
  });
  for (const [needs, indices] of links) needs.push(...indices.flatMap((index) => parts[index] ?? []));
  return { parts, files };
}
