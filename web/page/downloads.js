// The game's assets, downloaded as it asks for them. src/core/web/page_downloads.cpp is the other side.

import { downloadError, DownloadQueue } from "./download-queue.js";
import { mountFiles } from "./files.js";
import { parseManifest } from "./manifest.js";
import { checkStatus } from "./transfer.js";

/** How many bytes are fetched before the game asks for them. */
const MOST_AHEAD = 32 << 20;

/**
 * @typedef {object} DownloadOptions
 * @property {(error: Error) => Promise<void>} retry Tells of a failure, and resolves when the player tries again.
 * @property {() => boolean} canSuspend Whether the running call into the program may be suspended.
 * @property {(fraction: number | null) => void} [onWait] Hears how far a file is that holds the game up, and then null.
 * @property {(loaded: number, total: number) => void} [onOpening] Hears how far `open` is, in bytes.
 */

export class Downloads {
  /** @type {import("./manifest.js").Manifest} */
  #manifest = { parts: [], files: new Map() };
  #fetchesAhead = false;
  #program;
  #folder;
  #options;
  #queue;

  /**
   * @param {import("./program.js").Program} program
   * @param {URL} folder What `butai pack --for web` has written.
   * @param {DownloadOptions} options
   */
  constructor(program, folder, options) {
    this.#program = program;
    this.#folder = folder;
    this.#options = options;
    this.#queue = new DownloadQueue(options.retry);
  }

  /** Fetches the list of files, and what must be here before the game starts. */
  async open() {
    const url = new URL("assets.json", this.#folder);
    for (;;) {
      try {
        // Its name never changes, so the host is asked whether the cached copy is still right.
        const response = await fetch(url, { cache: "no-cache" });
        checkStatus(response.status);
        this.#manifest = parseManifest(await response.text(), this.#folder);
        break;
      } catch (error) {
        await this.#options.retry(downloadError(url, error));
      }
    }
    const first = this.#manifest.parts.filter((part) => part.fetch === "start");
    await this.#queue.waitFor(first, (loaded, total) => this.#options.onOpening?.(loaded, total));
  }

  /** @param {import("./files.js").FileSystem} disk */
  mount(disk) {
    mountFiles(disk, this.#program, this.#manifest.files, this.#queue);
  }

  /** @returns {import("./program.js").NumberImports} */
  imports() {
    /** @type {(address: number, size: number) => import("./manifest.js").PackedFile | undefined} */
    const fileAt = (address, size) => this.#manifest.files.get(this.#program.text(address, size));
    /** @type {(address: number, size: number) => Promise<void>} */
    const wait = (address, size) => this.#waitFor(fileAt(address, size)?.needs ?? []);
    const { Suspending } = /** @type {{ Suspending?: new (waits: typeof wait) => typeof wait }} */ (WebAssembly);
    return {
      has: (address, size) => {
        const file = fileAt(address, size);
        return !file || this.#queue.has(file.part);
      },
      request: (address, size) => {
        const parts = fileAt(address, size)?.needs ?? [];
        this.#queue.want(parts);
        const { loaded, total } = this.#queue.progress(parts);
        // A float would round nearly all up to 1.
        return loaded < total ? Math.min(loaded / total, 0.999) : 1;
      },
      canWait: () => Suspending !== undefined && this.#options.canSuspend(),
      wait: Suspending ? new Suspending(wait) : wait,
      fetchAhead: () => this.#fetchAhead(),
    };
  }

  /** @param {import("./manifest.js").Part[]} parts */
  async #waitFor(parts) {
    await this.#queue.waitFor(parts, (loaded, total) => this.#options.onWait?.(loaded / total));
    this.#options.onWait?.(null);
  }

  /** The smallest come first: each spares the game a wait, whatever its size. */
  #fetchAhead() {
    if (this.#fetchesAhead) return;
    this.#fetchesAhead = true;
    if (/** @type {{ connection?: { saveData?: boolean } }} */ (navigator).connection?.saveData) return;
    const rest = this.#manifest.parts.filter((part) => part.fetch === "idle" && !this.#queue.has(part));
    let room = MOST_AHEAD;
    this.#queue.fetchAhead(rest.sort((a, b) => a.size - b.size).filter((part) => (room -= part.size) >= 0));
  }
}
