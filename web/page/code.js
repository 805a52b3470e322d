// Downloads and compiles the game's code.

/** @typedef {{ FS: import("./files.js").FileSystem }} Runtime What Emscripten's loader makes. */
/** @typedef {(options: object) => Promise<Runtime>} Loader */

// A module of one function: try, i32.const 0, i8x16.splat, drop, catch_all, end.
const FEATURE_TEST = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 13, 1, 11, 0, 6, 64, 65, 0, 253, 15, 26, 25, 11, 11,
];

export function canRunCode() {
  return typeof WebAssembly === "object" && WebAssembly.validate(new Uint8Array(FEATURE_TEST));
}

/**
 * Repeats a download until it works, asking the player each time.
 * @template T
 * @param {import("./page.js").Page} page
 * @param {string} file Beside index.html.
 * @param {(url: URL) => Promise<T>} download
 */
async function withRetries(page, file, download) {
  for (let attempt = 0; ; ++attempt) {
    const url = new URL(file, document.baseURI);
    // So that a cache never mixes two releases.
    url.searchParams.set("v", page.root.dataset["codeVersion"] ?? "");
    // A browser remembers by its address that a module has failed, and may have cached a damaged file.
    if (attempt > 0) url.searchParams.set("retry", String(Date.now()));
    try {
      return await download(url);
    } catch (error) {
      await page.askToRetry(`${file}: ${error instanceof Error ? error.message : String(error)}`);
    }
  }
}

/** @param {import("./page.js").Page} page */
export function downloadLoader(page) {
  return withRetries(page, "game.js", async (url) => {
    const loaded = /** @type {Promise<{ default: Loader }>} */ (import(url.href));
    return (await loaded).default;
  });
}

/** @param {import("./page.js").Page} page */
export function downloadModule(page) {
  return withRetries(page, "game.wasm", async (url) => {
    const response = await fetch(url);
    if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
    // Content-Length would count what is sent, and the stream counts what that unpacks to.
    const size = Number(page.root.dataset["codeSize"]);
    let loaded = 0;
    /** @type {TransformStream<Uint8Array, Uint8Array>} */
    const counter = new TransformStream({
      transform(chunk, next) {
        loaded += chunk.length;
        page.progress("code", loaded, Math.max(size, loaded));
        next.enqueue(chunk);
      },
    });
    // The type is ours to give, since many hosts do not know it.
    const headers = { "Content-Type": "application/wasm" };
    return WebAssembly.compileStreaming(new Response(response.body.pipeThrough(counter), { headers }));
  });
}
