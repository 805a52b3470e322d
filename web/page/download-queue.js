// Decides which parts of the game's data are on their way, and keeps those that have come.

import { transfer, transferNow } from "./transfer.js";

/** @typedef {import("./manifest.js").Part} Part */

/** A host gets six connections, and a request that blocks the page must find one free. */
const MOST_AT_ONCE = 5;

/**
 * @param {URL} url
 * @param {unknown} cause
 */
export function downloadError(url, cause) {
  return new Error(
    `${url.pathname.split("/").slice(-2).join("/")}: ${cause instanceof Error ? cause.message : String(cause)}`,
  );
}

export class DownloadQueue {
  /** @type {Map<Part, Uint8Array>} */
  #arrived = new Map();
  /** @type {Map<Part, { stopper: AbortController, received: number }>} */
  #running = new Map();
  /** @type {Set<Part>} What the game has asked for and not yet got, in order. */
  #wanted = new Set();
  /** @type {Part[]} What is fetched, one at a time, while nothing is wanted. */
  #ahead = [];
  /** @type {Set<Part>} Their copy in the browser's cache may be the damaged one. */
  #failedBefore = new Set();
  /** @type {Set<() => void>} */
  #listeners = new Set();
  #awaitsPlayer = false;
  #retry;

  /** @param {(error: Error) => Promise<void>} retry */
  constructor(retry) {
    this.#retry = retry;
  }

  /** @param {Part} part */
  has(part) {
    return this.#arrived.has(part);
  }

  /**
   * How many bytes of these are here, and how many they have.
   * @param {Part[]} parts
   */
  progress(parts) {
    let [loaded, total] = [0, 0];
    for (const part of parts) {
      // The last byte counts once the part has been checked.
      loaded += this.has(part) ? part.size : Math.min(this.#running.get(part)?.received ?? 0, part.size - 1);
      total += part.size;
    }
    return { loaded, total };
  }

  /** @param {Part[]} parts */
  want(parts) {
    const before = this.#wanted.size;
    for (const part of parts) if (!this.has(part)) this.#wanted.add(part);
    if (this.#wanted.size > before) this.#startMore();
  }

  /** @param {Part[]} parts */
  fetchAhead(parts) {
    this.#ahead = parts;
    this.#startMore();
  }

  /**
   * Puts these before all others, and resolves when they are here, after however many tries.
   * @param {Part[]} parts
   * @param {(loaded: number, total: number) => void} onProgress
   * @returns {Promise<void>}
   */
  waitFor(parts, onProgress) {
    this.#wanted = new Set([...parts.filter((part) => !this.has(part)), ...this.#wanted]);
    this.#startMore();
    return new Promise((resolve) => {
      const look = () => {
        const { loaded, total } = this.progress(parts);
        onProgress(loaded, total);
        if (loaded < total) return;
        this.#listeners.delete(look);
        resolve();
      };
      this.#listeners.add(look);
      look();
    });
  }

  /**
   * Blocks the page if the part has not come. After a failure there is nothing, until the player has tried again.
   * @param {Part} part
   */
  bytesOf(part) {
    if (this.has(part) || this.#awaitsPlayer) return this.#arrived.get(part);
    // The browser would hold the new request behind this one, which cannot end while the page is blocked.
    this.#running.get(part)?.stopper.abort();
    this.#running.delete(part);
    this.#wanted.add(part);
    try {
      this.#succeed(part, transferNow(part));
    } catch (error) {
      this.#fail(part, error);
    }
    return this.#arrived.get(part);
  }

  #startMore() {
    if (this.#awaitsPlayer) return;
    for (const part of this.#wanted) {
      if (this.#running.size >= MOST_AT_ONCE) return;
      if (!this.#running.has(part)) void this.#run(part, "auto");
    }
    if (this.#running.size > 0) return;
    const next = this.#ahead.find((part) => !this.has(part));
    if (next) void this.#run(next, "low");
  }

  /**
   * @param {Part} part
   * @param {RequestPriority} priority
   */
  async #run(part, priority) {
    const run = { stopper: new AbortController(), received: 0 };
    this.#running.set(part, run);
    // A part's name changes with its content, so any copy in the cache will do.
    const cache = this.#failedBefore.has(part) ? "reload" : "force-cache";
    try {
      const bytes = await transfer(part, { cache, priority }, run.stopper, (received) => {
        run.received = received;
        this.#tell();
      });
      this.#succeed(part, bytes);
    } catch (error) {
      if (this.#running.get(part) === run) this.#fail(part, error);
    }
  }

  /**
   * @param {Part} part
   * @param {Uint8Array} bytes
   */
  #succeed(part, bytes) {
    this.#running.delete(part);
    this.#wanted.delete(part);
    this.#arrived.set(part, bytes);
    this.#tell();
    this.#startMore();
  }

  /**
   * @param {Part} part
   * @param {unknown} cause
   */
  #fail(part, cause) {
    this.#running.delete(part);
    this.#failedBefore.add(part);
    if (!this.#wanted.has(part)) {
      // The player hears only of what the game needs.
      this.#ahead = [];
      this.#startMore();
    } else if (!this.#awaitsPlayer) {
      this.#awaitsPlayer = true;
      void this.#retry(downloadError(part.url, cause)).then(() => {
        this.#awaitsPlayer = false;
        this.#startMore();
      });
    }
  }

  #tell() {
    for (const listener of this.#listeners) listener();
  }
}
