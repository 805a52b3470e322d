// Runs `main`, and gives it a frame for each of the display's. src/app/web/loop.cpp is the other side.
//
// With JavaScript Promise Integration (JSPI), the program is suspended inside `wait`. Without it, `App::run` hands its
// frames over and leaves `main` by a trap, and each frame is a call of its own.

/**
 * @typedef {object} Jspi
 * @property {new (suspends: () => Promise<number>) => () => number} Suspending
 * @property {(entry: unknown) => () => Promise<void>} promising
 */

export class Loop {
  #program;
  #page;
  #jspi =
    "Suspending" in WebAssembly && "promising" in WebAssembly
      ? /** @type {Jspi} */ (/** @type {unknown} */ (WebAssembly))
      : undefined;
  /** @type {((elapsed: number) => void) | undefined} Starts a frame. There is none while one is under way. */
  #startFrame;
  /** @type {number | undefined} When the last frame began, unless time has stood still since. */
  #lastTime;
  /** Without JSPI, the length of the frame that is about to ask for it. */
  #elapsed = -1;
  #hasBegunFrame = false;

  /**
   * @param {import("./program.js").Program} program
   * @param {import("./page.js").Page} page
   */
  constructor(program, page) {
    this.#program = program;
    this.#page = page;
  }

  /** Whether an import that is being called may return a promise to wait for. */
  get canSuspend() {
    return this.#jspi !== undefined && !this.#program.isCalled;
  }

  /** @returns {import("./program.js").NumberImports} */
  imports() {
    return {
      wait: this.#jspi ? new this.#jspi.Suspending(() => this.#suspend()) : () => this.#takeElapsed(),
      isHidden: () => document.hidden,
      takeOver: (app) => this.#takeOver(app),
      finish: (status) => this.#page.finish(status),
      crash: (reason, size) => this.#page.crash(this.#program.text(reason, size)),
    };
  }

  async run() {
    const page = this.#page;
    const onDisplayFrame = (/** @type {number} */ time) => {
      if (page.ended.aborted) return;
      requestAnimationFrame(onDisplayFrame);
      if (document.hidden || page.isPaused || !this.#startFrame) {
        this.#lastTime = undefined;
        return;
      }
      const elapsed = Math.max(time - (this.#lastTime ?? time), 0) / 1000;
      this.#lastTime = time;
      this.#startFrame(elapsed);
    };
    requestAnimationFrame(onDisplayFrame);
    // A hidden page may be closed with no further notice, so the game gets one frame in which to save.
    const onVisibility = () => {
      this.#lastTime = undefined;
      if (document.hidden && this.#hasBegunFrame && !page.isPaused) this.#startFrame?.(0);
    };
    document.addEventListener("visibilitychange", onVisibility, { signal: page.ended });

    try {
      if (this.#jspi) await this.#jspi.promising(this.#program.exports["butai_main"])();
      else this.#program.call("butai_main");
    } catch (error) {
      const hasHandedOver = !this.#jspi && this.#startFrame;
      if (!hasHandedOver) page.crash(error);
    }
  }

  /** @returns {Promise<number>} */
  #suspend() {
    if (this.#hasBegunFrame) this.#page.showGame();
    return new Promise((resolve) => {
      this.#startFrame = (elapsed) => {
        this.#startFrame = undefined;
        this.#hasBegunFrame = true;
        resolve(elapsed);
      };
    });
  }

  /** @param {number} app */
  #takeOver(app) {
    if (this.#jspi) return false;
    this.#startFrame = (elapsed) => {
      this.#hasBegunFrame = true;
      this.#elapsed = elapsed;
      this.#page.guard(() => this.#program.call("butai_frame", app));
      this.#page.showGame();
    };
    return true;
  }

  #takeElapsed() {
    const elapsed = this.#elapsed;
    this.#elapsed = -1;
    if (elapsed < 0) this.#page.fail("own-loop", "App::runFrame needs JSPI. App::run does not.");
    return elapsed;
  }
}
