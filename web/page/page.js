// The state of the page, from loading to the game's end. `data-state` on the root element shows it.

import { element } from "./dom.js";
import { Overlay } from "./overlay.js";

/** How many of the game's last lines on stderr go with the message of a crash. */
const KEPT_LINES = 4;

export class Page {
  root = element("#butai", HTMLElement);
  canvas = element("#butai-canvas", HTMLCanvasElement);
  overlay = new Overlay();
  /** The program's environment variables. Only a script in the page can set them: a link cannot. */
  environment = /** @type {{ butaiEnvironment?: Record<string, string> }} */ (globalThis).butaiEnvironment ?? {};
  /** Null where there is no WebGL 2. Frames are drawn into a target, and only copied here. */
  gl = this.canvas.getContext("webgl2", {
    alpha: false,
    antialias: false,
    depth: false,
    preserveDrawingBuffer: Boolean(this.environment["BUTAI_FRAMES"]),
  });

  #ending = new AbortController();
  /** Aborts when the game has quit or crashed. Nothing in the program may be called after that. */
  ended = this.#ending.signal;
  #pauses = 0;
  #hasDrawn = false;
  /** @type {Promise<void> | undefined} */
  #retry;
  /** @type {Set<Parameters<Overlay["show"]>>} */
  #notices = new Set();
  /** @type {Map<string, { loaded: number, total: number }>} */
  #downloads = new Map();
  /** @type {string[]} */
  #lastLines = [];
  #isInvited = window === window.parent;

  constructor() {
    if (this.#isInvited) return;
    for (const type of ["focus", "pointerdown", "blur"])
      addEventListener(type, () => (this.#isInvited = type !== "blur"));
  }

  /** In a frame, the game must not take the keys from the page around it unasked. */
  get mayTakeFocus() {
    return this.#isInvited && document.hasFocus();
  }

  get isPaused() {
    return this.#pauses > 0 || this.#notices.size > 0;
  }

  /** Holds back frames, and the game's time, until the result is called. */
  pause() {
    let holds = true;
    ++this.#pauses;
    return () => {
      if (holds) --this.#pauses;
      holds = false;
    };
  }

  /**
   * Moves the bar that is shown before the first frame.
   * @param {string} part
   * @param {number} loaded
   * @param {number} total
   */
  progress(part, loaded, total) {
    const parts = [...this.#downloads.set(part, { loaded, total }).values()];
    const sum = (/** @type {"loaded" | "total"} */ key) => parts.reduce((bytes, each) => bytes + each[key], 0);
    // The rest of the bar is for what the game asks for as it starts.
    if (sum("total") > 0) this.overlay.showProgress((0.8 * sum("loaded")) / sum("total"));
  }

  /**
   * Tells how far a download is that the game is held up by.
   * @param {number | null} fraction Null once it is over.
   */
  showWait(fraction) {
    if (this.#hasDrawn) this.overlay.showWait(fraction);
    else if (fraction !== null) this.overlay.showProgress(0.8 + 0.2 * fraction);
  }

  /**
   * Tells of a failed download, and pauses the game until the player asks to try again.
   * @param {string} details
   * @returns {Promise<void>}
   */
  askToRetry(details) {
    return (this.#retry ??= new Promise((resolve) => {
      const dismiss = this.interrupt("download", details, () => {
        this.#retry = undefined;
        dismiss();
        resolve();
      });
    }));
  }

  /**
   * Pauses the game behind a message, until the result is called. Of several, the latest is shown.
   * @param {Parameters<Overlay["show"]>} notice
   */
  interrupt(...notice) {
    this.#notices.add(notice);
    this.#showState();
    return () => {
      this.#notices.delete(notice);
      this.#showState();
      if (this.mayTakeFocus) this.canvas.focus({ preventScroll: true });
    };
  }

  /** Uncovers the canvas, when a frame has been drawn. */
  showGame() {
    if (this.#hasDrawn) return;
    this.#hasDrawn = true;
    this.#showState();
  }

  #showState() {
    if (this.ended.aborted) return;
    const notice = [...this.#notices].at(-1);
    this.root.dataset["state"] = notice ? "waiting" : this.#hasDrawn ? "running" : "loading";
    if (notice) this.overlay.show(...notice);
    else this.overlay.show("loading");
  }

  /** @param {string} line What the program has written to stderr. */
  log(line) {
    console.error(line);
    this.#lastLines = [...this.#lastLines, line].slice(-KEPT_LINES);
  }

  /**
   * Calls into the program, unless it has ended. A trap or an exception ends it.
   * @param {() => unknown} action
   */
  guard(action) {
    try {
      if (!this.ended.aborted) action();
    } catch (error) {
      this.crash(error);
    }
  }

  /** @param {number} status What `main` has returned. */
  finish(status) {
    this.root.dataset["status"] = String(status);
    if (status === 0) this.#end("finished", "finished");
    else this.fail("crash", [...this.#lastLines, `Exit status ${status}`].join("\n"));
  }

  /** @param {unknown} error What has come out of the program. */
  crash(error) {
    // Emscripten's `exit` leaves the program by throwing its status.
    if (error instanceof Object && "status" in error) this.finish(Number(error.status));
    if (this.ended.aborted) return;
    console.error(error);
    this.fail("crash", [...this.#lastLines, String(error)].join("\n"));
  }

  /**
   * @param {import("./overlay.js").Message} message
   * @param {string} details
   */
  fail(message, details = "") {
    this.#end("failed", message, details);
  }

  /**
   * @param {"finished" | "failed"} state
   * @param {import("./overlay.js").Message} message
   * @param {string} details
   */
  #end(state, message, details = "") {
    if (this.ended.aborted) return;
    this.#ending.abort();
    this.root.dataset["state"] = state;
    this.overlay.showWait(null);
    // A scripted run leaves its last picture on view.
    if (state === "finished" && this.environment["BUTAI_FRAMES"]) this.overlay.remove();
    else this.overlay.show(message, details);
  }
}
