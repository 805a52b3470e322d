// The canvas's size, the full screen, the title and the icon. src/app/web/window.cpp is the other side.

import { imageUrl } from "./dom.js";

/** How long a lost context goes unmentioned, in milliseconds. */
const LOST_PATIENCE = 3000;

/**
 * Follows the canvas's place on the page, and gives a function that tells its size in the display's pixels.
 * @param {HTMLCanvasElement} canvas
 */
function watchSize(canvas) {
  let css = { inlineSize: canvas.clientWidth, blockSize: canvas.clientHeight };
  /** @type {ResizeObserverSize | undefined} */
  let exact;
  const knowsDevicePixels = "devicePixelContentBoxSize" in ResizeObserverEntry.prototype;
  const observer = new ResizeObserver(([entry]) => {
    css = entry?.contentBoxSize[0] ?? css;
    if (knowsDevicePixels) exact = entry?.devicePixelContentBoxSize[0];
  });
  observer.observe(canvas, { box: knowsDevicePixels ? "device-pixel-content-box" : "content-box" });
  return (/** @type {keyof ResizeObserverSize} */ side) => {
    const estimate = css[side] * devicePixelRatio;
    // Only the browser knows how it rounds. But its answer comes late, and ignores an emulated density.
    return exact && Math.abs(exact[side] - estimate) <= 1 ? exact[side] : estimate;
  };
}

/**
 * Gives a function that enters or leaves the full screen. Entering waits for a gesture of the player's.
 * @param {import("./page.js").Page} page
 */
function fullscreenSwitch({ root, ended }) {
  let isPending = false;
  const enter = () => {
    const { userActivation } = /** @type {Partial<Navigator>} */ (navigator);
    if (!isPending || userActivation?.isActive === false) return;
    isPending = false;
    root.requestFullscreen({ navigationUI: "hide" }).catch(() => (isPending = true));
  };
  const request = (/** @type {boolean} */ wanted) => {
    if (!document.fullscreenEnabled) return !wanted;
    const isFull = document.fullscreenElement === root;
    isPending = wanted && !isFull;
    if (isFull && !wanted) document.exitFullscreen().catch(() => undefined);
    enter();
    return true;
  };
  for (const gesture of ["keydown", "pointerup"]) root.addEventListener(gesture, enter, { signal: ended });
  ended.addEventListener("abort", () => request(false));
  return request;
}

/**
 * Holds the game still while the context is lost, and says so if that lasts.
 * @param {import("./page.js").Page} page
 */
function pauseWhileLost(page) {
  const onLost = (/** @type {Event} */ event) => {
    event.preventDefault(); // Or the browser would not restore it.
    const resume = page.pause();
    /** @type {(() => void) | undefined} */
    let dismiss;
    const timer = setTimeout(() => (dismiss = page.interrupt("context")), LOST_PATIENCE);
    const onRestored = () => {
      clearTimeout(timer);
      dismiss?.();
      resume();
    };
    page.canvas.addEventListener("webglcontextrestored", onRestored, { once: true });
  };
  page.canvas.addEventListener("webglcontextlost", onLost, { signal: page.ended });
}

/**
 * @param {import("./program.js").Program} program
 * @param {import("./page.js").Page} page
 * @returns {import("./program.js").NumberImports}
 */
export function canvasImports(program, page) {
  const { canvas, gl } = page;
  const pixelsAlong = watchSize(canvas);
  const largest = Number(gl?.getParameter(gl.MAX_TEXTURE_SIZE)) || 2048;
  /** Below 1 where the display has more pixels than the device can draw. */
  const shrinking = () => Math.min(largest / Math.max(pixelsAlong("inlineSize"), pixelsAlong("blockSize")), 1);
  const resize = (/** @type {number} */ width, /** @type {number} */ height) => {
    // Even the same size would clear it.
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
  };
  const requestFullscreen = fullscreenSwitch(page);
  pauseWhileLost(page);
  let isRestored = false;
  canvas.addEventListener("webglcontextrestored", () => (isRestored = true));

  return {
    fit(size) {
      const side = (/** @type {keyof ResizeObserverSize} */ name) =>
        Math.max(Math.round(pixelsAlong(name) * shrinking()), 1);
      resize(side("inlineSize"), side("blockSize"));
      new Int32Array(program.buffer, size >>> 0, 2).set([canvas.width, canvas.height]);
    },
    takeNewContext() {
      const result = isRestored;
      isRestored = false;
      return result;
    },
    density: () => devicePixelRatio * shrinking(),
    hold(width, height) {
      resize(width, height);
      canvas.style.objectFit = "contain";
    },
    isFullscreen: () => document.fullscreenElement === page.root,
    requestFullscreen: (wanted) => requestFullscreen(wanted !== 0),
    setTitle(title, size) {
      canvas.ariaLabel = document.title = program.text(title, size);
    },
    setIcon(pixels, width, height) {
      document.querySelector("link[rel=icon]")?.setAttribute("href", imageUrl(program, pixels, width, height));
    },
  };
}
